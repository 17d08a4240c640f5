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
//! walk to it. An exchange mostly changes the three walks at the cuts. So the late stretch must
//! begin near the player, and the early one is replayed only if those three walks look no longer.

use super::solution::{make, Solution};
use crate::kit::Random;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::bits::{Bits, Cell};
use crate::sokoban::engine::board::{walk::Push, Board};
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::engine::table::Position;
use std::mem::take;

/// How many pushes in a row one call tries as the start of the early stretch.
const STARTS: usize = 32;
/// The walk to the late stretch is less than a random number up to this longer than the old one.
const MOST_DETOUR: usize = 8;
/// For each word of the board, in a walk of the usual length.
const WORK_PER_WALK: usize = 4;

/// Makes the best exchange that adds no move at each run of a random part of the solution.
pub fn reorder<const N: usize>(
    board: &Board<N>,
    solution: &mut Solution,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let count = solution.pushes.len();
    let last = random.below(count + STARTS - 1);
    let starts = (last + 1).saturating_sub(STARTS)..count.min(last + 1);
    meter.spend(starts.end)?;
    let mut position = solution.after(board, starts.start);
    for first in starts {
        if solution.starts_run(board, first) {
            let mut search = ExchangeSearch {
                board,
                solution,
                start: position,
                first,
                least_gain: 0,
                best: None,
                work: 0,
            };
            search.run(random, meter)?;
            if let Some((middle, end)) = search.best {
                let pushes = [
                    &solution.pushes[middle..end],
                    &solution.pushes[first..middle],
                ];
                solution.replace(board, first..end, &pushes.concat());
                meter.spend(end + WORK_PER_WALK * N * (end - first))?;
            }
        }
        make(board, &mut position, solution.pushes[first]);
    }
    Ok(())
}

/// Looks for the best exchange whose early stretch begins with the push at `first`.
struct ExchangeSearch<'a, const N: usize> {
    board: &'a Board<N>,
    solution: &'a Solution,
    /// The position before the early stretch.
    start: Position<N>,
    first: usize,
    /// How many moves an exchange must save to replace `best`.
    least_gain: i32,
    /// Where the late stretch begins and ends.
    best: Option<(usize, usize)>,
    work: usize,
}

impl<const N: usize> ExchangeSearch<'_, N> {
    fn run(&mut self, random: &mut Random, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (board, solution, start) = (self.board, self.solution, self.start);
        let open = board.floor - start.boxes;
        let radius = solution.walk(self.first) as usize + random.between(1, MOST_DETOUR);
        let rings = board.rings(start.player, open).take(radius);
        let near = rings.fold(Bits::EMPTY, |near, ring| near | ring);
        meter.spend(radius * N.div_ceil(2) + (solution.pushes.len() - self.first) / 2)?;
        let mut position = start;
        for (middle, &push) in solution.pushes.iter().enumerate().skip(self.first) {
            if near.has(board.behind(push))
                && start.boxes.has(push.from)
                && middle > self.first
                && solution.starts_run(board, middle)
            {
                self.try_late_stretches(middle, position);
                meter.spend(take(&mut self.work))?;
            }
            make(board, &mut position, push);
        }
        Ok(())
    }

    /// Plays ever more pushes from `middle` on before the early stretch, until one is illegal.
    /// `old` is the position that the solution has at `middle`.
    fn try_late_stretches(&mut self, middle: usize, mut old: Position<N>) {
        let (board, solution) = (self.board, self.solution);
        let (early_push, early_end) = (solution.pushes[self.first], old.player);
        let mut position = self.start;
        // What the walks before the early stretch and those within the late one have saved.
        let mut gain = solution.walk(self.first) as i32;
        for index in middle..solution.pushes.len() {
            let push = solution.pushes[index];
            let Some(walk) = self.play(&mut position, push, i32::MAX) else {
                return;
            };
            gain += solution.walk(index) as i32 - walk;
            make(board, &mut old, push);
            let end = index + 1;
            if !solution.starts_run(board, end) {
                continue;
            }
            let mut spare = gain + solution.walk(end) as i32 - self.least_gain;
            let onward = solution.pushes.get(end).map(|&next| board.behind(next));
            let least = onward.map_or(0, |to| board.grid_distance(early_end, to))
                + board.grid_distance(position.player, board.behind(early_push));
            if least as i32 > spare {
                continue;
            }
            if let Some(to) = onward {
                let Some(walk) = self.walk(early_end, to, old.boxes, spare) else {
                    continue;
                };
                spare -= walk;
            }
            if let Some(left) = self.play_early_stretch(position, middle, spare) {
                self.least_gain += left + 1;
                self.best = Some((middle, end));
            }
        }
    }

    /// How many of the `spare` moves are left after the early stretch, unless they run out.
    fn play_early_stretch(
        &mut self,
        mut position: Position<N>,
        middle: usize,
        mut spare: i32,
    ) -> Option<i32> {
        for index in self.first..middle {
            if index > self.first {
                spare += self.solution.walk(index) as i32;
            }
            spare -= self.play(&mut position, self.solution.pushes[index], spare)?;
        }
        Some(spare)
    }

    /// Makes a push and gives the walk to it, unless it is illegal or the walk is over `most`.
    #[inline]
    fn play(&mut self, position: &mut Position<N>, push: Push, most: i32) -> Option<i32> {
        let (board, boxes) = (self.board, position.boxes);
        self.work += 2;
        if !boxes.has(push.from) || boxes.has(board.ahead(push)) {
            return None;
        }
        let walk = self.walk(position.player, board.behind(push), boxes, most)?;
        make(board, position, push);
        Some(walk)
    }

    /// The length of the shortest walk among `boxes`, unless it is over `most`.
    #[inline]
    fn walk(&mut self, from: Cell, to: Cell, boxes: Bits<N>, most: i32) -> Option<i32> {
        if boxes.has(to) {
            return None;
        }
        let rings = self.board.rings(from, self.board.floor - boxes);
        let mut counted = (0..=most)
            .zip(rings)
            .inspect(|_| self.work += N.div_ceil(2));
        counted
            .find(|(_, ring)| ring.has(to))
            .map(|(steps, _)| steps)
    }
}
