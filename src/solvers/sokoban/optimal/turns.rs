//! The fewest pushes, by two searches that take turns.
//!
//! Neither is better everywhere. The two-way search is quick in small, crowded rooms, and the
//! best-first search where many boxes have far to go. Both prove a rising lower bound, so the
//! one whose bound is higher gets most of the time. Time is counted in work done, not read from
//! a clock, so a level always gets the same answer.

use super::{
    best_first::BestFirst,
    cost::{Metric, Weights},
    search::{Search, Status},
    two_way::TwoWay,
};
use crate::sokoban::{
    budget::{Budget, Progress, Stop},
    engine::board::Board,
};

/// Work that the two-way search does first. It settles most small levels.
const HEAD_START: usize = 1000;
/// How many times more work the search with the higher bound may do. At 8, the two-way search
/// waits too long on small levels where packing wastes much.
const LEADERS_SHARE: usize = 4;

/// A search that runs out of memory is dropped, and leaves all of it to the other.
pub struct Turns<'a, const N: usize> {
    two_way: Option<TwoWay<'a, N>>,
    best_first: Option<BestFirst<'a, N>>,
    /// Positive while it is the two-way search's turn.
    credit: isize,
    work: usize,
}

impl<'a, const N: usize> Turns<'a, N> {
    /// `None` if the boxes cannot be matched to the goals.
    pub fn new(board: &'a Board<N>, budget: Budget<'_>) -> Result<Option<Self>, Stop> {
        let Some(best_first) = BestFirst::new(board, budget)? else {
            return Ok(None);
        };
        let rest = budget.without(best_first.bytes());
        let two_way = TwoWay::new(board, Weights::of(Metric::Pushes), rest)?;
        Ok(two_way.map(|two_way| Turns {
            two_way: Some(two_way),
            best_first: Some(best_first),
            credit: HEAD_START as isize,
            work: 0,
        }))
    }
}

/// Advances a search, or drops it if it is out of memory. Also gives the work that was done.
fn take_turn(slot: &mut Option<impl Search>, budget: Budget<'_>) -> Result<(Status, usize), Stop> {
    let search = slot.as_mut().ok_or(Stop::OutOfMemory)?;
    let before = search.work();
    match search.advance(budget) {
        Ok(status) => Ok((status, search.work() - before)),
        Err(Stop::OutOfMemory) => {
            *slot = None;
            Ok((Status::Searching, 0))
        }
        Err(Stop::Cancelled) => Err(Stop::Cancelled),
    }
}

fn progress_of(slot: &Option<impl Search>) -> Progress {
    slot.as_ref().map(Search::progress).unwrap_or_default()
}

fn bytes_of(slot: &Option<impl Search>) -> usize {
    slot.as_ref().map_or(0, Search::bytes)
}

impl<const N: usize> Search for Turns<'_, N> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<Status, Stop> {
        let (two_way, best_first) = (&mut self.two_way, &mut self.best_first);
        let bounds = [progress_of(two_way), progress_of(best_first)].map(|made| made.lower_bound);
        let price = |is_behind| if is_behind { LEADERS_SHARE } else { 1 };
        let (status, work);
        if best_first.is_none() || (self.credit > 0 && two_way.is_some()) {
            (status, work) = take_turn(two_way, budget.without(bytes_of(best_first)))?;
            self.credit -= (work * price(bounds[0] < bounds[1])) as isize;
        } else {
            (status, work) = take_turn(best_first, budget.without(bytes_of(two_way)))?;
            self.credit += (work * price(bounds[1] < bounds[0])) as isize;
        }
        self.work += work;
        Ok(status)
    }

    fn progress(&self) -> Progress {
        let (one, other) = (progress_of(&self.two_way), progress_of(&self.best_first));
        Progress {
            positions: one.positions + other.positions,
            lower_bound: one.lower_bound.max(other.lower_bound),
        }
    }

    fn work(&self) -> usize {
        self.work
    }

    fn avoidable_work(&self) -> usize {
        self.best_first.as_ref().map_or(0, Search::work)
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.two_way) + bytes_of(&self.best_first)
    }
}
