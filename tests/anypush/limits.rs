//! The largest levels, and budgets that run out.

use onefile::kit::Random;
use onefile::sokoban::any::{solve, Share};
use onefile::sokoban::budget::{Budget, Stop};
use onefile::sokoban::level::{Level, Point, Tile, MAX_SIDE};
use std::cell::Cell;

use super::solves;
use crate::support::random_level::random_level;

/// An empty hall of the largest size, with boxes and goals on a lattice with this spacing.
fn hall(boxes: usize, spacing: usize) -> Level {
    let mut tiles = vec![Tile::default(); MAX_SIDE * MAX_SIDE];
    let lattice = || (2..MAX_SIDE - 2).step_by(spacing);
    let mut places: Vec<usize> = lattice()
        .flat_map(|y| lattice().map(move |x| y * MAX_SIDE + x))
        .collect();
    Random::new(1).shuffle(&mut places);
    for pair in places.chunks(2).take(boxes) {
        tiles[pair[0]].has_box = true;
        tiles[pair[1]].goal = true;
    }
    Level::new(MAX_SIDE, tiles, Point { x: 0, y: 0 })
}

#[test]
fn a_roomy_level_of_the_largest_size_is_solved() {
    assert!(solves(&hall(100, 3), Share::ALL));
}

#[test]
fn a_search_that_is_told_to_stop_asks_no_more() {
    let level = hall(900, 2);
    for patience in [0, 1, 20] {
        let asked = Cell::new(0);
        let keep_going = &|_| asked.replace(asked.get() + 1) < patience;
        let budget = Budget {
            memory_bytes: 1 << 30,
            keep_going,
        };
        assert_eq!(solve(&level, Share::ALL, budget), Err(Stop::Cancelled));
        assert_eq!(asked.get(), patience + 1);
    }
}

#[test]
fn too_little_memory_is_never_a_wrong_answer() {
    let mut shortfalls = 0;
    for seed in 0..100 {
        let level = random_level(&mut Random::new(seed), 6, 5);
        let is_solvable = solves(&level, Share::ALL);
        for bytes in [0, 100_000, 400_000] {
            match solve(&level, Share::ALL, Budget::of_memory(bytes)) {
                Err(Stop::OutOfMemory) => shortfalls += 1,
                outcome => assert_eq!(outcome.unwrap().is_some(), is_solvable, "\n{level}"),
            }
        }
    }
    assert!(shortfalls > 50);
}
