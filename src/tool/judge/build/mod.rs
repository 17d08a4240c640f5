//! Compiles a problem's program and its helpers.

pub mod cache;
pub mod debug;
pub mod store;
mod submission;

pub use self::submission::{submission, Built};
use crate::bundle::Error;
use crate::cli::program::Failure;
use crate::judge::process::Program;
use crate::project::{cargo, Judge, Project, Target};

/// The debug build.
pub fn with_checks(
    project: &Project,
    binary: &Target,
    judge: Option<&Judge>,
) -> Result<Built, Failure> {
    match debug::build(project, binary, judge) {
        Ok((program, warnings)) => Ok(Built {
            warnings,
            ..Built::of(Ok(program))
        }),
        Err(Error::Rejected(errors)) => Ok(Built::of(Err(errors))),
        Err(Error::Failure(failure)) => Err(failure),
    }
}

/// Builds a checker, generator or reference. It is never submitted, so it may use any crate.
pub fn helper(project: &Project, target: &Target) -> Result<Program, Failure> {
    let mut command = cargo::on_target("build", &project.package, target);
    let messages = cargo::messages(command.arg("--release"))
        .map_err(|cause| format!("cannot build `{}`: {cause}", target.name))?;
    Ok(Program::File(cargo::executable(&messages, target)?.into()))
}
