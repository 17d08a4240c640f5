//! Numbers the positions without a gap.
//!
//! Boxes on the live cells `a < b < c` are layout `C(a, 1) + C(b, 2) + C(c, 3)`. This, the
//! combinatorial number system, counts the layouts that come before, so no number is wasted.

use super::room::{Cell, Room};
use crate::sokoban::route::Direction;

/// The number of an arrangement of the boxes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout(usize);

/// The number of a position: `layout * cells + player`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(pub u32);

pub struct Ranks<'a> {
    pub count: usize,
    room: &'a Room,
    /// `terms[nth][cell - nth]` is `C(cell, nth + 1)`. The nth box, from 0, is on no lower cell.
    terms: Vec<Vec<usize>>,
}

impl<'a> Ranks<'a> {
    /// `None` if there would be more than `most`, or more than a `Rank` holds.
    pub fn new(room: &'a Room, most: usize) -> Option<Ranks<'a>> {
        let most = most.min(u32::MAX as usize);
        let (mut terms, mut count) = (Vec::new(), room.cell_count());
        let mut diagonal = vec![1_usize; room.live_count - room.boxes.len() + 2];
        diagonal[0] = 0;
        while terms.len() < room.boxes.len() && count <= most {
            // In Pascal's triangle, each diagonal holds the running sums of the one before.
            for index in 1..diagonal.len() {
                diagonal[index] += diagonal[index - 1];
            }
            count = diagonal[diagonal.len() - 1].saturating_mul(room.cell_count());
            terms.push(diagonal.clone());
        }
        (count <= most).then_some(Ranks { count, room, terms })
    }

    fn term(&self, nth: usize, Cell(cell): Cell) -> usize {
        self.terms[nth][cell - nth]
    }

    /// The boxes may come in any order.
    pub fn layout(&self, boxes: impl Iterator<Item = Cell> + Clone) -> Layout {
        let nth = |cell: Cell| boxes.clone().filter(|&other| other < cell).count();
        Layout(boxes.clone().map(|cell| self.term(nth(cell), cell)).sum())
    }

    pub fn rank(&self, boxes: impl Iterator<Item = Cell> + Clone, player: Cell) -> Rank {
        self.join(self.layout(boxes), player)
    }

    fn join(&self, Layout(layout): Layout, Cell(player): Cell) -> Rank {
        Rank((layout * self.room.cell_count() + player) as u32)
    }

    /// The boxes' layout and the player's cell.
    pub fn split(&self, Rank(rank): Rank) -> (Layout, Cell) {
        let cells = self.room.cell_count() as u32;
        (
            Layout((rank / cells) as usize),
            Cell((rank % cells) as usize),
        )
    }

    /// Slides the boxes, in order, from one layout to another, which is quick if the two are
    /// alike. From the last box to the first, each gets the largest term that fits.
    pub fn place_boxes(&self, Layout(mut rest): Layout, boxes: &mut [Cell]) {
        for (nth, cell) in boxes.iter_mut().enumerate().rev() {
            while self.term(nth, *cell) > rest {
                cell.0 -= 1;
            }
            while self.term(nth, Cell(cell.0 + 1)) <= rest {
                cell.0 += 1;
            }
            rest -= self.term(nth, *cell);
        }
    }

    /// The rank after one step, unless that is blocked or puts a box on a dead cell.
    #[inline(always)]
    pub fn after(
        &self,
        layout: Layout,
        boxes: &[Cell],
        player: Cell,
        direction: Direction,
    ) -> Option<Rank> {
        let next = self.room.neighbour(player, direction)?;
        if !boxes.contains(&next) {
            return Some(self.join(layout, next));
        }
        let beyond = self.room.neighbour(next, direction)?;
        let is_free = self.room.is_live(beyond) && !boxes.contains(&beyond);
        let push = |&cell: &Cell| if cell == next { beyond } else { cell };
        is_free.then(|| self.rank(boxes.iter().map(push), next))
    }
}
