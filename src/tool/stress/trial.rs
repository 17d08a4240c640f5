//! One trial: generate an input, get the reference's answer, and judge the program by it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::kit::tape::{self, Draw, DISCARDED};
use super::recipe::{Measure, Recipe};
use super::reference::{self, Reply};
use crate::cli::program::Failure;
use crate::judge::cases::{Case, Terms};
use crate::judge::diff::quote_end;
use crate::judge::process::{self, Ending, Program};
use crate::judge::referee::stderr::first_panic;
use crate::judge::referee::verdict::{labelled, Judgement, Verdict};
use crate::judge::referee::{Comparison, Referee, Rules};
use crate::project::files;

#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub generator: &'a Program,
    pub has_kit: bool,
    pub referee: Referee<'a>,
    pub reference: Option<&'a Program>,
    /// Whether a reference, a checker or an interactor looks at the program's answers.
    pub compares: bool,
    /// The program with overflow checks. Where nothing compares, it runs on each input too.
    pub checked: Option<&'a Program>,
    /// Generous limits, for the reference and for the build with checks.
    pub relaxed: &'a Rules,
    pub terms: &'a Terms,
}

pub struct Outcome {
    /// `Fail` means that a helper is at fault.
    pub judgement: Judgement,
    /// The reference gave no answer. If it was given up on, the program ran alone.
    pub is_unanswered: bool,
    /// It is the build with overflow checks that failed.
    pub needs_checks: bool,
}

impl<'a> Trials<'a> {
    /// The same, with the files in another folder.
    pub fn in_folder(&self, scratch: &'a Path) -> Trials<'a> {
        let referee = Referee {
            scratch,
            ..self.referee
        };
        Trials { referee, ..*self }
    }

    /// The trials in which a failure that needs overflow checks shows.
    pub fn with_checks_alone(&self) -> Trials<'a> {
        let referee = Referee {
            program: self.checked.unwrap_or(self.referee.program),
            rules: self.relaxed,
            ..self.referee
        };
        Trials {
            referee,
            checked: None,
            ..*self
        }
    }

    /// Makes the input of the next trial. The inner error is why the kit has discarded it.
    pub fn generate(&self, recipe: &Recipe) -> Result<Result<Measure, Failure>, Failure> {
        self.run_generator(recipe, None)
    }

    /// Makes an input from these draws, and also returns those that the generator really made.
    pub fn replay(
        &self,
        recipe: &Recipe,
        draws: &[Draw],
    ) -> Result<Option<(Measure, Vec<Draw>)>, Failure> {
        let file = self.file("tape");
        let _ = fs::remove_file(&file);
        files::write(&file, tape::write(draws))?;
        let measure = self.run_generator(recipe, Some(&file))?.ok();
        Ok(measure.zip(tape::read(&fs::read_to_string(&file)?)))
    }

    /// Judges the program on the input that `recipe` has just made. A reference that takes longer
    /// than `patience` is given up on.
    pub fn judge(&self, recipe: &Recipe, patience: Option<Duration>) -> Result<Outcome, Failure> {
        let solve = |it| reference::solve(it, &self.case(false), &self.file("answer"), patience);
        let reply = self.reference_referee().map(solve).transpose()?;
        let is_unanswered = matches!(reply, Some(Reply::Outgrown | Reply::Failed(_)));
        let case = self.case(!is_unanswered);
        let mut outcome = Outcome {
            judgement: match reply {
                Some(Reply::Failed(judgement)) => blamed_on_reference(judgement, recipe),
                _ if self.compares && !is_unanswered => self.compare(&case, recipe)?,
                _ => reference::run_uncompared(self.referee, &case)?,
            },
            is_unanswered,
            needs_checks: false,
        };
        if !outcome.judgement.verdict.is_failure() && self.checked.is_some() {
            // Such a build is slow and needs more stack, so only its panics count, and it gets no
            // more time than the program.
            let rules = &Rules {
                time_limit: self.referee.rules.time_limit,
                ..self.relaxed.clone()
            };
            let referee = self.with_checks_alone().referee;
            let checked = Referee { rules, ..referee }.run(&case)?;
            if checked.verdict == Verdict::RuntimeError && first_panic(&checked.stderr).is_some() {
                (outcome.judgement, outcome.needs_checks) = (checked, true);
            }
        }
        Ok(outcome)
    }

    /// The files of the last trial.
    pub fn case(&self, is_answered: bool) -> Case {
        let reference = self.reference.filter(|_| is_answered);
        Case {
            name: String::new(),
            input: self.file("input"),
            expected: reference.map(|_| self.file("answer")),
            terms: self.terms.clone(),
        }
    }

    pub fn reference_referee(&self) -> Option<Referee<'a>> {
        Some(Referee {
            program: self.reference?,
            rules: self.relaxed,
            ..self.referee
        })
    }

    fn compare(&self, case: &Case, recipe: &Recipe) -> Result<Judgement, Failure> {
        let judgement = self.referee.judge(case)?;
        if judgement.verdict == Verdict::Fail {
            let reason = format!("cannot judge {recipe}: {}", judgement.reason);
            return Ok(helpers_fault(judgement, reason));
        }
        let (
            Verdict::WrongAnswer | Verdict::PresentationError,
            Comparison::Checker(checker),
            Some(answer),
        ) = (
            judgement.verdict,
            &self.referee.rules.comparison,
            &case.expected,
        )
        else {
            return Ok(judgement);
        };
        // A rejection proves nothing if the checker rejects the reference too.
        let own = self.referee.assess(case, answer)?;
        let reason = format!(
            "the {} rejects the reference's own answer on {recipe}, so a helper is wrong: {}",
            checker.title, own.reason
        );
        Ok(match own.verdict {
            Verdict::Accepted => judgement,
            _ => helpers_fault(own, reason),
        })
    }

    fn run_generator(
        &self,
        recipe: &Recipe,
        tape: Option<&Path>,
    ) -> Result<Result<Measure, Failure>, Failure> {
        let (words, input) = (recipe.arguments(), self.file("input"));
        let arguments = words.iter().map(OsStr::new);
        let arguments: Vec<&OsStr> = arguments.chain(tape.map(Path::as_os_str)).collect();
        let limits = self.referee.rules.helper_limits();
        let run = process::run(self.generator, &arguments, None, &input, limits)?;
        let Some(fault) = run.fault() else {
            return Ok(Ok(Measure::of(&input)?));
        };
        let stderr = labelled("stderr", quote_end(&run.stderr_end));
        let stderr: String = stderr.map(|line| format!("\n{line}")).collect();
        match run.ending {
            Ending::Exited(status) if self.has_kit && status.code() == Some(DISCARDED) => {
                let cause = format!("the generator discards every input{stderr}");
                Ok(Err(cause.into()))
            }
            _ => Err(format!("the generator {fault} on {recipe}{stderr}").into()),
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.referee.scratch.join(name)
    }
}

fn blamed_on_reference(judgement: Judgement, recipe: &Recipe) -> Judgement {
    let (verdict, reason) = (judgement.verdict.code(), &judgement.reason);
    let reason = match reason.strip_prefix("the program ") {
        Some(fault) => format!("the reference {fault} on {recipe}"),
        None => format!("the reference gets {verdict} on {recipe}, so a helper is wrong: {reason}"),
    };
    helpers_fault(judgement, reason)
}

fn helpers_fault(judgement: Judgement, reason: String) -> Judgement {
    Judgement {
        verdict: Verdict::Fail,
        reason,
        ..judgement
    }
}
