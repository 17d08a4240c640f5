//! Whether a board's walls keep the player in.

use super::symbols::Row;
use crate::kit::InputError;
use crate::sokoban::level::Point;
use crate::sokoban::route::Direction;

/// What lies beyond the drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Nothing: a level whose player can get there is invalid.
    Drop,
    Wall,
}

/// Marks where the player could walk if no box were in the way.
pub fn reachable(
    rows: &[Row],
    width: usize,
    start: Point,
    edge: Edge,
) -> Result<Vec<bool>, InputError> {
    let mut reached = vec![false; width * rows.len()];
    reached[start.y * width + start.x] = true;
    let mut pending = vec![start];
    while let Some(here) = pending.pop() {
        for &direction in &Direction::ALL {
            let (x, y) = match direction {
                Direction::Left => (here.x.wrapping_sub(1), here.y),
                Direction::Up => (here.x, here.y.wrapping_sub(1)),
                Direction::Right => (here.x + 1, here.y),
                Direction::Down => (here.x, here.y + 1),
            };
            match rows.get(y).and_then(|row| row.cells.get(x)) {
                None if edge == Edge::Drop => {
                    let place = format!("row {}, column {}", here.y + 1, here.x + 1);
                    return Err(InputError {
                        line: rows[here.y].line,
                        cause: format!("the player can walk off the board at {place}"),
                    });
                }
                None | Some(b'#') => {}
                Some(_) if reached[y * width + x] => {}
                Some(_) => {
                    reached[y * width + x] = true;
                    pending.push(Point { x, y });
                }
            }
        }
    }
    Ok(reached)
}
