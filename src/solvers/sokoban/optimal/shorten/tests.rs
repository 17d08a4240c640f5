//! Local search alone, and the whole against the exact search.

use super::local::LocalSearch;
use super::reorder::reorder;
use super::solution::Solution;
use super::WithUpperBound;
use crate::kit::Random;
use crate::sokoban::budget::{Budget, Progress, Stop};
use crate::sokoban::engine::board::{Board, Interior, MAX_WORDS};
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::level::Level;
use crate::sokoban::optimal::search::{alone, Search, Status};
use crate::sokoban::optimal::tests::{ranked, MEMORY, METRICS};
use crate::sokoban::optimal::{polish, shorten, solve, solve_both, Metric, Proven};
use crate::sokoban::route::{count_pushes, Direction, Move};
use crate::sokoban::text::{read_levels, read_lurd};
use crate::support::random_level::random_level;
use crate::support::stretched::{crowded_twins, SIZES};
use std::cell::Cell;

/// A solution that wanders at random, as far as the level stays solvable, before it sets to work.
fn wasteful_route(level: &Level, random: &mut Random) -> Option<Vec<Move>> {
    let finish = |level: &Level| solve(level, Metric::Pushes, Budget::of_memory(MEMORY)).unwrap();
    finish(level).filter(|route| !route.is_empty())?;
    let (mut position, mut route) = (level.clone(), Vec::new());
    for _ in 0..60 {
        let mut next = position.clone();
        let step = next.play(Direction::ALL[random.below(4)]).ok();
        if let Some(step) = step.filter(|step| !step.pushes || finish(&next).is_some()) {
            route.push(step);
            position = next;
        }
    }
    route.extend(finish(&position)?);
    Some(route)
}

fn cases(count: u64) -> impl Iterator<Item = (Level, Vec<Move>)> {
    (0..count).filter_map(|seed| {
        let random = &mut Random::new(seed);
        let level = random_level(random, 6, 5);
        wasteful_route(&level, random).map(|route| (level, route))
    })
}

fn best_counts(level: &Level, first: Metric) -> [usize; 2] {
    let route = solve_both(level, first, Budget::of_memory(MEMORY));
    ranked(&route.unwrap().unwrap(), first)
}

/// The counts after some steps of local search, each of which must leave a solution no worse.
fn after_steps<const N: usize>(
    level: &Level,
    route: &[Move],
    first: Metric,
    steps: usize,
) -> [usize; 2] {
    let board = Board::<N>::new(&Interior::of(level)).unwrap();
    let mut local = LocalSearch::new(&board, first, Solution::of_route(&board, route));
    let (mut meter, mut counts) = (Meter::new(Budget::of_memory(MEMORY)), ranked(route, first));
    for _ in 0..steps {
        local.step(false, &mut meter).unwrap();
        let route = board.route(&local.best.pushes);
        assert!(
            level.is_solved_by(&route) && ranked(&route, first) <= counts,
            "\n{}",
            level
        );
        counts = ranked(&route, first);
    }
    counts
}

#[test]
fn local_search_alone_nearly_always_finds_the_best_of_a_small_level() {
    let (mut tried, mut wasteful, mut missed) = (0, 0, 0);
    for ((level, route), first) in cases(150).zip(METRICS.iter().copied().cycle()) {
        let best = best_counts(&level, first);
        tried += 1;
        wasteful += usize::from(ranked(&route, first)[0] > best[0]);
        missed += usize::from(after_steps::<1>(&level, &route, first, 60) != best);
    }
    assert!(
        wasteful > tried / 2 && missed <= tried / 10,
        "{} and {} of {}",
        wasteful,
        missed,
        tried
    );
}

#[test]
fn local_search_works_on_the_largest_board() {
    let mut twins = (0..).filter_map(|seed| crowded_twins(seed, SIZES[SIZES.len() - 1]));
    let wasteful = |[small, large]: [Level; 2]| {
        let route = wasteful_route(&small, &mut Random::new(0))?;
        let is_wasteful =
            ranked(&route, Metric::Pushes)[0] > best_counts(&small, Metric::Pushes)[0];
        (is_wasteful && large.is_solved_by(&route)).then_some((large, route))
    };
    let (level, route) = twins.find_map(wasteful).unwrap();
    let counts = after_steps::<MAX_WORDS>(&level, &route, Metric::Pushes, 5);
    assert!(counts[0] < ranked(&route, Metric::Pushes)[0]);
}

#[test]
fn a_search_that_is_left_to_finish_proves_both_counts() {
    for (level, route) in cases(60) {
        for first in METRICS {
            let found = shorten(&level, &route, first, Budget::of_memory(MEMORY));
            assert!(level.is_solved_by(&found.route) && found.proven == Proven::Both);
            assert_eq!(ranked(&found.route, first), best_counts(&level, first));
        }
    }
}

