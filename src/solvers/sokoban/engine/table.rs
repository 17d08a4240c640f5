//! An exact set of positions that numbers them as they arrive.

use super::board::bits::{Bits, Cell};
use super::index::{Hash, Index};
use std::mem::size_of_val;

pub use super::index::Id;

/// The boxes and the player. Searches over pushes put the player on the lowest cell in reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Cell,
}

impl<const N: usize> Position<N> {
    /// The position of a player who can walk on `reach`.
    #[inline]
    pub fn with_reach(boxes: Bits<N>, reach: &Bits<N>) -> Self {
        let player = reach.first().expect("the player stands somewhere");
        Position { boxes, player }
    }

    #[inline]
    fn hash(&self) -> Hash {
        Hash::of(&self.boxes.0, u64::from(self.player.0))
    }
}

#[derive(Default)]
pub struct Table<const N: usize> {
    positions: Vec<Position<N>>,
    index: Index,
}

impl<const N: usize> Table<N> {
    pub fn count(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    pub fn get(&self, id: Id) -> &Position<N> {
        &self.positions[id.index()]
    }

    #[inline]
    pub fn find(&self, position: &Position<N>) -> Option<Id> {
        let is_key = |id| self.get(id) == position;
        self.index.find(position.hash(), is_key)
    }

    /// Gives the position's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, position: &Position<N>) -> (Id, bool) {
        let positions = &mut self.positions;
        let is_key = |id: Id| positions[id.index()] == *position;
        let (id, is_new) = self.index.insert(position.hash(), is_key);
        if is_new {
            positions.push(*position);
        }
        (id, is_new)
    }

    /// The memory in use, with room for the index to double once that is near.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.positions[..]) + self.index.bytes_to_grow()
    }

    pub fn clear(&mut self) {
        self.positions.clear();
        self.index.clear();
    }
}
