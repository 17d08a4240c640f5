//! Any solution, as fast as possible, for levels that are too big to search exhaustively.
//!
//! No one search suits every level, and a search that will succeed mostly does so early. So
//! several take turns, and each starts afresh now and then with other settings. They share one
//! table of positions, and all that they learn.
//!
//! ```text
//! schedule ─┬─ rendezvous ── front ── family      two best-first searches that seek each other
//!           │                └─ penalties         regions, and what is left to pack
//!           ├─ planner ── frontier, plan          the order in which to fill the goals
//!           ├─ niches                             a search for levels that start nearly solved
//!           └─ sweep                              one pass over a huge, roomy level
//!   world ──┬─ graph, game                        positions and steps
//!           ├─ macro_move ── obstacles            one box moved any distance
//!           ├─ novelty ── windows                 what each way has tried
//!           └─ prover, stuck                      deadlocks, beside those of the engine
//!   tidy                                          takes the detours out of a solution
//!   work                                          what each operation costs
//! ```
//!
//! Heuristics only order the work. A position is dropped only when it is proved dead, so a
//! search that runs out of positions has proved the level unsolvable.

mod family;
mod front;
mod frontier;
mod game;
mod graph;
mod macro_move;
mod niches;
mod novelty;
mod obstacles;
mod penalties;
mod plan;
mod planner;
mod prover;
mod rendezvous;
mod schedule;
mod stuck;
mod sweep;
#[cfg(test)]
mod tests;
mod tidy;
mod windows;
mod work;
mod world;

use self::schedule::{Verdict, LANES};
use self::world::World;
use crate::sokoban::budget::{Budget, Outcome};
use crate::sokoban::engine::board::{Board, Interior, Way, MAX_WORDS};
use crate::sokoban::level::Level;

/// The most threads that can usefully work on one level.
pub const MAX_SHARES: usize = LANES;

/// Which part of the strategies one call runs, so that several threads can divide them. Each
/// part is a complete search by itself.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

impl Share {
    /// Every strategy, taking turns.
    pub const ALL: Share = Share { index: 0, count: 1 };
}

/// Finds some solution, or proves that there is none.
pub fn solve(level: &Level, share: Share, budget: Budget) -> Outcome {
    let interior = Interior::of(level);
    let solve = match interior.words() {
        0..=2 => solve_in::<2>,
        3 => solve_in::<3>,
        4..=5 => solve_in::<5>,
        6..=8 => solve_in::<8>,
        9..=32 => solve_in::<32>,
        _ => solve_in::<MAX_WORDS>,
    };
    solve(&interior, share, budget)
}

fn solve_in<const N: usize>(interior: &Interior, share: Share, budget: Budget) -> Outcome {
    let Some(board) = playable::<N>(interior) else {
        return Ok(None);
    };
    if board.boxes == board.goals {
        return Ok(Some(Vec::new()));
    }
    let mut world = World::new(&board, budget);
    let lanes = (share.index % LANES..LANES).step_by(share.count.max(1));
    Ok(match schedule::run(&mut world, lanes)? {
        Verdict::Solved(chain) => Some(board.route(&tidy::pushes(&mut world, &chain))),
        Verdict::Unsolvable => None,
    })
}

/// The packed level, unless it is plainly unsolvable.
fn playable<const N: usize>(interior: &Interior) -> Option<Board<N>> {
    let mut board = Board::new(interior)?;
    // A solution also keeps to the cells that boxes can get to, which is what prunes pulls.
    board.live &= board.box_range(board.boxes, board.floor, Way::Push);
    (board.goals - board.live).is_empty().then_some(board)
}
