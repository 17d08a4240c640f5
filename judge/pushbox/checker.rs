//! Accepts any shortest route: `checker INPUT OUTPUT ANSWER`.
//!
//! It replays each level's route, compares its length with the answer's, and then requires
//! every printed position to be the one that the route leads to.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::testlib::{self, Rejection};
use crate::support::transcript::transcript;
use onefile::kit::InputError;
use onefile::sokoban::level::Level;
use onefile::sokoban::route::{Direction, Move};
use onefile::sokoban::text::read_levels;
use std::process::ExitCode;
use Rejection::{CheckerFailed, Presentation, WrongAnswer};

fn main() -> ExitCode {
    testlib::run(check)
}

pub fn check(input: &str, output: &str, answer: &str) -> Result<(), Rejection> {
    let levels: Result<Vec<Level>, _> = read_levels(input).into_iter().collect();
    let blame = |InputError { line, cause }| CheckerFailed(format!("input line {line}: {cause}"));
    let levels = levels.map_err(blame)?;
    let best = routes(&levels, answer).map_err(|why| CheckerFailed(format!("answer: {why}")))?;
    let found = routes(&levels, output).map_err(WrongAnswer)?;
    let mut parts = Vec::new();
    for (index, level) in levels.iter().enumerate() {
        let (found, best) = (found[index].as_deref(), best[index].as_deref());
        compare_lengths(index + 1, found.map(<[_]>::len), best.map(<[_]>::len))?;
        parts.push(transcript(level, found));
    }
    compare_text(output, &parts.join("\n"))
}

/// Each level's replayed route, or `None` where the text says that there is no solution.
fn routes(levels: &[Level], text: &str) -> Result<Vec<Option<Vec<Move>>>, String> {
    let results: Vec<Option<&str>> = text.lines().filter_map(result_on).collect();
    if results.len() != levels.len() {
        let (results, levels) = (results.len(), levels.len());
        return Err(format!("results for {results} of {levels} levels"));
    }
    let route = |(index, letters): (usize, Option<&str>)| {
        let route = letters.map(|letters| replay(&levels[index], letters));
        let named = |why| format!("level {}: {why}", index + 1);
        route.transpose().map_err(named)
    };
    results.into_iter().enumerate().map(route).collect()
}

/// If this is a level's last line: the letters of its route, or `None` for `No solution`.
fn result_on(line: &str) -> Option<Option<&str>> {
    match line.split_once("pushes:") {
        Some((_, letters)) => Some(Some(letters.trim())),
        None => line
            .split_whitespace()
            .eq(["No", "solution"])
            .then_some(None),
    }
}

fn replay(level: &Level, letters: &str) -> Result<Vec<Move>, String> {
    let mut position = level.clone();
    let mut route = Vec::new();
    for (index, letter) in letters.chars().enumerate() {
        let fault = |why| format!("move {} ({letter:?}) {why}", index + 1);
        let direction = "lurd".find(letter.to_ascii_lowercase());
        let direction = Direction::ALL[direction.ok_or_else(|| fault("is not in LURD"))?];
        let step = position.play(direction).map_err(|_| fault("is blocked"))?;
        if step.letter() != letter {
            return Err(fault("is in the wrong case: capitals push"));
        }
        route.push(step);
    }
    if !position.is_solved() {
        return Err("the route leaves a box off the goals".to_owned());
    }
    Ok(route)
}

fn compare_lengths(
    level: usize,
    found: Option<usize>,
    best: Option<usize>,
) -> Result<(), Rejection> {
    match (found, best) {
        _ if found == best => Ok(()),
        (None, Some(best)) => Err(WrongAnswer(format!(
            "level {level}: no solution, but there is one in {best} moves"
        ))),
        (Some(found), Some(best)) if found > best => Err(WrongAnswer(format!(
            "level {level}: {found} moves, but {best} are enough"
        ))),
        _ => Err(CheckerFailed(format!(
            "level {level}: the output's route is legal and beats the answer"
        ))),
    }
}

fn compare_text(output: &str, expected: &str) -> Result<(), Rejection> {
    if output == expected {
        return Ok(());
    }
    let pairs = output.split('\n').zip(expected.split('\n'));
    let index = pairs.take_while(|(got, wanted)| got == wanted).count();
    let why = match expected.lines().nth(index) {
        Some(line) => format!("line {} should be {line:?}", index + 1),
        None => "the output should end with its last result and one newline".to_owned(),
    };
    // Within a board a space is a cell, so only blank lines and line ends are mere layout.
    let content = |text| {
        str::lines(text)
            .map(str::trim_end)
            .filter(|line| !line.is_empty())
    };
    if content(output).eq(content(expected)) {
        Err(Presentation(why))
    } else {
        Err(WrongAnswer(why))
    }
}
