//! Runs a program against an interactor, and finds out which of them failed first.
//!
//! ```text
//!             stdout ──> relay ──> stdin
//!   program                                interactor
//!             stdin <─── relay <── stdout
//! ```
//!
//! Joined directly, each side would die of the other's death, and the order of the two exits
//! would be a race. So the relays hide a failure. If the interactor rejects, we end the program.
//! If the program fails, the interactor's input stays open: a verdict that it still reaches
//! rests on what the program said before, and if it only waits, the failure is the verdict.
//!
//! The two have a clock each, as in chess. A silence is charged to the side that breaks it, or
//! to the interactor while we can see it compute. A silence that nobody breaks is the program's.

mod relay;

use std::io::{self, BufWriter};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use self::relay::{Relay, SharedRecord};
pub use self::relay::{Speaker, Turn};
use super::ending::{Ending, Run};
use super::watch::{create, Launch, Watch, SAMPLE_INTERVAL};
use crate::cli::interrupt;
use crate::cli::program::Failure;

/// A side that has been idle for this long is taken to be waiting. It is far longer than the
/// steps of an exit lie apart, and short enough to spend on every case that crashes.
const GRACE: Duration = Duration::from_millis(250);
/// How often we look once a side has exited: no event tells that its relay has ended.
const CLOSING_INTERVAL: Duration = Duration::from_millis(1);
/// An interactor has ten times the program's time. Over more turns than this, its answers have on
/// average taken less than the program's limit.
const MANY_TURNS: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Course {
    /// The interactor ended by itself. If it accepted, the program has run to its own end.
    Decided,
    /// The program failed, and left the interactor waiting.
    Abandoned,
    /// Each waited for the other until the program's time was up.
    Deadlock,
    /// Both were idle, but the end of its input did not wake the interactor.
    InteractorHung,
    /// The interactor kept answering in good time, until the questions had used up its limits.
    Endless,
}

pub struct Dialogue {
    pub program: Run,
    pub interactor: Run,
    pub course: Course,
    pub last_turns: Vec<Turn>,
}

/// `accepts` reads the interactor's exit. `output` gets a copy of what the program prints.
pub fn converse(
    program: Launch,
    interactor: Launch,
    accepts: &dyn Fn(ExitStatus) -> bool,
    output: &Path,
) -> Result<Dialogue, Failure> {
    interrupt::check()?;
    let copy = BufWriter::new(create(output)?);
    let mut asking = Watch::start(interactor, Stdio::piped(), None)?;
    let mut answering = Watch::start(program, Stdio::piped(), None)?;
    asking.family.leave_alone(&answering.family);
    let (to_interactor, from_interactor) = asking.events.take_line();
    let (to_program, from_program) = answering.events.take_line();
    let record = SharedRecord::new();
    let (answers, questions) = ((from_program, to_interactor), (from_interactor, to_program));
    let table = Table {
        program: Side {
            watch: answering,
            relay: Relay::start(Speaker::Program, answers, copy, record.clone())?,
        },
        interactor: Side {
            watch: asking,
            relay: Relay::start(Speaker::Interactor, questions, io::sink(), record.clone())?,
        },
        record,
        interactor_active: Instant::now(),
        both_idle: false,
        interactor_cut_off: false,
    };
    let dialogue = table.follow(accepts);
    interrupt::check()?;
    dialogue.map_err(|error| format!("cannot run `{}`: {error}", program.program).into())
}

struct Side {
    watch: Watch,
    /// It carries what this side prints.
    relay: Relay,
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
            seen.usage.time = seen.usage.time.max(record.spent[who as usize]);
        }
        seen.printed = record.printed[who as usize];
        drop(record);
        self.watch.enforce();
        self.relay.update()
    }
}

struct Table {
    program: Side,
    interactor: Side,
    record: SharedRecord,
    /// When the interactor last computed, or had a running program to wait for.
    interactor_active: Instant,
    /// Whether the program's time ran out while neither side did anything.
    both_idle: bool,
    interactor_cut_off: bool,
}

impl Table {
    fn follow(mut self, accepts: &dyn Fn(ExitStatus) -> bool) -> io::Result<Dialogue> {
        while self.program.runs() || self.interactor.runs() {
            let patience = match self.program.runs() && self.interactor.runs() {
                true => SAMPLE_INTERVAL,
                false => CLOSING_INTERVAL,
            };
            (self.program).observe(Speaker::Program, patience, &self.record)?;
            (self.interactor).observe(Speaker::Interactor, Duration::ZERO, &self.record)?;
            self.charge_silence();
            self.pass_on_endings(accepts);
        }
        let course = match (self.both_idle, self.interactor_cut_off) {
            _ if self.is_endless() => Course::Endless,
            (false, false) => Course::Decided,
            (false, true) => Course::Abandoned,
            (true, false) => Course::Deadlock,
            (true, true) => Course::InteractorHung,
        };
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

    fn is_endless(&self) -> bool {
        let (record, limit) = (self.record.lock(), self.program.watch.seen.limits.time);
        let ending = self.interactor.watch.seen.ending();
        matches!(ending, Some(Ending::OverTime | Ending::OverOutput))
            && record.turns[Speaker::Program as usize] > MANY_TURNS
            && record.last_spoken.elapsed() < limit
    }

    fn charge_silence(&mut self) {
        if self.record.lock().charged.elapsed() < SAMPLE_INTERVAL {
            return;
        }
        let computes = self.interactor.runs() && self.interactor.watch.family.is_busy();
        if computes {
            self.interactor_active = Instant::now();
        }
        let (limit, mut record) = (self.program.watch.seen.limits.time, self.record.lock());
        let spent = record.spent[Speaker::Program as usize];
        if computes || !self.program.runs() {
            record.charge(Speaker::Interactor);
        } else if spent <= limit && spent + record.charged.elapsed() > limit {
            record.charge(Speaker::Program);
            // A program in an endless dialogue is often idle too, but never for long.
            self.both_idle = record.last_spoken.elapsed() > limit / 4
                && self.interactor.runs()
                && !self.program.watch.family.is_busy();
        }
    }

    fn pass_on_endings(&mut self, accepts: &dyn Fn(ExitStatus) -> bool) {
        match self.interactor.success(accepts) {
            None => self.interactor.relay.hang_up(GRACE),
            Some(true) => self.interactor.relay.hang_up(Duration::ZERO),
            Some(false) => self.program.watch.family.kill(),
        }
        match self.program.success(&|status| status.success()) {
            None => {
                self.program.relay.hang_up(GRACE);
                self.interactor_active = Instant::now();
            }
            Some(true) => self.program.relay.hang_up(Duration::ZERO),
            Some(false) => {
                if self.both_idle {
                    self.program.relay.hang_up(Duration::ZERO);
                }
                // One that has closed its output is about to give its verdict.
                let waits =
                    self.interactor.runs() && matches!(self.interactor.relay, Relay::Open(_));
                if waits && self.interactor_active.elapsed() > GRACE {
                    self.interactor_cut_off = true;
                    self.interactor.watch.family.kill();
                }
            }
        }
    }
}
