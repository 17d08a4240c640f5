//! Each search against plain search with no pruning, and against its budget.

use super::best_first::BestFirst;
use super::search::alone;
use super::two_way::TwoWay;
use super::{cheapest, solve, solve_both, Metric, Weights};
use crate::kit::Random;
use crate::sokoban::budget::{Budget, Outcome, Progress, Stop};
use crate::sokoban::engine::board::{Board, Interior};
use crate::sokoban::level::Level;
use crate::sokoban::route::{count_pushes, Move};
use crate::support::naive;
use crate::support::random_level::random_level;
use crate::support::stretched::{crowded_twins, stretched_level, SIZES};
use std::cell::Cell;
use std::ops::Range;

pub const MEMORY: usize = 256 << 20;
pub const METRICS: [Metric; 2] = [Metric::Moves, Metric::Pushes];

fn length(route: &[Move], metric: Metric) -> usize {
    match metric {
        Metric::Moves => route.len(),
        Metric::Pushes => count_pushes(route),
    }
}

pub fn naive_length(level: &Level, metric: Metric) -> Option<usize> {
    let route = match metric {
        Metric::Moves => naive::fewest_moves(level),
        Metric::Pushes => naive::fewest_pushes(level),
    };
    route.map(|route| length(&route, metric))
}

