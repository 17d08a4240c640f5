//! The any-solution engine, and `anypush`, its submission.

mod checking;
mod engine;
mod input;
mod limits;

use crate::support::programs::anypush::checker;
use crate::support::solver;

use onefile::sokoban::any::{solve, Share};
use onefile::sokoban::budget::Budget;
use onefile::sokoban::level::Level;

/// Whether the engine finds a solution. One that it finds must replay.
fn solves(level: &Level, share: Share) -> bool {
    let route = solve(level, share, Budget::of_memory(1 << 30)).unwrap();
    let replays = route.iter().all(|route| level.is_solved_by(route));
    assert!(replays, "\n{level}");
    route.is_some()
}
