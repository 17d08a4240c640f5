//! From the lines of one board to a level, or the reason why it is none.
//!
//! In one dialect `*` is an empty goal. A board is in it if a ruler of `x` comes first, or if
//! it has no other goals and as many `*` as `$`, which as XSB would leave boxes over.

use super::outline::{reachable, Edge};
use super::run_length::{expand, Fault, RUN_LENGTHS};
use super::split::Line;
use super::symbols::{find, respell, too_large, trim, unindent, Row};
use crate::kit::InputError;
use crate::sokoban::level::{Level, Point, Tile, MAX_SIDE};

/// Leaves room for a margin beside the widest level.
const MAX_ROW_BYTES: usize = 2 * MAX_SIDE;

/// Reads one board. The margin that all its rows share is not part of the level.
pub fn read_picture(lines: &[Line<'_>], edge: Edge) -> Result<Level, InputError> {
    let has_ruler = lines.first().is_some_and(Line::is_ruler);
    let first_line = lines.first().map_or(1, |line| line.number);
    let error = |cause| InputError {
        line: first_line,
        cause,
    };
    let mut rows = read_rows(&lines[usize::from(has_ruler)..])?;
    let width = crop(&mut rows, edge)?;
    let player = find_player(&rows).map_err(error)?;
    let reached = reachable(&rows, width, player, edge)?;

    // `*` out of the player's reach is decoration, and stays out of the counts.
    let total = |symbols: &[u8]| find(&rows, symbols).len();
    let (loose_boxes, empty_goals, stars) = (total(b"$"), total(b".+"), total(b"*"));
    let cell_at = |index: usize| rows[index / width].cells.get(index % width).copied();
    let is_live_star = |index: &usize| reached[*index] && cell_at(*index) == Some(b'*');
    let live_stars = (0..reached.len()).filter(is_live_star).count();
    let all_stars_are_goals = (has_ruler || empty_goals == 0) && loose_boxes == empty_goals + stars;
    let boxes = loose_boxes + if has_ruler { 0 } else { live_stars };
    let goals = empty_goals + live_stars;
    if boxes != goals && !all_stars_are_goals {
        let (boxes, goals) = (counted(boxes, "box", "es"), counted(goals, "goal", "s"));
        return Err(error(format!("{boxes} but {goals}")));
    }

    // Under a ruler, only the decorations can still be boxes on goals.
    let tiles = (0..reached.len()).map(|index| {
        let cell = cell_at(index);
        let star_is_goal = all_stars_are_goals || (has_ruler && reached[index]);
        Tile {
            wall: cell.map_or(edge == Edge::Wall, |cell| cell == b'#'),
            goal: matches!(cell, Some(b'.' | b'+' | b'*')),
            has_box: cell == Some(b'$') || (cell == Some(b'*') && !star_is_goal),
        }
    });
    Ok(Level::new(width, tiles.collect(), player))
}

fn counted(count: usize, noun: &str, plural: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}

fn read_rows(lines: &[Line<'_>]) -> Result<Vec<Row>, InputError> {
    let mut rows = Vec::new();
    for line in lines {
        let error = |cause| InputError {
            line: line.number,
            cause,
        };
        let symbols = respell(line.drawing(), RUN_LENGTHS).map_err(error)?;
        let most_rows = if symbols.contains(&b'|') { MAX_SIDE } else { 1 };
        let expanded =
            expand(&symbols, most_rows * MAX_ROW_BYTES).map_err(|fault| match fault {
                Fault::TooLong(_) => error(too_large()),
                Fault::Malformed(_, cause) => error(cause.to_string()),
            })?;
        let expanded = expanded.strip_suffix(b"|").unwrap_or(&expanded);
        for cells in expanded.split(|&cell| cell == b'|') {
            if rows.len() == MAX_SIDE {
                return Err(error(too_large()));
            }
            let (line, cells) = (line.number, cells.to_vec());
            rows.push(Row { line, cells });
        }
    }
    Ok(rows)
}

/// Removes the margin, and returns the width that is left.
fn crop(rows: &mut Vec<Row>, edge: Edge) -> Result<usize, InputError> {
    trim(rows);
    while rows.last().is_some_and(|row| row.cells.is_empty()) {
        rows.pop();
    }
    let empty_rows = rows.iter().take_while(|row| row.cells.is_empty()).count();
    rows.drain(..empty_rows);
    if edge == Edge::Drop {
        unindent(rows);
    }
    match rows.iter().find(|row| row.cells.len() > MAX_SIDE) {
        Some(row) => Err(InputError::new(row.line, &too_large())),
        None => Ok(rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)),
    }
}

fn find_player(rows: &[Row]) -> Result<Point, String> {
    match find(rows, b"@+")[..] {
        [(x, y)] => Ok(Point { x, y }),
        [] => Err("no player".to_string()),
        ref players => Err(format!("{} players", players.len())),
    }
}
