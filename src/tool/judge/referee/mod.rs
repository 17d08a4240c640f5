//! Runs a program on one case and reaches a verdict.

mod arbiter;
pub mod batch;
mod inspect;
mod interactive;
mod rules;
pub mod stderr;
mod text;
pub mod verdict;

use std::path::{Path, PathBuf};

pub use self::arbiter::{Arbiter, Protocol};
pub use self::rules::{Comparison, Rules};
use self::verdict::{Judgement, Verdict};
use super::cases::Case;
use super::compare::{Files, Leniency};
use super::diff;
use super::process::{self, Ending, Limits, Program, Run};
use crate::cli::program::Failure;

#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub program: &'a Program,
    pub rules: &'a Rules,
    /// A folder for the outputs.
    pub scratch: &'a Path,
}

impl Referee<'_> {
    pub fn judge(&self, case: &Case) -> Result<Judgement, Failure> {
        let limits = match inspect::inspect(case) {
            Ok(expected_size) => self.rules.limits(expected_size),
            Err(reason) => return Ok(Judgement::new(Verdict::Fail, reason)),
        };
        let (mut judgement, run) = match &self.rules.interactor {
            Some(interactor) => self.converse(interactor, case, limits)?,
            None => self.run_alone(case, limits)?,
        };
        if judgement.verdict != Verdict::Accepted && self.rules.quotes_stderr {
            let said = stderr::readable(self.program, &run.stderr_end);
            judgement = judgement.quoting("stderr", diff::quote_end(&said));
        }
        Ok(Judgement {
            usage: run.usage,
            stderr: run.stderr_end,
            ..judgement
        })
    }

    /// Judges `output` as the answer to `case`, whoever wrote it.
    pub fn assess(&self, case: &Case, output: &Path) -> Result<Judgement, Failure> {
        let compared = match (&self.rules.comparison, &case.expected) {
            (Comparison::Checker(checker), _) => {
                return checker.check(case, output, self.scratch, self.rules.helper_limits())
            }
            (_, None) => {
                let reason = "the case has no expected output, and there is no checker";
                diff::quote_start(output)
                    .map(|lines| Judgement::new(Verdict::Fail, reason).quoting("output", lines))
            }
            (&Comparison::Text { wishes, habit }, Some(expected)) => {
                let stated = case.terms.leniency.unwrap_or(Leniency::from(habit));
                text::compare(Files { expected, output }, wishes.applied_to(stated))
            }
        };
        compared.map_err(|error| Failure::file("compare the output for", &case.input, error))
    }

    /// What the program printed on the last case.
    pub fn output(&self) -> PathBuf {
        self.scratch.join("output")
    }

    /// What the interactor wrote for the checker on the last case.
    pub fn interactor_output(&self) -> PathBuf {
        self.scratch.join("interactor-output")
    }

    fn run_alone(&self, case: &Case, limits: Limits) -> Result<(Judgement, Run), Failure> {
        let output = self.output();
        let run = process::run(self.program, &[], Some(&case.input), &output, limits)?;
        let mut judgement = own_fault(&run).map_or_else(|| self.assess(case, &output), Ok)?;
        if judgement.verdict != Verdict::Accepted {
            let remark = inspect::remark_on_input(&case.input);
            judgement.evidence.extend(remark);
        }
        Ok((judgement, run))
    }
}

/// The verdict for a program that crashed or broke a limit.
fn own_fault(run: &Run) -> Option<Judgement> {
    let verdict = match run.ending {
        Ending::Exited(_) | Ending::OverStack => Verdict::RuntimeError,
        Ending::OverTime => Verdict::TimeLimit,
        Ending::OverMemory => Verdict::MemoryLimit,
        Ending::OverOutput => Verdict::OutputLimit,
    };
    let fault = run.fault()?;
    Some(Judgement::new(verdict, format!("the program {fault}")))
}
