//! One trial: generate an input, get the reference's answer, and judge the program by it.

use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::program::Failure;
use crate::judge::cases::{Case, Terms};
use crate::judge::compare::{Files, Wishes};
use crate::judge::diff::quote_end;
use crate::judge::process::{self, Program, Run};
use crate::judge::referee::verdict::{labelled, Judgement, Verdict};
use crate::judge::referee::{Comparison, Referee, Rules};
use crate::project::judges::Matching;

/// The size that a generator is to use when it is given none.
pub const FULL_SIZE: u32 = 100;

/// The generator's arguments, which reproduce an input.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub seed: u64,
    pub size: Option<u32>,
}

impl Display for Recipe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "seed {}", self.seed)?;
        self.size
            .map_or(Ok(()), |size| write!(formatter, ", size {size}"))
    }
}

pub struct Trials<'a> {
    pub generator: &'a Program,
    /// A checker or an interactor may do without.
    pub reference: Option<&'a Program>,
    pub terms: &'a Terms,
    pub referee: Referee<'a>,
}

impl Trials<'_> {
    /// Makes the input of the next trial, and returns its length.
    pub fn generate(&self, recipe: Recipe) -> Result<u64, Failure> {
        let input = self.input();
        let run = self.run_generator(recipe, &input)?;
        demand_success("generator", recipe, &run)?;
        Ok(fs::metadata(input)?.len())
    }

    /// Judges the program on the input that `recipe` has just made.
    pub fn judge(&self, recipe: Recipe) -> Result<Judgement, Failure> {
        let case = self.case("");
        if let Some((reference, answer)) = self.reference.zip(case.expected.as_deref()) {
            self.solve(reference, recipe, answer)?;
        }
        let judgement = self.referee.judge(&case)?;
        match judgement.verdict {
            Verdict::Fail => return Err(refusal(format!("cannot judge {recipe}"), judgement)),
            Verdict::WrongAnswer | Verdict::PresentationError => {
                self.check_answer(&case, recipe)?
            }
            _ => {}
        }
        Ok(judgement)
    }

    fn solve(&self, reference: &Program, recipe: Recipe, answer: &Path) -> Result<(), Failure> {
        let (rules, limits) = (self.referee.rules, self.referee.rules.helper_limits());
        if rules.interactor.is_none() {
            let run = process::run(reference, &[], Some(&self.input()), answer, limits)?;
            return demand_success("reference", recipe, &run);
        }
        // The reference has the dialogue first, and the answer is what the interactor writes then.
        let rules = Rules {
            time_limit: limits.time,
            memory_limit: limits.memory,
            stack_limit: limits.stack,
            comparison: Comparison::Text {
                wishes: Wishes::default(),
                habit: Matching::default(),
            },
            ..rules.clone()
        };
        let referee = Referee {
            program: reference,
            rules: &rules,
            ..self.referee
        };
        let judgement = referee.judge(&Case {
            expected: None,
            ..self.case("")
        })?;
        if judgement.verdict != Verdict::Accepted {
            let verdict = judgement.verdict.code();
            let lead = format!("the reference gets {verdict} on {recipe}, so a helper is wrong");
            return Err(refusal(lead, judgement));
        }
        Ok(fs::rename(referee.interactor_output(), answer)?)
    }

    /// A rejection proves nothing if the checker rejects the reference too.
    fn check_answer(&self, case: &Case, recipe: Recipe) -> Result<(), Failure> {
        let (Comparison::Checker(checker), Some(answer)) =
            (&self.referee.rules.comparison, &case.expected)
        else {
            return Ok(());
        };
        let (judgement, title) = (self.referee.assess(case, answer)?, checker.title);
        if judgement.verdict == Verdict::Accepted {
            return Ok(());
        }
        let lead = format!(
            "the {title} rejects the reference's own answer on {recipe}, so a helper is wrong"
        );
        Err(refusal(lead, judgement))
    }

    /// Whether the generator follows the convention for sizes, as tried on the input that
    /// `seed` has just made. One that read a size as something else could make invalid inputs.
    pub fn takes_size(&self, seed: u64) -> bool {
        let (plain, sized) = (self.input(), self.file("sized"));
        let same_at = |size| {
            let run = self
                .run_generator(
                    Recipe {
                        seed,
                        size: Some(size),
                    },
                    &sized,
                )
                .ok()?;
            let files = Files {
                expected: &plain,
                output: &sized,
            };
            files.identical().ok().filter(|_| run.fault().is_none())
        };
        same_at(FULL_SIZE) == Some(true) && same_at(1) == Some(false)
    }

    /// Keeps the last trial's input and answer, in place of any kept before.
    pub fn keep(&self) -> Result<(), Failure> {
        let (last, kept) = (self.case(""), self.kept());
        fs::rename(last.input, kept.input)?;
        let answers = last.expected.zip(kept.expected);
        Ok(answers.map_or(Ok(()), |(last, kept)| fs::rename(last, kept))?)
    }

    pub fn kept(&self) -> Case {
        self.case("kept-")
    }

    /// The input that was made last.
    pub fn input(&self) -> PathBuf {
        self.case("").input
    }

    fn case(&self, prefix: &str) -> Case {
        Case {
            name: String::new(),
            input: self.file(&format!("{prefix}input")),
            expected: self
                .reference
                .map(|_| self.file(&format!("{prefix}answer"))),
            terms: self.terms.clone(),
        }
    }

    fn run_generator(&self, recipe: Recipe, input: &Path) -> Result<Run, Failure> {
        let (seed, size) = (
            recipe.seed.to_string(),
            recipe.size.map(|size| size.to_string()),
        );
        let arguments: Vec<&OsStr> = [&seed].into_iter().chain(&size).map(OsStr::new).collect();
        process::run(
            self.generator,
            &arguments,
            None,
            input,
            self.referee.rules.helper_limits(),
        )
    }

    fn file(&self, name: &str) -> PathBuf {
        self.referee.scratch.join(name)
    }
}

fn refusal(lead: String, judgement: Judgement) -> Failure {
    let mut lines = vec![format!("{lead}: {}", judgement.reason)];
    lines.extend(judgement.evidence);
    lines.join("\n").into()
}

fn demand_success(role: &str, recipe: Recipe, run: &Run) -> Result<(), Failure> {
    let Some(fault) = run.fault() else {
        return Ok(());
    };
    let mut lines = vec![format!("the {role} {fault} on {recipe}")];
    lines.extend(labelled("stderr", quote_end(&run.stderr_end)));
    Err(lines.join("\n").into())
}
