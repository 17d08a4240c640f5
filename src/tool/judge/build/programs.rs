//! Chooses how each of a problem's programs is built.

use super::submission::{submission, Built};
use super::{debug, rust_helper, source};
use crate::bundle::{Error, Request};
use crate::cli::program::Failure;
use crate::judge::problem::{Helper, Problem};
use crate::judge::process::Program;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Profile {
    /// The bundle, compiled as the judge would.
    #[default]
    Judges,
    /// The crate, with overflow checks.
    Debug,
}

/// The program to judge.
pub fn program(problem: &Problem, profile: Profile) -> Result<Built, Failure> {
    let (project, name) = match (&problem.command, profile, problem.project()) {
        (Some(Helper::Source(path)), Profile::Judges, _) => {
            return Ok(Built::of(Ok(source::build_submission(problem, path)?)))
        }
        (Some(command), Profile::Judges, _) => return Ok(Built::of(Ok(helper(problem, command)?))),
        (None, _, Some(project)) => (project, problem.name()),
        _ => return Err("a command has no debug build".into()),
    };
    let (binary, judge) = (project.binary(name)?, problem.judge.as_ref());
    if profile == Profile::Debug {
        return from_cargo(debug::build(project, binary, judge));
    }
    let request = Request {
        judge,
        language: problem.language,
        exclude: problem.exclude.clone(),
        ..Request::new(binary)
    };
    let mut built = submission(project, &request)?;
    let size = built.text.len();
    if let Some(limit) = (problem.package.conventions.code_limit).filter(|&limit| size > limit) {
        built.program = Err(format!(
            "the submission has {size} bytes, and the package allows {limit}"
        ));
    }
    Ok(built)
}

/// The debug build, with its variables visible.
pub fn for_debugger(problem: &Problem) -> Result<Built, Failure> {
    let project = problem.project().ok_or("a command has no debug build")?;
    let binary = project.binary(problem.name())?;
    from_cargo(debug::build_for_debugger(
        project,
        binary,
        problem.judge.as_ref(),
    ))
}

fn from_cargo(outcome: Result<(Program, String), Error>) -> Result<Built, Failure> {
    match outcome {
        Ok((program, warnings)) => Ok(Built {
            warnings,
            ..Built::of(Ok(program))
        }),
        Err(Error::Rejected(errors)) => Ok(Built::of(Err(errors))),
        Err(Error::Failure(failure)) => Err(failure),
    }
}

/// A helper is never submitted, so it may use any crate.
pub fn helper(problem: &Problem, helper: &Helper) -> Result<Program, Failure> {
    match (helper, problem.project()) {
        (Helper::Command(program), _) => Ok(program.clone()),
        (Helper::Source(path), _) => source::build(problem, path),
        (Helper::Target(target), Some(project)) => rust_helper::build_target(project, target),
        (Helper::Target(target), None) => source::build(problem, &target.source),
    }
}
