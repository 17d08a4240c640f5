//! Random input for UVa 589: `generator SEED [SIZE]`.
//!
//! SIZE sets both the number of mazes and their longest side. Each maze draws its own share of
//! rock, from none, where ties abound, to so much that the player must go the long way round.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::seeded;
use onefile::kit::Random;
use std::process::ExitCode;

fn main() -> ExitCode {
    seeded::run(generate)
}

pub fn generate(seed: u64, size: usize) -> String {
    let mut random = Random::new(seed);
    let longest_side = seeded::scaled(size, 4, 20);
    let mut input = String::new();
    for _ in 0..seeded::scaled(size, 1, 20) {
        let rows = random.between(1, longest_side);
        // A maze needs three cells.
        let columns = random.between(3usize.div_ceil(rows), longest_side);
        let rock_percent = random.between(0, 25);
        input += &maze(&mut random, rows, columns, rock_percent);
    }
    input + "0 0\n"
}

pub fn maze(random: &mut Random, rows: usize, columns: usize, rock_percent: usize) -> String {
    let mut tiles = vec!['S', 'B', 'T'];
    tiles.resize_with(rows * columns, || {
        if random.chance(rock_percent) {
            '#'
        } else {
            '.'
        }
    });
    random.shuffle(&mut tiles);
    // A box on the edge can never leave it, so there it gets a second draw.
    let drawn = tiles.iter().position(|&tile| tile == 'B').unwrap_or(0);
    if !(1..rows - 1).contains(&(drawn / columns)) || !(1..columns - 1).contains(&(drawn % columns))
    {
        tiles.swap(drawn, random.below(rows * columns));
    }
    let mut text = format!("{rows} {columns}\n");
    for row in tiles.chunks(columns) {
        text.extend(row);
        text.push('\n');
    }
    text
}
