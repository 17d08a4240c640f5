//! A level as it is drawn, and the rules of play.
//!
//! This is the plain picture, kept apart from the searches' packed forms, so that replaying a
//! route here is an independent check of them.

use crate::sokoban::route::{Direction, Move};
use std::fmt;

/// The most rows, and the most columns, that a level may have.
pub const MAX_SIDE: usize = 128;

/// A place in the picture: `x` grows rightward and `y` downward, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

/// What is drawn at one place, apart from the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub wall: bool,
    pub goal: bool,
    pub has_box: bool,
}

/// A position: the room, the boxes and the player. The picture's edge stops the player as a wall
/// does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    width: usize,
    height: usize,
    tiles: Vec<Tile>,
    player: Point,
}

/// Why a step cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Wall,
    WallBehindBox,
    BoxBehindBox,
}

impl Level {
    /// A level from its tiles, row by row. Readers check the size and the player's place first.
    pub fn new(width: usize, tiles: Vec<Tile>, player: Point) -> Level {
        let height = tiles.len() / width;
        assert!(width <= MAX_SIDE && height <= MAX_SIDE && tiles.len() == width * height);
        assert!(player.x < width && player.y < height);
        Level {
            width,
            height,
            tiles,
            player,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn player(&self) -> Point {
        self.player
    }

    pub fn tile(&self, point: Point) -> Tile {
        self.tiles[point.y * self.width + point.x]
    }

    /// Every place, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let width = self.width;
        (0..self.tiles.len()).map(move |index| Point {
            x: index % width,
            y: index / width,
        })
    }

    /// The place one step away, unless that is off the picture.
    pub fn neighbour(&self, Point { x, y }: Point, direction: Direction) -> Option<Point> {
        let (x, y) = match direction {
            Direction::Left => (x.checked_sub(1)?, y),
            Direction::Up => (x, y.checked_sub(1)?),
            Direction::Right => (x + 1, y),
            Direction::Down => (x, y + 1),
        };
        (x < self.width && y < self.height).then_some(Point { x, y })
    }

    /// The place one step away, unless that is a wall or off the picture.
    pub fn floor_beside(&self, point: Point, direction: Direction) -> Option<Point> {
        self.neighbour(point, direction)
            .filter(|&next| !self.tile(next).wall)
    }

    pub fn is_solved(&self) -> bool {
        self.tiles.iter().all(|tile| tile.goal || !tile.has_box)
    }

    /// Makes one step, pushing a box that is in the way. An illegal step changes nothing.
    pub fn play(&mut self, direction: Direction) -> Result<Move, Obstacle> {
        let next = self
            .floor_beside(self.player, direction)
            .ok_or(Obstacle::Wall)?;
        let pushes = self.tile(next).has_box;
        if pushes {
            let beyond = self
                .floor_beside(next, direction)
                .ok_or(Obstacle::WallBehindBox)?;
            if self.tile(beyond).has_box {
                return Err(Obstacle::BoxBehindBox);
            }
            self.tiles[next.y * self.width + next.x].has_box = false;
            self.tiles[beyond.y * self.width + beyond.x].has_box = true;
        }
        self.player = next;
        Ok(Move { direction, pushes })
    }

    /// Whether the route is legal, marks exactly its pushes, and ends with every box on a goal.
    pub fn is_solved_by(&self, route: &[Move]) -> bool {
        let mut position = self.clone();
        let legal = route
            .iter()
            .all(|&step| position.play(step.direction) == Ok(step));
        legal && position.is_solved()
    }

    /// The XSB character at a place.
    pub fn symbol(&self, point: Point) -> char {
        let tile = self.tile(point);
        match (point == self.player, tile.has_box, tile.goal) {
            _ if tile.wall => '#',
            (true, _, true) => '+',
            (true, _, false) => '@',
            (_, true, true) => '*',
            (_, true, false) => '$',
            (_, _, true) => '.',
            _ => ' ',
        }
    }
}

/// XSB, a line a row, without trailing spaces. An empty row is `-`, which keeps it in the board.
impl fmt::Display for Level {
    fn fmt(&self, output: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = String::with_capacity(self.width);
        for y in 0..self.height {
            row.clear();
            row.extend((0..self.width).map(|x| self.symbol(Point { x, y })));
            let drawn = row.trim_end();
            writeln!(output, "{}", if drawn.is_empty() { "-" } else { drawn })?;
        }
        Ok(())
    }
}
