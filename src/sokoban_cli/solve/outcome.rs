//! What is asked of a level, and how it can turn out.

use std::time::Duration;

use onefile::kit::InputError;
use onefile::sokoban::budget::Progress;
use onefile::sokoban::optimal::{Metric, Proven};
use onefile::sokoban::route::Move;

use crate::replay::Length;
use crate::solutions::Inputs;

#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// Any solution, as the search found it.
    Any,
    /// Any solution, after a moment of shortening.
    Short,
    Fewest(Metric),
    /// The fewest of this count, and then of the other.
    FewestOfBoth(Metric),
    /// As few as can be found, in that order, starting from a solution in the inputs.
    Shorter(Metric, &'a Inputs),
}

impl Goal<'_> {
    /// The names of the counts that matter, in order.
    pub fn units(self) -> &'static [&'static str] {
        match self {
            Goal::Any | Goal::Short => &[],
            Goal::Fewest(Metric::Moves) => &["moves"],
            Goal::Fewest(Metric::Pushes) => &["pushes"],
            Goal::FewestOfBoth(first) | Goal::Shorter(first, _) => match first {
                Metric::Moves => &["moves", "pushes"],
                Metric::Pushes => &["pushes", "moves"],
            },
        }
    }

    /// Those of `units` that a solution is known to have the fewest of.
    pub fn proven_units(self, proven: Proven) -> &'static [&'static str] {
        match proven {
            Proven::Neither => &[],
            Proven::First => &self.units()[..1],
            Proven::Both => self.units(),
        }
    }
}

pub fn metric_named(name: &str) -> Option<Metric> {
    match name.trim() {
        "moves" => Some(Metric::Moves),
        "pushes" => Some(Metric::Pushes),
        _ => None,
    }
}

pub struct Solution {
    pub route: Vec<Move>,
    pub proven: Proven,
    /// That of the solution that it was shortened from.
    pub before: Option<Length>,
}

pub enum Status {
    Solved(Solution),
    Unsolvable,
    Timeout,
    Memory,
    Invalid(InputError),
    /// A solution to shorten is not LURD.
    Unreadable(InputError),
    /// None of the solutions to shorten solves the level. This is how the first one ends.
    Wrong(String),
    /// There is no solution to shorten.
    Missing,
}

pub struct Attempt {
    pub status: Status,
    pub time: Duration,
    /// The last that the search reported.
    pub progress: Progress,
}
