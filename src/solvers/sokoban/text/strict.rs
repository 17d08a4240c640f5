//! The strict reader, for submissions that must stay short: a line is a row, a symbol a cell.

use super::decode;
use super::outline::{reachable, Edge};
use super::symbols::{find, respell, too_large, trim, unindent, Row};
use crate::kit::InputError;
use crate::sokoban::level::{Level, Point, Tile, MAX_SIDE};

/// Reads the whole text as one level. What is not drawn is wall. Blank lines are skipped, and
/// `;` starts a comment.
pub fn read_plain(text: &str) -> Result<Level, InputError> {
    level_of(&read_drawing(text.as_bytes())?, MAX_SIDE, Edge::Wall)
}

fn level_of(rows: &[Row], width: usize, edge: Edge) -> Result<Level, InputError> {
    let too_wide = rows.iter().find(|row| row.cells.len() > MAX_SIDE);
    if let Some(&Row { line, .. }) = too_wide.or(rows.get(MAX_SIDE)) {
        let cause = too_large();
        return Err(InputError { line, cause });
    }
    check_pieces(rows)?;
    let cells = rows
        .iter()
        .flat_map(|row| (0..width).map(move |x| row.cells.get(x)));
    let tiles = cells.map(|cell| Tile {
        wall: cell.map_or(edge == Edge::Wall, |&cell| cell == b'#'),
        goal: matches!(cell, Some(b'.' | b'+' | b'*')),
        has_box: matches!(cell, Some(b'$' | b'*')),
    });
    let (x, y) = find(rows, b"@+")[0];
    Ok(Level::new(width, tiles.collect(), Point { x, y }))
}

/// Every line that holds more than blanks and a comment, as a row.
pub fn read_drawing(bytes: &[u8]) -> Result<Vec<Row>, InputError> {
    let text = decode(bytes);
    let rows = text.lines().zip(1..).map(read_row);
    let mut rows = rows.collect::<Result<Vec<Row>, _>>()?;
    rows.retain(|row| !row.cells.is_empty());
    Ok(rows)
}

/// The boards of a collection. A line is a row if it has a `#` before any letter or comment.
pub fn read_boards(bytes: &[u8]) -> Vec<Result<Level, InputError>> {
    let text = decode(bytes);
    let lines: Vec<_> = text.lines().zip(1..).collect();
    let tells = |symbol: &char| symbol.is_alphabetic() || "#;".contains(*symbol);
    let runs = lines.split(|(text, _)| text.chars().find(tells) != Some('#'));
    runs.filter(|run| !run.is_empty()).map(read_board).collect()
}

fn read_board(lines: &[(&str, usize)]) -> Result<Level, InputError> {
    let rows = lines.iter().copied().map(read_row);
    let mut rows = rows.collect::<Result<Vec<Row>, _>>()?;
    trim(&mut rows);
    unindent(&mut rows);
    // In one dialect `*` is an empty goal. As XSB, such a board would have boxes over.
    let stars = find(&rows, b"*");
    if find(&rows, b".+").is_empty() && find(&rows, b"$").len() == stars.len() {
        for (x, y) in stars {
            rows[y].cells[x] = b'.';
        }
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let level = level_of(&rows, width, Edge::Drop)?;
    reachable(&rows, width, level.player(), Edge::Drop)?;
    Ok(level)
}

fn read_row((text, line): (&str, usize)) -> Result<Row, InputError> {
    let drawing = text.split(';').next().unwrap_or(text).trim_end();
    let cells = respell(drawing, "").map_err(|cause| InputError { line, cause })?;
    Ok(Row { line, cells })
}

pub fn check_pieces(rows: &[Row]) -> Result<(), InputError> {
    let cause = match [&b"@+"[..], b"$*", b".*+"].map(|symbols| find(rows, symbols).len()) {
        [1, boxes, goals] if boxes == goals => return Ok(()),
        [1, boxes, goals] => format!("expected as many boxes as goals, found {boxes} and {goals}"),
        [players, ..] => format!("expected one player, found {players}"),
    };
    let line = rows.first().map_or(1, |row| row.line);
    Err(InputError { line, cause })
}
