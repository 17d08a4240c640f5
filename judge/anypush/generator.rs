//! Prints one random level in XSB, which may be unsolvable: `generator SEED [SIZE]`.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::random_level;
use crate::support::seeded::{self, scaled};
use onefile::kit::Random;
use std::process::ExitCode;

fn main() -> ExitCode {
    seeded::run(|seed, size| {
        let (side, boxes) = (scaled(size, 3, 7), scaled(size, 1, 4));
        random_level::random_level(&mut Random::new(seed), side, boxes).to_string()
    })
}
