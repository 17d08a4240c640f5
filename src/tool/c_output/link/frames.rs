//! The table from which the unwinder learns the layout of each function's frame.
//!
//! `.eh_frame` is one section of records, each opening with its length and a second word. That is
//! 0 in a *common* record. In a function's record it is the distance back to its common one, and
//! the function's address comes next. The table keeps the records of the functions that are linked.

use std::collections::BTreeMap;
use std::ops::Range;

use super::elf::{Object, Relocation, Section};

const WORD_BYTES: usize = 4;

#[derive(Default)]
pub struct Frames {
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    /// The new offset of each record, by its old one.
    kept: BTreeMap<usize, usize>,
}

impl Frames {
    /// Adds the record of each function in a section that `is_linked`, and returns the references
    /// that are new. They lead to more code, so the caller repeats this until there are none.
    pub fn extend(
        &mut self,
        object: &Object,
        is_linked: impl Fn(usize) -> bool,
    ) -> Vec<Relocation> {
        let known = self.relocations.len();
        let Some(table) = object
            .sections
            .iter()
            .find(|section| section.name == ".eh_frame")
        else {
            return Vec::new();
        };
        let targets: BTreeMap<usize, Option<usize>> = (table.relocations.iter())
            .map(|each| (each.offset, object.symbols[each.symbol].section))
            .collect();
        let mut start = 0;
        while start < table.bytes.len() {
            let back = word(table, start + WORD_BYTES);
            let function = targets.get(&(start + 2 * WORD_BYTES)).copied().flatten();
            if back != 0 && function.is_some_and(&is_linked) {
                let common = self.keep(table, start + WORD_BYTES - back);
                let field = self.keep(table, start) + WORD_BYTES;
                let back = (field - common) as u32;
                self.bytes[field..][..WORD_BYTES].copy_from_slice(&back.to_le_bytes());
            }
            start = record(table, start).end;
        }
        self.relocations[known..].to_vec()
    }

    /// The size of the table, with the zero that ends it.
    pub fn size(&self) -> usize {
        self.bytes.len() + WORD_BYTES
    }

    /// Copies a record, unless that has been done, and returns its new offset.
    fn keep(&mut self, table: &Section, start: usize) -> usize {
        *self.kept.entry(start).or_insert_with(|| {
            let (old, new) = (record(table, start), self.bytes.len());
            let inside = table
                .relocations
                .iter()
                .filter(|each| old.contains(&each.offset));
            self.relocations.extend(inside.map(|&each| Relocation {
                offset: each.offset - start + new,
                ..each
            }));
            self.bytes.extend(&table.bytes[old]);
            new
        })
    }
}

fn record(table: &Section, start: usize) -> Range<usize> {
    start..start + WORD_BYTES + word(table, start)
}

fn word(table: &Section, offset: usize) -> usize {
    let bytes = table.bytes[offset..][..WORD_BYTES].iter().rev();
    bytes.fold(0, |high, &low| high << 8 | usize::from(low))
}
