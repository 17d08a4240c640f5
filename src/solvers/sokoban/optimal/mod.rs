//! Solutions with the fewest moves or pushes.
//!
//! A two-way search finds either, or both in order. For pushes alone it takes turns with a
//! best-first search, which learns which boxes are in each other's way and what packing the goals
//! must waste, and so reaches far larger levels. `shorten` makes a given solution as short as it
//! can, which may also be the last step of a proof.
//!
//! ```text
//! turns ─┬─ two_way ──── half, arrivals, buckets, layouts, symmetry, average_potential
//!        └─ best_first ─┬─ agenda
//!                       ├─ waste ──── conflicts ─ patterns ─┬─ lifting, goal_potential
//!                       └─ packing ── unpacking ────────────┘
//! ```

mod agenda;
mod arrivals;
mod average_potential;
mod best_first;
mod buckets;
mod conflicts;
mod cost;
mod goal_potential;
mod half;
mod layouts;
mod lifting;
mod packing;
#[cfg(test)]
mod packing_tests;
mod patterns;
mod search;
mod shorten;
mod symmetry;
#[cfg(test)]
mod tests;
mod turns;
mod two_way;
mod unpacking;
mod waste;

pub use self::cost::Metric;
pub use self::shorten::{FindAny, Proven, Shortened};

use self::cost::Weights;
use self::search::alone;
use self::shorten::{polish_on, shorten_on, WithUpperBound};
use self::turns::Turns;
use self::two_way::TwoWay;
use crate::sokoban::{
    budget::{Budget, Outcome},
    engine::board::{Board, Interior, MAX_WORDS},
    level::Level,
    route::Move,
};

/// Calls `search::<N>(interior, arguments)` with the least `N` that holds the level.
macro_rules! on_board {
    ($level:expr, $search:ident, $($argument:expr),*) => {{
        let interior = Interior::of($level);
        let run = match interior.words() {
            1 => $search::<1>,
            2 => $search::<2>,
            3 => $search::<3>,
            4 | 5 => $search::<5>,
            6..=16 => $search::<16>,
            _ => $search::<MAX_WORDS>,
        };
        run(&interior, $($argument),*)
    }};
}

/// A route that is proven to be best, or the proof that there is none.
pub fn solve(level: &Level, metric: Metric, budget: Budget<'_>) -> Outcome {
    match metric {
        Metric::Moves => fewest_moves(level, budget),
        Metric::Pushes if level.is_solved() => Ok(Some(Vec::new())),
        Metric::Pushes => on_board!(level, in_turns, budget),
    }
}

/// `solve` for moves alone, which leaves the rest out of a bundle.
pub fn fewest_moves(level: &Level, budget: Budget<'_>) -> Outcome {
    cheapest(level, Weights::of(Metric::Moves), budget)
}

/// `solve` for pushes alone, which on a hard level also shortens a solution from `find_any`. That
/// ends the proof as soon as the lower bound is right.
pub fn fewest_pushes(level: &Level, find_any: FindAny<'_>, budget: Budget<'_>) -> Outcome {
    if level.is_solved() {
        return Ok(Some(Vec::new()));
    }
    on_board!(level, from_both_sides, find_any, budget)
}

/// Of the routes with the fewest of `first`, one with the fewest of the other count.
pub fn solve_both(level: &Level, first: Metric, budget: Budget<'_>) -> Outcome {
    cheapest(level, Weights::of_both(first), budget)
}

/// A route that is no worse than `route` in `first` and then the other count. It searches until
/// both are proven or `budget` cancels it, so a large level needs a budget that does.
///
/// Panics unless `route` solves the level.
pub fn shorten(level: &Level, route: &[Move], first: Metric, budget: Budget<'_>) -> Shortened {
    assert!(
        level.is_solved_by(route),
        "only a solution can be shortened"
    );
    if level.is_solved() {
        return Shortened {
            route: Vec::new(),
            proven: Proven::Both,
        };
    }
    on_board!(level, shorten_on, route, first, budget)
}

/// A route with no more moves than `route`, after a bounded amount of work. If `budget` cancels
/// it, the best so far is the answer.
///
/// Panics unless `route` solves the level.
pub fn polish(level: &Level, route: &[Move], budget: Budget<'_>) -> Vec<Move> {
    assert!(level.is_solved_by(route), "only a solution can be polished");
    if level.is_solved() {
        return Vec::new();
    }
    // Its work is fixed, so a board that fits better pays at once. The exact searches, which are
    // slow to compile, go without these sizes.
    let interior = Interior::of(level);
    match interior.words() {
        6..=8 => polish_on::<8>(&interior, route, budget),
        17..=64 => polish_on::<64>(&interior, route, budget),
        _ => on_board!(level, polish_on, route, budget),
    }
}

fn cheapest(level: &Level, weights: Weights, budget: Budget<'_>) -> Outcome {
    if level.is_solved() {
        return Ok(Some(Vec::new()));
    }
    on_board!(level, two_way, weights, budget)
}

fn two_way<const N: usize>(
    interior: &Interior<'_>,
    weights: Weights,
    budget: Budget<'_>,
) -> Outcome {
    Board::<N>::new(interior).map_or(Ok(None), |board| {
        alone(&board, TwoWay::new(&board, weights, budget)?, budget)
    })
}

fn in_turns<const N: usize>(interior: &Interior<'_>, budget: Budget<'_>) -> Outcome {
    Board::<N>::new(interior).map_or(Ok(None), |board| {
        alone(&board, Turns::new(&board, budget)?, budget)
    })
}

fn from_both_sides<const N: usize>(
    interior: &Interior<'_>,
    find_any: FindAny<'_>,
    budget: Budget<'_>,
) -> Outcome {
    Board::<N>::new(interior).map_or(Ok(None), |board| {
        let turns = Turns::new(&board, budget)?;
        let search = turns.map(|turns| WithUpperBound::new(&board, turns, find_any));
        alone(&board, search, budget)
    })
}
