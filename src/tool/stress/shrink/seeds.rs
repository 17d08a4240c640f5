//! Looks for a smaller failure among further seeds, for a generator without the kit.

use super::{Shrinker, Stop};
use crate::stress::kit::tape::FULL_SIZE;
use crate::stress::recipe::{Recipe, Scale};

/// Small sizes have the most turns, since a failure there is worth the most.
const SIZES: [u32; 10] = [1, 2, 3, 5, 8, 13, 20, 35, 60, FULL_SIZE];
/// How many seeds in a row may bring nothing.
const PATIENCE: usize = 300;

pub fn shrink(shrinker: &mut Shrinker, first_seed: u64) -> Result<(), Stop> {
    let takes_size = takes_size(shrinker, first_seed);
    let (mut largest, mut attempt) = (FULL_SIZE, 0);
    while shrinker.in_vain < PATIENCE {
        let size = SIZES[attempt % SIZES.partition_point(|&size| size <= largest)];
        attempt += 1;
        let recipe = Recipe {
            seed: first_seed.wrapping_add(attempt as u64),
            scale: if takes_size {
                Scale::Size(size)
            } else {
                Scale::Usual
            },
        };
        if shrinker.attempt_seed(&recipe)? {
            largest = size;
        }
    }
    Ok(())
}

/// Whether the generator follows the convention for sizes. One that read a size as something else
/// could make invalid inputs.
fn takes_size(shrinker: &Shrinker, seed: u64) -> bool {
    let hashes = [Scale::Usual, Scale::Size(FULL_SIZE), Scale::Size(1)].map(|scale| {
        let made = shrinker.trials.generate(&Recipe { seed, scale });
        Some(made.ok()?.ok()?.hash)
    });
    matches!(hashes, [Some(usual), Some(full), Some(least)] if usual == full && usual != least)
}
