//! How `run` starts its program.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cli::program::Failure;
use crate::judge::build;
use crate::judge::cases::Case;
use crate::judge::problem::Problem;
use crate::judge::process::Program;
use crate::judge::referee::staging;

/// A program, and all else that it is started with.
pub struct Start {
    program: Program,
    pub arguments: Vec<String>,
    /// Our own, if there is none.
    pub stdin: Option<PathBuf>,
    pub stack: u64,
}

impl Start {
    /// A case reaches the program just as it does in `onefile test`.
    pub fn new(
        problem: &Problem,
        program: Program,
        case: Option<&Case>,
        scratch: &Path,
    ) -> Result<Start, Failure> {
        let variables = problem.judge.as_ref().map_or(&[][..], |it| &it.environment);
        let mut start = Start {
            program: program.with_variables(variables),
            arguments: Vec::new(),
            stdin: None,
            stack: problem.stack_limit.value,
        };
        if let Some(case) = case {
            let rules = build::provisional_rules(problem)?;
            let (case, _) = staging::cleaned(case, &rules, scratch)?;
            start.program = staging::placed(&start.program, &case, &rules, scratch)?;
            start.stdin = staging::deliver_input(&case, &rules, scratch)?;
            start.arguments = case.terms.arguments;
        }
        Ok(start)
    }

    pub fn command(&self) -> Result<Command, Failure> {
        let arguments: Vec<&OsStr> = self.arguments.iter().map(OsStr::new).collect();
        let command = self.program.command(&arguments, self.stack);
        command.map_err(|error| format!("cannot run `{}`: {error}", self.program).into())
    }

    pub fn command_with_stdin(&self) -> Result<Command, Failure> {
        let mut command = self.command()?;
        if let Some(file) = &self.stdin {
            command.stdin(File::open(file).map_err(|error| Failure::file("read", file, error))?);
        }
        Ok(command)
    }
}
