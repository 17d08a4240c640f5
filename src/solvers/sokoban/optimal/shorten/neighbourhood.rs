//! Which part of a solution to plan again, and which boxes to set free in it.
//!
//! Boxes gain from being planned together if they are pushed at about the same time, could take
//! each other's places, or stand in each other's way. So the set starts with a random box, and
//! grows by one of those three relations at a time, or by any box that the window moves.

use super::solution::Solution;
use crate::kit::Random;
use crate::sokoban::engine::board::bits::{Bits, Cell};
use crate::sokoban::engine::board::Board;
use std::ops::Range;

/// Up to this much is added to each distance, so that the nearest box is not always the one.
const NOISE: usize = 3;

pub struct Neighbourhood<const N: usize> {
    /// Among the solution's pushes.
    pub window: Range<usize>,
    /// Where the free boxes are when the window begins.
    pub free: Bits<N>,
}

/// Pushes of one box that follow each other.
#[derive(Clone, Copy)]
struct Run {
    /// Where the box is when the window begins.
    origin: Cell,
    from: Cell,
    to: Cell,
}

impl<const N: usize> Neighbourhood<N> {
    /// A window of up to `span` runs, and up to `size` boxes.
    pub fn random(
        board: &Board<N>,
        solution: &Solution,
        span: usize,
        size: usize,
        random: &mut Random,
    ) -> Self {
        let pushes = &solution.pushes;
        let starts = solution.run_bounds(board);
        let run_count = starts.len() - 1;
        let (span, pivot) = (span.min(run_count), random.below(run_count));
        let first = pivot
            .saturating_sub(random.below(span))
            .min(run_count - span);
        let window = starts[first]..starts[first + span];

        let mut origins: Vec<Cell> = (0..board.cell_count() as u16).map(Cell).collect();
        let mut runs = Vec::new();
        for ends in starts[first..=first + span].windows(2) {
            let (from, to) = (pushes[ends[0]].from, board.ahead(pushes[ends[1] - 1]));
            let origin = origins[from.index()];
            origins[to.index()] = origin;
            runs.push(Run { origin, from, to });
        }
        let boxes = solution.after(board, window.start).boxes;
        let mut free = Bits::of(runs[pivot - first].origin);
        for _ in 1..size {
            let related = related_box(board, &runs, boxes - free, random);
            free |= related.map_or(Bits::EMPTY, Bits::of);
        }
        Neighbourhood { window, free }
    }
}

/// One of the boxes that start on `others`, related to a random run of a free box.
fn related_box<const N: usize>(
    board: &Board<N>,
    runs: &[Run],
    others: Bits<N>,
    random: &mut Random,
) -> Option<Cell> {
    let (theirs, ours): (Vec<usize>, Vec<usize>) =
        (0..runs.len()).partition(|&time| others.has(runs[time].origin));
    let now = ours[random.below(ours.len())];
    let focus = if random.chance(50) {
        runs[now].from
    } else {
        runs[now].to
    };
    let distance = |cell| board.grid_distance(cell, focus);
    let theirs = theirs.into_iter().map(|time| (time, runs[time]));
    let candidates: Vec<(Cell, usize)> = match random.below(4) {
        0 => theirs
            .map(|(time, run)| (run.origin, time.abs_diff(now)))
            .collect(),
        1 => theirs
            .map(|(_, run)| (run.origin, distance(run.from).min(distance(run.to))))
            .collect(),
        2 => theirs.map(|(_, run)| (run.origin, 0)).collect(),
        _ => {
            // Where each box is at that time, even one that the window never moves.
            let mut places: Vec<_> = others.cells().map(|cell| (cell, distance(cell))).collect();
            for (_, run) in theirs.take_while(|&(time, _)| time < now) {
                places[others.count_below(run.origin)].1 = distance(run.to);
            }
            places
        }
    };
    let nearest = candidates
        .into_iter()
        .min_by_key(|&(_, distance)| (distance + random.between(0, NOISE), random.next_u64()));
    nearest.map(|(origin, _)| origin)
}
