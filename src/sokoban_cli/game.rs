//! Moves as a `.sok` file holds them: forward from the start, or in reverse from the goals.
//!
//! A reverse game opens with a jump, such as `[rr]` or `[]`, which takes the player from the start
//! to any free cell. Capitals then pull, until the boxes are where the level has them.

use std::collections::VecDeque;
use std::ops::Range;

use onefile::kit::InputError;
use onefile::sokoban::level::{Level, Point};
use onefile::sokoban::route::{Direction, Move};
use onefile::sokoban::text::{read_lurd, MAX_MOVES};

#[derive(Default)]
pub struct Game {
    pub moves: Vec<Move>,
    /// Which of the moves are jumps. A game that has any is in reverse.
    jumps: Vec<Range<usize>>,
}

impl Game {
    pub fn read(text: &str) -> Result<Game, InputError> {
        if !opens_with_jump(text) {
            let jumps = Vec::new();
            return read_lurd(text).map(|moves| Game { moves, jumps });
        }
        let (mut game, mut line) = (Game::default(), 1);
        for (index, part) in text.split('[').enumerate() {
            let walk = match part.split_once(']') {
                _ if index == 0 => part,
                Some((jump, walk)) => {
                    let start = game.moves.len();
                    game.read_more(jump, &mut line)?;
                    game.jumps.push(start..game.moves.len());
                    walk
                }
                None => return Err(InputError::new(line, "a `[` without a `]`")),
            };
            game.read_more(walk, &mut line)?;
        }
        Ok(game)
    }

    /// Adds the moves of a text that starts on `line`, and counts its lines.
    fn read_more(&mut self, text: &str, line: &mut usize) -> Result<(), InputError> {
        self.moves.extend(read_lurd(text).map_err(|mut error| {
            error.line += *line - 1;
            error
        })?);
        if self.moves.len() > MAX_MOVES {
            return Err(InputError::new(
                *line,
                &format!("more than {MAX_MOVES} moves"),
            ));
        }
        *line += text.matches('\n').count();
        Ok(())
    }

    pub fn is_reverse(&self) -> bool {
        !self.jumps.is_empty()
    }

    /// Whether it spells this route, in any case of letters.
    pub fn is(&self, route: &[Move]) -> bool {
        let direction = |step: &Move| step.direction;
        !self.is_reverse()
            && self
                .moves
                .iter()
                .map(direction)
                .eq(route.iter().map(direction))
    }

    /// The solution that a reverse game stands for, or why it is none.
    pub fn played_forward(&self, level: &Level) -> Result<Vec<Move>, String> {
        let mut position = Position::solved(level);
        let mut jumps = self.jumps.iter().peekable();
        let mut undoing = Vec::new();
        for (index, &step) in self.moves.iter().enumerate() {
            while jumps.next_if(|jump| jump.end <= index).is_some() {}
            let is_jump = jumps.peek().is_some_and(|jump| jump.contains(&index));
            let played = match is_jump {
                true if undoing.is_empty() => position.jump(step.direction),
                true => Err("jumps after a pull"),
                false => position.step(step),
            };
            let (number, letter) = (index + 1, step.letter());
            played.map_err(|deed| format!("move {number} ({letter}) is illegal: it {deed}"))?;
            // Played forward, whatever comes before the first pull comes after the last push.
            if !is_jump && (step.pushes || !undoing.is_empty()) {
                let direction = step.direction.opposite();
                undoing.push(Move { direction, ..step });
            }
        }
        if level
            .points()
            .any(|point| position.has_box(point) != level.tile(point).has_box)
        {
            return Err("the boxes do not end where the level has them".to_owned());
        }
        let mut route = position
            .walk_from_start()
            .ok_or("the player cannot walk to the start")?;
        route.extend(undoing.into_iter().rev());
        Ok(route)
    }
}

fn opens_with_jump(text: &str) -> bool {
    text.trim_start().trim_start_matches('*').starts_with('[')
}

/// A position of a reverse game.
struct Position<'a> {
    level: &'a Level,
    /// In reading order.
    boxes: Vec<bool>,
    player: Point,
}

impl<'a> Position<'a> {
    fn solved(level: &'a Level) -> Self {
        Position {
            level,
            boxes: level.points().map(|point| level.tile(point).goal).collect(),
            player: level.player(),
        }
    }

    fn index(&self, point: Point) -> usize {
        point.y * self.level.width() + point.x
    }

    fn has_box(&self, point: Point) -> bool {
        self.boxes[self.index(point)]
    }

    fn is_free(&self, point: Point) -> bool {
        !self.level.tile(point).wall && !self.has_box(point)
    }

    fn free_beside(&self, point: Point, direction: Direction) -> Option<Point> {
        let next = self.level.neighbour(point, direction);
        next.filter(|&next| self.is_free(next))
    }

    fn jump(&mut self, direction: Direction) -> Result<(), &'static str> {
        let next = self.level.neighbour(self.player, direction);
        self.player = next.ok_or("jumps off the board")?;
        Ok(())
    }

    fn step(&mut self, Move { direction, pushes }: Move) -> Result<(), &'static str> {
        if !self.is_free(self.player) {
            return Err("starts on a wall or a box");
        }
        let next = self.free_beside(self.player, direction);
        let next = next.ok_or("walks into a wall or a box")?;
        if pushes {
            let behind = self.level.neighbour(self.player, direction.opposite());
            let pulled = behind.filter(|&behind| self.has_box(behind));
            let (from, to) = (
                self.index(pulled.ok_or("has no box to pull")?),
                self.index(self.player),
            );
            self.boxes.swap(from, to);
        }
        self.player = next;
        Ok(())
    }

    /// A shortest walk from the level's start to the player.
    fn walk_from_start(&self) -> Option<Vec<Move>> {
        // The search starts at the far end, so that each cell can point the way.
        let mut ways = vec![None; self.boxes.len()];
        let mut queue = VecDeque::from([self.player]);
        while let Some(point) = queue.pop_front() {
            for direction in Direction::ALL {
                let next = self.free_beside(point, direction);
                if let Some(next) = next.filter(|&next| ways[self.index(next)].is_none()) {
                    ways[self.index(next)] = Some(direction.opposite());
                    queue.push_back(next);
                }
            }
        }
        let (mut point, mut walk) = (self.level.player(), Vec::new());
        while point != self.player {
            let (direction, pushes) = (ways[self.index(point)]?, false);
            walk.push(Move { direction, pushes });
            point = self.level.neighbour(point, direction)?;
        }
        Some(walk)
    }
}
