//! The search beside the naive one, and within its limits.

use super::generator::small_level;
use super::{level, levels, HARD};
use crate::support::naive;
use crate::support::orientations::orientations;
use crate::support::random_level::random_level;
use onefile::kit::Random;
use onefile::sokoban::budget::{Budget, Stop};
use onefile::sokoban::level::Level;
use onefile::sokoban::route::{count_pushes, Move};
use onefile::sokoban::tiny;

fn ample() -> Budget<'static> {
    Budget::of_memory(256 << 20)
}

/// Whether the search finds a route, which is replayed.
fn is_solvable(level: &Level) -> bool {
    let route = tiny::solve(level, ample()).unwrap();
    route.is_some_and(|route| {
        assert!(level.is_solved_by(&route), "\n{level}");
        true
    })
}

fn route_within(level: &Level, max_moves: usize) -> Vec<Move> {
    let outcome = tiny::read_and_solve(level.to_string().as_bytes(), max_moves, ample());
    let route = outcome.unwrap().unwrap().unwrap();
    assert!(level.is_solved_by(&route), "\n{level}");
    route
}

#[test]
fn solves_exactly_the_levels_that_the_naive_search_does() {
    let mut random = Random::new(1589);
    let mut verdicts = [0; 2];
    for round in 0..1000 {
        let level = match round % 20 {
            0 => random_level(&mut random, 8, 2),
            _ => small_level(&mut random, 100),
        };
        if tiny::fits(&level) {
            let expected = naive::fewest_pushes(&level).is_some();
            assert_eq!(is_solvable(&level), expected, "\n{level}");
            verdicts[usize::from(expected)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

/// These are too crowded for the naive search, but the rest of the route proves them solvable.
#[test]
fn no_position_on_a_solution_is_called_lost() {
    for mut level in levels(HARD).into_iter().take(20) {
        let route = tiny::solve(&level, ample()).unwrap().unwrap();
        for (index, step) in route.iter().enumerate() {
            level.play(step.direction).unwrap();
            if index % 20 == 10 {
                assert!(is_solvable(&level), "\n{level}");
            }
        }
    }
}

#[test]
fn route_over_the_cap_is_sought_again() {
    let mut shortened = 0;
    for level in &levels(HARD)[..10] {
        let first = route_within(level, usize::MAX);
        let second = route_within(level, first.len() - 1);
        shortened += usize::from(second.len() < first.len());
    }
    assert!(shortened >= 8, "{shortened}");
}

#[test]
fn last_resort_against_the_cap_is_close_to_the_fewest_pushes() {
    let (mut found, mut fewest) = (0, 0);
    for seed in 0..100 {
        let level = &levels(&super::generator::generate(seed, 70))[0];
        found += count_pushes(&route_within(level, 0));
        fewest += count_pushes(&naive::fewest_pushes(level).unwrap());
    }
    assert!(100 * found <= 105 * fewest, "{found} against {fewest}");
}

#[test]
fn walls_do_not_count_toward_the_size_that_fits() {
    for level in orientations(&level("##########|#@$     .#|##########")) {
        assert!(tiny::fits(&level) && is_solvable(&level));
    }
    for level in orientations(&level("###########|#@$      .#|###########")) {
        assert!(!tiny::fits(&level));
    }
}

#[test]
fn sealed_box_matters_only_off_its_goal() {
    assert!(is_solvable(&level("#@$.#*#")));
    assert!(!is_solvable(&level("#@$.#$.#")));
}

#[test]
fn budget_stops_the_search() {
    let level = &levels(HARD)[0];
    let starved = tiny::solve(level, Budget::of_memory(1000));
    assert_eq!(starved, Err(Stop::OutOfMemory));
    let impatient = Budget {
        keep_going: &|progress| progress.positions == 0,
        ..ample()
    };
    assert_eq!(tiny::solve(level, impatient), Err(Stop::Cancelled));
}
