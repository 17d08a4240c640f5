//! The checker of UVa 589. It replays each route, and compares its pushes and moves with the
//! answer's. Where a case has no answer, the naive solver supplies one.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

// Only the reference's own `main` is left unused.
#[allow(dead_code)]
pub mod reference;

use crate::support::testlib::{self, Rejection};
use reference::Maze;
use std::cmp::Ordering;
use std::process::ExitCode;
use Rejection::{CheckerFailed, Presentation, WrongAnswer};

/// Pushes, then moves. `None` stands for "Impossible.".
type Cost = Option<(usize, usize)>;

fn main() -> ExitCode {
    testlib::run(check)
}

pub fn check(input: &str, output: &str, answer: &str) -> Result<(), Rejection> {
    let mazes = reference::read_mazes(input)
        .ok_or_else(|| CheckerFailed("the input is not a list of mazes".into()))?;
    let answer = match answer {
        "" => reference::solve(&mazes),
        _ => answer.to_owned(),
    };
    let (mut found_words, mut answer_words) =
        (output.split_whitespace(), answer.split_whitespace());
    let mut tidy_output = String::new();
    for (maze, number) in mazes.iter().zip(1..) {
        let (_, best) = next_route(&mut answer_words, maze, number)
            .map_err(|fault| CheckerFailed(format!("the answer to maze {number}: {fault}")))?;
        let (route, found) = next_route(&mut found_words, maze, number)
            .map_err(|fault| WrongAnswer(format!("maze {number}: {fault}")))?;
        compare(found, best, number)?;
        tidy_output += &format!("Maze #{number}\n{route}\n\n");
    }
    if found_words.next().is_some() {
        return Err(WrongAnswer("there is text after the last maze".into()));
    }
    if output != tidy_output {
        let layout = "each maze takes three lines: \"Maze #k\", the route, and an empty one";
        return Err(Presentation(layout.into()));
    }
    Ok(())
}

fn next_route<'a>(
    words: &mut impl Iterator<Item = &'a str>,
    maze: &Maze,
    number: usize,
) -> Result<(&'a str, Cost), String> {
    if words.next() != Some("Maze") || words.next() != Some(&format!("#{number}")) {
        return Err(format!("expected \"Maze #{number}\""));
    }
    match words.next().ok_or("the route is missing")? {
        route @ "Impossible." => Ok((route, None)),
        route => Ok((route, Some(replay(maze, route)?))),
    }
}

fn replay(maze: &Maze, route: &str) -> Result<(usize, usize), String> {
    let mut position = maze.start;
    for (letter, step) in route.chars().zip(1..) {
        position = match maze.play(position, letter.to_ascii_lowercase()) {
            Some((next, due)) if due == letter => next,
            Some((_, due)) => return Err(format!("step {step} is {letter:?}, not {due:?}")),
            None => return Err(format!("step {step}, {letter:?}, cannot be made")),
        };
    }
    if position.box_cell != maze.target {
        return Err("the box does not end on the target".into());
    }
    Ok((route.matches(char::is_uppercase).count(), route.len()))
}

fn compare(found: Cost, best: Cost, number: usize) -> Result<(), Rejection> {
    let describe = |cost: Cost| match cost {
        Some((pushes, moves)) => format!("{pushes} pushes in {moves} moves"),
        None => "no route".to_owned(),
    };
    let reason = format!(
        "maze {number}: found {}, and the answer has {}",
        describe(found),
        describe(best)
    );
    match (found.is_none(), found).cmp(&(best.is_none(), best)) {
        Ordering::Equal => Ok(()),
        Ordering::Greater => Err(WrongAnswer(reason)),
        Ordering::Less => Err(CheckerFailed(reason)),
    }
}
