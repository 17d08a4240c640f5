//! A search that works a little at a time, so that two can share a processor.

use crate::sokoban::{
    budget::{Budget, Outcome, Progress, Stop},
    engine::{board::walk::Push, board::Board},
};

/// The meter's work for one position of an exact search, by the profile on levels of two to five
/// words.
const WORK_PER_POSITION_AND_WORD: u64 = 20;

pub enum Status {
    Searching,
    Solved(Vec<Push>),
    Unsolvable,
}

pub trait Search {
    /// Does a little work. After an error or an answer, it must not be called again.
    fn advance(&mut self, budget: Budget<'_>) -> Result<Status, Stop>;

    fn progress(&self) -> Progress;

    /// What it has done so far, in units of one position of the two-way search.
    fn work(&self) -> usize;

    /// The part of `work` that a known solution might have saved. That leaves out a two-way
    /// search beside another, since its bound is seldom exact before it has its own solution.
    fn avoidable_work(&self) -> usize {
        self.work()
    }

    fn bytes(&self) -> usize;

    /// `advance`, with `progress` in every report: the parts of a search do not know its own.
    fn advance_reporting(
        &mut self,
        progress: Progress,
        budget: Budget<'_>,
    ) -> Result<Status, Stop> {
        self.advance(Budget {
            memory_bytes: budget.memory_bytes,
            keep_going: &|_| (budget.keep_going)(progress),
        })
    }
}

/// A search's `work` in the units of a meter.
pub fn metered_work<const N: usize>(work: usize) -> u64 {
    work as u64 * WORK_PER_POSITION_AND_WORD * N as u64
}

/// Runs a search to its end. `None` is one that was seen to be hopeless as it was set up.
pub fn alone<const N: usize>(
    board: &Board<N>,
    search: Option<impl Search>,
    budget: Budget<'_>,
) -> Outcome {
    let Some(mut search) = search else {
        return Ok(None);
    };
    loop {
        match search.advance_reporting(search.progress(), budget)? {
            Status::Searching => {}
            Status::Solved(pushes) => return Ok(Some(board.route(&pushes))),
            Status::Unsolvable => return Ok(None),
        }
    }
}
