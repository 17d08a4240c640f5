//! Small random levels in large pictures, which test each size of bit set at little cost.

use super::random_level::random_level;
use onefile::kit::Random;
use onefile::sokoban::level::{Level, Point, Tile, MAX_SIDE};

/// One for each size of bit set. Rows of 63, 64 and 65 cells lie on either side of a word.
pub const SIZES: [(usize, usize); 9] = [
    (11, 10),
    (14, 14),
    (16, 17),
    (19, 20),
    (30, 30),
    (65, 8),
    (66, 8),
    (67, 8),
    (MAX_SIDE, MAX_SIDE),
];

/// A small random level that fills a picture of some larger size.
pub fn stretched_level(seed: u64) -> Option<Level> {
    let (width, height) = SIZES[seed as usize % SIZES.len()];
    stretched(&random_level(&mut Random::new(seed), 4, 2), width, height)
}

/// A level with enough boxes for dead sets, stretched a little and stretched to `size`. No box
/// comes back out of the corridor, so both have the same solutions.
pub fn crowded_twins(seed: u64, (width, height): (usize, usize)) -> Option<[Level; 2]> {
    let level = random_level(&mut Random::new(seed), 6, 7);
    let small = stretched(&level, level.width() + 2, level.height())?;
    Some([small, stretched(&level, width, height)?])
}

/// The level with a blind corridor from its first floor cell on the right wall, which runs right
/// and then down to fill a picture of the given size.
fn stretched(level: &Level, width: usize, height: usize) -> Option<Level> {
    let edge = level.width() - 2;
    let door = level
        .points()
        .find(|&at| at.x == edge && !level.tile(at).wall)?;
    let tile = |index| {
        let (x, y) = (index % width, index / width);
        let in_corridor = (y == door.y && (edge + 1..width - 1).contains(&x))
            || (x == width - 2 && (door.y..height - 1).contains(&y));
        match x < level.width() && y < level.height() && !in_corridor {
            true => level.tile(Point { x, y }),
            false => Tile {
                wall: !in_corridor,
                ..Tile::default()
            },
        }
    };
    Some(Level::new(
        width,
        (0..width * height).map(tile).collect(),
        level.player(),
    ))
}
