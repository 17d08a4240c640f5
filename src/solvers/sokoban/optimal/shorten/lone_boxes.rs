//! How many pushes a free box needs to reach each target, if it is alone with the script.
//!
//! This is a pattern database of one box, with time as a dimension. It knows that a box must be
//! in before the script seals its target, and out of the way when the player has to pass. Other
//! free boxes only hinder, so the cheapest matching on these counts is a lower bound.
//!
//! It is filled from the last stage backward, in about O(cells) for each stage: all targets are
//! handled at once, as the lanes of one vector.

use super::script::Script;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::bits::{Bits, Cell};
use crate::sokoban::engine::board::{sides::Sides, walk::Push, Board};
use crate::sokoban::engine::bound::distances::UNREACHABLE;
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::route::Direction;
use std::array;
use std::collections::VecDeque;
use std::mem::size_of;

pub const MOST_FREE: usize = 6;
/// How many values [`Sides::piece`] has.
const PIECES: usize = 5;
/// A cell's rows, and about as much as one more for the rest of its layer.
const BYTES_PER_CELL: usize = (PIECES + 1) * size_of::<Row>();
/// By the profile, for each cell of floor in a layer.
const WORK_PER_CELL: usize = 12;

/// By target, in cell order. It fills a vector register.
type Row = [u16; MOST_FREE.next_power_of_two()];
const NOWHERE: Row = [UNREACHABLE; MOST_FREE.next_power_of_two()];

pub struct LoneBoxes {
    /// By stage.
    layers: Vec<Layer>,
}

struct Layer {
    sides: Sides,
    /// By the piece of floor that holds the player, then by the box's cell.
    rows: Vec<Row>,
    /// By cell: the walk from there to the stage's exit, with no free box in the way.
    walks: Vec<u16>,
}

impl LoneBoxes {
    pub fn new<const N: usize>(
        board: &Board<N>,
        script: &Script<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut layers = Vec::new();
        for (number, stage) in script.stages.iter().enumerate().rev() {
            meter.take(BYTES_PER_CELL * board.cell_count())?;
            let mut layer = Layer {
                sides: Sides::new(board),
                rows: vec![NOWHERE; PIECES * board.cell_count()],
                walks: vec![0; board.cell_count()],
            };
            let open = layer
                .sides
                .survey(board, &(board.floor - stage.boxes), stage.exit);
            meter.spend(WORK_PER_CELL * open.count())?;
            let known = match layers.last() {
                Some(next) => layer.carry_back(board, script, number, next, meter)?,
                None => layer.mark_targets(board, script.targets, stage.exit),
            };
            layer.pull(board, open, known & open);
            if script.must_exit(number) {
                layer.measure_walks(board, open, stage.exit);
            }
            layers.push(layer);
        }
        layers.reverse();
        Ok(LoneBoxes { layers })
    }

    #[inline]
    pub fn walk_to_exit(&self, stage: usize, player: Cell) -> u32 {
        self.layers[stage].walks[player.index()].into()
    }

    /// The fewest pushes that the boxes on `free` can need from a stage on.
    #[inline]
    pub fn bound<const N: usize>(
        &self,
        board: &Board<N>,
        stage: usize,
        free: Bits<N>,
        player: Cell,
    ) -> Option<u32> {
        let (mut rows, mut count) = ([NOWHERE; MOST_FREE], 0);
        for cell in free.cells() {
            rows[count] = *self.layers[stage].row(board, cell, player);
            if rows[count] == NOWHERE {
                return None;
            }
            count += 1;
        }
        cheapest_matching(&rows[..count])
    }
}

