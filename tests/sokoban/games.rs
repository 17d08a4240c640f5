//! What version 0.19 of the `.sok` format has beyond plain boards and moves.

use super::{column, results, sokoban};

const ROOM: &str = "#######\n#@    #\n# $ . #\n#######\n";

fn verdict(notes: &str) -> (i32, String) {
    let run = sokoban(&["verify", "-"], format!("{ROOM}\n{notes}\n"));
    (run.code, run.stdout + &run.stderr)
}

#[test]
fn the_mark_of_the_current_position_may_stand_anywhere() {
    for notes in [
        "*dRR",
        "d*RR",
        "dRR*",
        "Solution\ndR\n*\nR",
        "Solution: d*2R",
        "Game 1\nd*RR",
    ] {
        let solved = "Level 1: solved in 3 moves, 2 pushes\n".to_owned();
        assert_eq!(verdict(notes), (0, solved), "{notes}");
    }
}

#[test]
fn a_reverse_solution_counts_as_the_forward_one() {
    for notes in ["[rrd]LL", "Solution\n[]rrdLLu", "[d\nrr]L*L", "[r]r[d]2L"] {
        let solved = "Level 1: solved in 3 moves, 2 pushes\n".to_owned();
        assert_eq!(verdict(notes), (0, solved), "{notes}");
    }
    let shortened = sokoban(&["optimize", "-", "[rrd]LurdlL"], ROOM);
    assert_eq!(shortened.code, 1);
    let shortened = sokoban(&["optimize", "-", "[rrd]LudL"], ROOM).stdout;
    assert!(
        shortened.contains("was 5 moves, 2 pushes\ndRR\n"),
        "{shortened}"
    );
}

#[test]
fn a_wrong_reverse_solution_is_told() {
    for (notes, code, cause) in [
        (
            "[]L",
            1,
            "move 1 (L) is illegal: it walks into a wall or a box",
        ),
        ("[]R", 1, "has no box to pull"),
        ("[rrd]L", 1, "the boxes do not end where the level has them"),
        ("[rrd]L[u]", 1, "jumps after a pull"),
        ("[uu]", 1, "jumps off the board"),
        ("[rrdr]L", 1, "starts on a wall or a box"),
        ("Solution\n[rrdLL", 2, "line 7: a `[` without a `]`"),
        ("Solution\n{r}dRR", 2, "line 7: '{' is not a move"),
    ] {
        let (actual, text) = verdict(notes);
        assert!(actual == code && text.contains(cause), "{notes}: {text}");
    }
}

#[test]
fn w_is_a_wall_and_may_still_be_a_title() {
    let input = "W\nWWWWW\nWpb.W\nWWWWW\n\n*Dull*\n5W|W@$.#|5W\n\nWOW\n#####\n#@$.#\n#####\n";
    let results = results(&[], input);
    assert_eq!(column(&results, "solution"), ["R", "R", "R"]);
    assert_eq!(column(&results, "title"), ["W", "*Dull*", "WOW"]);
}

#[test]
fn show_takes_the_shortest_solution() {
    let shown = sokoban(&["show", "-"], format!("{ROOM}\nrldRR\n\nSolution\ndRR\n")).stdout;
    assert!(shown.ends_with("solved in 3 moves, 2 pushes\n"), "{shown}");
}
