//! The command line's view of a problem.

use std::path::PathBuf;

use super::choice::Chosen;
use super::{Options, Problem, Role, DEFAULT_MEMORY_LIMIT};
use crate::cli::args::Args;
use crate::cli::program::Failure;
use crate::cli::units::bytes;
use crate::judge::build::{self, Built, Profile};
use crate::judge::package::Home;
use crate::judge::process::Program;
use crate::judge::referee::Rules;
use crate::project::judges::Stack;
use crate::project::{self, Judge};

pub struct Setup(Problem);
pub struct Suite(Home);

impl Suite {
    pub fn home(self) -> Result<Home, Failure> {
        Ok(self.0)
    }
}

impl Setup {
    pub fn all(args: &Args) -> Result<Vec<Self>, Failure> {
        let options = Options::read(args)?;
        let all = Problem::choose(&options, &args.positional)?.into_iter();
        all.map(|it| Problem::new(&options, it).map(Setup))
            .collect()
    }
    pub fn one(args: &Args) -> Result<Self, Failure> {
        Problem::one(&Options::read(args)?, &args.positional).map(Setup)
    }
    pub fn name(&self) -> Option<&str> {
        self.0.name()
    }
    pub fn folder(&self) -> PathBuf {
        self.0.folder.clone()
    }
    pub fn chosen(&self) -> Option<&Chosen> {
        self.0.chosen.as_ref()
    }
    pub fn suite(&self) -> Result<Suite, Failure> {
        Ok(Suite(self.0.home().clone()))
    }
    pub fn rules(&self, _: &Suite) -> Result<Rules, Failure> {
        build::rules(&self.0)
    }
    pub fn program(&self) -> Result<Built, Failure> {
        build::program(&self.0, Profile::Judges)
    }
    pub fn required(&self, role: Role) -> Result<Program, Failure> {
        Ok(self.helper(role)?.ok_or(self.0.advice_for(role))?)
    }
    pub fn helper(&self, role: Role) -> Result<Option<Program>, Failure> {
        let helper = self.0.helper(role);
        helper.map(|it| build::helper(&self.0, it)).transpose()
    }
}

pub fn usual_stack(keys: Option<&project::Problem>, judge: Option<&Judge>, _: Option<u64>) -> u64 {
    let own = keys.and_then(|keys| keys.stack_limit.map(bytes));
    let memory = keys.and_then(|keys| keys.memory_limit.map(bytes));
    own.unwrap_or(match judge.and_then(|judge| judge.stack) {
        Some(Stack::Bytes(bytes)) => bytes,
        Some(Stack::Unlimited) | None => memory.unwrap_or(DEFAULT_MEMORY_LIMIT),
    })
}
