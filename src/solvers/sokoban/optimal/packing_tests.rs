//! The cost of packing, on levels that have a goal room. Other random levels almost never do.

use super::goal_potential::GoalPotential;
use super::packing::{Charge, Packing};
use super::tests::{naive_length, pushes_by_each, MEMORY};
use super::Metric;
use crate::kit::Random;
use crate::sokoban::budget::Budget;
use crate::sokoban::engine::board::{Board, Interior};
use crate::sokoban::level::{Level, Point, Tile};
use std::ops::Range;

const WIDTH: usize = 12;
const HEIGHT: usize = 7;
/// The column that parts the goals on the left from the boxes on the right.
const PARTITION: usize = 5;

/// Goals and a few walls in one room, boxes in another, and one or two doors between them.
fn two_rooms(random: &mut Random, boxes: usize) -> Level {
    let doors = random.between(1, 2);
    let mut cells_in = |columns: Range<usize>, rows: Range<usize>, count: usize| {
        let row = |y| columns.clone().map(move |x| y * WIDTH + x);
        let mut cells: Vec<usize> = rows.flat_map(row).collect();
        random.shuffle(&mut cells);
        cells.truncate(count);
        cells
    };
    let mut tiles = vec![Tile::default(); WIDTH * HEIGHT];
    for (cell, tile) in tiles.iter_mut().enumerate() {
        let (x, y) = (cell % WIDTH, cell / WIDTH);
        tile.wall = [0, PARTITION, WIDTH - 1].contains(&x) || y == 0 || y == HEIGHT - 1;
    }
    for _ in 0..doors {
        tiles[cells_in(PARTITION..PARTITION + 1, 2..HEIGHT - 2, 1)[0]].wall = false;
    }
    for cell in cells_in(1..PARTITION, 1..HEIGHT - 1, 3) {
        tiles[cell].wall = true;
    }
    for cell in cells_in(2..PARTITION, 2..HEIGHT - 2, boxes) {
        (tiles[cell].wall, tiles[cell].goal) = (false, true);
    }
    // On one colour of a chessboard, so that they seldom block each other for good.
    let places = cells_in(PARTITION + 2..WIDTH - 2, 2..HEIGHT - 2, usize::MAX);
    let is_dark = |cell: &usize| (cell % WIDTH + cell / WIDTH) % 2 == 1;
    for cell in places.into_iter().filter(is_dark).take(boxes) {
        tiles[cell].has_box = true;
    }
    Level::new(WIDTH, tiles, Point { x: WIDTH - 2, y: 1 })
}

fn charge(level: &Level, most_steps: usize) -> Option<Charge<2>> {
    let (board, budget) = (Board::new(&Interior::of(level))?, Budget::of_memory(MEMORY));
    let potential = GoalPotential::new(&board, budget).unwrap()?;
    Some(Packing::new(&potential, most_steps, budget).unwrap().charge)
}

/// Compares the searches wherever packing costs something. Gives the number of solvable levels
/// that were charged for the goal room, and the number that were charged for a wide one.
fn compare(seeds: Range<u64>, boxes: usize) -> [usize; 2] {
    let mut compared = [0; 2];
    for seed in seeds {
        let level = two_rooms(&mut Random::new(seed), boxes);
        let Some(full) = charge(&level, 1000).filter(|charge| charge.cost > 0) else {
            continue;
        };
        let [two_way, best_first] = pushes_by_each(&level);
        assert_eq!(best_first, two_way, "seed {}\n{}", seed, level);
        let cut_short = charge(&level, 3).unwrap();
        assert!(cut_short.cost <= full.cost, "seed {}\n{}", seed, level);
        compared[usize::from(full.is_wide)] += usize::from(two_way.is_some());
    }
    compared
}

#[test]
fn charging_for_packing_keeps_the_fewest_pushes() {
    for (seeds, boxes) in [(0..400, 3), (0..600, 4)] {
        let compared = compare(seeds, boxes);
        assert!(compared.iter().all(|&count| count > 0), "{:?}", compared);
    }
}

#[test]
#[ignore = "slow"]
fn many_more_goal_rooms_agree() {
    for (seeds, boxes) in [(1000..3000, 3), (1000..21_000, 4), (1000..6000, 5)] {
        let compared = compare(seeds, boxes);
        assert!(compared.iter().all(|&count| count > 10), "{:?}", compared);
    }
}

#[test]
#[ignore = "slow"]
fn goal_rooms_match_unpruned_search() {
    let levels = (0..2000).map(|seed| two_rooms(&mut Random::new(seed), 3));
    let is_charged = |level: &Level| charge(level, 1000).is_some_and(|charge| charge.cost > 0);
    let mut solvable = 0;
    for level in levels.filter(is_charged) {
        let fewest = naive_length(&level, Metric::Pushes);
        assert_eq!(pushes_by_each(&level), [fewest; 2], "\n{}", level);
        solvable += usize::from(fewest.is_some());
    }
    assert!(solvable > 20, "{}", solvable);
}
