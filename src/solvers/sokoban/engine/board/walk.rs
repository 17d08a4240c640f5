//! Turns a list of pushes into a route, with a shortest walk before each push.

use super::{
    bits::{Bits, Cell},
    Board,
};
use crate::sokoban::route::{Direction, Move};
use std::iter::from_fn;

/// One box going one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub from: Cell,
    pub direction: Direction,
}

impl<const N: usize> Board<N> {
    /// The route that makes `pushes`, which must be legal, from the starting position.
    pub fn route(&self, pushes: &[Push]) -> Vec<Move> {
        let (mut open, mut player) = (self.floor - self.boxes, self.player);
        let mut route = Vec::new();
        for &push in pushes {
            let Push { from, direction } = push;
            let walk = self.walk(player, self.behind(push), &open);
            let walk = walk.expect("a search gives only legal pushes").into_iter();
            route.extend(walk.map(|direction| Move {
                direction,
                pushes: false,
            }));
            open = open.with(from).without(self.ahead(push));
            player = from;
            route.push(Move {
                direction,
                pushes: true,
            });
        }
        route
    }

    /// Where the player stands to make a push.
    #[inline]
    pub(crate) fn behind(&self, push: Push) -> Cell {
        self.next(push.from, push.direction.opposite())
    }

    /// Where a push leaves its box.
    #[inline]
    pub(crate) fn ahead(&self, push: Push) -> Cell {
        self.next(push.from, push.direction)
    }

    /// The cells that are 0, 1, 2, ... steps from `from` over `open` floor, in O(N) for each.
    #[inline]
    pub(crate) fn rings(
        &self,
        from: Cell,
        mut open: Bits<N>,
    ) -> impl Iterator<Item = Bits<N>> + '_ {
        let mut last: Option<Bits<N>> = None;
        from_fn(move || {
            let ring = last.map_or(Bits::of(from), |last| self.around(last) & open);
            open -= ring;
            last = Some(ring);
            last.filter(|ring| !ring.is_empty())
        })
    }

    /// How many steps apart two cells would be if there were no walls.
    #[inline]
    pub(crate) fn grid_distance(&self, one: Cell, other: Cell) -> usize {
        let (one, other, stride) = (one.0, other.0, self.stride() as u16);
        usize::from(
            (one % stride).abs_diff(other % stride) + (one / stride).abs_diff(other / stride),
        )
    }

    /// The length of `walk`.
    #[inline]
    pub(crate) fn distance(&self, from: Cell, to: Cell, open: Bits<N>) -> Option<u32> {
        if from == to {
            return Some(0);
        }
        self.rings(from, open)
            .position(|ring| ring.has(to))
            .map(|steps| steps as u32)
    }

    /// A shortest walk over `open` floor, if there is one.
    pub fn walk(&self, mut from: Cell, to: Cell, open: &Bits<N>) -> Option<Vec<Direction>> {
        // Counting starts at the far end, so the player can step down through the counts.
        let mut counts = vec![0_u16; self.cell_count()];
        let mut queue = Vec::with_capacity(self.cell_count());
        counts[to.index()] = 1;
        queue.push(to);
        let mut head = 0;
        while counts[from.index()] == 0 {
            let cell = *queue.get(head)?;
            head += 1;
            for next in Direction::ALL.map(|direction| self.next(cell, direction)) {
                if open.has(next) && counts[next.index()] == 0 {
                    counts[next.index()] = counts[cell.index()] + 1;
                    queue.push(next);
                }
            }
        }
        let length = counts[from.index()];
        let step = |count| {
            let descends = |step: &Direction| counts[self.next(from, *step).index()] == count;
            let direction = Direction::ALL.iter().copied().find(descends)?;
            from = self.next(from, direction);
            Some(direction)
        };
        (1..length).rev().map(step).collect()
    }
}
