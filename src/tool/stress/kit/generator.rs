//! What a generator calls. Every number is an `i64`, and vertices are numbered from 1.
//!
//! Each method takes a proposal, from the tape or else from the sampler, repairs it until it keeps
//! the method's promise, and records the result. So no tape can lead to an invalid input.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::process;

use super::recorder::{Recorder, Site};
use super::repair;
use super::sampler::Sampler;
use super::tape::{Kind, DISCARDED};

pub const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
pub const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub struct Generator {
    sampler: RefCell<Sampler>,
    pub(super) recorder: Recorder,
    tests: Cell<i64>,
}

/// Prints the values on one line, with spaces between them.
#[cfg_attr(test, allow(dead_code))] // Only a whole generator can test it.
pub fn line<T: Display>(values: impl IntoIterator<Item = T>) {
    let words: Vec<String> = values.into_iter().map(|it| it.to_string()).collect();
    println!("{}", words.join(" "));
}

impl Generator {
    /// Reads the command line.
    #[cfg_attr(test, allow(dead_code))] // Only a whole generator can test it.
    pub fn start() -> Generator {
        let arguments: Vec<String> = std::env::args().skip(1).collect();
        let Some(sampler) = Sampler::from_arguments(&arguments) else {
            eprintln!("usage: generator SEED [SIZE], with SIZE from 1 to 100");
            process::exit(2);
        };
        Generator::with(sampler, Recorder::of_file(arguments.get(3)))
    }

    pub(super) fn with(sampler: Sampler, recorder: Recorder) -> Generator {
        Generator {
            sampler: RefCell::new(sampler),
            recorder,
            tests: Cell::new(1),
        }
    }

    /// How many tests the input has.
    #[track_caller]
    pub fn tests(&self, range: RangeInclusive<i64>) -> i64 {
        let fresh = |low, high| vec![self.sampler.borrow_mut().tests(low, high)];
        self.tests.set(self.numbers(Kind::Size, range, 1, fresh)[0]);
        self.tests.get()
    }

    /// A length or a count. It is tiny at first, and grows while the reference keeps up.
    #[track_caller]
    pub fn size(&self, range: RangeInclusive<i64>) -> i64 {
        let fresh = |low, high| vec![self.sampler.borrow_mut().size(low, high)];
        self.numbers(Kind::Size, range, 1, fresh)[0]
    }

    /// A size whose sum over all the tests is at most `total`.
    #[track_caller]
    pub fn shared_size(&self, range: RangeInclusive<i64>, total: i64) -> i64 {
        self.size_up_to(range, total / self.tests.get().max(1))
    }

    /// A number of edges that a `graph` of this many vertices has room for.
    #[track_caller]
    pub fn edge_count(&self, vertices: i64, range: RangeInclusive<i64>) -> i64 {
        self.size_up_to(range, vertices * (vertices - 1) / 2)
    }

    #[track_caller]
    pub fn int(&self, range: RangeInclusive<i64>) -> i64 {
        self.ints(1, range)[0]
    }

    #[track_caller]
    pub fn ints(&self, count: i64, range: RangeInclusive<i64>) -> Vec<i64> {
        let fresh = |low, high| self.sampler.borrow_mut().values(count, low, high, 0);
        self.numbers(Kind::Values, range, count, fresh)
    }

    /// Numbers that all differ, in any order.
    #[track_caller]
    pub fn distinct(&self, count: i64, range: RangeInclusive<i64>) -> Vec<i64> {
        self.distinct_at(Site::of_caller(), count, range)
    }

    /// The numbers from 1 to `count`, in any order.
    #[track_caller]
    pub fn permutation(&self, count: i64) -> Vec<i64> {
        self.distinct(count, 1..=count)
    }

    /// One of the options. Put the simplest first.
    #[track_caller]
    pub fn pick<T: Clone>(&self, options: &[T]) -> T {
        self.choices(1, options).remove(0)
    }

    #[track_caller]
    pub fn string(&self, length: i64, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        self.choices(length, &letters).into_iter().collect()
    }

