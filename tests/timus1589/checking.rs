//! The checker takes any short enough solution, and the generator's tools do their jobs.

use super::checker::check;
use super::generator::hunt::hunt;
use super::{checked_answer, levels, HARD};
use crate::support::orientations::orientations;
use crate::support::testlib::Rejection::{CheckerFailed, Presentation, WrongAnswer};
use onefile::kit::Random;
use std::collections::HashSet;

const CORRIDOR: &str = "########\n#@  $ .#\n########\n";

#[test]
fn route_of_exactly_ten_thousand_moves_is_the_longest_accepted() {
    let longest = "rl".repeat(4998) + "rrRR";
    assert_eq!(check(CORRIDOR, &longest), Ok(()));
    let reason = "move 10001 ('l') is past the limit".to_owned();
    assert_eq!(check(CORRIDOR, &(longest + "l")), Err(WrongAnswer(reason)));
}

#[test]
fn illegal_and_unfinished_routes_are_wrong() {
    for (route, reason) in [
        ("", "a box is left off the goals"),
        ("rrR", "a box is left off the goals"),
        ("u", "move 1 ('u') is blocked"),
        ("rrRRR", "move 5 ('R') is blocked"),
        ("rrrr", "move 3 ('r') is in the wrong case: capitals push"),
        ("RrRR", "move 1 ('R') is in the wrong case: capitals push"),
        ("2r2R", "move 1 ('2') is not in LURD"),
    ] {
        assert_eq!(check(CORRIDOR, route), Err(WrongAnswer(reason.to_owned())));
    }
}

#[test]
fn broken_line_is_a_presentation_error() {
    assert!(matches!(check(CORRIDOR, "rr\nRR\n"), Err(Presentation(_))));
}

#[test]
fn bad_level_is_not_the_fault_of_the_program() {
    assert!(matches!(check("#$.#", "R"), Err(CheckerFailed(_))));
}

#[test]
fn lopsided_level_has_eight_orientations() {
    let hard = levels(HARD);
    let pictures = orientations(&hard[0]).map(|level| level.to_string());
    assert_eq!(pictures.collect::<HashSet<_>>().len(), 8);
}

#[test]
fn hunt_ends_on_a_slower_level_that_can_be_solved() {
    let work_after = |effort| {
        let (level, work) = hunt(&mut Random::new(1), None, effort);
        checked_answer(&level.to_string());
        work
    };
    assert!(work_after(3000) > 2 * work_after(100));
}
