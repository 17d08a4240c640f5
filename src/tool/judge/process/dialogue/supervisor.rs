//! Follows both sides of a dialogue, keeps their clocks, and passes each one's end on to the other.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::relay::{Relay, SharedRecord, Speaker, Turn};
use crate::judge::process::ending::{Ending, Run};
use crate::judge::process::watch::{Watch, SAMPLE_INTERVAL};

/// A side that has been idle for this long is taken to be waiting. It is far longer than the
/// steps of an exit lie apart, and short enough to spend on every case that crashes.
const GRACE: Duration = Duration::from_millis(250);
/// How often we look once a side has exited: no event tells that its relay has ended.
const CLOSING_INTERVAL: Duration = Duration::from_millis(1);
/// A dialogue is endless once the interactor has spent this many of the program's time limits, on
/// more than this many questions: its answers were quick, so their number is the fault.
const ENDLESS: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Course {
    /// The interactor ended by itself. If it accepted, the program has run to its own end.
    Decided,
    /// The program left the interactor waiting. If it has failed, that is the verdict.
    Abandoned,
    /// Each waited for the other until the program's time was up.
    Deadlock,
    /// Both were idle, but the end of its input did not wake the interactor.
    InteractorHung,
    /// The interactor kept answering in good time, and the questions did not end.
    Endless,
}

pub struct Dialogue {
    pub program: Run,
    pub interactor: Run,
    pub course: Course,
    pub last_turns: Vec<Turn>,
}

pub struct Side {
    pub watch: Watch,
    /// It carries what this side prints.
    pub relay: Relay,
}

impl Side {
    fn runs(&self) -> bool {
        self.watch.seen.status.is_none()
    }

    /// Whether it has ended, and whether well.
    fn success(&self, is_good: &dyn Fn(ExitStatus) -> bool) -> Option<bool> {
        let ending = self.watch.seen.ending()?;
        Some(matches!(ending, Ending::Exited(status) if is_good(status)))
    }

    fn observe(
        &mut self,
        who: Speaker,
        patience: Duration,
        record: &SharedRecord,
    ) -> io::Result<()> {
        let ran = self.runs();
        self.watch.observe(patience)?;
        let (seen, mut record) = (&mut self.watch.seen, record.lock());
        if ran && seen.status.is_some() {
            record.charge(who);
            // What it left behind may hold its output open.
            self.watch.family.kill();
        }
        if ran {
            seen.set_clock(record.spent[who as usize]);
        }
        seen.printed = record.printed[who as usize];
        drop(record);
        self.watch.enforce();
        self.relay.update()
    }
}

pub struct Supervisor {
    program: Side,
    interactor: Side,
    record: SharedRecord,
    /// When the interactor last computed, or had a running program to wait for.
    interactor_active: Instant,
    /// If the program's time ran out while neither side did anything, the bytes that the interactor
    /// had printed by then.
    both_idle: Option<u64>,
    /// Whether the interactor's input ended while the program ran on.
    program_closed_early: bool,
    interactor_cut_off: bool,
    is_endless: bool,
}

impl Supervisor {
    pub fn new(program: Side, interactor: Side, record: SharedRecord) -> Supervisor {
        Supervisor {
            program,
            interactor,
            record,
            interactor_active: Instant::now(),
            both_idle: None,
            program_closed_early: false,
            interactor_cut_off: false,
            is_endless: false,
        }
    }

    pub fn follow(mut self, accepts: &dyn Fn(ExitStatus) -> bool) -> io::Result<Dialogue> {
        while self.program.runs() || self.interactor.runs() {
            let patience = match self.program.runs() && self.interactor.runs() {
                true => SAMPLE_INTERVAL,
                false => CLOSING_INTERVAL,
            };
            (self.program).observe(Speaker::Program, patience, &self.record)?;
            (self.interactor).observe(Speaker::Interactor, Duration::ZERO, &self.record)?;
            self.end_if_endless();
            self.charge_silence();
            self.pass_on_endings(accepts);
        }
        let course = self.course();
        let (program, interactor) = (
            self.program.watch.finish()?,
            self.interactor.watch.finish()?,
        );
        self.program.relay.drain()?;
        self.interactor.relay.drain()?;
        let last_turns = self.record.lock().last_turns.drain(..).collect();
        Ok(Dialogue {
            program,
            interactor,
            course,
            last_turns,
        })
    }

