//! Sokoban in the fewest moves: reads levels, and prints every position of a shortest route.

use onefile::sokoban::{budget::Budget, optimal, text, transcript};
use std::process::ExitCode;

/// Leaves room within 256 MB for what the allocator keeps from earlier levels.
const SEARCH_BYTES: usize = 200 << 20;

fn main() -> ExitCode {
    transcript::answer_each_level(
        |bytes| text::read_levels(bytes),
        |level| optimal::fewest_moves(level, Budget::of_memory(SEARCH_BYTES)),
    )
}
