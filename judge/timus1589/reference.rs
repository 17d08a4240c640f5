//! `timus1589` by the naive search, which suits the generator's levels but not crowded ones.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::naive;
use onefile::kit::{self, InputError};
use onefile::sokoban::route::spell;
use onefile::sokoban::text::read_walled_level;
use std::io::{Read, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    kit::run(|mut input, output| {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let route = naive::fewest_moves(&read_walled_level(bytes)?);
        let route = route.ok_or_else(|| InputError::new(1, "the level has no solution"))?;
        Ok(writeln!(output, "{}", spell(&route))?)
    })
}
