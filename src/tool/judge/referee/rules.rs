//! The limits of a problem, and who decides on an output.

use std::time::Duration;

use super::arbiter::Arbiter;
use super::verdict::{Judgement, Verdict};
use crate::cli::units::MEGABYTE;
use crate::judge::compare::Wishes;
use crate::judge::problem::stated::Origin;
use crate::judge::process::{Ending, Limits, Program, Run};
use crate::project::judges::Matching;

const DEFAULT_OUTPUT_LIMIT: u64 = 64 * MEGABYTE;

/// What decides whether an output is right.
#[derive(Clone)]
pub enum Comparison {
    /// The wishes amend the case's own terms, or if it has none, the judge's habit.
    Text {
        wishes: Wishes,
        habit: Matching,
    },
    Checker(Arbiter),
}

#[derive(Clone)]
pub struct Rules {
    pub time_limit: Duration,
    pub memory_limit: u64,
    pub stack_limit: u64,
    /// If not given, it leaves room for twice the expected output.
    pub output_limit: Option<u64>,
    pub comparison: Comparison,
    pub interactor: Option<Arbiter>,
    /// AtCoder's tester, which starts the program itself.
    pub tester: Option<Program>,
    /// Whether the program prints its own score on stderr.
    pub self_scored: bool,
    pub origins: Origins,
    pub yes_no_in_any_case: bool,
    /// The files that take the place of stdin and stdout.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// Whether an input's CRLF is an editor's doing, which the judge's own files would not have.
    pub has_unix_line_ends: bool,
    /// For the program alone.
    pub variables: Vec<(String, String)>,
    /// How many times a validator may have the program run again on one case.
    pub further_passes: usize,
    pub counts_stderr_as_output: bool,
    /// The least time that a checker or an interactor gets.
    pub arbiter_time: Duration,
    /// Whether the evidence of a failure ends with the last lines of stderr.
    pub quotes_stderr: bool,
}

#[derive(Clone, Copy)]
pub struct Origins {
    pub time: Origin,
    pub memory: Origin,
    pub stack: Origin,
    pub output: Origin,
    /// That of the judge's habit of comparing.
    pub habit: Origin,
}

impl Comparison {
    /// Whether it is more than the habit of the judge or of the package.
    pub fn is_chosen(&self) -> bool {
        !matches!(self, Comparison::Text { wishes, .. } if wishes.is_empty())
    }
}

impl Rules {
    /// Generous limits for a helper, such as a checker, which may be slow but not hang.
    pub fn helper_limits(&self) -> Limits {
        Limits {
            time: 10 * self.time_limit,
            stack: self.stack_limit.max(256 * MEGABYTE),
            memory: self.memory_limit.saturating_mul(2).max(4096 * MEGABYTE),
            output: self.output_limit.unwrap_or(0).max(256 * MEGABYTE),
        }
    }

    pub(super) fn arbiter_limits(&self) -> Limits {
        let limits = self.helper_limits();
        Limits {
            time: limits.time.max(self.arbiter_time),
            ..limits
        }
    }

    /// For the debug build: unoptimised code is slower, and a backtrace takes memory.
    pub fn relaxed(&self) -> Rules {
        let limits = self.helper_limits();
        Rules {
            time_limit: limits.time,
            memory_limit: limits.memory,
            ..self.clone()
        }
    }

    /// The verdict for a program that crashed or broke a limit.
    pub fn own_fault(&self, run: &Run) -> Option<Judgement> {
        let origins = self.origins;
        let (verdict, limit) = match run.ending {
            Ending::Exited(_) => (Verdict::RuntimeError, None),
            Ending::OverStack => (Verdict::RuntimeError, Some((origins.stack, "stack-limit"))),
            Ending::OverTime => (Verdict::TimeLimit, Some((origins.time, "time-limit"))),
            Ending::OverMemory => (Verdict::MemoryLimit, Some((origins.memory, "memory-limit"))),
            Ending::OverOutput => (Verdict::OutputLimit, Some((origins.output, "output-limit"))),
        };
        let doubt = match limit {
            Some((Origin::Guess, key)) => format!(" (a guess: set `{key}`, or give --{key})"),
            Some((Origin::Solutions, key)) => {
                format!(" (derived from the package's solutions; `{key}` overrides it)")
            }
            _ => String::new(),
        };
        let fault = run.fault()?;
        Some(Judgement::new(
            verdict,
            format!("the program {fault}{doubt}"),
        ))
    }

    pub(super) fn limits(&self, expected_size: u64) -> Limits {
        Limits {
            time: self.time_limit,
            memory: self.memory_limit,
            stack: self.stack_limit,
            output: self
                .output_limit
                .unwrap_or(DEFAULT_OUTPUT_LIMIT.max(2 * expected_size)),
        }
    }
}
