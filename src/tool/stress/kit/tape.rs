//! What `stress` and a generator tell each other: how to draw an input, and what was drawn.
//!
//! ```text
//! generator SEED [SIZE [REACH [TAPE]]]
//! ```
//!
//! `SIZE` is from 1 to 100, or the name of a `Shape`. Values stay within `REACH` of the simplest
//! in their range. The generator replays the draws in the file `TAPE` as far as they are valid,
//! and then replaces them with those that it has really made.

use std::fmt::{self, Display};

/// The size of the statement's own bounds.
pub const FULL_SIZE: u32 = 100;
/// The exit code of a generator whose draws broke a requirement.
pub const DISCARDED: i32 = 75;

/// A kind of largest input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    Greatest,
    Least,
    Alternating,
    Sorted,
    Reversed,
    Path,
    Star,
}

pub const SHAPES: [(Shape, &str); 8] = [
    (Shape::Random, "random"),
    (Shape::Greatest, "all-greatest"),
    (Shape::Least, "all-least"),
    (Shape::Alternating, "alternating"),
    (Shape::Sorted, "sorted"),
    (Shape::Reversed, "reversed"),
    (Shape::Path, "path"),
    (Shape::Star, "star"),
];

/// After the name of a shape, this asks for the most tests in place of the fewest.
pub const MANY_TESTS: &str = "-many-tests";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Size,
    Values,
    /// Each two values are the ends of an edge.
    Edges,
}

const KINDS: [Kind; 3] = [Kind::Size, Kind::Values, Kind::Edges];

/// The result of one call of the kit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draw {
    /// The place of the call in the generator's source. Each place replays only its own draws, so
    /// a change in one part of an input does not shift the other parts.
    pub site: i64,
    pub kind: Kind,
    pub low: i64,
    pub high: i64,
    pub values: Vec<i64>,
}

impl Draw {
    /// The value in range that is nearest to zero.
    pub fn simplest(&self) -> i64 {
        0.clamp(self.low, self.high)
    }
}

/// One line of a tape.
impl Display for Draw {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kind = self.kind as usize;
        write!(out, "{} {kind} {} {}", self.site, self.low, self.high)?;
        for value in &self.values {
            write!(out, " {value}")?;
        }
        writeln!(out)
    }
}

pub fn write(draws: &[Draw]) -> String {
    draws.iter().map(Draw::to_string).collect()
}

pub fn read(text: &str) -> Option<Vec<Draw>> {
    let draw = |line: &str| {
        let mut numbers = line.split(' ').map(|word| word.parse::<i64>().ok());
        Some(Draw {
            site: numbers.next()??,
            kind: *KINDS.get(numbers.next()?? as usize)?,
            low: numbers.next()??,
            high: numbers.next()??,
            values: numbers.collect::<Option<_>>()?,
        })
    };
    text.lines().map(draw).collect()
}
