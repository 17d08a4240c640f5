//! A short spell of local search, which takes most of the waste out of a first solution.
//!
//! The work is counted and not timed, so a level always gets the same route. The numbers were
//! chosen on XSokoban 1 to 30 and on parts of Sasquatch I, Grigr2001 and Microban I.

use super::local::LocalSearch;
use super::solution::Solution;
use crate::sokoban::budget::Budget;
use crate::sokoban::engine::board::{Board, Interior};
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::optimal::cost::{Metric, Weights};
use crate::sokoban::route::Move;

/// About 0.2 s.
const MOST_WORK: u64 = 14_000_000;
/// It ends sooner after this much work without a gain, for each push and each cell of floor.
const PATIENCE: u64 = 500;

pub fn polish_on<const N: usize>(
    interior: &Interior<'_>,
    route: &[Move],
    budget: Budget<'_>,
) -> Vec<Move> {
    let Some(board) = Board::<N>::new(interior) else {
        return route.to_vec();
    };
    let mut local = LocalSearch::new(&board, Metric::Moves, Solution::of_route(&board, route));
    let mut meter = Meter::new(budget);
    meter.most_work = MOST_WORK;
    let moves = |solution: &Solution| solution.cost(Weights::of(Metric::Moves)).first() as usize;
    let (mut fewest, mut last_gain) = (route.len(), 0);
    while meter.work - last_gain < PATIENCE * (local.best.pushes.len() * board.floor.count()) as u64
        && local.step(false, &mut meter).is_ok()
    {
        if moves(&local.best) < fewest {
            (fewest, last_gain) = (moves(&local.best), meter.work);
        }
    }
    if fewest < route.len() {
        board.route(&local.best.pushes)
    } else {
        route.to_vec()
    }
}
