//! Shrinking by draws, from large failures, with the generator and the bug in one function.

use super::draws::{self, distance, Oracle, Stop};
use crate::stress::kit::tape::Draw;
use crate::stress::kit::tests::{made, started, Generator};

/// Draws an input, and returns its numbers if it fails.
type Bug = fn(&Generator) -> Option<Vec<i64>>;

struct InProcess {
    bug: Bug,
    tape: Vec<Draw>,
    input: Vec<i64>,
    attempts: usize,
}

impl Oracle for InProcess {
    fn best(&self) -> &[Draw] {
        &self.tape
    }

    fn attempt(&mut self, tape: Vec<Draw>) -> Result<bool, Stop> {
        self.attempts += 1;
        let reach = [4, 20, i64::MAX][self.attempts % 3];
        let generator = started(&format!("{} 1 {reach}", self.attempts), tape);
        let (input, tape) = ((self.bug)(&generator), made(&generator));
        let best = (self.input.len(), distance(&self.tape));
        let Some(input) = input.filter(|it| (it.len(), distance(&tape)) < best) else {
            return Ok(false);
        };
        (self.input, self.tape) = (input, tape);
        Ok(true)
    }
}

/// What each of five failures of a size of up to 60 shrinks to.
fn shrunk(bug: Bug) -> Vec<Vec<i64>> {
    let failure = |seed| {
        let generator = started(&format!("{seed} 35"), Vec::new());
        Some((bug(&generator)?, made(&generator)))
    };
    let shrink = |(input, tape)| {
        let mut oracle = InProcess {
            bug,
            tape,
            input,
            attempts: 0,
        };
        assert!(draws::shrink(&mut oracle).is_ok());
        assert!(oracle.attempts < 1000, "{} attempts", oracle.attempts);
        oracle.input
    };
    (0..).filter_map(failure).take(5).map(shrink).collect()
}

#[test]
fn an_overflow_keeps_the_fewest_values_that_can_cause_it() {
    for input in shrunk(|g| {
        let values = g.ints(g.size(1..=200_000), 1..=1_000_000_000);
        (values.iter().sum::<i64>() > i32::MAX.into()).then_some(values)
    }) {
        assert_eq!(input.len(), 3);
    }
}

#[test]
fn values_that_must_be_equal_fall_together() {
    let inputs = shrunk(|g| {
        let values = g.ints(g.size(1..=200_000), 1..=1_000_000_000);
        let has_pair = values.windows(2).any(|it| it[0] == it[1] && it[0] > 3);
        has_pair.then_some(values)
    });
    assert_eq!(inputs, [[4, 4]; 5]);
}

#[test]
fn tests_items_and_queries_go_while_indices_follow_their_items() {
    let inputs = shrunk(|g| {
        let (mut input, mut fails) = (Vec::new(), false);
        for _ in 0..g.tests(1..=100) {
            let (n, queries) = (g.size(1..=1000), g.size(1..=1000));
            let values = g.ints(n, 0..=9);
            input.extend(&values);
            for _ in 0..queries {
                let place = g.int(1..=n);
                fails |= values[..place as usize].ends_with(&[2, 3]);
                input.push(place);
            }
        }
        fails.then_some(input)
    });
    assert_eq!(inputs, [[2, 3, 2]; 5]);
}

#[test]
fn a_tree_is_contracted_with_its_weights() {
    for input in shrunk(|g| {
        let n = g.size(2..=200_000);
        let (mut input, mut heavy) = (Vec::new(), vec![0; n as usize + 1]);
        for (u, v) in g.tree(n) {
            let weight = g.int(1..=100);
            input.extend([u, v, weight]);
            heavy[u as usize] += i64::from(weight > 50);
            heavy[v as usize] += i64::from(weight > 50);
        }
        heavy.iter().any(|&count| count >= 4).then_some(input)
    }) {
        assert_eq!(input.len(), 3 * 4);
    }
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let inputs = shrunk(|g| {
        let (rows, columns) = (g.size(1..=100), g.size(1..=100));
        let grid: Vec<Vec<i64>> = (0..rows).map(|_| g.ints(columns, 0..=3)).collect();
        let is_stacked = |two: &[Vec<i64>]| two[0].iter().zip(&two[1]).any(|it| it == (&3, &2));
        grid.windows(2).any(is_stacked).then(|| grid.concat())
    });
    assert_eq!(inputs, [[3, 2]; 5]);
}
