//! An input that starts with a count, and guesses at where its tests end.

use std::ops::Range;

/// The most lines that a test has, beside those that its first line counts.
const MOST_FIXED_LINES: usize = 8;
/// How many lines each unit of the first three numbers of a test stands for.
const WEIGHTS: [[usize; 3]; 8] = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [1, 1, 0],
    [0, 0, 1],
    [0, 1, 1],
    [1, 0, 1],
    [2, 0, 0],
];

/// Some tests in a row.
#[derive(Clone)]
pub struct Piece {
    pub tests: usize,
    pub lines: Range<usize>,
}

pub struct Input<'a> {
    pub count: usize,
    /// Those after the count.
    pub lines: Vec<&'a str>,
}

impl<'a> Input<'a> {
    /// `None` unless it may hold several tests.
    pub fn parse(text: &'a str) -> Option<Input<'a>> {
        let mut lines = text.trim_start().lines();
        let count = lines.next()?.trim().parse().ok()?;
        let mut lines: Vec<&str> = lines.collect();
        lines.truncate(lines.iter().rposition(|line| !is_blank(line))? + 1);
        (2..=lines.len())
            .contains(&count)
            .then_some(Input { count, lines })
    }

    /// An input of just these tests.
    pub fn of(&self, pieces: &[Piece]) -> String {
        let count: usize = pieces.iter().map(|piece| piece.tests).sum();
        let mut text = format!("{count}\n");
        for line in pieces.iter().flat_map(|it| &self.lines[it.lines.clone()]) {
            text.extend([line, "\n"]);
        }
        text
    }

    /// For each simple rule that uses up exactly all the lines: where each test starts, and then
    /// where the last ends. A rule is "so many lines, and `n` more", for an `n` on the first.
    pub fn patterns(&self) -> Vec<Vec<usize>> {
        let filled = (0..self.lines.len()).filter(|&index| !is_blank(self.lines[index]));
        let filled: Vec<usize> = filled.collect();
        let mut patterns = Vec::new();
        for weights in WEIGHTS {
            let even = filled.len() / self.count;
            for fixed in (0..=MOST_FIXED_LINES).chain([even]) {
                let bounds = self.bounds(&filled, fixed, weights);
                patterns.extend(bounds.filter(|bounds| !patterns.contains(bounds)));
            }
        }
        patterns
    }

    fn bounds(&self, filled: &[usize], fixed: usize, weights: [usize; 3]) -> Option<Vec<usize>> {
        let (mut bounds, mut used) = (vec![0], 0);
        for _ in 0..self.count {
            let mut numbers = self.lines[*filled.get(used)?].split_whitespace();
            let mut length = fixed;
            for weight in weights {
                let number = numbers.next().and_then(|it| it.parse::<u32>().ok());
                if weight > 0 {
                    length += weight * number? as usize;
                }
            }
            bounds.push(filled.get(used + length.checked_sub(1)?)? + 1);
            used += length;
        }
        (used == filled.len()).then_some(bounds)
    }
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn patterns(text: &str) -> Vec<Vec<usize>> {
        Input::parse(text).unwrap().patterns()
    }

    #[test]
    fn a_rule_must_use_every_line() {
        assert_eq!(patterns("2\n9\na\n9\nb\n\n"), [[0, 2, 4]]);
        assert_eq!(patterns("2\n9 1\na\n\n9 2\nb\nc\n"), [[0, 2, 6]]);
        assert!(patterns("2\na\nb\nc\n").is_empty());
    }

    #[test]
    fn a_count_is_alone_on_its_line_and_has_a_line_for_each_test() {
        for text in ["", "1\n5\n", "2 2\n1\n1\n", "3\n1 2 3\n", "x\n1\n1\n"] {
            assert!(Input::parse(text).is_none(), "{text:?}");
        }
    }
}
