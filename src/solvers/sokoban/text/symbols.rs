//! The symbols of XSB: `#` wall, `@` player, `$` box, `.` goal, `*` box on a goal, `+` player
//! on a goal, and a space for floor.

use crate::sokoban::level::MAX_SIDE;

/// Every spelling, and beneath it the usual one.
pub const SYMBOLS: &str = "#@$.*+ -_pPbBW\t";
const USUAL: &[u8; 15] = b"#@$.*+   @+$*# ";
const UNKNOWN: &str = "is not a board symbol";
const TAB_WIDTH: usize = 8;

/// A column and a row, from 0 at the top left.
pub type Place = (usize, usize);

/// A row of a board in the usual spelling, and its line in the input.
pub struct Row {
    pub line: usize,
    pub cells: Vec<u8>,
}

/// The usual spelling, with tabs as an editor shows them. Those of `extra` pass as they are.
pub fn respell(drawing: &str, extra: &str) -> Result<Vec<u8>, String> {
    let mut cells = Vec::new();
    for (symbol, column) in drawing.chars().zip(1..) {
        match SYMBOLS.find(symbol) {
            _ if symbol == '\t' => cells.resize((cells.len() / TAB_WIDTH + 1) * TAB_WIDTH, b' '),
            Some(index) => cells.push(USUAL[index]),
            None if extra.contains(symbol) => cells.push(symbol as u8),
            None => return Err(format!("{symbol:?} in column {column} {UNKNOWN}")),
        }
    }
    Ok(cells)
}

/// Where any of `symbols` stands, in reading order.
pub fn find(rows: &[Row], symbols: &[u8]) -> Vec<Place> {
    let mut places = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let columns = (0..row.cells.len()).filter(|&x| symbols.contains(&row.cells[x]));
        places.extend(columns.map(|x| (x, y)));
    }
    places
}

/// Drops the floor at the end of each row.
pub fn trim(rows: &mut [Row]) {
    for Row { cells, .. } in rows {
        let last = cells.iter().rposition(|&cell| cell != b' ');
        cells.truncate(last.map_or(0, |last| last + 1));
    }
}

/// Drops the floor that all rows start with.
pub fn unindent(rows: &mut [Row]) {
    let indent = |row: &Row| row.cells.iter().position(|&cell| cell != b' ');
    let margin = rows.iter().filter_map(indent).min().unwrap_or(0);
    for Row { cells, .. } in rows {
        cells.drain(..margin.min(cells.len()));
    }
}

pub fn too_large() -> String {
    format!("the board is larger than {MAX_SIDE} x {MAX_SIDE}")
}
