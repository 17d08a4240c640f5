//! Accepts any solution of at most 10,000 moves: `checker INPUT OUTPUT ANSWER`.
//!
//! It replays the route, and so has no use for the answer.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::testlib::{self, Rejection};
use onefile::sokoban::route::Direction;
use onefile::sokoban::text::read_walled_level;
use std::process::ExitCode;
use Rejection::{CheckerFailed, Presentation, WrongAnswer};

const MAX_MOVES: usize = 10_000;

fn main() -> ExitCode {
    testlib::run(|input, output, _| check(input, output))
}

pub fn check(input: &str, output: &str) -> Result<(), Rejection> {
    let mut level = read_walled_level(input)
        .map_err(|error| CheckerFailed(format!("input line {}: {}", error.line, error.cause)))?;
    let letters: String = output.split_whitespace().collect();
    for (letter, number) in letters.chars().zip(1..) {
        let fault = |why| WrongAnswer(format!("move {number} ({letter:?}) {why}"));
        if number > MAX_MOVES {
            return Err(fault("is past the limit"));
        }
        let index = "lurd".find(letter.to_ascii_lowercase());
        let direction = Direction::ALL[index.ok_or_else(|| fault("is not in LURD"))?];
        match level.play(direction) {
            Ok(step) if step.letter() == letter => {}
            Ok(_) => return Err(fault("is in the wrong case: capitals push")),
            Err(_) => return Err(fault("is blocked")),
        }
    }
    if !level.is_solved() {
        Err(WrongAnswer("a box is left off the goals".to_owned()))
    } else if output.trim_end() != letters {
        Err(Presentation(
            "the route must be one unbroken line".to_owned(),
        ))
    } else {
        Ok(())
    }
}
