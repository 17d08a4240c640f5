//! Finds the format that a problem's samples share.
//!
//! We try the short lists of parts that read the start of every sample, and keep the cheapest that
//! reads each to its end. A line whose length an earlier number explains costs little, and a number
//! that nothing explains costs much. This is minimum description length, with costs set by hand.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::format::{Format, Length, Line, Part, Row, Test};

const MOST_PARTS: usize = 8;
const MOST_FIELDS: usize = 6;
/// More lines than this that nothing counts are no plain format.
const MOST_LOOSE_LINES: usize = 3;
/// Bounds the time spent on samples of many small numbers, which many formats begin to explain.
const MOST_FORMATS: usize = 3000;

pub struct Sample<'a> {
    pub lines: Vec<Line<'a>>,
    pub answer_lines: Option<usize>,
}

impl<'a> Sample<'a> {
    /// How many tests it has, and their lines.
    fn tests(&'a self, has_tests: bool) -> Option<(usize, &'a [Line<'a>])> {
        if !has_tests {
            return Some((1, &self.lines));
        }
        let (first, rest) = self.lines.split_first()?;
        let count = first.join(" ").parse().ok()?;
        let is_answered = self.answer_lines.map_or(true, |lines| lines >= count);
        (is_answered && (1..=rest.len()).contains(&count)).then_some((count, rest))
    }
}

/// The cheapest format that reads every sample whole, and that `is_plain` accepts.
pub fn find<'a>(samples: &'a [Sample<'a>], is_plain: fn(&Format) -> bool) -> Option<Format<'a>> {
    // No part lowers the cost of a list, so the first to read everything is the cheapest.
    let cheapest = |has_tests| {
        let (mut lists, mut queue) = (vec![Vec::new()], BinaryHeap::from([Reverse((0, 0))]));
        for _ in 0..MOST_FORMATS {
            let Reverse((_, index)) = queue.pop()?;
            let parts: Vec<Part> = std::mem::take(&mut lists[index]);
            if let Some(format) = read_all(samples, has_tests, &parts).filter(is_plain) {
                return Some(format);
            }
            for part in next_parts(samples, has_tests, &parts).unwrap_or_default() {
                lists.push([&parts[..], &[part]].concat());
                queue.push(Reverse((cost(&lists[lists.len() - 1]), lists.len() - 1)));
            }
        }
        None
    };
    let found = [true, false].into_iter().filter_map(cheapest);
    found.min_by_key(|format| doubt(format, samples) + cost(&format.parts))
}

/// What may follow `parts` in the first test of every sample.
fn next_parts(samples: &[Sample], has_tests: bool, parts: &[Part]) -> Option<Vec<Part>> {
    let mut firsts = Vec::new();
    for sample in samples {
        let (count, mut rest) = sample.tests(has_tests)?;
        let test = Test::read(parts, &mut rest)?;
        // Each later test has at least the lines that stand once.
        let loose = parts.iter().filter(|part| part.is_loose()).count();
        firsts.push((test, &rest[..rest.len().checked_sub((count - 1) * loose)?]));
    }
    let variables = 0..firsts.first()?.0.variables.len();
    let both = |variable| [0, 1].map(|less| Length { variable, less });
    let lengths: Vec<Length> = variables.flat_map(both).collect();
    let mut rows: Vec<Row> = (1..=MOST_FIELDS).map(Row::Fields).collect();
    rows.extend((lengths.iter()).flat_map(|&length| [Row::Numbers(length), Row::Text(length)]));
    let mut next: Vec<Part> = rows.iter().map(|&row| Part { times: None, row }).collect();
    rows.push(Row::Counted);
    for times in lengths.into_iter().map(Some) {
        next.extend(rows.iter().map(|&row| Part { times, row }));
    }
    if parts.iter().rev().take_while(|it| it.is_loose()).count() == MOST_LOOSE_LINES {
        next.retain(|part| !part.is_loose());
    }
    // A part with no lines fits anywhere. Only later tests can give it some, and we allow one such.
    let is_empty = |index: usize| firsts.iter().all(|(test, _)| test.parts[index].is_empty());
    let may_be_empty = has_tests && !(0..parts.len()).any(is_empty);
    next.retain(|&part| {
        let lines = firsts.iter().map(|(test, rest)| test.lines_of(part, rest));
        let lines: Option<usize> = lines.map(|lines| Some(lines?.len())).sum();
        lines.is_some_and(|lines| lines > 0 || may_be_empty)
    });
    (parts.len() < MOST_PARTS).then_some(next)
}

fn read_all<'a>(samples: &'a [Sample<'a>], has_tests: bool, parts: &[Part]) -> Option<Format<'a>> {
    let mut tests = Vec::new();
    for sample in samples {
        let (count, mut rest) = sample.tests(has_tests)?;
        for _ in 0..count {
            tests.push(Test::read(parts, &mut rest)?);
        }
        if !rest.is_empty() {
            return None;
        }
    }
    Some(Format {
        has_tests,
        parts: parts.to_vec(),
        tests,
    })
}

fn cost(parts: &[Part]) -> usize {
    let lengths = parts.iter().flat_map(Part::lengths);
    let explained: BTreeSet<usize> = lengths.map(|length| length.variable).collect();
    parts.iter().map(part_cost).sum::<usize>() - explained.len()
}

/// One line of output for each is the best sign that the first number counts tests.
fn doubt(format: &Format, samples: &[Sample]) -> usize {
    let is_answered = |it: &Sample| it.tests(true).map(|tests| tests.0) == it.answer_lines;
    match (format.has_tests, format.tests.len() > samples.len()) {
        (true, true) if samples.iter().all(is_answered) => 0,
        (true, false) => 6,
        _ => 4,
    }
}

fn part_cost(part: &Part) -> usize {
    let row = match (part.times, part.row) {
        (None, Row::Fields(count)) => 3 * count,
        (None, _) => 2,
        (Some(_), Row::Text(_)) => 2,
        (Some(_), Row::Fields(count)) => 2 + count,
        (Some(_), Row::Numbers(_)) => 5,
        (Some(_), Row::Counted) => 8,
    };
    row + part.lengths().map(|length| length.less).sum::<usize>()
}
