//! Builds all that a problem's trials run.

use std::path::Path;

use super::trial::Trials;
use super::{kit, setup};
use crate::cli::program::{note, print, Failure};
use crate::cli::terminal::{short_path, Palette};
use crate::judge::build::{self, Profile};
use crate::judge::cases::{Case, Terms};
use crate::judge::problem::{Helper, Problem, Role};
use crate::judge::process::Program;
use crate::judge::referee::verdict::Verdict;
use crate::judge::referee::{Comparison, Referee, Rules};
use crate::judge::report::unbuilt_row;

pub struct Programs {
    generator: Program,
    has_kit: bool,
    program: Program,
    reference: Option<Program>,
    checked: Option<Program>,
    rules: Rules,
    relaxed: Rules,
    terms: Terms,
    /// Why nothing will look at the program's answers, if that is so.
    pub uncompared: Option<String>,
}

impl Programs {
    /// `None`, after the compiler's errors, if the program does not build. `is_alone` leaves out
    /// all that would look at its answers.
    pub fn build(
        problem: &Problem,
        cases: &[Case],
        profile: Profile,
        is_alone: bool,
    ) -> Result<Option<Programs>, Failure> {
        let generator = problem.helper(Role::Generator);
        let generator = generator.ok_or_else(|| problem.advice_for(Role::Generator))?;
        let rust = generator
            .source()
            .filter(|it| it.extension() == Some("rs".as_ref()));
        let has_kit = rust.map_or(Ok(false), kit::provide)?;
        let generator = build::helper(problem, generator)?;
        let rules = build::rules(problem)?;
        let has_arbiter = rules.interactor.is_some()
            || rules.tester.is_some()
            || matches!(rules.comparison, Comparison::Checker(_));
        let (reference, uncompared) = match usable_reference(problem) {
            _ if is_alone => (None, Some("--max runs the program alone".to_owned())),
            Ok(reference) => (Some(build::helper(problem, reference)?), None),
            Err(cause) => (None, Some(cause).filter(|_| !has_arbiter)),
        };
        let Some(program) = solution(problem, profile)? else {
            return Ok(None);
        };
        let hunts = uncompared.is_some() && problem.command.is_none();
        let checked = match hunts && profile == Profile::Judges {
            true => solution(problem, Profile::Debug)?,
            false => None,
        };
        let limits = rules.helper_limits();
        let relaxed = Rules {
            stack_limit: limits.stack,
            output_limit: Some(limits.output),
            ..rules.relaxed()
        };
        let terms = Terms {
            answers_are_inexact: cases.iter().any(|case| case.terms.answers_are_inexact),
            ..problem.home().terms.clone()
        };
        Ok(Some(Programs {
            generator,
            has_kit,
            program,
            reference,
            checked,
            rules: if profile == Profile::Debug {
                rules.relaxed()
            } else {
                rules
            },
            relaxed,
            terms,
            uncompared,
        }))
    }

    pub fn trials<'a>(&'a self, scratch: &'a Path) -> Trials<'a> {
        Trials {
            generator: &self.generator,
            has_kit: self.has_kit,
            referee: Referee {
                program: &self.program,
                rules: &self.rules,
                scratch,
            },
            reference: self.reference.as_ref(),
            compares: self.uncompared.is_none(),
            checked: self.checked.as_ref(),
            relaxed: &self.relaxed,
            terms: &self.terms,
        }
    }
}

/// The error says why there is none.
fn usable_reference(problem: &Problem) -> Result<&Helper, String> {
    let reference = problem.helper(Role::Reference);
    let reference = reference.ok_or("there is no reference")?;
    match reference
        .source()
        .filter(|_| setup::is_copy(problem, reference))
    {
        Some(file) => Err(format!(
            "{} is still a copy of the solution",
            short_path(file)
        )),
        None => Ok(reference),
    }
}

fn solution(problem: &Problem, profile: Profile) -> Result<Option<Program>, Failure> {
    let errors = match build::program(problem, profile)?.program {
        Ok(program) => return Ok(Some(program)),
        Err(errors) => errors,
    };
    note(errors.trim_end());
    print(unbuilt_row(Verdict::CompileError, Palette::stdout())).map(|()| None)
}
