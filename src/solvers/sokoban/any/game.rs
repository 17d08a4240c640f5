//! The level as one way of playing sees it: pushing from the start, or pulling from the goals.
//!
//! ```text
//! Push   @$.  →   @*      one start; the targets are the goals
//! Pull    @*  →  @$.      a start for each region beside the filled goals;
//!                         the targets are the boxes' starting cells
//! ```
//!
//! Every search is written against a `Game`, and so runs either way.

use super::graph::Epoch;
use crate::sokoban::engine::board::bits::{Bits, Cell};
use crate::sokoban::engine::board::{Board, Way};
use crate::sokoban::engine::deadlock::dead_sets::DeadSets;
use crate::sokoban::engine::table::Position;
use crate::sokoban::route::Direction;
use std::mem::size_of_val;

/// One box moved, by one cell or by a macro move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    /// Where the player ends.
    pub player: Cell,
}

impl Step {
    pub fn apply<const N: usize>(self, boxes: Bits<N>) -> Bits<N> {
        boxes.without(self.from).with(self.to)
    }
}

pub struct Game<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub way: Way,
    /// Where the boxes begin.
    pub sources: Bits<N>,
    pub targets: Bits<N>,
    pub dead_sets: DeadSets<N>,
    /// The deadlocks that were learned, in order: boxes, and the floor from which the player
    /// cannot save them. `dead_sets` stops the steps into them, but a position that was stored
    /// before one was learned has to find it here.
    learned: Vec<(Bits<N>, Bits<N>)>,
}

impl<'a, const N: usize> Game<'a, N> {
    pub fn new(board: &'a Board<N>, way: Way) -> Self {
        Game {
            board,
            way,
            sources: board.targets(way.reversed()),
            targets: board.targets(way),
            dead_sets: DeadSets::new(board.live, way),
            learned: Vec::new(),
        }
    }

    /// A cell in each region where the player may begin.
    pub fn players(&self) -> Vec<Cell> {
        match self.way {
            Way::Push => vec![self.board.player],
            Way::Pull => self.board.regions(self.sources).collect(),
        }
    }

    /// The boxes that are worth moving, by direction.
    pub fn useful_moves(&self, boxes: Bits<N>, reach: Bits<N>) -> [Bits<N>; 4] {
        match self.way {
            Way::Push => self.board.useful_pushes(boxes, reach),
            Way::Pull => self.all_moves(boxes, reach),
        }
    }

    pub fn all_moves(&self, boxes: Bits<N>, reach: Bits<N>) -> [Bits<N>; 4] {
        self.board
            .movable(boxes, reach, self.board.live - boxes, self.way)
    }

    /// Lists the `moves` of `boxes` that no quick check shows to be deadlocks.
    pub fn list_steps(&self, boxes: Bits<N>, moves: [Bits<N>; 4], steps: &mut Vec<Step>) {
        steps.clear();
        for direction in Direction::ALL {
            for from in moves[direction as usize].cells() {
                let to = self.board.next(from, direction);
                let player = self.board.next(to, self.way.side(direction));
                if self.allows(&boxes.without(from), to, direction) {
                    steps.push(Step { from, to, player });
                }
            }
        }
    }

    /// Whether a box can go in `direction` to `to` among `others` without a known deadlock.
    #[inline]
    pub fn allows(&self, others: &Bits<N>, to: Cell, direction: Direction) -> bool {
        let freezes = self.way == Way::Push && self.board.freezes_off_goal(others, to);
        !freezes && !self.dead_sets.is_dead(others, to, direction)
    }

    /// Records that no position which holds `dead` can be solved.
    pub fn learn(&mut self, dead: &Position<N>) {
        let reach = self.board.reach_in(dead);
        self.learned.push((dead.boxes, reach));
        self.dead_sets.add(self.board, dead.boxes, reach);
    }

    pub fn epoch(&self) -> Epoch {
        self.learned.len() as Epoch
    }

    /// Whether `position` holds a deadlock that was learned at `epoch` or later.
    pub fn is_dead_since(&self, epoch: Epoch, position: &Position<N>) -> bool {
        self.learned[epoch as usize..].iter().any(|(boxes, reach)| {
            (*boxes - position.boxes).is_empty() && reach.has(position.player)
        })
    }

    pub fn bytes(&self) -> usize {
        self.dead_sets.bytes() + size_of_val(&self.learned[..])
    }
}

/// The boxes that can move in some direction.
pub fn movers<const N: usize>([left, up, right, down]: [Bits<N>; 4]) -> Bits<N> {
    left | up | right | down
}

impl<const N: usize> Board<N> {
    /// The position with the player moved to the lowest cell in reach.
    pub fn position_of(&self, boxes: Bits<N>, player: Cell) -> Position<N> {
        Position::with_reach(boxes, &self.reach(player, self.floor - boxes))
    }

    pub fn reach_in(&self, position: &Position<N>) -> Bits<N> {
        self.reach(position.player, self.floor - position.boxes)
    }
}
