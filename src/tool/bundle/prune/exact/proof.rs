//! The program as it came in, compiled in each configuration, to compare pruned code with.

use super::configuration::Configuration;
use super::parallel::side_by_side;
use super::probe::{Errors, Probe};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::ir::Program;
use crate::bundle::syntax::token::Body;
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

/// Why some code is not the same program.
pub enum Objection {
    Errors(Errors),
    /// The symbol of a function or a static that has changed.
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

    /// The first one, if `code` is not the same program in every configuration.
    pub fn objection(&self, code: &Body) -> Result<Option<Objection>, Obstacle> {
        for (configuration, original) in self.configurations.iter().zip(&self.originals) {
            let pruned = match program(&Probe::new(code, configuration), self.compiler)? {
                Ok(pruned) => pruned,
                Err(errors) => return Ok(Some(Objection::Errors(errors))),
            };
            if let Some(symbol) = original.first_difference(&pruned) {
                return Ok(Some(Objection::Difference(symbol.to_owned())));
            }
        }
        Ok(None)
    }

    /// Whether every function is compared.
    pub fn is_complete(&self) -> bool {
        self.configurations.iter().all(|it| it.foreign.is_empty())
    }
}
