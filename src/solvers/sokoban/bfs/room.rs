//! The floor as a graph. A cell is *live* if a box could be pulled there from a goal. A box on
//! any other can reach no goal, so leaving those out loses no solution.

use crate::sokoban::level::{Level, Point};
use crate::sokoban::route::Direction;
use std::collections::{BTreeMap, BTreeSet};

/// The number of a place that the player can reach. The live ones come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub usize);

pub struct Room {
    neighbours: Vec<[Option<Cell>; 4]>,
    pub live_count: usize,
    pub player: Cell,
    /// In rising order, as are the goals.
    pub boxes: Vec<Cell>,
    pub goals: Vec<Cell>,
}

impl Room {
    /// `None` if a box starts on a dead cell, or an empty goal is walled in.
    pub fn new(level: &Level) -> Option<Room> {
        let step = |point, direction| level.floor_beside(point, direction);
        let floor = flood(vec![level.player()], step);
        // To pull a box one step, the player needs the cell beyond that.
        let pull = |point, direction| {
            step(point, direction).filter(|&next| step(next, direction).is_some())
        };
        let goals = floor
            .iter()
            .copied()
            .filter(|&point| level.tile(point).goal);
        let live = flood(goals.collect(), pull);
        let is_unfinished = |point: &Point| level.tile(*point).has_box != level.tile(*point).goal;
        if level
            .points()
            .filter(is_unfinished)
            .any(|point| !live.contains(&point))
        {
            return None;
        }

        let points: Vec<Point> = live
            .iter()
            .chain(floor.difference(&live))
            .copied()
            .collect();
        let cells: BTreeMap<Point, Cell> = points.iter().copied().zip((0..).map(Cell)).collect();
        let mut room = Room {
            neighbours: Vec::new(),
            live_count: live.len(),
            player: cells[&level.player()],
            boxes: Vec::new(),
            goals: Vec::new(),
        };
        for point in points {
            let around = Direction::ALL.map(|direction| Some(cells[&step(point, direction)?]));
            room.neighbours.push(around);
            if level.tile(point).has_box {
                room.boxes.push(cells[&point]);
            }
            if level.tile(point).goal {
                room.goals.push(cells[&point]);
            }
        }
        Some(room)
    }

    pub fn cell_count(&self) -> usize {
        self.neighbours.len()
    }

    pub fn is_live(&self, Cell(cell): Cell) -> bool {
        cell < self.live_count
    }

    pub fn neighbour(&self, Cell(cell): Cell, direction: Direction) -> Option<Cell> {
        self.neighbours[cell][direction as usize]
    }
}

/// All that can be reached from `pending` by any number of steps.
fn flood(
    mut pending: Vec<Point>,
    step: impl Fn(Point, Direction) -> Option<Point>,
) -> BTreeSet<Point> {
    let mut reached = BTreeSet::new();
    while let Some(point) = pending.pop() {
        if reached.insert(point) {
            pending.extend(
                Direction::ALL
                    .iter()
                    .filter_map(|&direction| step(point, direction)),
            );
        }
    }
    reached
}
