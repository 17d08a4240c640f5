//! Which functions of `std` give way to the runtime's.

use std::collections::BTreeMap;

use super::elf::{Object, Symbol};
use crate::c_output::symbols::path_of;

/// Opens the name of each table of pairs in `runtime/replacements.rs`.
const TABLE_PREFIX: &str = "onefile_replace_";

/// Each would bring the backtrace printer, which is several times the size of a program. No table
/// can name them, but their replacements take no arguments, and so fit whatever those have become.
const HOOKS: [(&str, &str); 2] = [
    ("std::panicking::default_hook", "onefile_report_panic"),
    (
        "std::alloc::default_alloc_error_hook",
        "onefile_report_no_memory",
    ),
];

/// The section of each replacement, by that of its original. A function has a section to itself.
pub fn replacements(object: &Object) -> BTreeMap<usize, usize> {
    let mut pairs = BTreeMap::new();
    let is_table = |symbol: &&Symbol| symbol.name.starts_with(TABLE_PREFIX);
    for table in object
        .symbols
        .iter()
        .filter(is_table)
        .filter_map(|table| table.section)
    {
        let mut entries = object.sections[table].relocations.clone();
        entries.sort_by_key(|entry| entry.offset);
        for pair in entries.chunks_exact(2) {
            let section = |index: usize| object.symbols[pair[index].symbol].section;
            pairs.extend(section(0).zip(section(1)));
        }
    }
    let section_of = |is_wanted: &dyn Fn(&str) -> bool| {
        object
            .symbols
            .iter()
            .find(|symbol| is_wanted(symbol.name))?
            .section
    };
    for (hook, replacement) in HOOKS {
        let hook = section_of(&|name| path_of(name).is_some_and(|path| path == hook));
        pairs.extend(hook.zip(section_of(&|name| name == replacement)));
    }
    pairs
}
