//! A hash index over keys that lie in the caller's own list, numbered as they arrive.
//!
//! It is open-addressed, with linear probing. A slot is one word:
//!
//! ```text
//! 63             32 31              0
//! | half of a hash | the key's number |
//! ```
//!
//! The hash only says where to look and which keys to skip. The caller compares keys whole, so
//! a table is exact. The hash's top bits choose the slot, so growing needs no key, and reads and
//! writes the slots in order.

use crate::sokoban::budget::Stop;
use std::hint::black_box;
use std::mem::{replace, size_of};

/// A key's number, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub u32);

impl Id {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The top half of a slot.
#[derive(Clone, Copy)]
pub struct Hash(u64);

impl Hash {
    /// The hash of a key that is made of `words` and one more, `last`.
    #[inline]
    pub fn of(words: &[u64], last: u64) -> Hash {
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        Hash(mix(words.iter().fold(0x243f_6a88_85a3_08d3, mix), &last) << 32)
    }

    /// The hash of a key that has more `words`.
    #[inline]
    pub fn and(self, words: &[u64]) -> Hash {
        Hash::of(words, self.0)
    }
}

const VACANT: u64 = u64::MAX;
const LEAST_SLOTS: usize = 64;
/// Loads, in eighths of the slots. `reserve` grows the index at the first if memory allows, and
/// gives up at the last. Without it, `insert` grows the index at the second.
const ROOMY_LOAD: usize = 5;
const FULL_LOAD: usize = 6;
const CROWDED_LOAD: usize = 7;

pub struct Index {
    slots: Vec<u64>,
    count: usize,
    /// `insert` doubles the slots when there are more keys than this.
    capacity: usize,
}

impl Default for Index {
    fn default() -> Index {
        Index {
            slots: vec![VACANT; LEAST_SLOTS],
            count: 0,
            capacity: LEAST_SLOTS / 8 * FULL_LOAD,
        }
    }
}

impl Index {
    /// The number of the key with this hash that `is_key` accepts.
    #[inline]
    pub fn find(&self, hash: Hash, is_key: impl Fn(Id) -> bool) -> Option<Id> {
        self.probe(hash, is_key).1
    }

    /// The key's number, and whether it is new. The caller adds a new key to its list.
    #[inline]
    pub fn insert(&mut self, hash: Hash, is_key: impl Fn(Id) -> bool) -> (Id, bool) {
        let (slot, known) = self.probe(hash, is_key);
        if let Some(id) = known {
            return (id, false);
        }
        let id = Id(self.count as u32);
        self.slots[slot] = hash.0 | u64::from(id.0);
        self.count += 1;
        if self.count > self.capacity {
            self.move_to(vec![VACANT; 2 * self.slots.len()]);
        }
        (id, true)
    }

    /// Starts a slot on its way to the cache, so that the misses of many look-ups overlap.
    #[inline]
    pub fn prefetch(&self, hash: Hash) {
        black_box(self.slots[self.home(hash.0)]);
    }

    /// Makes room for `more` keys, taking at most `spare_bytes` for a larger index.
    pub fn reserve(&mut self, more: usize, spare_bytes: usize) -> Result<(), Stop> {
        let needed = self.count + more;
        if needed <= self.load(ROOMY_LOAD) {
            return Ok(());
        }
        let (length, mut larger) = ((2 * needed).next_power_of_two(), Vec::new());
        let is_affordable = length <= spare_bytes / size_of::<u64>() && length >> 31 == 0;
        if is_affordable && larger.try_reserve(length).is_ok() {
            larger.resize(length, VACANT);
            self.move_to(larger);
            return Ok(());
        }
        // A crowded index is slower, but better than giving up.
        self.capacity = self.load(CROWDED_LOAD);
        match needed <= self.capacity {
            true => Ok(()),
            false => Err(Stop::OutOfMemory),
        }
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * size_of::<u64>()
    }

    /// `bytes`, with room for `insert` to double the index once that is near.
    pub fn bytes_to_grow(&self) -> usize {
        let is_near = self.count > self.load(ROOMY_LOAD);
        self.bytes() * if is_near { 3 } else { 1 }
    }

    pub fn clear(&mut self) {
        self.slots.truncate(LEAST_SLOTS);
        self.slots.fill(VACANT);
        (self.count, self.capacity) = (0, self.load(FULL_LOAD));
    }

    fn load(&self, eighths: usize) -> usize {
        self.slots.len() / 8 * eighths
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// The key's slot and number, or else the vacant slot for it.
    #[inline]
    fn probe(&self, hash: Hash, is_key: impl Fn(Id) -> bool) -> (usize, Option<Id>) {
        let mut slot = self.home(hash.0);
        while self.slots[slot] != VACANT {
            let id = Id(self.slots[slot] as u32);
            if (self.slots[slot] ^ hash.0) >> 32 == 0 && is_key(id) {
                return (slot, Some(id));
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        (slot, None)
    }

    fn move_to(&mut self, vacant: Vec<u64>) {
        for entry in replace(&mut self.slots, vacant) {
            if entry != VACANT {
                let (slot, _) = self.probe(Hash(entry), |_| false);
                self.slots[slot] = entry;
            }
        }
        self.capacity = self.load(FULL_LOAD);
    }
}
