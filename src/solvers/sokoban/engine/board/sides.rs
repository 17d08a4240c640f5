//! Which sides of a box the player can walk between, for every place of the box at once.
//!
//! ```text
//! #######
//! #  #  #     A box on `x` cuts the floor in two: the player cannot get from its
//! #  x  #     left side to its right.
//! #######
//! ```
//!
//! Such cells are the floor's articulation points. One depth-first search finds them all: a
//! box cuts off a child's subtree exactly when no step leads from there to above the box.
//! It costs O(cells), and a look-up O(1).

use super::{
    bits::{Bits, Cell},
    Board,
};
use crate::sokoban::route::Direction;

/// One cell of the depth-first tree. Its subtree is the cells entered in `entered..left`.
#[derive(Clone, Copy, Default)]
struct Visit {
    entered: u16,
    left: u16,
    /// The earliest cell one step from the subtree.
    highest: u16,
    /// The directions, as bits, of the children that a box here would cut off.
    cuts: u8,
}

/// The articulation structure of one connected piece of floor.
pub struct Sides {
    visits: Vec<Visit>,
    stack: Vec<(Cell, u8)>,
}

impl Sides {
    pub fn new<const N: usize>(board: &Board<N>) -> Sides {
        Sides {
            visits: vec![Visit::default(); board.cell_count()],
            stack: Vec::new(),
        }
    }

    /// Surveys the `open` floor that is joined to `root`, and returns that floor.
    pub fn survey<const N: usize>(
        &mut self,
        board: &Board<N>,
        open: &Bits<N>,
        root: Cell,
    ) -> Bits<N> {
        let mut seen = Bits::of(root);
        let mut clock = 1;
        self.visits[root.index()] = Visit::default();
        let (mut cell, mut tried) = (root, 0);
        loop {
            if let Some(&direction) = Direction::ALL.get(usize::from(tried)) {
                let next = board.next(cell, direction);
                tried += 1;
                if seen.has(next) {
                    let entered = self.visits[next.index()].entered;
                    let visit = &mut self.visits[cell.index()];
                    visit.highest = visit.highest.min(entered);
                } else if open.has(next) {
                    seen.insert(next);
                    self.visits[next.index()] = Visit {
                        entered: clock,
                        highest: clock,
                        ..Visit::default()
                    };
                    clock += 1;
                    self.stack.push((cell, tried));
                    (cell, tried) = (next, 0);
                }
                continue;
            }
            self.visits[cell.index()].left = clock;
            let highest = self.visits[cell.index()].highest;
            let Some(parent) = self.stack.pop() else {
                return seen;
            };
            (cell, tried) = parent;
            let visit = &mut self.visits[cell.index()];
            visit.cuts |= u8::from(highest >= visit.entered) << (tried - 1);
            visit.highest = visit.highest.min(highest);
        }
    }

    /// Names the piece of floor that holds `player` while a box is on `cell`: a number below 5
    /// that is equal for two places exactly when one can walk between them.
    #[inline]
    pub fn piece<const N: usize>(&self, board: &Board<N>, cell: Cell, player: Cell) -> u8 {
        let mut cuts = self.visits[cell.index()].cuts;
        let entered = self.visits[player.index()].entered;
        while cuts != 0 {
            let direction = cuts.trailing_zeros() as u8;
            let child = board.next(cell, Direction::ALL[usize::from(direction & 3)]);
            let child = self.visits[child.index()];
            if (child.entered..child.left).contains(&entered) {
                return direction;
            }
            cuts &= cuts - 1;
        }
        4
    }
}
