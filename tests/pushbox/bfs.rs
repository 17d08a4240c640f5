//! `pushbox-bfs` answers as `pushbox` does. `xsokoban1` takes seconds, so the benchmark has it.

use assert_cmd::Command;
use onefile::sokoban::bfs::fewest_moves;
use onefile::sokoban::budget::Stop;
use onefile::sokoban::text::read_levels;

use super::checker::check;
use super::generator::generate;
use super::routes::vast_level;
use super::{solver::Solver, CORRIDOR, CORRIDOR_ANSWER, SMALL, SMALL_ANSWER};
use crate::support::{naive, transcript::transcript};

const BFS: Solver = Solver {
    problem: "pushbox-bfs",
    cargo_binary: env!("CARGO_BIN_EXE_pushbox-bfs"),
};

/// The checker accepts the Cargo binary's output, and the bundle prints the same.
#[track_caller]
fn assert_accepted(input: &str, best: &str) {
    let mut command = Command::new(BFS.cargo_binary);
    let run = command.write_stdin(input).assert().success();
    let output = std::str::from_utf8(&run.get_output().stdout).unwrap();
    assert_eq!(check(input, output, best), Ok(()));
    BFS.answers(input, output);
}

#[test]
fn the_cases_of_pushbox_are_accepted_in_both_spellings() {
    let dialect = include_str!("../../judge/pushbox/small-dialect.in");
    assert_accepted(dialect, SMALL_ANSWER);
    assert_accepted(SMALL, SMALL_ANSWER);
    assert_accepted(
        include_str!("../../judge/pushbox/odd.in"),
        include_str!("../../judge/pushbox/odd.out"),
    );
}

#[test]
fn random_levels_take_as_few_moves_as_the_naive_search_needs() {
    let inputs: Vec<String> = (1000..1150).map(|seed| generate(seed, 70)).collect();
    let input = inputs.join("\n");
    let levels = read_levels(&input).into_iter().map(Result::unwrap);
    let best = levels.map(|level| transcript(&level, naive::fewest_moves(&level).as_deref()));
    assert_accepted(&input, &best.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    for saved in [
        CORRIDOR.replace('\n', "\r\n"),
        CORRIDOR.replace('\n', "--\r  ").replacen('#', "  #", 1),
        CORRIDOR.replace("@ $", "p\u{a0}b"),
        CORRIDOR.chars().flat_map(|ascii| [ascii, '\0']).collect(),
        format!("\u{feff}Level #1\n; #\n{CORRIDOR}Title: Corridor"),
    ] {
        BFS.answers(&saved, CORRIDOR_ANSWER);
    }
}

#[test]
fn a_bad_level_is_refused_after_the_earlier_answers() {
    for (row, error) in [
        ("# $. #", "line 5: expected one player, found 0"),
        (
            "#@$$.#",
            "line 5: expected as many boxes as goals, found 2 and 1",
        ),
        ("#@$.?#", "line 6: '?' in column 5 is not a board symbol"),
        (
            "#@$.",
            "line 6: the player can walk off the board at row 2, column 4",
        ),
    ] {
        let input = format!("{CORRIDOR}\n######\n{row}\n######\n");
        BFS.refuses(input, CORRIDOR_ANSWER, error);
    }
    BFS.refuses("only words\n", "", "line 1: the input holds no level");
    BFS.ends_quietly_on_a_closed_pipe(CORRIDOR);
}

#[test]
fn a_table_that_cannot_fit_is_out_of_memory_and_later_levels_are_solved() {
    let answer = format!("62 boxes in a 128 * 128 room\nOut of memory\n\n{CORRIDOR_ANSWER}");
    let mut command = Command::new(BFS.cargo_binary);
    let run = command.write_stdin(vast_level() + "\n" + CORRIDOR).assert();
    run.stdout(answer)
        .stderr("error: level 1: out of memory\n")
        .code(1);
}

#[test]
fn a_full_queue_is_not_called_no_solution() {
    let level = read_levels(SMALL).remove(0).unwrap();
    for memory_bytes in (0..20).map(|power| 1 << power) {
        match fewest_moves(&level, memory_bytes) {
            Ok(Some(route)) => assert_eq!(route.len(), 34),
            answer => assert_eq!(answer, Err(Stop::OutOfMemory)),
        }
    }
}
