//! The engine says "unsolvable" exactly when a complete search does.

use onefile::kit::Random;
use onefile::sokoban::any::{solve, Share, MAX_SHARES};
use onefile::sokoban::budget::Budget;
use onefile::sokoban::optimal::{self, Metric};
use onefile::sokoban::text::read_plain;
use std::ops::Range;

use super::solves;
use crate::support::stretched::{crowded_twins, stretched_level, SIZES};
use crate::support::{naive, random_level::random_level};

/// All strategies together, and each alone.
fn shares() -> impl Iterator<Item = Share> {
    let count = MAX_SHARES;
    (0..count)
        .map(move |index| Share { index, count })
        .chain([Share::ALL])
}

fn compare(seeds: Range<u64>, side: usize, boxes: usize, by_naive_search: bool) {
    let (levels, mut solvable) = (seeds.end - seeds.start, 0);
    for seed in seeds {
        let level = random_level(&mut Random::new(seed), side, boxes);
        let route = match by_naive_search {
            true => naive::fewest_moves(&level),
            false => optimal::solve(&level, Metric::Pushes, Budget::of_memory(1 << 30)).unwrap(),
        };
        for share in shares() {
            assert_eq!(solves(&level, share), route.is_some(), "{share:?}\n{level}");
        }
        solvable += u64::from(route.is_some());
    }
    assert!(solvable > levels / 10 && levels - solvable > levels / 10);
}

#[test]
fn every_strategy_agrees_with_unpruned_search() {
    compare(0..1000, 5, 4, true);
}

#[test]
fn every_strategy_agrees_with_the_optimal_search_on_larger_levels() {
    compare(1000..1100, 7, 7, false);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_levels_agree() {
    compare(10_000..30_000, 5, 5, true);
    compare(30_000..35_000, 8, 8, false);
}

#[test]
fn every_size_of_board_agrees_with_unpruned_search() {
    for level in (0..90).filter_map(stretched_level) {
        let is_solvable = naive::fewest_moves(&level).is_some();
        assert_eq!(solves(&level, Share::ALL), is_solvable, "\n{level}");
    }
}

#[test]
fn every_size_of_board_agrees_with_the_optimal_search_on_crowded_levels() {
    let twins = (0..90).zip(SIZES.into_iter().cycle());
    for [small, large] in twins.filter_map(|(seed, size)| crowded_twins(seed, size)) {
        let route = optimal::solve(&small, Metric::Pushes, Budget::of_memory(1 << 30)).unwrap();
        assert_eq!(solves(&large, Share::ALL), route.is_some(), "\n{large}");
    }
}

#[test]
fn every_strategy_solves_a_big_level_and_always_in_the_same_way() {
    let level = read_plain(include_str!("../../judge/anypush/warehouse.in")).unwrap();
    assert!(shares().all(|share| solves(&level, share)));
    let run = || solve(&level, Share::ALL, Budget::of_memory(1 << 30));
    assert_eq!(run(), run());
}
