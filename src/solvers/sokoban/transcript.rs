//! The output of `pushbox` and `pushbox-bfs`: every position of a shortest route.

use crate::kit::{self, InputError, Output};
use crate::sokoban::budget::Outcome;
use crate::sokoban::level::{Level, Point};
use crate::sokoban::route::{count_pushes, spell, Move};
use std::io::{self, Read, Write};
use std::process::ExitCode;

/// Answers each level on standard input. The exit code is 1 if a search ran out of memory.
pub fn answer_each_level(
    read: impl Fn(&[u8]) -> Vec<Result<Level, InputError>>,
    search: impl Fn(&Level) -> Outcome,
) -> ExitCode {
    let mut is_incomplete = false;
    let code = kit::run(|mut input, output| {
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let levels = read(&bytes);
        if levels.is_empty() {
            return Err(InputError::new(1, "the input holds no level").into());
        }
        let mut has_given_up = false;
        for (level, number) in levels.into_iter().zip(1..) {
            let level = level?;
            if number > 1 {
                writeln!(output)?;
            }
            let (count, width, height) = (boxes_of(&level).len(), level.width(), level.height());
            writeln!(output, "{count} boxes in a {width} * {height} room")?;
            // The search may be long, and the earlier answers should not wait for it.
            output.flush()?;
            match search(&level) {
                Ok(Some(route)) => write_route(output, level, &route)?,
                Ok(None) => writeln!(output, "No solution")?,
                Err(_) => {
                    writeln!(output, "Out of memory")?;
                    eprintln!("error: level {number}: out of memory");
                    has_given_up = true;
                }
            }
        }
        is_incomplete = has_given_up;
        Ok(())
    });
    if is_incomplete {
        ExitCode::FAILURE
    } else {
        code
    }
}

fn boxes_of(level: &Level) -> Vec<Point> {
    let has_box = |point: &Point| level.tile(*point).has_box;
    level.points().filter(has_box).collect()
}

fn write_route(output: &mut Output, mut level: Level, route: &[Move]) -> io::Result<()> {
    let mut boxes = boxes_of(&level);
    write_position(output, &level, &boxes)?;
    for step in route {
        level.play(step.direction).expect("the route is legal");
        // A box keeps its place in the list, so that it can be followed from line to line.
        if let Some(pushed) = boxes.iter_mut().find(|place| **place == level.player()) {
            let beyond = level.neighbour(*pushed, step.direction);
            *pushed = beyond.expect("the push is legal");
        }
        write_position(output, &level, &boxes)?;
    }
    let (moves, pushes) = (route.len(), count_pushes(route));
    writeln!(output, "{moves} moves, {pushes} pushes: {}", spell(route))
}

fn write_position(output: &mut Output, level: &Level, boxes: &[Point]) -> io::Result<()> {
    write!(output, "{} {} |", level.player().x, level.player().y)?;
    for place in boxes {
        write!(output, " {} {}", place.x, place.y)?;
    }
    write!(output, "\n{level}")
}
