//! One search on one level, with its answer checked.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use onefile::sokoban::budget::{Budget, Outcome, Progress, Stop};
use onefile::sokoban::level::Level;
use onefile::sokoban::optimal::{Metric, Proven, Shortened};
use onefile::sokoban::route::Move;
use onefile::sokoban::{any, optimal, tiny};

use super::outcome::{Goal, Solution, Status};
use crate::collection::Entry;
use crate::game::Game;
use crate::replay::{Length, Replay};
use crate::solutions::Inputs;

/// As much as the main thread has, which is where the same searches run in a submission.
const STACK_BYTES: usize = 8 << 20;

/// For how many of its reports, each a millisecond or so, a search runs alone before a race.
const REPORTS_ALONE: usize = 50;

/// What one search may use.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub threads: usize,
    pub memory_bytes: usize,
    pub keep_going: &'a (dyn Fn(Progress) -> bool + Sync),
}

pub fn search_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Searches, and replays what is found.
pub fn search(entry: &Entry, level: &Level, goal: Goal, means: Means) -> Status {
    let budget = Budget {
        memory_bytes: means.memory_bytes,
        keep_going: means.keep_going,
    };
    let (outcome, proven) = match goal {
        Goal::Any => (find_any(level, means, budget), Proven::Neither),
        Goal::Short => {
            let polish = |route: Vec<Move>| optimal::polish(level, &route, budget);
            let found = find_any(level, means, budget);
            (found.map(|route| route.map(polish)), Proven::Neither)
        }
        Goal::Fewest(Metric::Moves) => (optimal::fewest_moves(level, budget), Proven::First),
        Goal::Fewest(Metric::Pushes) => {
            // On one thread, so that the route is always the same.
            let find_any = &|budget: Budget| any::solve(level, any::Share::ALL, budget);
            (
                optimal::fewest_pushes(level, find_any, budget),
                Proven::First,
            )
        }
        Goal::FewestOfBoth(first) => (optimal::solve_both(level, first, budget), Proven::Both),
        Goal::Shorter(first, inputs) => return shorten(entry, level, first, inputs, budget),
    };
    match outcome {
        Ok(Some(route)) => solved(level, route, proven, None),
        Ok(None) => Status::Unsolvable,
        Err(Stop::Cancelled) => Status::Timeout,
        Err(Stop::OutOfMemory) => Status::Memory,
    }
}

fn find_any(level: &Level, means: Means, budget: Budget) -> Outcome {
    if tiny::fits(level) {
        // The engine for 8×8 is the faster there, on one thread.
        tiny::solve(level, budget)
    } else if means.threads == 1 {
        any::solve(level, any::Share::ALL, budget)
    } else {
        if_easy(level, budget).or_else(|_| race(level, means))
    }
}

fn solved(level: &Level, route: Vec<Move>, proven: Proven, before: Option<Length>) -> Status {
    let fault = "bug: the search's route does not solve this level";
    assert!(level.is_solved_by(&route), "{fault}\n{level}");
    Status::Solved(Solution {
        route,
        proven,
        before,
    })
}

/// Shortens the best of the level's solutions.
fn shorten(entry: &Entry, level: &Level, first: Metric, inputs: &Inputs, budget: Budget) -> Status {
    let best = match inputs.best_of(entry, level, first) {
        Ok(None) if level.is_solved() => Some(Replay::new(level, &Game::default())),
        Ok(best) => best,
        Err(error) => return Status::Unreadable(error),
    };
    match best {
        None => Status::Missing,
        Some(best) if !best.solves() => Status::Wrong(best.to_string()),
        Some(best) => {
            let Shortened { route, proven } = optimal::shorten(level, &best.route, first, budget);
            solved(level, route, proven, Some(Length::of(&best.route)))
        }
    }
}

/// Gives an easy level the answer that it has on one thread. A race's winner may vary.
fn if_easy(level: &Level, budget: Budget) -> Outcome {
    let reports = Cell::new(0);
    let keep_going = &|progress| {
        reports.set(reports.get() + 1);
        reports.get() <= REPORTS_ALONE && (budget.keep_going)(progress)
    };
    any::solve(
        level,
        any::Share::ALL,
        Budget {
            keep_going,
            ..budget
        },
    )
}

/// Shares the strategies among threads. The first answer stops the others.
fn race(level: &Level, means: Means) -> Outcome {
    let count = means.threads.min(any::MAX_SHARES);
    let is_answered = AtomicBool::new(false);
    let stored: Vec<_> = (0..count).map(|_| AtomicUsize::new(0)).collect();
    let run_share = |index: usize| {
        let keep_going = |progress: Progress| {
            stored[index].store(progress.positions, Ordering::Relaxed);
            let positions = stored.iter().map(|own| own.load(Ordering::Relaxed)).sum();
            !is_answered.load(Ordering::Relaxed)
                && (means.keep_going)(Progress {
                    positions,
                    ..progress
                })
        };
        let budget = Budget {
            memory_bytes: means.memory_bytes / count,
            keep_going: &keep_going,
        };
        let outcome = any::solve(level, any::Share { index, count }, budget);
        is_answered.fetch_or(outcome.is_ok(), Ordering::Relaxed);
        outcome
    };
    thread::scope(|scope| {
        // A thread that the system refuses is a share that ran out of memory.
        let spawn = |index| search_thread().spawn_scoped(scope, move || run_share(index));
        let others: Vec<_> = (1..count).filter_map(|index| spawn(index).ok()).collect();
        let own = run_share(0);
        let outcomes = others
            .into_iter()
            .map(|thread| thread.join().expect("a search panicked"));
        outcomes.fold(own, |best, outcome| match (&best, &outcome) {
            (Err(_), Ok(_)) | (Err(Stop::OutOfMemory), _) => outcome,
            _ => best,
        })
    })
}
