//! Follows one run: stores its stdout, keeps the end of its stderr, and ends it at a limit.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::ending::{overflowed_thread, Ending, Limits, Run};
use super::event::{Event, Usage};
use super::program::Program;
use super::system::{Events, Family};
use crate::cli::interrupt;
use crate::cli::program::Failure;

pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// How long the pipes may stay open once everything that we can find is dead.
const DRAIN_TIME: Duration = Duration::from_secs(5);
/// Bytes: enough for a backtrace.
const END_KEPT: usize = 1 << 16;

/// So much waiting for a processor is charged all the same. Short waits often overlap with another
/// process's sleep, as when a shell has just started its command, and then they delay nothing.
const USUAL_QUEUEING: Duration = Duration::from_millis(50);

/// Room for what a program holds beside its stack, if it only recurses.
const CODE_BYTES: u64 = 8 << 20;

/// What to start.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub program: &'a Program,
    pub arguments: &'a [&'a OsStr],
    pub limits: Limits,
}

pub struct Watch {
    pub family: Family,
    pub events: Events,
    pub seen: Seen,
    sampled: Instant,
}

/// What is known of a run so far.
pub struct Seen {
    pub limits: Limits,
    pub usage: Usage,
    /// The time that a busy machine has cost it, which a judge would not charge.
    pub queued: Duration,
    processor_time: Duration,
    pub printed: u64,
    pub status: Option<ExitStatus>,
    complained: u64,
    sink: Option<File>,
    stderr_end: Vec<u8>,
    open_pipes: usize,
    /// Whether the stack is what took the program over its memory limit.
    filled_stack: bool,
}

impl Watch {
    /// With no `stdin` and no `sink`, those are pipes, which are left to `Events::take_line`.
    pub fn start(
        launch: Launch,
        stdin: Option<File>,
        sink: Option<File>,
    ) -> Result<Watch, Failure> {
        let cannot_start = |error| format!("cannot start `{}`: {error}", launch.program);
        let mut command = launch
            .program
            .command(launch.arguments, launch.limits.stack)
            .map_err(cannot_start)?;
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let sampled = Instant::now();
        let (family, events) =
            Family::start(command, stdin, launch.limits).map_err(cannot_start)?;
        let seen = Seen {
            limits: launch.limits,
            usage: Usage::default(),
            queued: Duration::ZERO,
            processor_time: Duration::ZERO,
            printed: 0,
            complained: 0,
            status: None,
            open_pipes: 1 + usize::from(sink.is_some()),
            sink,
            filled_stack: false,
            stderr_end: Vec::new(),
        };
        Ok(Watch {
            family,
            events,
            seen,
            sampled,
        })
    }

    /// Follows a program that runs alone, so that all the time is its own.
    pub fn follow(mut self) -> io::Result<Run> {
        let started = self.sampled;
        while self.seen.status.is_none() {
            self.observe(SAMPLE_INTERVAL)?;
            self.seen.set_clock(started.elapsed());
            self.enforce();
        }
        self.finish()
    }

    /// Waits for one event, and measures the program if that is due.
    pub fn observe(&mut self, patience: Duration) -> io::Result<()> {
        let due = SAMPLE_INTERVAL.saturating_sub(self.sampled.elapsed());
        if let Some(event) = self.events.next(patience.min(due))? {
            self.seen.record(event)?;
        }
        if self.sampled.elapsed() >= SAMPLE_INTERVAL {
            if self.seen.status.is_none() {
                self.measure();
            }
            self.sampled = Instant::now();
        }
        Ok(())
    }

