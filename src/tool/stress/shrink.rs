//! Looks for a smaller input that fails in the same way.
//!
//! Every candidate comes from the generator, so it is valid. Cutting pieces out of the failing
//! input would need to know its format, or it would find faults that no judge can provoke.

use std::time::{Duration, Instant};

use super::finding::Finding;
use super::trial::{Recipe, Trials, FULL_SIZE};
use crate::cli::interrupt;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::Progress;

/// Small sizes have the most turns, since a failure there is worth the most.
const SIZES: [u32; 10] = [1, 2, 3, 5, 8, 13, 20, 35, 60, FULL_SIZE];
const TIME_ALLOWED: Duration = Duration::from_secs(20);

/// Tries further seeds until `patience` in a row bring nothing smaller.
///
/// The input of `found` must be the last one made.
pub fn shrink(trials: &Trials, found: Finding, patience: usize) -> Result<Finding, Failure> {
    let first_seed = found.recipe.seed;
    let takes_size = trials.takes_size(first_seed);
    trials.keep()?;
    let (started, mut progress, mut best) = (Instant::now(), Progress::stderr(), found);
    let mut last_gain = 0;
    for attempt in 0.. {
        let in_vain = attempt - last_gain;
        if in_vain >= patience || best.bytes == 0 || started.elapsed() > TIME_ALLOWED {
            break;
        }
        progress.show(format_args!(
            "Looking for an input below {} bytes: {in_vain} of {patience}",
            best.bytes
        ));
        let sizes_left =
            SIZES.partition_point(|&size| size <= best.recipe.size.unwrap_or(FULL_SIZE));
        let recipe = Recipe {
            seed: first_seed.wrapping_add(1 + attempt as u64),
            size: takes_size.then_some(SIZES[attempt % sizes_left]),
        };
        match improve(trials, recipe, &best) {
            Ok(Some(smaller)) => (best, last_gain) = (smaller, attempt + 1),
            Ok(None) => {}
            // What has been found is still worth saving.
            Err(failure) => {
                progress.clear();
                if interrupt::check().is_ok() {
                    note(format_args!("warning: {failure}"));
                }
                break;
            }
        }
    }
    Ok(best)
}

fn improve(trials: &Trials, recipe: Recipe, best: &Finding) -> Result<Option<Finding>, Failure> {
    let bytes = trials.generate(recipe)?;
    if bytes >= best.bytes {
        return Ok(None);
    }
    let judgement = trials.judge(recipe)?;
    if judgement.verdict != best.judgement.verdict {
        return Ok(None);
    }
    trials.keep()?;
    Ok(Some(Finding {
        recipe,
        bytes,
        judgement,
    }))
}
