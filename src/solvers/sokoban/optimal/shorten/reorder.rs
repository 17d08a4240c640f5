//! Shortens the walks by doing the same pushes in another order.
//!
//! Two stretches of the solution that follow each other change places, as in the segment exchange
//! (or-opt) of the travelling salesman. They may hold any number of boxes, so this finds what
//! planning a few boxes again cannot, such as clearing one room before another.
//!
//! ```text
//! before    ... | early | late | ...
//! after     ... | late | early | ...
//! ```
//!
//! The same pushes leave the same boxes behind, so all that follows stays legal if the player can
//! walk to it.

use super::solution::{make, Solution};
use crate::kit::Random;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::{walk::Push, Board};
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::engine::table::Position;
use std::ops::Range;

/// For one start, this many lengths of the early stretch are tried, each with every late one.
const EARLY_STRETCHES: usize = 8;
/// In percent: the chance, again and again, that an early stretch may be twice as long.
const LONGER: usize = 70;

/// Tries exchanges from a random start, and makes the first that adds no move.
pub fn reorder<const N: usize>(
    board: &Board<N>,
    solution: &mut Solution,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let cuts = solution.run_bounds(board);
    meter.spend(solution.pushes.len())?;
    let run_count = cuts.len() - 1;
    if run_count < 2 {
        return Ok(());
    }
    let first = random.below(run_count - 1);
    let start = solution.after(board, cuts[first]);
    for _ in 0..EARLY_STRETCHES {
        let mut most_runs = 1;
        while most_runs < run_count && random.chance(LONGER) {
            most_runs *= 2;
        }
        let middle = first + random.between(1, most_runs.min(run_count - 1 - first));
        let early = cuts[first]..cuts[middle];
        let mut player = Player { board, work: 0 };
        let end = player.end_of_late(solution, start, early.clone(), &cuts[middle..]);
        meter.spend(player.work)?;
        if let Some(end) = end {
            let pushes = [
                &solution.pushes[early.end..end],
                &solution.pushes[early.clone()],
            ]
            .concat();
            solution.replace(board, early.start..end, &pushes);
            break;
        }
    }
    Ok(())
}

/// Plays pushes, and counts the work of it.
struct Player<'a, const N: usize> {
    board: &'a Board<N>,
    work: usize,
}

impl<const N: usize> Player<'_, N> {
    /// The cut at which the best late stretch ends, unless all add moves.
    fn end_of_late(
        &mut self,
        solution: &Solution,
        mut position: Position<N>,
        early: Range<usize>,
        cuts: &[usize],
    ) -> Option<usize> {
        let (mut best, mut best_gain) = (None, 0);
        let mut late_walks = 0;
        for run in cuts.windows(2) {
            let Some(walks) = self.play(&mut position, &solution.pushes[run[0]..run[1]]) else {
                break;
            };
            late_walks += walks;
            let mut after = position;
            let Some(early_walks) = self.play(&mut after, &solution.pushes[early.clone()]) else {
                continue;
            };
            let next = solution.pushes.get(run[1]);
            let Some(onward) = next.map_or(Some(0), |&push| self.walk_to(&after, push)) else {
                continue;
            };
            let old = solution.walks_of(early.start..run[1]);
            let gain = i64::from(old) - i64::from(late_walks + early_walks + onward);
            if gain >= best_gain {
                (best, best_gain) = (Some(run[1]), gain);
            }
        }
        best
    }

    /// The length of the walks before these pushes, unless one of them is illegal.
    fn play(&mut self, position: &mut Position<N>, pushes: &[Push]) -> Option<u32> {
        // Most orders fail on a box alone, which is far quicker to see than a walk is to measure.
        let mut trial = *position;
        for &push in pushes {
            self.work += 1;
            let blocked = [self.board.ahead(push), self.board.behind(push)];
            if !trial.boxes.has(push.from) || blocked.iter().any(|&cell| trial.boxes.has(cell)) {
                return None;
            }
            make(self.board, &mut trial, push);
        }
        let mut walks = 0;
        for &push in pushes {
            walks += self.walk_to(position, push)?;
            make(self.board, position, push);
        }
        Some(walks)
    }

    fn walk_to(&mut self, position: &Position<N>, push: Push) -> Option<u32> {
        let (board, target) = (self.board, self.board.behind(push));
        if position.player == target {
            return Some(0);
        }
        let rings = board.rings(position.player, board.floor - position.boxes);
        let mut counted = rings.inspect(|_| self.work += N.div_ceil(2));
        counted
            .position(|ring| ring.has(target))
            .map(|steps| steps as u32)
    }
}