    /// A stack that may be as large as the memory reaches both limits at about the same time.
    /// Which of them we see first must not decide the verdict.
    fn measure(&mut self) {
        let Limits { memory, stack, .. } = self.seen.limits;
        // A program that we have ended for its time must stay over the limit.
        if self.seen.breach().is_none() {
            let queued = self.family.queueing_time().unwrap_or_default();
            self.seen.queued = self.seen.queued.max(queued.saturating_sub(USUAL_QUEUEING));
        }
        let resident = self.family.resident_bytes();
        self.seen.usage.memory = self.seen.usage.memory.max(resident);
        if resident > Some(memory) && stack <= memory {
            let all_but_the_code = memory - CODE_BYTES.min(memory / 4);
            self.seen.filled_stack |= self.family.stack_bytes() >= Some(all_but_the_code);
        }
    }

    pub fn enforce(&self) {
        let must_end = self.seen.breach().is_some() || interrupt::check().is_err();
        if must_end && self.seen.status.is_none() {
            self.family.kill();
        }
    }

    /// The program must have exited.
    pub fn finish(mut self) -> io::Result<Run> {
        // This ends whatever the program left behind, which may be holding the pipes open.
        drop(self.family);
        let (mut seen, began) = (self.seen, Instant::now());
        while seen.open_pipes > 0 {
            still_draining(began)?;
            if let Some(event) = self.events.next(SAMPLE_INTERVAL)? {
                seen.record(event)?;
            }
        }
        Ok(Run {
            ending: seen.ending().expect("it has exited"),
            usage: seen.usage,
            written: seen.printed + seen.complained,
            stderr_end: seen.stderr_end,
            limits: seen.limits,
        })
    }
}

impl Seen {
    pub fn set_clock(&mut self, elapsed: Duration) {
        self.usage.time = elapsed.saturating_sub(self.queued).max(self.processor_time);
    }

    /// `None` until the program has exited.
    pub fn ending(&self) -> Option<Ending> {
        let status = self.status?;
        // Wine loses the exit code of an overflow.
        let may_have_crashed = !status.success() || cfg!(windows);
        let says_so = may_have_crashed && overflowed_thread(&self.stderr_end) == Some("main");
        Some(match self.breach() {
            None | Some(Ending::OverMemory) if says_so || self.filled_stack => Ending::OverStack,
            breach => breach.unwrap_or(Ending::Exited(status)),
        })
    }

    fn record(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Printed(bytes) | Event::Complained(bytes) if bytes.is_empty() => {
                self.open_pipes -= 1;
            }
            Event::Printed(bytes) => {
                self.printed += bytes.len() as u64;
                if let Some(sink) = &mut self.sink {
                    if self.printed <= self.limits.output {
                        sink.write_all(&bytes)?;
                    }
                }
            }
            Event::Complained(bytes) => {
                self.complained += bytes.len() as u64;
                keep_end(&mut self.stderr_end, &bytes);
            }
            Event::Exited(status, usage) => {
                self.status = Some(status);
                self.processor_time = usage.time;
                self.usage.time = self.usage.time.max(usage.time);
                self.usage.memory = self.usage.memory.max(usage.memory);
            }
        }
        Ok(())
    }

    fn breach(&self) -> Option<Ending> {
        if self.printed > self.limits.output {
            Some(Ending::OverOutput)
        } else if self.usage.memory > Some(self.limits.memory) {
            Some(Ending::OverMemory)
        } else if self.usage.time > self.limits.time {
            Some(Ending::OverTime)
        } else {
            None
        }
    }
}

/// Appends `bytes`, and drops all but the end.
pub fn keep_end(kept: &mut Vec<u8>, bytes: &[u8]) {
    kept.extend(bytes);
    kept.drain(..kept.len().saturating_sub(END_KEPT));
}

/// An error once it is clear that a dead program's pipes will not close.
pub fn still_draining(began: Instant) -> io::Result<()> {
    match began.elapsed() > DRAIN_TIME {
        true => Err(io::Error::other(
            "a process that it started keeps its output open",
        )),
        false => Ok(()),
    }
}

/// A `sink` for a run.
pub fn create(output: &Path) -> Result<File, Failure> {
    // Truncating the last output instead would make ext4 flush the file on every close.
    let _ = fs::remove_file(output);
    File::create(output).map_err(|error| Failure::file("write", output, error))
}