fn checked(level: &Level, metric: Metric, search: impl Fn(Budget<'_>) -> Outcome) -> Option<usize> {
    checked_route(level, metric, search).map(|route| length(&route, metric))
}

/// A search's route, which must be legal and no shorter than a bound that it reported.
fn checked_route(
    level: &Level,
    metric: Metric,
    search: impl Fn(Budget<'_>) -> Outcome,
) -> Option<Vec<Move>> {
    let highest = Cell::new(0);
    let keep_going = &|progress: Progress| {
        highest.set(highest.get().max(progress.lower_bound.unwrap_or(0)));
        true
    };
    let route = search(Budget {
        memory_bytes: MEMORY,
        keep_going,
    })
    .unwrap()?;
    assert!(level.is_solved_by(&route), "\n{}", level);
    assert!(
        highest.get() as usize <= length(&route, metric),
        "\n{}",
        level
    );
    Some(route)
}

/// The fewest pushes by the two-way search and by the best-first search, each alone.
pub fn pushes_by_each(level: &Level) -> [Option<usize>; 2] {
    let Some(board) = Board::<2>::new(&Interior::of(level)) else {
        return [None; 2];
    };
    if level.is_solved() {
        return [Some(0); 2];
    }
    let two_way = |budget: Budget<'_>| {
        alone(
            &board,
            TwoWay::new(&board, Weights::of(Metric::Pushes), budget)?,
            budget,
        )
    };
    let best_first = |budget: Budget<'_>| alone(&board, BestFirst::new(&board, budget)?, budget);
    [
        checked(level, Metric::Pushes, two_way),
        checked(level, Metric::Pushes, best_first),
    ]
}

fn compare_with_naive(seeds: Range<u64>, side: usize, boxes: usize) {
    let (mut solvable, mut unsolvable) = (0, 0);
    for seed in seeds {
        let level = random_level(&mut Random::new(seed), side, boxes);
        let best = METRICS.map(|metric| naive_length(&level, metric));
        let found =
            METRICS.map(|metric| checked(&level, metric, |budget| solve(&level, metric, budget)));
        assert_eq!(found, best, "seed {}\n{}", seed, level);
        assert_eq!(
            pushes_by_each(&level),
            [best[1]; 2],
            "seed {}\n{}",
            seed,
            level
        );
        solvable += usize::from(best[0].is_some_and(|moves| moves > 0));
        unsolvable += usize::from(best[0].is_none());
    }
    assert!(solvable > unsolvable && unsolvable > solvable / 10);
}

/// The count of `first`, and then the other.
pub fn ranked(route: &[Move], first: Metric) -> [usize; 2] {
    match first {
        Metric::Moves => [route.len(), count_pushes(route)],
        Metric::Pushes => [count_pushes(route), route.len()],
    }
}

fn compare_both_counts(seeds: Range<u64>, side: usize, boxes: usize) {
    for seed in seeds {
        let level = random_level(&mut Random::new(seed), side, boxes);
        for first in METRICS {
            let found = checked_route(&level, first, |budget| solve_both(&level, first, budget));
            let best = naive::least_pair(&level, |step| ranked(&[step], first));
            let found = found.map(|route| ranked(&route, first));
            assert_eq!(found, best, "seed {}\n{}", seed, level);
        }
    }
}

fn compare_with_each_other(seeds: Range<u64>, side: usize, boxes: usize) {
    for seed in seeds {
        let level = random_level(&mut Random::new(seed), side, boxes);
        let [two_way, best_first] = pushes_by_each(&level);
        assert_eq!(two_way, best_first, "seed {}\n{}", seed, level);
    }
}

#[test]
fn both_counts_match_unpruned_search() {
    compare_with_naive(0..2000, 5, 3);
    compare_with_naive(2000..2020, 6, 4);
}

#[test]
fn ties_are_broken_as_unpruned_search_breaks_them() {
    compare_both_counts(0..500, 5, 3);
    compare_both_counts(500..505, 6, 4);
}

#[test]
fn the_two_searches_agree_beyond_the_reach_of_unpruned_search() {
    compare_with_each_other(0..300, 7, 7);
}

#[test]
#[ignore = "slow"]
fn many_more_levels_agree() {
    compare_with_naive(10_000..20_000, 5, 3);
    compare_with_naive(30_000..31_500, 5, 6);
    compare_with_naive(40_000..40_500, 6, 4);
    compare_both_counts(60_000..65_000, 5, 4);
    compare_with_each_other(50_000..55_000, 8, 8);
}

#[test]
fn every_size_of_board_gives_the_same_counts() {
    for level in (0..180).filter_map(stretched_level) {
        for metric in METRICS {
            let found = checked(&level, metric, |budget| solve(&level, metric, budget));
            assert_eq!(found, naive_length(&level, metric), "\n{}", level);
        }
    }
}

/// The fewest pushes by the two-way search, if it learned dead sets. It starts again when it does.
fn pushes_after_learning(level: &Level, memory_bytes: usize) -> Option<Option<usize>> {
    let (stored, has_learned) = (Cell::new(0), Cell::new(false));
    let keep_going = &|progress: Progress| {
        if progress.positions < stored.replace(progress.positions) {
            has_learned.set(true);
        }
        true
    };
    let budget = Budget {
        memory_bytes,
        keep_going,
    };
    let route = cheapest(level, Weights::of(Metric::Pushes), budget).ok()?;
    assert!(route.iter().all(|route| level.is_solved_by(route)));
    has_learned
        .get()
        .then(|| route.map(|route| count_pushes(&route)))
}

#[test]
fn every_size_of_board_learns_dead_sets_and_keeps_its_counts() {
    // Most levels are too easy to learn from, and a few too hard for the largest board.
    let is_fit = |&seed: &u64| {
        let twins = crowded_twins(seed, SIZES[0]);
        twins.is_some_and(|[small, _]| pushes_after_learning(&small, 150_000).is_some())
    };
    let seeds: Vec<u64> = (0..20_000).filter(is_fit).take(3).collect();
    // The last size has too many cells for tables to fit, and the same bit sets as the one before.
    for &size in &SIZES[..SIZES.len() - 1] {
        let mut compared = 0;
        for [small, large] in seeds.iter().filter_map(|&seed| crowded_twins(seed, size)) {
            if let Some(pushes) = pushes_after_learning(&large, MEMORY) {
                let [_, by_best_first] = pushes_by_each(&small);
                assert_eq!(pushes, by_best_first, "{:?}\n{}", size, small);
                compared += 1;
            }
        }
        assert!(compared > 0, "{:?}", size);
    }
}

#[test]
fn a_search_that_is_told_to_stop_asks_no_more() {
    for (seed, metric) in (0..200).zip(METRICS.iter().copied().cycle()) {
        let level = random_level(&mut Random::new(seed), 7, 7);
        let (asked, patience) = (Cell::new(0), seed * 3);
        let keep_going = &|_| asked.replace(asked.get() + 1) < patience;
        let outcome = solve(
            &level,
            metric,
            Budget {
                memory_bytes: MEMORY,
                keep_going,
            },
        );
        assert!(asked.get() <= patience + 1);
        assert_eq!(outcome == Err(Stop::Cancelled), asked.get() > patience);
    }
}

#[test]
fn too_little_memory_is_never_a_wrong_answer() {
    let mut shortfalls = 0;
    for (seed, metric) in (0..200).zip(METRICS.iter().copied().cycle()) {
        let level = random_level(&mut Random::new(seed), 6, 5);
        let within = |bytes| {
            let outcome = solve(&level, metric, Budget::of_memory(bytes));
            outcome.map(|route| route.map(|route| length(&route, metric)))
        };
        let best = within(MEMORY);
        for bytes in [0, 20_000, 40_000, 60_000] {
            match within(bytes) {
                Err(Stop::OutOfMemory) => shortfalls += 1,
                found => assert_eq!(found, best, "\n{}", level),
            }
        }
    }
    assert!(shortfalls > 100);
}
