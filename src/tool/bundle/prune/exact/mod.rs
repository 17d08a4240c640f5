//! Prunes the libraries by what the compiler uses, for a bundle that is over its judge's limit.
//!
//! ```text
//! flatten -> which functions are instantiated? -> cut the rest -> prove -> tidy -> prove
//!                                                      ^            |
//!                                                      +- restore --+
//! ```
//!
//! Dropping an impl or a method can silently change which one a call means. So every step may
//! guess, and only the proof decides: in each configuration, the pruned program must compile to the
//! same instructions as the code that came in. The binary's own code is never touched.

mod attributes;
mod bounds;
mod configuration;
mod derives;
mod flatten;
mod liveness;
mod parallel;
mod probe;
mod proof;
mod pruner;
mod record;
mod restore;
mod selection;
mod shape;
mod tidy;

use std::collections::HashSet;

use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::token::Body;
use crate::cli::terminal::Progress;
use configuration::{configurations, Configuration};
use flatten::flatten;
use liveness::Liveness;
pub use proof::Obstacle;
use proof::Proof;
use pruner::Pruner;
use record::Record;

/// What an earlier run kept is used again if it still serves and `fits`.
pub fn prune_exactly(
    code: &Body,
    compiler: &Compiler,
    fits: impl Fn(&Body) -> bool,
) -> Result<Body, Obstacle> {
    let all = configurations(code, compiler)?;
    if let Some(record) = Record::read(compiler) {
        let flat = flatten(code, &all, &record.faulty());
        let flat = Liveness::of(&flat);
        if let Some(pruned) = record.reuse(code, &Pruner::new(&flat, &all, compiler), fits)? {
            return Ok(pruned);
        }
    }
    prune_afresh(code, &all, compiler)
}

fn prune_afresh(code: &Body, all: &[Configuration], compiler: &Compiler) -> Result<Body, Obstacle> {
    let mut progress = Progress::stderr();
    progress.show("The bundle is too large, so the compiler is asked what it uses");
    let (mut faulty, mut earlier_proof) = (HashSet::new(), None);
    loop {
        let flat = flatten(code, all, &faulty);
        let flat = Liveness::of(&flat);
        let proof = match earlier_proof {
            Some(proof) => proof,
            None => Proof::new(code, flat.telling(all, &HashSet::new()), compiler)?,
        };
        let pruner = Pruner::new(&flat, all, compiler);
        match pruner.instantiated(&proof)? {
            Ok(mut selection) => {
                progress.show("Pruning the bundle, and proving that it does the same");
                let (cut, live) = pruner.complete(&mut selection, &proof)?;
                let (pruned, tidyings) = tidy::as_far_as_proved(&cut, all, &proof)?;
                selection.tidyings = tidyings;
                let record = Record::write(&selection, &live, &faulty, &pruner);
                record.note_proof(code, &pruned, compiler);
                return Ok(pruned);
            }
            Err(errors) if errors.origins().is_subset(&faulty) => return Err(errors.into()),
            // Some expansion cannot be written as text, so its call is left as it is.
            Err(errors) => faulty.extend(errors.origins()),
        }
        earlier_proof = Some(proof);
    }
}
