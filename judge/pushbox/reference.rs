//! `pushbox` by the naive search. It may print another route of the same length.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::naive;
use crate::support::transcript;
use onefile::kit::{self, InputError};
use onefile::sokoban::text::read_levels;
use std::io::{Read, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    kit::run(|mut input, output| {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let text = answer(&bytes)?;
        Ok(output.write_all(text.as_bytes())?)
    })
}

pub fn answer(input: &[u8]) -> Result<String, InputError> {
    let mut parts = Vec::new();
    for level in read_levels(input) {
        let level = level?;
        let route = naive::fewest_moves(&level);
        parts.push(transcript::transcript(&level, route.as_deref()));
    }
    Ok(parts.join("\n"))
}