/// Dynamic programming over the sets of targets that the first boxes take, in O(n 2ⁿ). For so
/// few boxes it needs none of the Hungarian method's bookkeeping.
#[inline]
fn cheapest_matching(rows: &[Row]) -> Option<u32> {
    let all: usize = (1 << rows.len()) - 1;
    let mut least = [UNREACHABLE; 1 << MOST_FREE];
    least[0] = 0;
    for taken in 0..all {
        if least[taken] == UNREACHABLE {
            continue;
        }
        let (row, mut rest) = (&rows[taken.count_ones() as usize], all - taken);
        while rest != 0 {
            let target = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let cost = least[taken].saturating_add(row[target]);
            least[taken | 1 << target] = cost.min(least[taken | 1 << target]);
        }
    }
    (least[all] != UNREACHABLE).then_some(least[all].into())
}

impl Layer {
    #[inline]
    fn place<const N: usize>(&self, board: &Board<N>, cell: Cell, player: Cell) -> usize {
        usize::from(self.sides.piece(board, cell, player)) * board.cell_count() + cell.index()
    }

    #[inline]
    fn row<const N: usize>(&self, board: &Board<N>, cell: Cell, player: Cell) -> &Row {
        &self.rows[self.place(board, cell, player)]
    }

    /// Starts the last layer, and gives the cells that have a count.
    fn mark_targets<const N: usize>(
        &mut self,
        board: &Board<N>,
        targets: Bits<N>,
        exit: Cell,
    ) -> Bits<N> {
        for (lane, target) in targets.cells().enumerate() {
            let place = self.place(board, target, exit);
            self.rows[place][lane] = 0;
        }
        targets
    }

    /// A box that lets the stage's run be played can wait for the `next` stage. Gives the cells
    /// that have a count.
    fn carry_back<const N: usize>(
        &mut self,
        board: &Board<N>,
        script: &Script<N>,
        number: usize,
        next: &Layer,
        meter: &mut Meter<'_>,
    ) -> Result<Bits<N>, Stop> {
        let (stage, run) = (&script.stages[number], script.run(number));
        let (mut known, mut untouched) = (Bits::EMPTY, board.live - stage.boxes);
        for &push in run {
            untouched.remove(board.behind(push));
            untouched.remove(board.ahead(push));
        }
        meter.spend(run.len() + untouched.count())?;
        // A joined run is too long to play for every cell, and a straight one has no walk to block.
        let turns = |pair: &[Push]| pair[0].direction != pair[1].direction;
        let checks_walks = !stage.is_joined && run.windows(2).any(turns);
        for cell in untouched.cells() {
            let row = next.row(board, cell, run[run.len() - 1].from);
            if *row == NOWHERE {
                continue;
            }
            if checks_walks {
                meter.spend(script.work_to_play(number))?;
                if script.play(board, number, Bits::of(cell)).is_none() {
                    continue;
                }
            }
            let place = self.place(board, cell, stage.exit);
            self.rows[place] = *row;
            known.insert(cell);
        }
        Ok(known)
    }

    /// Pulls boxes away from the `queued` cells, over `open` floor, while that lowers a count.
    fn pull<const N: usize>(&mut self, board: &Board<N>, open: Bits<N>, mut queued: Bits<N>) {
        let mut queue: VecDeque<Cell> = queued.cells().collect();
        while let Some(to) = queue.pop_front() {
            queued.remove(to);
            for back in Direction::ALL {
                let from = board.next(to, back);
                let behind = board.next(from, back);
                if !(open.has(from) && open.has(behind)) {
                    continue;
                }
                let (after, place) = (*self.row(board, to, from), self.place(board, from, behind));
                let before = self.rows[place];
                self.rows[place] =
                    array::from_fn(|lane| before[lane].min(after[lane].saturating_add(1)));
                if self.rows[place] != before && !queued.has(from) {
                    queued.insert(from);
                    queue.push_back(from);
                }
            }
        }
    }

    fn measure_walks<const N: usize>(&mut self, board: &Board<N>, open: Bits<N>, exit: Cell) {
        for (ring, walk) in board.rings(exit, open).zip(0..) {
            ring.cells()
                .for_each(|cell| self.walks[cell.index()] = walk);
        }
    }
}
