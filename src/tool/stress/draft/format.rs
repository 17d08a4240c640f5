//! The format of an input: a list of parts, each a row or a counted run of rows.

use std::slice::SliceIndex;

/// The tokens of a line that is not blank.
pub type Line<'a> = Vec<&'a str>;

/// `n`, or `n - 1`. Variables are the fields of the rows that stand once, in their order.
#[derive(Clone, Copy, PartialEq)]
pub struct Length {
    pub variable: usize,
    pub less: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    /// So many tokens, each with a meaning of its own.
    Fields(usize),
    Numbers(Length),
    Text(Length),
    /// A count, and then so many numbers.
    Counted,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub times: Option<Length>,
    pub row: Row,
}

/// What one test of a sample holds.
#[derive(Default)]
pub struct Test<'a> {
    pub variables: Vec<&'a str>,
    /// The lines of each part.
    pub parts: Vec<&'a [Line<'a>]>,
}

pub struct Format<'a> {
    /// Whether the parts are repeated as often as the first line says.
    pub has_tests: bool,
    pub parts: Vec<Part>,
    /// Of all the samples.
    pub tests: Vec<Test<'a>>,
}

impl<'a> Format<'a> {
    /// Those of one part, in all the tests.
    pub fn lines(&self, part: usize) -> impl Iterator<Item = &'a Line<'a>> + '_ {
        self.tests.iter().flat_map(move |test| test.parts[part])
    }

    pub fn tokens(&self, part: usize, columns: impl Columns<'a>) -> Vec<&'a str> {
        let lines = self.lines(part).filter_map(|it| it.get(columns.clone()));
        lines.flatten().copied().collect()
    }

    pub fn numbers(&self, part: usize, columns: impl Columns<'a>) -> Vec<i64> {
        let tokens = self.tokens(part, columns);
        tokens.into_iter().flat_map(str::parse).collect()
    }

    pub fn values_of(&self, variable: usize) -> Vec<i64> {
        let tokens = self.tests.iter().map(|test| test.variables[variable]);
        tokens.flat_map(str::parse).collect()
    }
}

/// A range of a line's tokens.
pub trait Columns<'a>: SliceIndex<[&'a str], Output = [&'a str]> + Clone {}

impl<'a, T: SliceIndex<[&'a str], Output = [&'a str]> + Clone> Columns<'a> for T {}

impl Part {
    pub fn lengths(&self) -> impl Iterator<Item = Length> {
        let width = match self.row {
            Row::Numbers(length) | Row::Text(length) => Some(length),
            Row::Fields(_) | Row::Counted => None,
        };
        self.times.into_iter().chain(width)
    }

    /// Whether no variable gives it a length. Its tokens are then the next variables.
    pub fn is_loose(&self) -> bool {
        self.lengths().next().is_none()
    }
}

impl<'a> Test<'a> {
    pub fn value(&self, length: Length) -> Option<usize> {
        let value: usize = self.variables[length.variable].parse().ok()?;
        value.checked_sub(length.less)
    }

    /// Takes its lines off the front of `rest`.
    pub fn read(parts: &[Part], rest: &mut &'a [Line<'a>]) -> Option<Test<'a>> {
        let mut test = Test::default();
        for &part in parts {
            let lines = test.lines_of(part, rest)?;
            if part.is_loose() {
                test.variables.extend(&lines[0]);
            }
            test.parts.push(lines);
            *rest = &rest[lines.len()..];
        }
        Some(test)
    }

    /// Those at the front of `rest` that make this part, if it can come next.
    pub fn lines_of(&self, part: Part, rest: &'a [Line<'a>]) -> Option<&'a [Line<'a>]> {
        let times = match part.lengths().any(|it| self.value(it) == Some(0)) {
            true => 0,
            false => part.times.map_or(Some(1), |times| self.value(times))?,
        };
        let lines = rest.get(..times)?;
        (lines.iter().all(|line| self.fits(part.row, line))).then_some(lines)
    }

    fn fits(&self, row: Row, line: &Line) -> bool {
        let is_numbers = || line.iter().all(|token| token.parse::<i64>().is_ok());
        match row {
            Row::Fields(count) => line.len() == count,
            Row::Numbers(length) => self.value(length) == Some(line.len()) && is_numbers(),
            Row::Counted => line[0].parse() == Ok(line.len() - 1) && is_numbers(),
            Row::Text(length) => {
                line.len() == 1 && self.value(length) == Some(line[0].chars().count())
            }
        }
    }
}