    fn course(&self) -> Course {
        let printed = self.record.lock().printed[Speaker::Interactor as usize];
        match (self.both_idle, self.interactor_cut_off) {
            _ if self.is_endless => Course::Endless,
            (None, false) if !self.program_closed_early => Course::Decided,
            (None, _) => Course::Abandoned,
            (Some(_), false) => Course::Deadlock,
            // It was only blocked, by a program that asked and never read the answers.
            (Some(before), true) if printed > before => Course::Abandoned,
            (Some(_), true) => Course::InteractorHung,
        }
    }

    fn end_if_endless(&mut self) {
        let (asking, limit) = (
            &self.interactor.watch.seen,
            self.program.watch.seen.limits.time,
        );
        let is_spent = asking.usage.time > ENDLESS * limit || asking.printed > asking.limits.output;
        let record = self.record.lock();
        self.is_endless |= is_spent
            && self.program.runs()
            && record.turns[Speaker::Program as usize] > ENDLESS.into()
            && record.last_spoken.elapsed() < limit;
        if self.is_endless {
            self.interactor.watch.family.kill();
        }
    }

    fn charge_silence(&mut self) {
        if self.record.lock().charged.elapsed() < SAMPLE_INTERVAL {
            return;
        }
        let computes = self.interactor.runs() && self.interactor.watch.family.is_busy();
        if computes {
            self.interactor_active = Instant::now();
        }
        let (seen, mut record) = (&self.program.watch.seen, self.record.lock());
        let limit = seen.limits.time;
        let spent = record.spent[Speaker::Program as usize].saturating_sub(seen.queued);
        if computes || !self.program.runs() {
            record.charge(Speaker::Interactor);
        } else if spent <= limit && spent + record.charged.elapsed() > limit {
            record.charge(Speaker::Program);
            // A program in an endless dialogue is often idle too, but never for long.
            let both_idle = record.last_spoken.elapsed() > limit / 4
                && self.interactor.runs()
                && !self.program.watch.family.is_busy();
            self.both_idle = both_idle.then(|| record.printed[Speaker::Interactor as usize]);
        }
    }

    fn pass_on_endings(&mut self, accepts: &dyn Fn(ExitStatus) -> bool) {
        match self.interactor.success(accepts) {
            None => self.interactor.relay.hang_up(GRACE),
            Some(true) => self.interactor.relay.hang_up(Duration::ZERO),
            // It may only have missed the rest, so how the program ends is still of interest.
            Some(false) if self.program_closed_early => {
                self.interactor.relay.hang_up(Duration::ZERO)
            }
            Some(false) => self.program.watch.family.kill(),
        }
        match self.program.success(&|status| status.success()) {
            None => {
                self.program.relay.hang_up(GRACE);
                self.program_closed_early |=
                    self.interactor.runs() && matches!(self.program.relay, Relay::HungUp);
                self.interactor_active = Instant::now();
            }
            Some(true) => self.program.relay.hang_up(Duration::ZERO),
            Some(false) => {
                if self.both_idle.is_some() {
                    self.program.relay.hang_up(Duration::ZERO);
                }
                // One that has closed its output is either about to give its verdict, or has
                // said all and waits for the answer.
                let patience = match self.interactor.relay {
                    Relay::Open(_) => GRACE,
                    _ => GRACE.max(self.program.watch.seen.limits.time),
                };
                if self.interactor.runs() && self.interactor_active.elapsed() > patience {
                    self.interactor_cut_off = true;
                    self.interactor.watch.family.kill();
                }
            }
        }
    }
}
