//! Playing moves that a user gives, and saying how they end.

use std::fmt::{self, Display};
use std::ops::AddAssign;

use onefile::sokoban::level::{Level, Obstacle, Point};
use onefile::sokoban::route::{count_pushes, Move};

use crate::cli::terminal::counted;
use crate::game::Game;

pub struct Replay {
    /// The legal moves, with their pushes marked as they turn out.
    pub route: Vec<Move>,
    ending: Ending,
    /// The first move, counted from 1, whose letter has the wrong case.
    first_mismarked: Option<usize>,
}

enum Ending {
    Solved,
    Unfinished {
        boxes_off_goals: usize,
    },
    Illegal {
        step: Move,
        from: Point,
        obstacle: Obstacle,
    },
    /// A reverse game that is no solution, and why.
    Reverse(String),
}

impl Replay {
    pub fn new(level: &Level, game: &Game) -> Replay {
        if !game.is_reverse() {
            return Replay::forward(level, &game.moves);
        }
        match game.played_forward(level) {
            Ok(route) => Replay::forward(level, &route),
            Err(cause) => Replay {
                route: Vec::new(),
                ending: Ending::Reverse(cause),
                first_mismarked: None,
            },
        }
    }

    /// Plays up to the first illegal move. Only directions count, not the letters' case.
    fn forward(level: &Level, moves: &[Move]) -> Replay {
        let mut position = level.clone();
        let mut route = Vec::with_capacity(moves.len());
        let illegal = moves.iter().find_map(|&step| {
            let from = position.player();
            let played = position.play(step.direction);
            let obstacle = played.map(|played| route.push(played)).err()?;
            Some(Ending::Illegal {
                step,
                from,
                obstacle,
            })
        });
        let tiles = position.points().map(|point| position.tile(point));
        let ending = illegal.unwrap_or(
            match tiles.filter(|tile| tile.has_box && !tile.goal).count() {
                0 => Ending::Solved,
                boxes_off_goals => Ending::Unfinished { boxes_off_goals },
            },
        );
        let marks_pushes = moves.iter().any(|step| step.pushes);
        let mismarked = route
            .iter()
            .zip(moves)
            .position(|(played, given)| played != given);
        Replay {
            first_mismarked: mismarked.filter(|_| marks_pushes).map(|index| index + 1),
            route,
            ending,
        }
    }

    pub fn solves(&self) -> bool {
        matches!(self.ending, Ending::Solved)
    }
}

impl Display for Replay {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        let length = Length::of(&self.route);
        match self.ending {
            Ending::Solved => write!(output, "solved in {length}")?,
            Ending::Reverse(ref cause) => write!(output, "not solved in reverse: {cause}")?,
            Ending::Unfinished { boxes_off_goals: 1 } => {
                write!(output, "not solved after {length}: 1 box is off its goal")?;
            }
            Ending::Unfinished {
                boxes_off_goals: count,
            } => {
                write!(
                    output,
                    "not solved after {length}: {count} boxes are off their goals"
                )?;
            }
            Ending::Illegal {
                step,
                from,
                obstacle,
            } => {
                let (number, letter) = (self.route.len() + 1, step.letter());
                let (row, column) = (from.y + 1, from.x + 1);
                let deed = match obstacle {
                    Obstacle::Wall => "walks into a wall",
                    Obstacle::WallBehindBox => "pushes a box into a wall",
                    Obstacle::BoxBehindBox => "pushes a box into another box",
                };
                let place = format!("row {row}, column {column}");
                return write!(
                    output,
                    "move {number} ({letter}) is illegal: from {place} it {deed}"
                );
            }
        }
        self.first_mismarked.map_or(Ok(()), |number| {
            write!(
                output,
                " (capitals do not match the pushes, first at move {number})"
            )
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Length {
    pub moves: usize,
    pub pushes: usize,
}

impl Length {
    pub fn of(route: &[Move]) -> Length {
        Length {
            moves: route.len(),
            pushes: count_pushes(route),
        }
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Length) {
        self.moves += other.moves;
        self.pushes += other.pushes;
    }
}

/// "33 moves, 8 pushes"
impl Display for Length {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.pushes == 1 { "" } else { "es" };
        write!(
            output,
            "{}, {} push{plural}",
            counted(self.moves, "move"),
            self.pushes
        )
    }
}
