//! Prints one to three random levels in XSB: `generator SEED [SIZE]`.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::random_level::random_level;
use crate::support::seeded::{self, scaled};
use onefile::kit::Random;
use std::process::ExitCode;

fn main() -> ExitCode {
    seeded::run(generate)
}

pub fn generate(seed: u64, size: usize) -> String {
    let mut random = Random::new(seed);
    let count = random.between(1, scaled(size, 1, 3));
    let (side, boxes) = (scaled(size, 3, 6), scaled(size, 1, 3));
    let level = |_| random_level(&mut random, side, boxes).to_string();
    (0..count).map(level).collect::<Vec<_>>().join("\n")
}
