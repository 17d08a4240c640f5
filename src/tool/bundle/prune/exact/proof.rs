//! The program as it came in, compiled in each configuration, to compare pruned code with.

use std::collections::BTreeMap;

use super::configuration::Configuration;
use super::probe::{Errors, Probe};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::ir::Program;
use crate::bundle::rustc::parallel::side_by_side;
use crate::bundle::syntax::token::Body;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::project::package::string;

/// Why there is no pruned code.
pub enum Obstacle {
    Unproved(String),
    Failure(Failure),
}

impl From<Failure> for Obstacle {
    fn from(failure: Failure) -> Obstacle {
        Obstacle::Failure(failure)
    }
}

impl From<Errors> for Obstacle {
    fn from(errors: Errors) -> Obstacle {
        let first = errors.diagnostics.first().map(|it| string(&it["message"]));
        Obstacle::Unproved(format!("the compiler says: {}", first.unwrap_or_default()))
    }
}

/// What the probe compiles to.
pub fn program(probe: &Probe, compiler: &Compiler) -> Result<Result<Program, Errors>, Obstacle> {
    match probe.compile(compiler, false)?.map(|ir| Program::read(&ir)) {
        Ok(Some(program)) => Ok(Ok(program)),
        Ok(None) => Err(Obstacle::Unproved("it has no `main`".to_owned())),
        Err(errors) => Ok(Err(errors)),
    }
}

/// The functions and statics that a proof has compared in every configuration: the path that each
/// had, and the one that it has in the pruned code.
pub type Reached = BTreeMap<String, String>;

pub fn reached_to_json(reached: &Reached) -> Json {
    Json::from_pairs(&Vec::from_iter(reached.clone()))
}

pub fn reached_from_json(json: &Json) -> Reached {
    let pairs = json.members().iter();
    pairs.map(|(old, new)| (old.clone(), string(new))).collect()
}

/// For the programs of each configuration, before and after.
pub fn reached_by_all(originals: &[Program], pruned: &[Program]) -> Reached {
    let each = originals.iter().zip(pruned).map(|(original, pruned)| {
        let pairs = original.paths().zip(pruned.paths());
        Reached::from_iter(pairs.map(|(old, new)| (old.to_owned(), new.to_owned())))
    });
    let common = each.reduce(|mut common, more| {
        common.retain(|old, new| more.get(old) == Some(new));
        common
    });
    common.unwrap_or_default()
}

/// Why some code is not the same program.
pub enum Objection {
    Errors(Errors),
    /// The path of a function or a static that has changed.
    Difference(String),
}

pub struct Proof<'a> {
    compiler: &'a Compiler,
    /// Each with its foreign lines.
    pub configurations: Vec<Configuration>,
    pub originals: Vec<Program>,
}

impl<'a> Proof<'a> {
    pub fn new(
        code: &Body,
        mut configurations: Vec<Configuration>,
        compiler: &'a Compiler,
    ) -> Result<Self, Obstacle> {
        let mut originals = Vec::new();
        let compiled = side_by_side(&Probe::each(code, &configurations), |it| {
            program(it, compiler)
        });
        for (configuration, mut compiled) in configurations.iter_mut().zip(compiled) {
            originals.push(loop {
                match compiled? {
                    Ok(original) => break original,
                    // The first is this machine's, so those errors are the user's.
                    Err(errors)
                        if originals.is_empty()
                            || errors.origins().is_subset(&configuration.foreign) =>
                    {
                        return Err(errors.into())
                    }
                    Err(errors) => configuration.foreign.extend(errors.origins()),
                }
                compiled = program(&Probe::new(code, configuration), compiler);
            });
        }
        Ok(Proof {
            compiler,
            configurations,
            originals,
        })
    }

    /// The first objection, if `code` is not the same program in every configuration.
    pub fn compare(&self, code: &Body) -> Result<Result<Reached, Objection>, Obstacle> {
        let compile = |probe: &Probe| program(probe, self.compiler);
        let compiled = side_by_side(&Probe::each(code, &self.configurations), compile);
        let mut programs = Vec::new();
        for (pruned, original) in compiled.into_iter().zip(&self.originals) {
            let pruned = match pruned? {
                Ok(pruned) => pruned,
                Err(errors) => return Ok(Err(Objection::Errors(errors))),
            };
            if let Some(path) = original.first_difference(&pruned) {
                return Ok(Err(Objection::Difference(path.to_owned())));
            }
            programs.push(pruned);
        }
        Ok(Ok(reached_by_all(&self.originals, &programs)))
    }

    /// Whether every function is compared.
    pub fn is_complete(&self) -> bool {
        self.configurations.iter().all(|it| it.foreign.is_empty())
    }
}
