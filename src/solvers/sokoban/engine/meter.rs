//! Counts a search's work and memory, and keeps it within its budget. A unit of work is roughly
//! ten nanoseconds; counting instead of timing makes every run on a level the same.

use crate::sokoban::budget::{Budget, Progress, Stop};

/// About a millisecond.
const WORK_PER_REPORT: u64 = 100_000;

pub struct Meter<'a> {
    pub budget: Budget<'a>,
    /// What the next report says.
    pub progress: Progress,
    /// The memory in use.
    pub bytes: usize,
    pub work: u64,
    /// Past this, the search is cancelled.
    pub most_work: u64,
    next_report: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Meter<'a> {
        Meter {
            budget,
            progress: Progress::default(),
            bytes: 0,
            work: 0,
            most_work: u64::MAX,
            next_report: WORK_PER_REPORT,
        }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work as u64;
        if self.work < self.next_report {
            return Ok(());
        }
        if self.work > self.most_work {
            return Err(Stop::Cancelled);
        }
        self.next_report = self.work + WORK_PER_REPORT;
        self.budget.check(self.progress, self.bytes)
    }

    /// Asks for memory before it is allocated.
    pub fn take(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes += bytes;
        self.budget.check(self.progress, self.bytes)
    }

    pub fn give_back(&mut self, bytes: usize) {
        self.bytes -= bytes;
    }

    /// The budget without the memory in use.
    pub fn spare(&self) -> Budget<'a> {
        self.budget.without(self.bytes)
    }
}
