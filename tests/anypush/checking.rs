//! The checker takes any solution on one line, and nothing else.

use super::checker::check;
use crate::support::testlib::Rejection::{CheckerFailed, Presentation, WrongAnswer};

const ROOM: &str = "######\n#    #\n# $@.#\n#    #\n######\n";
const BEST: &str = "ulldRR\n";
const NONE: &str = "No solution\n";

#[test]
fn a_longer_route_is_accepted() {
    assert_eq!(check(ROOM, "rldlluRR\n", BEST), Ok(()));
    assert_eq!(check("#$@.#", NONE, NONE), Ok(()));
}

#[test]
fn illegal_unfinished_and_missing_routes_are_wrong() {
    for output in ["uu\n", "ulldR\n", "ulldrr\n", "ulldRRx\n", "\n", NONE] {
        let verdict = check(ROOM, output, BEST);
        assert!(matches!(verdict, Err(WrongAnswer(_))), "{output}");
    }
}

#[test]
fn a_route_must_be_one_plain_line() {
    for output in ["ulld\nRR\n", "u2ldRR\n", "ulldRR"] {
        let verdict = check(ROOM, output, BEST);
        assert!(matches!(verdict, Err(Presentation(_))), "{output}");
    }
}

#[test]
fn a_route_that_beats_the_answer_is_the_answers_fault() {
    assert!(matches!(check(ROOM, BEST, NONE), Err(CheckerFailed(_))));
}
