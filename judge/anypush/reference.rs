//! `anypush` by the naive search, for small levels.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::naive;
use onefile::kit;
use onefile::sokoban::route::spell;
use onefile::sokoban::text::read_drawing_or_levels;
use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    kit::run(|input, output| {
        for level in read_drawing_or_levels(io::read_to_string(input)?.as_bytes()) {
            match naive::fewest_moves(&level?) {
                Some(route) => writeln!(output, "{}", spell(&route))?,
                None => writeln!(output, "No solution")?,
            }
        }
        Ok(())
    })
}
