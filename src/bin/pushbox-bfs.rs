//! Reads Sokoban levels, and prints every position of a shortest route through each.

use onefile::sokoban::{bfs, text, transcript};
use std::process::ExitCode;

/// Keeps the whole program within 256 MB.
const SEARCH_BYTES: usize = 230 << 20;

fn main() -> ExitCode {
    transcript::answer_each_level(text::read_boards, |level| {
        bfs::fewest_moves(level, SEARCH_BYTES)
    })
}
