//! The checker takes any best route, and nothing else.

use super::checker::check;
use super::maze;
use crate::support::testlib::Rejection::{self, CheckerFailed, Presentation, WrongAnswer};

const ROOM: &str = ".... .BST ....";

fn verdict(route: &str, answer: &str) -> Result<(), Rejection> {
    check(&maze(ROOM), &format!("Maze #1\n{route}\n\n"), answer)
}

#[test]
fn either_way_round_the_box_is_accepted() {
    assert_eq!(verdict("nwwsEE", ""), Ok(()));
    assert_eq!(verdict("swwnEE", "Maze #1\nnwwsEE\n\n"), Ok(()));
}

#[test]
fn illegal_unfinished_and_longer_routes_are_wrong() {
    for (route, reason) in [
        ("nn", "step 2, 'n', cannot be made"),
        ("nwwsee", "step 5 is 'e', not 'E'"),
        ("nwwsE", "the box does not end on the target"),
        (
            "ewnwwsEE",
            "found 2 pushes in 8 moves, and the answer has 2 pushes in 6 moves",
        ),
        (
            "Impossible.",
            "found no route, and the answer has 2 pushes in 6 moves",
        ),
    ] {
        let rejection = WrongAnswer(format!("maze 1: {reason}"));
        assert_eq!(verdict(route, ""), Err(rejection));
    }
}

#[test]
fn missing_empty_line_is_a_presentation_error() {
    let verdict = check(&maze(ROOM), "Maze #1\nnwwsEE\n", "");
    assert!(matches!(verdict, Err(Presentation(_))), "{verdict:?}");
}

#[test]
fn route_that_beats_the_answer_blames_the_answer() {
    let verdict = verdict("nwwsEE", "Maze #1\nImpossible.\n\n");
    assert!(matches!(verdict, Err(CheckerFailed(_))), "{verdict:?}");
}
