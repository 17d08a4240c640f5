//! Prunes the libraries by what the compiler uses, for a bundle that is over its judge's limit.
//!
//! ```text
//! flatten -> which functions are instantiated? -> cut the rest -> prove -> shorten -> prove
//!                                                      ^            |
//!                                                      +- restore --+
//! ```
//!
//! Dropping an impl or a method can silently change which one a call means. So every step may
//! guess, and only the proof decides: in each configuration, the pruned program must compile to the
//! same instructions as the code that came in. The binary's own code is never touched.

mod apart;
mod assertions;
mod attributes;
mod bounds;
mod configuration;
mod derives;
mod dissolve;
mod flatten;
mod interface;
mod liveness;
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
pub use apart::Precompiled;
use configuration::{configurations, Configuration};
use flatten::flatten;
use liveness::Liveness;
use proof::{reached_by_all, Proof};
pub use proof::{Obstacle, Reached};
use pruner::Pruner;
pub use record::Exact;
use record::Record;
use selection::Selection;

/// How well code suits the judge's limit, from worst to best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    TooLarge,
    Tight,
    /// The binary can grow, as it will with most edits.
    Roomy,
}

type Measure<'a> = &'a dyn Fn(&Body) -> Fit;

/// What an earlier run kept is used again if it still serves and fits.
pub fn prune_exactly(code: &Body, compiler: &Compiler, fit: Measure) -> Result<Exact, Obstacle> {
    let all = configurations(code, compiler)?;
    if let Some(record) = Record::read(compiler) {
        let flat = flatten(code, &all, &record.faulty());
        let flat = Liveness::of(&flat);
        let fits = |code: &Body| fit(code) > Fit::TooLarge;
        if let Some(pruned) = record.reuse(code, &Pruner::new(&flat, &all, compiler), fits)? {
            return Ok(pruned);
        }
    }
    prune_afresh(code, &all, fit, compiler)
}

fn prune_afresh(
    code: &Body,
    all: &[Configuration],
    fit: Measure,
    compiler: &Compiler,
) -> Result<Exact, Obstacle> {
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
                let exact = shorten(&cut, &mut selection, fit, &proof, &pruner)?;
                let record = Record::write(&selection, &live, &faulty, &pruner);
                record.note_proof(code, &exact, compiler);
                return Ok(exact);
            }
            Err(errors) if errors.origins().is_subset(&faulty) => return Err(errors.into()),
            // Some expansion cannot be written as text, so its call is left as it is.
            Err(errors) => faulty.extend(errors.origins()),
        }
        earlier_proof = Some(proof);
    }
}

/// Takes the steps after cutting as far as they are proved, and notes them in `selection`.
fn shorten(
    cut: &Body,
    selection: &mut Selection,
    fit: Measure,
    proof: &Proof,
    &Pruner { all, compiler, .. }: &Pruner,
) -> Result<Exact, Obstacle> {
    // A function that only the judge can compile might break unnoticed.
    if !proof.is_complete() {
        let (code, reached) = (cut.clone(), None);
        return Ok(Exact { code, reached });
    }
    let (mut code, tidyings) = tidy::as_far_as_proved(cut, all, proof)?;
    let mut reached = reached_by_all(&proof.originals, &proof.originals);
    selection.tidyings = tidyings;
    if fit(&code) < Fit::Roomy {
        let fit_at_best = |code: &Body| fit(&assertions::dropped(code, all, compiler));
        let all_dissolved = || dissolve::dissolved(&code, &dissolve::libraries_of(&code), all);
        // A refusal tells more if the modules are still there.
        if fit_at_best(&code) < Fit::Roomy && fit_at_best(&all_dissolved()) > Fit::TooLarge {
            if let Some(proved) = dissolve::as_far_as_proved(&code, all, proof)? {
                (code, selection.dissolved, reached) =
                    (proved.code, proved.libraries, proved.reached);
            }
        }
        if let Some(shorter) = assertions::dropped_if_proved(&code, all, proof, compiler)? {
            (code, selection.drops_assertions) = (shorter, true);
        }
    }
    let reached = Some(reached);
    Ok(Exact { code, reached })
}
