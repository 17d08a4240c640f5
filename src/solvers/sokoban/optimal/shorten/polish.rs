//! A short spell of local search, which takes most of the waste out of a first solution.
//!
//! A first solution moves many boxes aside and back, and each such push costs a walk too. With
//! walks left out, the bound on a few free boxes is tight, so a step can take in far more of the
//! solution. The needless pushes therefore go first, and the walks are shortened after that.
//!
//! The work is counted and not timed, so a level always gets the same route. The numbers were
//! chosen on parts of XSokoban, Sasquatch I, III and IV, Grigr2001, Microban I and Sven.

use super::local::LocalSearch;
use super::solution::Solution;
use crate::sokoban::budget::{Budget, Stop};
use crate::sokoban::engine::board::{Board, Interior};
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::optimal::cost::{Metric, Weights};
use crate::sokoban::route::Move;

/// About 0.2 s in all, and the part of it that may go to pushes alone.
const MOST_WORK: u64 = 17_000_000;
const MOST_WORK_ON_PUSHES: u64 = 6_000_000;
/// A larger floor leaves too few steps to mend the walks that lowering the pushes spoils.
const MOST_CELLS_FOR_PUSHES: usize = 1000;
/// A phase ends sooner after this much work without a gain, times pushes × boxes × floor cells.
const PATIENCE_ON_PUSHES: u64 = 40;
const PATIENCE_ON_MOVES: u64 = 80;

pub fn polish_on<const N: usize>(
    interior: &Interior<'_>,
    route: &[Move],
    budget: Budget<'_>,
) -> Vec<Move> {
    let Some(board) = Board::<N>::new(interior) else {
        return route.to_vec();
    };
    let mut meter = Meter::new(budget);
    meter.most_work = MOST_WORK;
    let mut local = LocalSearch::new(&board, Metric::Pushes, Solution::of_route(&board, route));
    // However a phase ends, the best solution so far stands.
    if board.floor.count() <= MOST_CELLS_FOR_PUSHES {
        let _ = improve(&board, &mut local, &mut meter);
    }
    let mut local = LocalSearch::new(&board, Metric::Moves, local.best);
    let _ = improve(&board, &mut local, &mut meter);
    let found = board.route(&local.best.pushes);
    if found.len() < route.len() {
        found
    } else {
        route.to_vec()
    }
}

/// Lowers the count that `local` puts first, until that stalls or the phase's work is done.
fn improve<const N: usize>(
    board: &Board<N>,
    local: &mut LocalSearch<'_, N>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let (patience, end) = match local.first {
        Metric::Pushes => (PATIENCE_ON_PUSHES, MOST_WORK_ON_PUSHES),
        Metric::Moves => (PATIENCE_ON_MOVES, MOST_WORK),
    };
    let per_push = patience * (board.boxes.count() * board.floor.count()) as u64;
    let (weights, mut last_gain) = (Weights::of(local.first), meter.work);
    while meter.work < end.min(last_gain + per_push * local.best.pushes.len() as u64) {
        let before = local.best.cost(weights);
        match local.first {
            Metric::Pushes => local.step_without_walks(meter)?,
            Metric::Moves => local.step(false, meter)?,
        }
        if local.best.cost(weights) < before {
            last_gain = meter.work;
        }
    }
    Ok(())
}
