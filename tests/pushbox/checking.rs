//! The checker takes any shortest route with its true positions, and nothing else.

use onefile::sokoban::route::Direction;
use onefile::sokoban::text::read_levels;

use super::checker::check;
use crate::support::testlib::Rejection::{self, CheckerFailed, Presentation, WrongAnswer};
use crate::support::transcript::transcript;

const ROOM: &str = "######\n#    #\n# $@.#\n#    #\n######\n";
const BEST: &str = "ulldRR";

/// The right text for a legal route in the room.
fn text(letters: &str) -> String {
    let level = read_levels(ROOM).remove(0).unwrap();
    let mut position = level.clone();
    let play = |letter: char| {
        let direction = Direction::ALL["lurd".find(letter.to_ascii_lowercase()).unwrap()];
        position.play(direction).unwrap()
    };
    let route: Vec<_> = letters.chars().map(play).collect();
    transcript(&level, Some(&route))
}

fn verdict(output: &str) -> Result<(), Rejection> {
    check(ROOM, output, &text(BEST))
}

#[test]
fn either_way_round_the_box_is_accepted() {
    assert_eq!(verdict(&text(BEST)), Ok(()));
    assert_eq!(verdict(&text("dlluRR")), Ok(()));
}

#[test]
fn illegal_unfinished_longer_and_missing_routes_are_wrong() {
    for (output, reason) in [
        (text(BEST).replace(BEST, "uu"), "move 2 ('u') is blocked"),
        (text("ulldR"), "the route leaves a box off the goals"),
        (text("rlulldRR"), "8 moves, but 6 are enough"),
        (
            "No solution\n".to_owned(),
            "no solution, but there is one in 6 moves",
        ),
    ] {
        let rejection = WrongAnswer(format!("level 1: {reason}"));
        assert_eq!(verdict(&output), Err(rejection));
    }
}

#[test]
fn a_position_off_the_route_is_wrong() {
    let rejection = WrongAnswer("line 2 should be \"3 2 | 2 2\"".to_owned());
    assert_eq!(
        verdict(&text(BEST).replacen("3 2 |", "2 3 |", 1)),
        Err(rejection)
    );
}

#[test]
fn an_extra_empty_line_is_a_presentation_error() {
    assert!(matches!(
        verdict(&(text(BEST) + "\n")),
        Err(Presentation(_))
    ));
}

#[test]
fn a_route_that_beats_the_answer_blames_the_answer() {
    let verdict = check(ROOM, &text(BEST), &text("rlulldRR"));
    assert!(matches!(verdict, Err(CheckerFailed(_))), "{verdict:?}");
}
