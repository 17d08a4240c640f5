//! What to judge and by which rules: an option if it is given, or else what the problem declares,
//! or else what comes with its cases.

pub mod choice;
mod defaults;
mod rules;

use std::path::{Path, PathBuf};

use self::choice::Chosen;
pub use self::defaults::{usual_stack, DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT};
use crate::bundle::Request;
use crate::cli::args::Args;
use crate::cli::program::Failure;
use crate::judge::build::store;
use crate::judge::build::{self, Built};
use crate::judge::package::{Owner, Suite};
use crate::judge::process::Program;
use crate::project::Problem;

#[derive(Clone, Copy)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    Reference,
}

impl Role {
    fn key(self) -> &'static str {
        match self {
            Role::Checker => "checker",
            Role::Interactor => "interactor",
            Role::Generator => "generator",
            Role::Reference => "reference",
        }
    }

    fn declared_in(self, problem: &Problem) -> Option<&str> {
        match self {
            Role::Checker => problem.checker.as_deref(),
            Role::Interactor => problem.interactor.as_deref(),
            Role::Generator => problem.generator.as_deref(),
            Role::Reference => problem.reference.as_deref(),
        }
    }
}

pub struct Setup<'a> {
    args: &'a Args,
    /// `None` for a command alone, which needs no crate.
    chosen: Option<Chosen>,
}

impl<'a> Setup<'a> {
    /// One for each problem that is named, or for the command, or else for every problem.
    pub fn all(args: &'a Args) -> Result<Vec<Self>, Failure> {
        let (names, manifest) = (
            &args.positional,
            args.value("--manifest-path").map(Path::new),
        );
        if names.is_empty() && args.has("--command") {
            return Ok(vec![Setup { args, chosen: None }]);
        }
        let chosen = choice::chosen(manifest, names)?;
        if let (2.., Some(option)) = (
            chosen.len(),
            ["--command", "--dir"]
                .iter()
                .find(|option| args.has(option)),
        ) {
            return Err(args.misuse(format!("{option} is for one problem; name just one")));
        }
        let setup = |chosen| Setup {
            args,
            chosen: Some(chosen),
        };
        Ok(chosen.into_iter().map(setup).collect())
    }

    pub fn one(args: &'a Args) -> Result<Self, Failure> {
        let mut all = Self::all(args)?;
        if all.len() > 1 {
            let names: Vec<&str> = all.iter().filter_map(Setup::name).collect();
            return Err(args.misuse(format!("name one problem of: {}", names.join(", "))));
        }
        Ok(all.remove(0))
    }

    pub fn name(&self) -> Option<&str> {
        Some(&self.problem()?.name)
    }

    pub fn folder(&self) -> PathBuf {
        let declared = self.problem().map(|problem| problem.folder.as_path());
        let given = self.args.value("--dir").map(Path::new);
        given.or(declared).unwrap_or(Path::new(".")).to_owned()
    }

    /// The cases, and what their files say about judging them.
    pub fn suite(&self) -> Result<Suite, Failure> {
        let owner = self
            .chosen
            .as_ref()
            .and_then(|Chosen { project, problem }| {
                let usual = Problem::named(&problem.name, &project.package).folder;
                Some(Owner {
                    name: &problem.name,
                    source: &project.binary(Some(&problem.name)).ok()?.source,
                    root: (self.folder() == usual).then(|| project.package.root()),
                })
            });
        Suite::open(&self.folder(), owner)
    }

    /// Where to keep what a later run can use.
    pub fn store(&self) -> PathBuf {
        match &self.chosen {
            Some(Chosen { project, problem }) => project.work_folder(&problem.name),
            None => store::place_for(&self.folder()),
        }
    }

    /// The program to judge, compiled if need be.
    pub fn program(&self) -> Result<Built, Failure> {
        match (self.given("--command")?, &self.chosen) {
            (Some(program), _) => Ok(Built::of(Ok(program))),
            (None, Some(Chosen { project, problem })) => {
                let binary = project.binary(Some(&problem.name))?;
                build::submission(project, &Request::from_options(project, binary, self.args)?)
            }
            (None, None) => Err(self.args.misuse("--command is missing")),
        }
    }

    /// The problem's debug build.
    pub fn program_with_checks(&self) -> Result<Built, Failure> {
        let Chosen { project, problem } = self.chosen().ok_or("a command has no debug build")?;
        let binary = project.binary(Some(&problem.name))?;
        let judge = Request::from_options(project, binary, self.args)?.judge;
        build::with_checks(project, binary, judge)
    }

    pub fn chosen(&self) -> Option<&Chosen> {
        self.chosen.as_ref()
    }

    pub fn required(&self, role: Role) -> Result<Program, Failure> {
        self.helper(role)?.ok_or_else(|| self.lacking(role))
    }

    fn lacking(&self, role: Role) -> Failure {
        let key = role.key();
        self.args.misuse(match self.name() {
            Some(name) => {
                format!(
                    "give --{key}, or set `{key}` in [package.metadata.onefile.problems.{name}]"
                )
            }
            None => format!("--{key} is missing"),
        })
    }

    /// With a problem, a helper may be one of the package's binaries or examples. Anything else
    /// is a command, and a declared one runs in the package's folder.
    pub fn helper(&self, role: Role) -> Result<Option<Program>, Failure> {
        let option = format!("--{}", role.key());
        let given = self.given(&option)?;
        let Some(Chosen { project, problem }) = &self.chosen else {
            return Ok(given);
        };
        let Some(line) = self.args.value(&option).or(role.declared_in(problem)) else {
            return Ok(None);
        };
        if let Ok(target) = project.binary(Some(line)) {
            return build::helper(project, target).map(Some);
        }
        let program = given.or_else(|| Program::from_line(line, Some(project.package.root())));
        let blank = || format!("the {} of `{}` is blank", role.key(), problem.name);
        Ok(Some(program.ok_or_else(blank)?))
    }

    fn given(&self, option: &str) -> Result<Option<Program>, Failure> {
        self.args
            .converted(option, "a command", |line| Program::from_line(line, None))
    }

    fn problem(&self) -> Option<&Problem> {
        self.chosen.as_ref().map(|chosen| &chosen.problem)
    }
}
