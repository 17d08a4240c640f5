//! Shortens a solution, for as long as the budget allows or until it is proven best.
//!
//! Two kinds of search take turns. Local search improves any solution, but never knows that it
//! is done. The exact searches settle a small level at once, and give a lower bound for the rest.
//!
//! ```text
//! local ─┬─ reorder          exchanges two stretches of pushes
//!        ├─ neighbourhood    picks a part of the solution, and a few boxes in it
//!        ├─ script           keeps the other boxes' pushes, in their order
//!        └─ replan           finds the best way to move the few, guided by lone_boxes
//! ```

mod local;
mod lone_boxes;
mod neighbourhood;
mod polish;
mod reorder;
mod replan;
mod script;
mod solution;
mod state;
#[cfg(test)]
mod tests;
mod upper_bound;

pub use self::polish::polish_on;
pub use self::upper_bound::{FindAny, WithUpperBound};

use self::local::LocalSearch;
use self::solution::Solution;
use super::cost::{Metric, Weights};
use super::search::{metered_work, Search, Status};
use super::turns::Turns;
use super::two_way::TwoWay;
use crate::sokoban::budget::{Budget, Stop};
use crate::sokoban::engine::board::{Board, Interior};
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::route::{count_pushes, Move};

/// An exact search runs alone for this much work, about 10 ms, which settles most small levels.
const HEAD_START: u64 = 1_000_000;
/// After that it runs only while local search gains nothing, for one part in this many of the
/// work that local search has done since its last gain.
const STUCK_WORK_PARTS: u64 = 2;
/// A solution with few moves may still take boxes the long way round, in a manner that no small
/// change undoes. So after about a second, a copy is shortened in pushes and then in moves, up to
/// these amounts of work, and replaces it if that is better. Chosen on XSokoban 1 to 30.
const CHALLENGE_START: u64 = 75_000_000;
const CHALLENGE_PUSHES_END: u64 = 100_000_000;
const CHALLENGE_END: u64 = 135_000_000;
/// Local search may hold one part in this many of the memory.
const MEMORY_PARTS: usize = 4;

pub struct Shortened {
    pub route: Vec<Move>,
    pub proven: Proven,
}

/// Which of a route's counts are known to be the fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proven {
    Neither,
    First,
    /// The first, and the other among routes with that many.
    Both,
}

pub fn shorten_on<const N: usize>(
    interior: &Interior<'_>,
    route: &[Move],
    first: Metric,
    budget: Budget<'_>,
) -> Shortened {
    let mut shortened = Shortened {
        route: route.to_vec(),
        proven: Proven::Neither,
    };
    // The engine takes no level with goals to spare.
    let Some(board) = Board::<N>::new(interior) else {
        return shortened;
    };
    let local_bytes = budget.memory_bytes / MEMORY_PARTS;
    let mut shortener = Shortener {
        board: &board,
        first,
        local: LocalSearch::new(&board, first, Solution::of_route(&board, route)),
        challenger: None,
        meter: Meter::new(budget.without(budget.memory_bytes - local_bytes)),
        exact_budget: budget.without(local_bytes),
        proven: Proven::Neither,
    };
    // However it ends, the best solution so far stands.
    let _ = shortener.run();
    let found = board.route(&shortener.local.best.pushes);
    let cost = |route: &[Move]| {
        let pushes = count_pushes(route);
        Weights::of_both(first).cost(pushes as u32, (route.len() - pushes) as u32)
    };
    if cost(&found) < cost(route) {
        shortened.route = found;
    }
    shortened.proven = shortener.proven;
    shortened
}

struct Shortener<'a, const N: usize> {
    board: &'a Board<N>,
    first: Metric,
    local: LocalSearch<'a, N>,
    challenger: Option<LocalSearch<'a, N>>,
    /// The local searches'.
    meter: Meter<'a>,
    exact_budget: Budget<'a>,
    proven: Proven,
}

impl<const N: usize> Shortener<'_, N> {
    fn run(&mut self) -> Result<(), Stop> {
        let (board, budget) = (self.board, self.exact_budget);
        // Pushes alone can be proven on far larger levels than both counts can.
        if self.first == Metric::Pushes {
            self.take_turns(Turns::new(board, budget), Proven::First)?;
        }
        let both = TwoWay::new(board, Weights::of_both(self.first), budget);
        self.take_turns(both, Proven::Both)?;
        while self.proven != Proven::Both {
            self.improve()?;
        }
        Ok(())
    }

    /// Runs an exact search beside the local one, until it has proven its `aim` or has no memory.
    fn take_turns(
        &mut self,
        search: Result<Option<impl Search>, Stop>,
        aim: Proven,
    ) -> Result<(), Stop> {
        let searched = search.and_then(|search| {
            self.prove(
                search.expect("a solution matches the boxes to the goals"),
                aim,
            )
        });
        match searched {
            Ok(()) | Err(Stop::OutOfMemory) => Ok(()),
            Err(Stop::Cancelled) => Err(Stop::Cancelled),
        }
    }

    fn prove(&mut self, mut search: impl Search, aim: Proven) -> Result<(), Stop> {
        let weights = match aim {
            Proven::Both => Weights::of_both(self.first),
            _ => Weights::of(self.first),
        };
        let mut last_gain = self.meter.work;
        while self.proven != aim {
            // An earlier search's bound may be higher.
            let mut progress = search.progress();
            progress.lower_bound = progress.lower_bound.max(self.meter.progress.lower_bound);
            self.meter.progress = progress;
            let exact_work = metered_work::<N>(search.work());
            if exact_work > HEAD_START + (self.meter.work - last_gain) / STUCK_WORK_PARTS {
                let before = self.local.best.cost(weights);
                self.improve()?;
                if self.local.best.cost(weights) < before {
                    last_gain = self.meter.work;
                }
                continue;
            }
            match search.advance_reporting(progress, self.exact_budget)? {
                Status::Searching => {}
                Status::Unsolvable => unreachable!("the level has a solution"),
                Status::Solved(pushes) => {
                    self.local.offer(Solution::of_pushes(self.board, &pushes));
                    self.meter.progress.lower_bound = Some(self.first_count());
                    self.proven = aim;
                }
            }
        }
        Ok(())
    }

    fn improve(&mut self) -> Result<(), Stop> {
        if self.first == Metric::Moves
            && (CHALLENGE_START..CHALLENGE_END).contains(&self.meter.work)
        {
            return self.challenge();
        }
        let is_first_proven = self.proven == Proven::First;
        self.local.step(is_first_proven, &mut self.meter)?;
        if self.meter.progress.lower_bound == Some(self.first_count()) {
            self.proven = Proven::First;
        }
        Ok(())
    }

    fn challenge(&mut self) -> Result<(), Stop> {
        let aim = match self.meter.work < CHALLENGE_PUSHES_END {
            true => Metric::Pushes,
            false => Metric::Moves,
        };
        let mut challenger = match self.challenger.take() {
            Some(same) if same.first == aim => same,
            Some(earlier) => LocalSearch::new(self.board, aim, earlier.best),
            None => LocalSearch::new(self.board, aim, self.local.best.clone()),
        };
        challenger.step(false, &mut self.meter)?;
        self.local.offer(challenger.best.clone());
        self.challenger = Some(challenger);
        Ok(())
    }

    fn first_count(&self) -> u32 {
        self.local.best.cost(Weights::of(self.first)).first()
    }
}
