//! One case, from its files to its verdict.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::feedback::Feedback;
use super::interactive::Conversation;
use super::rules::{Comparison, Rules};
use super::tester::{with_own_score, Tester};
use super::verdict::{Judgement, Verdict};
use super::{staging, stderr, text};
use crate::cli::program::Failure;
use crate::judge::cases::Case;
use crate::judge::compare::Files;
use crate::judge::diff;
use crate::judge::process::{self, Ending, Launch, Limits, Program, Run, Usage};

#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub program: &'a Program,
    pub rules: &'a Rules,
    /// A folder for the outputs.
    pub scratch: &'a Path,
}

type Outcome = Result<(Judgement, Run), Failure>;

impl Referee<'_> {
    pub fn judge(&self, case: &Case) -> Result<Judgement, Failure> {
        self.attempt(case, Self::judge_passes)
    }

    /// Runs the program alone under the limits, and compares nothing: a clean exit is accepted.
    pub fn run(&self, case: &Case) -> Result<Judgement, Failure> {
        self.attempt(case, Self::run_alone)
    }

    /// Judges `output` as the answer to `case`, whoever wrote it.
    pub fn assess(&self, case: &Case, output: &Path) -> Result<Judgement, Failure> {
        let compared = match (&self.rules.comparison, &case.expected) {
            (Comparison::Checker(checker), _) => {
                let limits = self.rules.arbiter_limits();
                return checker.check(case, output, self.scratch, limits);
            }
            (_, None) if case.terms.needs_answer => {
                let reason = "the package has no .ans file for this case";
                return Ok(Judgement::new(Verdict::Fail, reason));
            }
            (_, None) => {
                let reason = "not compared: the case has no expected output";
                let judgement = Judgement::new(Verdict::NotCompared, reason);
                diff::quote_start(output).map(|lines| judgement.quoting("output", lines))
            }
            (&Comparison::Text { wishes, habit }, Some(expected)) => {
                let files = Files { expected, output };
                text::compare(files, &case.terms, self.rules, wishes, habit)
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

    fn attempt(
        &self,
        case: &Case,
        work: impl FnOnce(&Self, &Case, Limits) -> Outcome,
    ) -> Result<Judgement, Failure> {
        let (case, expected_size) = match staging::cleaned(case, self.rules, self.scratch) {
            Ok(cleaned) => cleaned,
            Err(failure) => return Ok(Judgement::new(Verdict::Fail, failure.to_string())),
        };
        let (mut judgement, run) = work(self, &case, self.rules.limits(expected_size))?;
        if judgement.verdict.is_failure() && self.rules.quotes_stderr {
            let said = stderr::readable(self.program, &run.stderr_end);
            judgement = judgement.quoting("stderr", diff::quote_end(&said));
        }
        Ok(Judgement {
            usage: run.usage,
            stderr: run.stderr_end,
            ..judgement
        })
    }

    /// Most cases have one pass. A Kattis validator asks for another by leaving its input.
    fn judge_passes(&self, case: &Case, limits: Limits) -> Outcome {
        let (mut case, mut worst, mut pass) = (case.clone(), Usage::default(), 1);
        loop {
            let (mut judgement, mut run) = self.judge_pass(&case, limits)?;
            worst = worst.worst(run.usage);
            run.usage = worst;
            let next_input = Feedback::in_scratch(self.scratch).take_next_input()?;
            match (next_input, judgement.verdict) {
                (Some(input), Verdict::Accepted) if pass <= self.rules.further_passes => {
                    case.input = input;
                    pass += 1;
                    continue;
                }
                (Some(_), Verdict::Accepted) => {
                    let reason = "the validator asks for more passes than the package allows";
                    judgement = Judgement::new(Verdict::Fail, reason);
                }
                (Some(_), Verdict::WrongAnswer) => {
                    let reason = "the validator rejects the output, yet asks for another pass";
                    judgement = Judgement::new(Verdict::Fail, reason);
                }
                _ => {}
            }
            if self.rules.self_scored {
                judgement = with_own_score(judgement, &run);
            }
            if pass > 1 && judgement.verdict.is_failure() {
                judgement.reason = format!("in pass {pass}, {}", judgement.reason);
            }
            return Ok((judgement, run));
        }
    }

    fn judge_pass(&self, case: &Case, limits: Limits) -> Outcome {
        if let Some(program) = &self.rules.tester {
            let tester = Tester {
                program,
                rules: self.rules,
                scratch: self.scratch,
                output: &self.output(),
            };
            return tester.judge(self.program, case, limits);
        }
        let Some(interactor) = &self.rules.interactor else {
            let (mut judgement, run) = self.run_alone(case, limits)?;
            if judgement.verdict == Verdict::Accepted {
                judgement = self.assess(case, &self.output())?;
            }
            if judgement.verdict.is_failure() {
                judgement
                    .evidence
                    .extend(staging::remark_on_input(&case.input));
            }
            return Ok((judgement, run));
        };
        let conversation = Conversation {
            interactor,
            rules: self.rules,
            scratch: self.scratch,
            said: &self.output(),
            written: &self.interactor_output(),
            assess: &|output| self.assess(case, output),
        };
        let launch = Launch {
            program: &staging::placed(self.program, case, self.rules, self.scratch)?,
            arguments: &arguments(case),
            limits,
        };
        conversation.judge(launch, case)
    }

    fn run_alone(&self, case: &Case, limits: Limits) -> Outcome {
        let (rules, output) = (self.rules, self.output());
        let program = staging::placed(self.program, case, rules, self.scratch)?;
        let stdin = staging::deliver_input(case, rules, self.scratch)?;
        let (arguments, stdin) = (arguments(case), stdin.as_deref());
        let mut run = process::run(&program, &arguments, stdin, &output, limits)?;
        // While it runs, only stdout is held to the output limit.
        let mut written = if rules.counts_stderr_as_output {
            run.written
        } else {
            0
        };
        let mut judgement = Judgement::new(Verdict::Accepted, "");
        if let Some(name) = &rules.output_file {
            match staging::collect_output(name, self.scratch, &output)? {
                Some(size) => written = written.max(size),
                None => {
                    let reason = format!("the program did not write {name}");
                    judgement = Judgement::new(Verdict::WrongAnswer, reason);
                }
            }
        }
        if written > limits.output {
            run.ending = Ending::OverOutput;
        }
        Ok((rules.own_fault(&run).unwrap_or(judgement), run))
    }
}

fn arguments(case: &Case) -> Vec<&OsStr> {
    case.terms.arguments.iter().map(OsStr::new).collect()
}
