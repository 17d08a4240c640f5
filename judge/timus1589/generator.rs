//! Prints levels for Timus 1589, all of which can be solved.
//!
//! ```text
//! generator SEED [SIZE]               a random level, within reach of the naive search
//! generator hunt SEED EFFORT [FILE]   a level that is slow for our solver: see hunt.rs
//! generator orient FILE...            each level that fits 8×8, in all eight orientations
//! ```

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

pub mod hunt;

use crate::support::naive;
use crate::support::orientations::orientations;
use crate::support::random_level::random_level;
use crate::support::seeded::{self, scaled};
use hunt::{hunt, SIDE};
use onefile::kit::Random;
use onefile::sokoban::level::Level;
use onefile::sokoban::text::read_levels;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::{env, fs};

const HUNT_USAGE: &str = "usage: generator hunt SEED EFFORT [FILE]";

fn main() -> ExitCode {
    let words: Vec<String> = env::args().skip(1).collect();
    let text = match words.split_first() {
        Some((mode, words)) if mode == "hunt" => hunted(words),
        Some((mode, paths)) if mode == "orient" => oriented(paths),
        _ => return seeded::run(generate),
    };
    let printed = text.and_then(|text| match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.to_string()),
        _ => Ok(()),
    });
    if let Err(cause) = printed {
        eprintln!("{cause}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

pub fn generate(seed: u64, size: usize) -> String {
    let mut random = Random::new(seed);
    loop {
        let level = small_level(&mut random, size);
        if !level.is_solved() && naive::fewest_moves(&level).is_some() {
            return level.to_string();
        }
    }
}

/// A level that may have no solution. The naive search can take more boxes in less room.
pub fn small_level(random: &mut Random, size: usize) -> Level {
    let side = random.between(3, scaled(size, 3, SIDE - 2));
    random_level(random, side, scaled(size, 1, 9 - side))
}

fn hunted(words: &[String]) -> Result<String, String> {
    let ([seed, effort] | [seed, effort, _]) = words else {
        return Err(HUNT_USAGE.to_owned());
    };
    let (Ok(seed), Ok(effort)) = (seed.parse(), effort.parse()) else {
        return Err(HUNT_USAGE.to_owned());
    };
    let mut random = Random::new(seed);
    let mut start = None;
    if let Some(path) = words.get(2) {
        let mut levels = levels_in(path)?;
        levels.retain(|level| level.width() == SIDE && level.height() == SIDE);
        random.shuffle(&mut levels);
        start = Some(levels.pop().ok_or(format!("{path}: no level is 8 x 8"))?);
    }
    let (level, work) = hunt(&mut random, start, effort);
    Ok(format!("; work {work}\n{level}\n"))
}

fn oriented(paths: &[String]) -> Result<String, String> {
    if paths.is_empty() {
        return Err("usage: generator orient FILE...".to_owned());
    }
    let mut text = String::new();
    for path in paths {
        for (level, number) in levels_in(path)?.iter().zip(1..) {
            if level.width() <= SIDE && level.height() <= SIDE {
                for (image, turn) in orientations(level).zip(1..) {
                    text += &format!("; level {number}, orientation {turn}\n{image}\n");
                }
            }
        }
    }
    Ok(text)
}

fn levels_in(path: &str) -> Result<Vec<Level>, String> {
    let bytes = fs::read(path).map_err(|error| format!("{path}: {error}"))?;
    let levels: Result<_, _> = read_levels(bytes).into_iter().collect();
    levels.map_err(|error| format!("{path}: line {}: {}", error.line, error.cause))
}