    /// Rows of `alphabet`, in which each character of `marks`, such as "SG", stands exactly once.
    #[track_caller]
    pub fn grid(&self, rows: i64, columns: i64, alphabet: &str, marks: &str) -> Vec<String> {
        let letters: Vec<char> = alphabet.chars().collect();
        let mut grid = Vec::new();
        for _ in 0..rows {
            grid.push(self.choices(columns, &letters));
        }
        let (site, count) = (Site::of_caller().beside(), marks.chars().count() as i64);
        let cells = self.distinct_at(site, count, 0..=rows * columns - 1);
        for (cell, mark) in cells.into_iter().zip(marks.chars()) {
            grid[(cell / columns) as usize][(cell % columns) as usize] = mark;
        }
        grid.iter().map(|row| row.iter().collect()).collect()
    }

    /// The edges of a tree.
    #[track_caller]
    pub fn tree(&self, vertices: i64) -> Vec<(i64, i64)> {
        self.connected_graph(vertices, vertices - 1)
    }

    /// Edges with no loop, and at most one between any two vertices.
    #[track_caller]
    pub fn graph(&self, vertices: i64, edges: i64) -> Vec<(i64, i64)> {
        self.edges(vertices, edges, false)
    }

    /// A `graph` in one piece.
    #[track_caller]
    pub fn connected_graph(&self, vertices: i64, edges: i64) -> Vec<(i64, i64)> {
        self.require(edges >= vertices - 1);
        self.edges(vertices, edges, true)
    }

    /// Discards this input unless the condition holds. It suits one that usually does.
    #[track_caller]
    pub fn require(&self, condition: bool) {
        if !condition {
            let place = std::panic::Location::caller();
            eprintln!("the draws leave no valid input at {place}");
            process::exit(DISCARDED);
        }
    }

    #[track_caller]
    fn size_up_to(&self, range: RangeInclusive<i64>, most: i64) -> i64 {
        self.size(*range.start()..=most.min(*range.end()))
    }

    #[track_caller]
    fn choices<T: Clone>(&self, count: i64, options: &[T]) -> Vec<T> {
        let fresh = |_, last| self.sampler.borrow_mut().choices(count, last);
        let indices = self.numbers(Kind::Values, 0..=options.len() as i64 - 1, count, fresh);
        let option = |index| options[index as usize].clone();
        indices.into_iter().map(option).collect()
    }

    #[track_caller]
    fn numbers(
        &self,
        kind: Kind,
        range: RangeInclusive<i64>,
        count: i64,
        fresh: impl FnOnce(i64, i64) -> Vec<i64>,
    ) -> Vec<i64> {
        if count <= 0 {
            return Vec::new();
        }
        self.require(!range.is_empty());
        let site = Site::of_caller();
        let values = self.recorder.proposal(site, &range, count, fresh);
        self.recorder.record(site, kind, &range, &values);
        values
    }

    #[track_caller]
    fn distinct_at(&self, site: Site, count: i64, range: RangeInclusive<i64>) -> Vec<i64> {
        if count <= 0 {
            return Vec::new();
        }
        self.require(range.end().saturating_sub(*range.start()) >= count - 1);
        let fresh = |low, high| (self.sampler.borrow_mut()).values(count, low, high, 2 * count);
        let mut values = self.recorder.proposal(site, &range, count, fresh);
        repair::make_distinct(&mut values, *range.end());
        self.recorder.record(site, Kind::Values, &range, &values);
        values
    }

    #[track_caller]
    fn edges(&self, vertices: i64, count: i64, connected: bool) -> Vec<(i64, i64)> {
        self.require(vertices >= 1 && (0..=vertices * (vertices - 1) / 2).contains(&count));
        let (site, range) = (Site::of_caller(), 1..=vertices);
        let mut sampler = self.sampler.borrow_mut();
        let replayed = self.recorder.replayed(site, &range);
        let proposal = match replayed.is_empty() {
            true => sampler.edges(vertices, connected),
            false => (replayed.chunks_exact(2).map(|ends| (ends[0], ends[1]))).collect(),
        };
        let edges = repair::graph(proposal, vertices, count, connected, &mut sampler.random);
        let ends: Vec<i64> = edges.iter().flat_map(|&(u, v)| [u, v]).collect();
        self.recorder.record(site, Kind::Edges, &range, &ends);
        edges
    }
}
