//! A maze, and the states that a walker can be in.

pub struct Maze {
    /// The entrance and the heading out of it, whatever its signs say.
    pub start: State,
    pub goal: Crossing,
    /// For each state, a bit for each turn that its sign allows.
    pub signs: [u8; STATES],
}

/// A row and a column, from 1 to 9, southward and eastward. Around them lies a rim of
/// crossings without signs, so a step off the grid is an ordinary dead end.
pub type Crossing = (u8, u8);
const SIDE_WITH_RIM: usize = 11;
pub const STATES: usize = SIDE_WITH_RIM * SIDE_WITH_RIM * 4;

/// Quarter turns clockwise from north, so that turning is addition.
pub type Heading = u8;
/// A quarter turn to the left, and then this many to the right.
pub type Turn = u8;
pub const LEFT: Turn = 0;
pub const FORWARD: Turn = 1;
pub const RIGHT: Turn = 2;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct State {
    pub crossing: Crossing,
    pub heading: Heading,
}

impl State {
    pub fn index(self) -> usize {
        let (row, column) = self.crossing;
        (row as usize * SIDE_WITH_RIM + column as usize) * 4 + self.heading as usize
    }

    /// The state after turning and taking one step.
    pub fn after(self, turn: Turn) -> State {
        let ((row, column), heading) = (self.crossing, (self.heading + 3 + turn) % 4);
        let (south, east) = [(-1, 0), (0, 1), (1, 0), (0, -1)][heading as usize];
        let crossing = ((row as i8 + south) as u8, (column as i8 + east) as u8);
        State { crossing, heading }
    }
}
