//! Proves the fewest pushes from both sides.
//!
//! The exact search often has the right lower bound long before it finds a solution that meets it.
//! Local search often finds that solution in a second, and cannot tell that it is a best one. So
//! once a level has proved hard, any solution of it is shortened beside the exact search, and the
//! proof is complete when the two counts meet.

use super::local::LocalSearch;
use super::solution::Solution;
use crate::sokoban::budget::{Budget, Outcome, Progress, Stop};
use crate::sokoban::engine::board::Board;
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::optimal::cost::Metric;
use crate::sokoban::optimal::search::{metered_work, Search, Status};
use std::cell::Cell;

/// The exact search runs alone for this much work, about half a second. These four numbers are
/// first guesses that did well on XSokoban.
const HEAD_START: u64 = 30_000_000;
/// The search for any solution may store one position for this much of the exact search's work.
const WORK_PER_POSITION: u64 = 600;
/// If that is too few, it starts again when the exact search has done this many times the work.
const RETRY_FACTOR: u64 = 4;
/// Local search does one part in this many of the work that the exact search does.
const LOCAL_PARTS: u64 = 2;

/// A search for any solution of the same level. It must report the positions that it stores.
pub type FindAny<'a> = &'a dyn Fn(Budget<'_>) -> Outcome;

pub struct WithUpperBound<'a, S, const N: usize> {
    board: &'a Board<N>,
    exact: S,
    find_any: FindAny<'a>,
    /// The exact search's avoidable work at which `find_any` is next tried.
    pub next_try: u64,
    local: Option<LocalSearch<'a, N>>,
    local_work: u64,
}

impl<'a, S: Search, const N: usize> WithUpperBound<'a, S, N> {
    /// `exact` must be a search for the fewest pushes.
    pub fn new(board: &'a Board<N>, exact: S, find_any: FindAny<'a>) -> Self {
        WithUpperBound {
            board,
            exact,
            find_any,
            next_try: HEAD_START,
            local: None,
            local_work: 0,
        }
    }

    fn look_for_solution(&mut self, work: u64, budget: Budget<'_>) -> Result<Status, Stop> {
        self.next_try = RETRY_FACTOR * work;
        let has_given_up = Cell::new(false);
        let keep_going = &|progress: Progress| {
            has_given_up.set(progress.positions as u64 > work / WORK_PER_POSITION);
            !has_given_up.get() && (budget.keep_going)(progress)
        };
        let limited = Budget {
            keep_going,
            ..budget
        };
        match (self.find_any)(limited) {
            Ok(Some(route)) => {
                let solution = Solution::of_route(self.board, &route);
                self.local = Some(LocalSearch::new(self.board, Metric::Pushes, solution));
            }
            Ok(None) => return Ok(Status::Unsolvable),
            Err(Stop::Cancelled) if !has_given_up.get() => return Err(Stop::Cancelled),
            Err(Stop::Cancelled | Stop::OutOfMemory) => {}
        }
        Ok(Status::Searching)
    }
}

impl<S: Search, const N: usize> Search for WithUpperBound<'_, S, N> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<Status, Stop> {
        let work = metered_work::<N>(self.exact.avoidable_work());
        let Some(local) = &mut self.local else {
            return match work < self.next_try {
                true => self.exact.advance(budget),
                false => self.look_for_solution(work, budget.without(self.exact.bytes())),
            };
        };
        // All solutions have the same parity, so the next better one has two pushes fewer.
        let lower_bound = self.exact.progress().lower_bound.unwrap_or(0) as usize;
        if local.best.pushes.len() < lower_bound + 2 {
            return Ok(Status::Solved(local.best.pushes.clone()));
        }
        if LOCAL_PARTS * self.local_work > work {
            return self.exact.advance(budget);
        }
        let mut meter = Meter::new(budget.without(self.exact.bytes()));
        meter.work = self.local_work;
        local.step(false, &mut meter)?;
        self.local_work = meter.work;
        Ok(Status::Searching)
    }

    fn progress(&self) -> Progress {
        self.exact.progress()
    }

    fn work(&self) -> usize {
        self.exact.work()
    }

    fn bytes(&self) -> usize {
        self.exact.bytes()
    }
}
