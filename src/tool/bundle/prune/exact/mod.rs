//! Prunes the libraries by what the compiler uses, for a bundle that is over its judge's limit.
//!
//! ```text
//! flatten -> which functions are instantiated? -> cut the rest -> type-check -> prove
//!                                                      ^               |
//!                                                      +--- restore ---+
//! ```
//!
//! Dropping an impl or a method can silently change which one a call means. So every step may
//! guess, and only the proof decides: in each configuration, the pruned program must compile to the
//! same instructions as the code that came in. The binary's own code is never touched.

mod attributes;
mod bounds;
mod candidate;
mod complaint;
mod configuration;
mod flatten;
mod probe;
mod pruner;
mod record;
mod restore;
mod selection;
mod shape;

use std::collections::HashSet;
use std::slice;

use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::ir::Program;
use crate::bundle::syntax::token::{Body, Origin};
use crate::cli::terminal::Progress;
use configuration::{configurations, distinct, Configuration};
use flatten::flatten;
use probe::Probe;
pub use pruner::Obstacle;
use pruner::{program, Pruner};
use record::Record;

/// What an earlier run kept is used again if it still serves and `fits`.
pub fn prune_exactly(
    code: &Body,
    compiler: &Compiler,
    fits: impl Fn(&Body) -> bool,
) -> Result<Body, Obstacle> {
    let all = configurations(code, compiler)?;
    if let Some(record) = Record::read(compiler) {
        let flat = by_name(code, &all, &record.faulty());
        let pruner = Pruner::new(&flat, &all, telling(&all, &flat), compiler);
        if let Some(pruned) = record.reuse(code, &pruner, fits)? {
            return Ok(pruned);
        }
    }
    let (mut progress, mut faulty) = (Progress::stderr(), HashSet::new());
    progress.show("The bundle is too large, so the compiler is asked what it uses");
    let mut flat = by_name(code, &all, &faulty);
    let (configurations, originals) = compile_original(code, telling(&all, &flat), compiler)?;
    loop {
        let pruner = Pruner::new(&flat, &all, configurations.clone(), compiler);
        match pruner.instantiated()? {
            Ok(mut selection) => {
                progress.show("Pruning the bundle, and proving that it does the same");
                let pruned = pruner.complete(&mut selection, &originals)?;
                Record::write(code, &selection, &faulty, &pruner);
                record::note_proof(code, &pruned, compiler);
                return Ok(pruned);
            }
            Err(errors) if errors.origins().is_subset(&faulty) => return Err(errors.into()),
            // Some expansion cannot be written as text, so its call is left as it is.
            Err(errors) => faulty.extend(errors.origins()),
        }
        flat = by_name(code, &all, &faulty);
    }
}

/// The code flattened, and pruned by name.
fn by_name(code: &Body, configurations: &[Configuration], faulty: &HashSet<Origin>) -> Body {
    super::prune(&flatten(code, configurations, faulty), &[])
}

/// One of each set of configurations in which the program has the same code.
fn telling(all: &[Configuration], flat: &Body) -> Vec<Configuration> {
    let (mut telling, mut seen) = (distinct(all.to_vec(), flat), HashSet::new());
    if telling.len() > 1 {
        telling.retain(|it| {
            let live = by_name(flat, slice::from_ref(it), &HashSet::new());
            seen.insert(Probe::new(&live, it).listing.text)
        });
    }
    telling
}

/// The program in each configuration, and those with their foreign lines.
fn compile_original(
    code: &Body,
    mut configurations: Vec<Configuration>,
    compiler: &Compiler,
) -> Result<(Vec<Configuration>, Vec<Program>), Obstacle> {
    let mut programs = Vec::new();
    let probes = Vec::from_iter(configurations.iter().map(|it| Probe::new(code, it)));
    let compiled = probe::compile(&probes, compiler, false)?;
    for (configuration, mut ir) in configurations.iter_mut().zip(compiled) {
        programs.push(loop {
            match ir {
                Ok(ir) => break program(&ir)?,
                // The first is this machine's, so those errors are the user's.
                Err(errors)
                    if programs.is_empty()
                        || errors.origins().is_subset(&configuration.foreign) =>
                {
                    return Err(errors.into())
                }
                Err(errors) => configuration.foreign.extend(errors.origins()),
            }
            ir = Probe::new(code, configuration).compile(compiler, false)?;
        });
    }
    Ok((configurations, programs))
}
