//! Sokoban by plain search over single steps, with no pruning of any kind.
//!
//! This is what the real searches are checked against, so it shares nothing with them but the
//! level. It is quick up to about 30 floor cells and four boxes.

use onefile::sokoban::level::{Level, Point};
use onefile::sokoban::route::{Direction, Move};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

/// A route with the fewest moves, if there is any route.
pub fn fewest_moves(level: &Level) -> Option<Vec<Move>> {
    cheapest_route(level, true)
}

/// A route with the fewest pushes, if there is any route.
pub fn fewest_pushes(level: &Level) -> Option<Vec<Move>> {
    cheapest_route(level, false)
}

/// The least that a solution can cost, if each step costs a pair and pairs are compared in order.
/// This is Dijkstra's algorithm.
pub fn least_pair(level: &Level, cost_of: impl Fn(Move) -> [usize; 2]) -> Option<[usize; 2]> {
    let mut seen = HashSet::new();
    let mut heap = BinaryHeap::from([Reverse(([0, 0], Position::of(level)))]);
    while let Some(Reverse((cost, position))) = heap.pop() {
        if position.is_solved(level) {
            return Some(cost);
        } else if !seen.insert(position.clone()) {
            continue;
        }
        for direction in Direction::ALL {
            if let Some((next, step)) = position.step(level, direction) {
                let [first, second] = cost_of(step);
                heap.push(Reverse(([cost[0] + first, cost[1] + second], next)));
            }
        }
    }
    None
}

/// Places as `(x, y)`. The boxes are sorted, so that equal positions compare equal.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Position {
    player: (usize, usize),
    boxes: Vec<(usize, usize)>,
}

impl Position {
    fn of(level: &Level) -> Position {
        let boxes = level.points().filter(|&point| level.tile(point).has_box);
        let mut boxes: Vec<_> = boxes.map(|Point { x, y }| (x, y)).collect();
        boxes.sort_unstable();
        let player = (level.player().x, level.player().y);
        Position { player, boxes }
    }

    fn is_solved(&self, level: &Level) -> bool {
        let on_goal = |&(x, y): &(usize, usize)| level.tile(Point { x, y }).goal;
        self.boxes.iter().all(on_goal)
    }

    fn step(&self, level: &Level, direction: Direction) -> Option<(Position, Move)> {
        let ahead = |(x, y)| {
            let point = level.floor_beside(Point { x, y }, direction)?;
            Some((point.x, point.y))
        };
        let player = ahead(self.player)?;
        let pushed = self.boxes.iter().position(|&place| place == player);
        let mut boxes = self.boxes.clone();
        if let Some(index) = pushed {
            boxes[index] = ahead(player).filter(|place| !self.boxes.contains(place))?;
            boxes.sort_unstable();
        }
        let pushes = pushed.is_some();
        Some((Position { player, boxes }, Move { direction, pushes }))
    }
}

/// How a position was reached: from which one, and by which move.
type Origin = Option<(Position, Move)>;

/// Breadth-first search in which a free step goes to the front of the queue.
fn cheapest_route(level: &Level, walking_costs: bool) -> Option<Vec<Move>> {
    let mut origins: HashMap<Position, Origin> = HashMap::new();
    let mut queue = VecDeque::from([(Position::of(level), None)]);
    while let Some((position, origin)) = queue.pop_front() {
        if origins.contains_key(&position) {
            continue;
        }
        origins.insert(position.clone(), origin);
        if position.is_solved(level) {
            return Some(route_to(&position, &origins));
        }
        for direction in Direction::ALL {
            match position.step(level, direction) {
                Some((next, step)) if step.pushes || walking_costs => {
                    queue.push_back((next, Some((position.clone(), step))));
                }
                Some((next, step)) => queue.push_front((next, Some((position.clone(), step)))),
                None => {}
            }
        }
    }
    None
}

fn route_to(end: &Position, origins: &HashMap<Position, Origin>) -> Vec<Move> {
    let mut route = Vec::new();
    let mut position = end;
    while let Some((previous, step)) = &origins[position] {
        route.push(*step);
        position = previous;
    }
    route.reverse();
    route
}
