//! Accepts any solution: `checker INPUT OUTPUT ANSWER`.
//!
//! It replays each route, and needs the answer only to confirm a `No solution`.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::testlib::{self, Rejection};
use onefile::sokoban::level::Level;
use onefile::sokoban::route::spell;
use onefile::sokoban::text::{read_drawing_or_levels, read_lurd};
use std::process::ExitCode;
use Rejection::{CheckerFailed, Presentation, WrongAnswer};

const NO_SOLUTION: &str = "No solution";

fn main() -> ExitCode {
    testlib::run(check)
}

pub fn check(input: &str, output: &str, answer: &str) -> Result<(), Rejection> {
    let levels = read_drawing_or_levels(input.as_bytes());
    let (mut outputs, mut answers) = (lines(output, levels.len()), lines(answer, levels.len()));
    let mut plain = String::new();
    for level in levels {
        let level = level
            .map_err(|bad| CheckerFailed(format!("input line {}: {}", bad.line, bad.cause)))?;
        let is_unsolvable = answers.next() == Some(NO_SOLUTION);
        plain += &checked_line(&level, outputs.next().unwrap_or(""), is_unsolvable)?;
        plain += "\n";
    }
    if output == plain {
        Ok(())
    } else {
        Err(Presentation(
            "each answer must be one plain line".to_owned(),
        ))
    }
}

/// The last level's part takes all that is left.
fn lines(text: &str, levels: usize) -> impl Iterator<Item = &str> {
    text.splitn(levels, '\n').map(str::trim)
}

/// A right answer, as it should be spelled.
fn checked_line(level: &Level, output: &str, is_unsolvable: bool) -> Result<String, Rejection> {
    if output == NO_SOLUTION {
        return match is_unsolvable {
            true => Ok(output.to_owned()),
            false => Err(WrongAnswer("the level has a solution".to_owned())),
        };
    }
    let route = read_lurd(output).map_err(|error| WrongAnswer(error.cause))?;
    if !level.is_solved_by(&route) {
        let cause = "the route is illegal, or leaves a box off the goals";
        Err(WrongAnswer(cause.to_owned()))
    } else if is_unsolvable {
        let cause = "the route solves a level that the answer calls unsolvable";
        Err(CheckerFailed(cause.to_owned()))
    } else {
        Ok(spell(&route))
    }
}
