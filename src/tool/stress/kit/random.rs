//! Seeded random numbers, by the SplitMix64 generator of Steele, Lea and Flood.

pub struct Random(pub u64);

impl Random {
    /// A number in `low..=high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        let span = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(bits ^ (bits >> 31)) * span) >> 64) as i64)
    }

    /// An index into `length` items, of which there must be one.
    pub fn below(&mut self, length: usize) -> usize {
        self.between(0, length as i64 - 1) as usize
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
