//! Levels and routes as text.

mod decode;
mod lurd;
mod outline;
mod picture;
mod run_length;
mod split;
mod strict;
mod symbols;

pub use self::decode::{decode, is_utf16};
pub use self::lurd::{read_lurd, MAX_MOVES};
pub use self::outline::Edge;
pub use self::picture::read_picture;
pub use self::split::{split, Line, Section};
pub(super) use self::strict::{check_pieces, read_drawing};
pub use self::strict::{read_boards, read_plain};
pub(super) use self::symbols::{find, trim, Row};

use crate::kit::InputError;
use crate::sokoban::level::Level;

/// The lenient reader: every level of a collection, in order. A bad one spoils no other.
///
/// ```text
/// bytes -> decode -> split -> prose (titles, comments, solutions)
///                          -> boards -> picture -> Level, or an error for that board alone
/// ```
pub fn read_levels<Bytes: AsRef<[u8]>>(input: Bytes) -> Vec<Result<Level, InputError>> {
    let text = decode(input.as_ref());
    let mut levels = Vec::new();
    for section in split(&text) {
        if let Section::Board(lines) = section {
            levels.push(read_picture(&lines, Edge::Drop));
        }
    }
    levels
}

/// A bare drawing as `read_plain` takes it, gaps and all, or else what `read_levels` finds.
/// There is at least one result.
pub fn read_drawing_or_levels(bytes: &[u8]) -> Vec<Result<Level, InputError>> {
    let drawing = read_plain(&decode(bytes));
    let levels = if drawing.is_ok() {
        Vec::new()
    } else {
        read_levels(bytes)
    };
    if levels.is_empty() {
        vec![drawing]
    } else {
        levels
    }
}

/// The whole input as one level whose outline may have gaps: what is not drawn is wall.
pub fn read_walled_level<Bytes: AsRef<[u8]>>(input: Bytes) -> Result<Level, InputError> {
    let text = decode(input.as_ref());
    let lines: Vec<Line<'_>> = Line::all(&text).filter(|line| !line.is_blank()).collect();
    read_picture(&lines, Edge::Wall)
}