#[test]
fn no_limit_gives_a_worse_route_or_a_false_proof() {
    let limits = [0, 20_000, 100_000, MEMORY].iter().copied().cycle();
    for (((level, route), memory_bytes), patience) in cases(100).zip(limits).zip((0..25).cycle()) {
        for first in METRICS {
            let asked = Cell::new(0);
            let keep_going = &|_| asked.replace(asked.get() + 1) < patience;
            let found = shorten(
                &level,
                &route,
                first,
                Budget {
                    memory_bytes,
                    keep_going,
                },
            );
            let (counts, best) = (ranked(&found.route, first), best_counts(&level, first));
            assert!(level.is_solved_by(&found.route) && counts <= ranked(&route, first));
            match found.proven {
                Proven::Neither => {}
                Proven::First => assert_eq!(counts[0], best[0]),
                Proven::Both => assert_eq!(counts, best),
            }
        }
    }
}

#[test]
fn polishing_never_loses_a_solution_and_takes_out_most_waste() {
    let (mut before, mut after, mut fewest) = (0, 0, 0);
    for (level, route) in cases(60) {
        let polished = polish(&level, &route, Budget::of_memory(MEMORY));
        assert!(level.is_solved_by(&polished) && polished.len() <= route.len());
        assert_eq!(polished, polish(&level, &route, Budget::of_memory(MEMORY)));
        assert!(level.is_solved_by(&polish(&level, &route, Budget::of_memory(0))));
        before += route.len();
        after += polished.len();
        fewest += best_counts(&level, Metric::Moves)[0];
    }
    assert!(
        after - fewest < (before - fewest) / 10,
        "{} of {}",
        after,
        before
    );
}

#[test]
fn reordering_alone_finishes_one_side_before_the_other() {
    let level = read_levels("#############\n#. $  @  $ .#\n#############")
        .remove(0)
        .unwrap();
    let route = read_lurd("llLrrrrrRllllllLrrrrrrrR").unwrap();
    let board = Board::<1>::new(&Interior::of(&level)).unwrap();
    let mut solution = Solution::of_route(&board, &route);
    let (mut random, mut meter) = (Random::new(0), Meter::new(Budget::of_memory(MEMORY)));
    for _ in 0..20 {
        reorder(&board, &mut solution, &mut random, &mut meter).unwrap();
    }
    let route = board.route(&solution.pushes);
    assert!(level.is_solved_by(&route));
    assert_eq!(route.len(), "llLLrrrrrrRR".len());
}

/// An exact search that knows a lower bound, and never finds a solution.
struct Stalled {
    lower_bound: usize,
    turns: usize,
}

impl Search for Stalled {
    fn advance(&mut self, _: Budget<'_>) -> Result<Status, Stop> {
        self.turns += 1;
        match self.turns {
            0..=300 => Ok(Status::Searching),
            _ => Err(Stop::OutOfMemory),
        }
    }

    fn progress(&self) -> Progress {
        Progress {
            positions: 0,
            lower_bound: Some(self.lower_bound as u32),
        }
    }

    fn work(&self) -> usize {
        100 * self.turns
    }

    fn bytes(&self) -> usize {
        0
    }
}

#[test]
fn a_shortened_solution_ends_the_proof_only_when_it_meets_the_lower_bound() {
    let mut shortened = 0;
    for (level, route) in cases(40) {
        let board = Board::<1>::new(&Interior::of(&level)).unwrap();
        let prove = |lower_bound| {
            let find_any = &|_: Budget<'_>| Ok(Some(route.clone()));
            let turns = 0;
            let mut search = WithUpperBound::new(&board, Stalled { lower_bound, turns }, find_any);
            search.next_try = 0;
            alone(&board, Some(search), Budget::of_memory(MEMORY))
        };
        let [fewest, _] = best_counts(&level, Metric::Pushes);
        if let Ok(found) = prove(fewest - 1) {
            let found = found.unwrap();
            assert!(level.is_solved_by(&found), "\n{}", level);
            assert_eq!(count_pushes(&found), fewest, "\n{}", level);
            shortened += usize::from(count_pushes(&route) > fewest);
        }
        if fewest >= 2 {
            assert_eq!(prove(fewest - 2), Err(Stop::OutOfMemory), "\n{}", level);
        }
    }
    assert!(shortened >= 5, "{}", shortened);
}

#[test]
fn a_search_for_any_solution_that_is_cut_short_is_tried_again_with_more() {
    let (level, route) = cases(40).next().unwrap();
    let board = Board::<1>::new(&Interior::of(&level)).unwrap();
    let tries = Cell::new(0);
    let find_any = &|budget: Budget<'_>| {
        tries.set(tries.get() + 1);
        let (positions, lower_bound) = (100, None);
        budget.check(
            Progress {
                positions,
                lower_bound,
            },
            0,
        )?;
        Ok(Some(route.clone()))
    };
    let (lower_bound, turns) = (count_pushes(&route), 1);
    let mut search = WithUpperBound::new(&board, Stalled { lower_bound, turns }, find_any);
    search.next_try = 0;
    let found = alone(&board, Some(search), Budget::of_memory(MEMORY));
    assert!(level.is_solved_by(&found.unwrap().unwrap()));
    assert_eq!(tries.get(), 4);
}
