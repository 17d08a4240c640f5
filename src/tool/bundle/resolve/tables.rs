//! Hash tables for node numbers and short names. The standard hash function resists chosen keys,
//! at a cost of a tenth of the time that a large crate takes.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<Multiplicative>>;
pub type Set<K> = HashSet<K, BuildHasherDefault<Multiplicative>>;

/// 2⁶⁴ divided by the golden ratio, as in Fibonacci hashing.
const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub struct Multiplicative(u64);

impl Hasher for Multiplicative {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(byte.into()));
    }

    fn write_usize(&mut self, number: usize) {
        self.0 = (self.0 ^ number as u64).wrapping_mul(FACTOR);
    }

    /// A table goes by the low bits, and the high ones are mixed best.
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}
