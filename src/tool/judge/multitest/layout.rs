//! Where the tests of an input end: by a pattern, or as far as a program reads.

use super::answers::tokens;
use super::input::{Input, Piece};
use super::runner::Runner;

/// How many lines past the first possible end of a test are tried.
const LINES_SCANNED: usize = 40;

pub struct Layout<'a> {
    pub input: &'a Input<'a>,
    pub runner: &'a Runner<'a>,
    /// One of `Input::patterns`. Without one, we ask the program.
    pub pattern: Option<Vec<usize>>,
}

impl Layout<'_> {
    /// An input that the programs take for its first `tests` tests. It may have lines to spare.
    pub fn first(&self, tests: usize) -> String {
        let end = self.pattern.as_ref().map(|bounds| bounds[tests]);
        let lines = 0..end.unwrap_or(self.input.lines.len());
        self.input.of(&[Piece { tests, lines }])
    }

    /// Test number `test`, counted from 1.
    pub fn test(&self, test: usize) -> Option<Piece> {
        let lines = self.end(test - 1)?..self.end(test)?;
        (!lines.is_empty()).then_some(Piece { tests: 1, lines })
    }

    /// How many lines the first `tests` tests have.
    fn end(&self, tests: usize) -> Option<usize> {
        let (count, all) = (self.input.count, self.input.lines.len());
        match &self.pattern {
            Some(bounds) => return Some(bounds[tests]),
            None if tests == 0 => return Some(0),
            None if tests == count => return Some(all),
            None => {}
        }
        let head = |end| Piece {
            tests,
            lines: 0..end,
        };
        let read = |pieces: &[Piece]| self.runner.read(&self.input.of(pieces));
        let whole = read(&[head(all)])?;
        let least = first_where(tests, all, |end| Some(read(&[head(end)])? == whole))?;
        let ends = least..all.min(least + LINES_SCANNED);
        let Ok(output) = whole else {
            // It may have crashed in the middle of the test, so find where the other tests start.
            let tests = count - tests;
            let rest = |end| {
                read(&[Piece {
                    tests,
                    lines: end..all,
                }])
            };
            return first_of(ends, |end| Some(rest(end)?.is_ok()));
        };
        if read(&[head(least - 1)])?.is_err() {
            return Some(least);
        }
        // A program that reads past the end in silence may have been right by luck. It is thrown
        // off if another test follows too soon.
        let next = Piece {
            tests: 1,
            lines: 0..all,
        };
        let both = output + &read(std::slice::from_ref(&next))?.ok()?;
        let is_end = |end| Some(read(&[head(end), next.clone()])?.is_ok_and(|it| same(&it, &both)));
        first_of(ends, is_end).or(Some(least))
    }
}

pub fn same(output: &str, other: &str) -> bool {
    tokens(output) == tokens(other)
}

/// Binary search for the first number in `low..=high` that holds. `high` is taken to hold.
pub fn first_where(
    mut low: usize,
    mut high: usize,
    holds: impl Fn(usize) -> Option<bool>,
) -> Option<usize> {
    while low < high {
        let middle = (low + high) / 2;
        match holds(middle)? {
            true => high = middle,
            false => low = middle + 1,
        }
    }
    Some(high)
}

fn first_of(
    mut numbers: impl Iterator<Item = usize>,
    holds: impl Fn(usize) -> Option<bool>,
) -> Option<usize> {
    numbers.find(|&number| holds(number) == Some(true))
}
