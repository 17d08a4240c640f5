//! Reads a maze.
//!
//! ```text
//! 2 5        rows and columns
//! SB..T      you, the box, its target
//! ..##.      floor and rock
//! 0 0        no more mazes
//! ```

use super::maze::{Cell, CellSet, Maze, MAX_SIDE};
use crate::kit::{alphabet, Alphabet, Failure, Scanner};
use std::io::Read;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Player,
    Box,
    Target,
    Floor,
    Rock,
}

const TILES: [Tile; 5] = [
    Tile::Player,
    Tile::Box,
    Tile::Target,
    Tile::Floor,
    Tile::Rock,
];
const LETTERS: Alphabet = alphabet(b"SBT.#");

/// The tiles that a maze has exactly one of, in the order of `Tile`.
const LANDMARKS: [&str; 3] = ["S (start)", "B (box)", "T (target)"];

const ROWS: &str = "1 to 20 rows, or 0 0 to end the input";
const COLUMNS: &str = "1 to 20 columns";
const TILE: &str = "one of # . S B T for each column";

/// The next maze, if there is one.
pub fn read_maze(scanner: &mut Scanner<impl Read>) -> Result<Option<Maze>, Failure> {
    scanner.next_line()?;
    if scanner.is_finished() {
        return Ok(None);
    }
    let rows = scanner.number(0..=MAX_SIDE, ROWS)?;
    let (allowed, what) = match rows {
        0 => (0..=0, "0 0 to end the input"),
        _ => (1..=MAX_SIDE, COLUMNS),
    };
    let columns = scanner.number(allowed, what)?;
    if rows == 0 {
        return Ok(None);
    }
    read_grid(scanner, rows, columns).map(Some)
}

fn read_grid(scanner: &mut Scanner<impl Read>, rows: u8, columns: u8) -> Result<Maze, Failure> {
    let size_line = scanner.line;
    let mut floor = CellSet::EMPTY;
    let mut landmarks = [None; LANDMARKS.len()];
    for row in 0..rows {
        scanner.next_line()?;
        for column in 0..columns {
            let cell = Cell::new(row + 1, column + 1);
            let letter = scanner.letter(&LETTERS);
            let tile = TILES[usize::from(letter.ok_or_else(|| scanner.expected(TILE))?)];
            scanner.skip_blanks();
            if tile != Tile::Rock {
                floor.insert(cell.index());
            }
            if let Some(landmark) = landmarks.get_mut(tile as usize) {
                if landmark.replace(cell).is_some() {
                    return Err(miscount(scanner.line, "the maze has a second ", tile));
                }
            }
        }
        if !scanner.is_at_line_end() {
            return Err(Failure::on_line(
                scanner.line,
                &["the row has too many columns"],
            ));
        }
    }
    let find = |tile| {
        landmarks[tile as usize].ok_or_else(|| miscount(size_line, "the maze has no ", tile))
    };
    Ok(Maze {
        floor,
        player: find(Tile::Player)?,
        box_cell: find(Tile::Box)?,
        target: find(Tile::Target)?,
    })
}

fn miscount(line: usize, cause: &str, landmark: Tile) -> Failure {
    Failure::on_line(line, &[cause, LANDMARKS[landmark as usize]])
}
