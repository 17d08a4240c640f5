//! Seeded random levels, small enough for the naive search.
//!
//! Boxes dropped at random can seldom be solved, so most levels are made by playing backward
//! from the goals. The rest bring dead corners, sealed-in boxes and subtler dead ends. Some
//! rooms are symmetric, since searches treat those specially.

use onefile::kit::Random;
use onefile::sokoban::level::{Level, Point, Tile};

/// A walled level with up to `side` by `side` cells inside, and up to `most_boxes` boxes.
pub fn random_level(random: &mut Random, side: usize, most_boxes: usize) -> Level {
    let least_side = side.div_ceil(2).max(2);
    loop {
        let width = random.between(least_side, side.max(2)) + 2;
        let height = random.between(least_side, side.max(2)) + 2;
        let mut room = Room::new(random, width, height);
        let boxes = random.between(most_boxes.div_ceil(2), most_boxes);
        if let Some(player) = room.furnish(random, boxes) {
            let (x, y) = (player % width, player / width);
            return Level::new(width, room.tiles, Point { x, y });
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    None,
    Mirror,
    HalfTurn,
    /// The mirror in the diagonal, for square rooms.
    Diagonal,
}

struct Room {
    width: usize,
    tiles: Vec<Tile>,
    symmetry: Symmetry,
}

impl Room {
    fn new(random: &mut Random, width: usize, height: usize) -> Room {
        let symmetry = match random.below(10) {
            0 => Symmetry::Mirror,
            1 => Symmetry::HalfTurn,
            2 | 3 if width == height => Symmetry::Diagonal,
            _ => Symmetry::None,
        };
        let tiles = vec![Tile::default(); width * height];
        let mut room = Room {
            width,
            tiles,
            symmetry,
        };
        let wall_percent = random.below(25);
        for cell in 0..width * height {
            let (x, y) = (cell % width, cell / width);
            let on_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            let wall = on_edge || random.chance(wall_percent);
            for cell in [cell, room.image(cell)] {
                room.tiles[cell].wall = wall;
            }
        }
        room
    }

    fn image(&self, cell: usize) -> usize {
        let (x, y) = (cell % self.width, cell / self.width);
        match self.symmetry {
            Symmetry::None => cell,
            Symmetry::Mirror => y * self.width + self.width - 1 - x,
            Symmetry::HalfTurn => self.tiles.len() - 1 - cell,
            Symmetry::Diagonal => x * self.width + y,
        }
    }

    fn is_free(&self, cell: usize) -> bool {
        !self.tiles[cell].wall && !self.tiles[cell].has_box
    }

    /// Up to `count` cells that `fits` accepts, together with their images.
    fn pick(&self, random: &mut Random, count: usize, fits: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut cells: Vec<usize> = (0..self.tiles.len()).filter(|&cell| fits(cell)).collect();
        random.shuffle(&mut cells);
        let mut picked = Vec::new();
        for cell in cells {
            let mut pair = vec![cell, self.image(cell)];
            pair.dedup();
            if !picked.contains(&cell) && picked.len() + pair.len() <= count {
                picked.extend(pair);
            }
        }
        picked
    }

    fn is_corner(&self, cell: usize) -> bool {
        let blocked = |step: usize| self.tiles[cell - step].wall || self.tiles[cell + step].wall;
        blocked(1) && blocked(self.width)
    }

    /// Places the goals and the boxes. Returns the player's cell, unless the room is too full.
    fn furnish(&mut self, random: &mut Random, count: usize) -> Option<usize> {
        let plays_backward = self.symmetry == Symmetry::None && random.chance(75);
        let allows_corners = random.chance(10);
        let goals = self.pick(random, count, |cell| self.is_free(cell));
        let fits = |cell| self.is_free(cell) && (allows_corners || !self.is_corner(cell));
        let boxes = match plays_backward {
            true => goals.clone(),
            false => self.pick(random, count, fits),
        };
        if boxes.len() != goals.len() {
            return None;
        }
        for (&goal, &cell) in goals.iter().zip(&boxes) {
            self.tiles[goal].goal = true;
            self.tiles[cell].has_box = true;
        }
        let player = *self.pick(random, 2, |cell| self.is_free(cell)).first()?;
        Some(match plays_backward {
            true => self.scramble(random, player, 200 * count),
            false => player,
        })
    }

    /// Plays backward at random, and keeps the last position with the most boxes off the goals.
    fn scramble(&mut self, random: &mut Random, mut player: usize, steps: usize) -> usize {
        let astray = |tiles: &[Tile]| {
            tiles
                .iter()
                .filter(|tile| tile.has_box && !tile.goal)
                .count()
        };
        let (mut best, mut most) = ((self.tiles.clone(), player), 0);
        for _ in 0..steps {
            let (step, forward) = ([1, self.width][random.below(2)], random.chance(50));
            for _ in 0..random.between(1, 3) {
                player = self.step_back(random, player, step, forward);
            }
            if astray(&self.tiles) >= most {
                (best, most) = ((self.tiles.clone(), player), astray(&self.tiles));
            }
        }
        self.tiles = best.0;
        best.1
    }

    /// A step that mostly pulls the box behind the player, if there is one.
    fn step_back(
        &mut self,
        random: &mut Random,
        player: usize,
        step: usize,
        forward: bool,
    ) -> usize {
        let (ahead, behind) = match forward {
            true => (player + step, player - step),
            false => (player - step, player + step),
        };
        if !self.is_free(ahead) {
            return player;
        }
        if self.tiles[behind].has_box && random.chance(70) {
            self.tiles[behind].has_box = false;
            self.tiles[player].has_box = true;
        }
        ahead
    }
}
