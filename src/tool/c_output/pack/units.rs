//! Lossless filters, which make bytes repeat more before they are compressed.

use std::collections::HashMap;

pub const ADDRESS_BITS: u32 = 16;

/// The size of a row of a sorted table, and of the decoder's memory of past bytes.
const ROW_BYTES: usize = 8;
/// A shorter table does not repay the macro that decodes it.
const LEAST_SORTED_ROWS: usize = 100;

/// What the compressor takes as one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unit {
    Byte(u8),
    /// Four bytes that hold the distance from their end to this offset in the code.
    Address(u16),
}

pub fn plain(bytes: &[u8]) -> Vec<Unit> {
    bytes.iter().copied().map(Unit::Byte).collect()
}

/// Each call of a function has a distance of its own, but all have one target. So a target that
/// occurs twice is stored in the place of its distances. `start` is the offset of `code`.
pub fn with_addresses(code: &[u8], start: usize) -> Vec<Unit> {
    let target_at = |place: usize| {
        // A call, a jump, a branch, or an operand relative to `%rip`. A wrong guess loses nothing.
        let may_be_distance = match code[..place] {
            [.., 0xe8 | 0xe9] | [.., 0x0f, 0x80..=0x8f] => true,
            [.., operand] => operand & 0xc7 == 0x05,
            [] => false,
        };
        let distance = i32::from_le_bytes(code.get(place..place + 4)?.try_into().ok()?);
        let target = u16::try_from((start + place + 4) as i64 + i64::from(distance)).ok()?;
        // A zero may be a hole, which is left to the judge's linker.
        (may_be_distance && distance != 0).then_some(target)
    };
    let mut uses = HashMap::<u16, usize>::new();
    for target in (0..code.len()).filter_map(target_at) {
        *uses.entry(target).or_default() += 1;
    }
    let (mut place, mut units) = (0, Vec::new());
    while place < code.len() {
        let (unit, size) = match target_at(place).filter(|target| uses[target] > 1) {
            Some(target) => (Unit::Address(target), 4),
            None => (Unit::Byte(code[place]), 1),
        };
        units.push(unit);
        place += size;
    }
    units
}

/// The size of the long table of rows with rising keys that opens `bytes`, if there is one.
/// Unicode's tables of letter case are such, and their rows mostly differ by the same step.
pub fn sorted_table(bytes: &[u8]) -> Option<usize> {
    let key = |row: &[u8]| u32::from_le_bytes([row[0], row[1], row[2], row[3]]);
    let keys = bytes.chunks_exact(ROW_BYTES).map(key);
    let steps = keys.clone().zip(keys.skip(1));
    let rows = 1 + steps.take_while(|(last, next)| last < next).count();
    (rows >= LEAST_SORTED_ROWS).then_some(rows * ROW_BYTES)
}

/// Each byte less the one above it in the table.
pub fn differences(table: &[u8]) -> Vec<Unit> {
    let above = [0; ROW_BYTES].iter().chain(table);
    let difference = |(byte, above): (&u8, &u8)| Unit::Byte(byte.wrapping_sub(*above));
    table.iter().zip(above).map(difference).collect()
}
