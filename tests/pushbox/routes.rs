//! What is printed for a level, and that its route is a shortest one.

use assert_cmd::Command;
use onefile::sokoban::text::read_levels;

use super::checker::check;
use super::generator::generate;
use super::{support, CORRIDOR, CORRIDOR_ANSWER, PUSHBOX, SMALL_ANSWER};
use crate::support::{naive, transcript::transcript};

#[test]
fn every_position_is_printed_from_the_first_to_the_last() {
    PUSHBOX.answers(CORRIDOR, CORRIDOR_ANSWER);
}

#[test]
fn cases_are_answered_exactly() {
    PUSHBOX.answers_its_cases();
}

#[test]
fn cases_hold_legal_routes_of_the_known_lengths() {
    for (input, output) in support::cases("pushbox") {
        assert_eq!(check(&input, &output, &output), Ok(()));
    }
    assert!(SMALL_ANSWER.contains("\n34 moves, 13 pushes: "));
    assert!(include_str!("../../judge/pushbox/xsokoban1.out").contains("\n230 moves, "));
}

#[test]
fn an_empty_line_separates_levels() {
    let answer = format!("{CORRIDOR_ANSWER}\n{CORRIDOR_ANSWER}");
    PUSHBOX.answers(&format!("{CORRIDOR}\n{CORRIDOR}"), &answer);
}

#[test]
fn a_solved_level_has_one_position_and_no_moves() {
    let board = "####\n#@*#\n####\n";
    let answer = format!("1 boxes in a 4 * 3 room\n1 1 | 2 1\n{board}0 moves, 0 pushes: \n");
    PUSHBOX.answers(board, &answer);
}

#[test]
fn a_level_without_a_solution_says_so() {
    let answer = "1 boxes in a 5 * 3 room\nNo solution\n";
    PUSHBOX.answers("#####\n#$@.#\n#####\n", answer);
}

#[test]
fn random_levels_take_as_few_moves_as_plain_search_needs() {
    let inputs: Vec<String> = (0..150).map(|seed| generate(seed, 70)).collect();
    let input = inputs.join("\n");
    let levels = read_levels(&input).into_iter().map(Result::unwrap);
    let best = levels.map(|level| transcript(&level, naive::fewest_moves(&level).as_deref()));
    let best = best.collect::<Vec<_>>().join("\n");

    let mut command = Command::new(PUSHBOX.cargo_binary);
    let run = command.write_stdin(input.clone()).assert().success();
    let output = std::str::from_utf8(&run.get_output().stdout).unwrap();
    assert_eq!(check(&input, output, &best), Ok(()));
    PUSHBOX.answers(&input, output);
}

/// An open room of the largest size, with 62 boxes that must each go 100 cells.
pub fn vast_level() -> String {
    let row = |inside: String| format!("#{inside:126}#\n");
    let lane = row(format!("{:10}${:99}.", "", "")) + &row(String::new());
    let wall = "#".repeat(128) + "\n";
    let top = row("@".to_owned()) + &row(String::new());
    format!("{wall}{top}{}{wall}", lane.repeat(62))
}

#[test]
fn running_out_of_memory_is_not_called_no_solution() {
    let answer = format!("62 boxes in a 128 * 128 room\nOut of memory\n\n{CORRIDOR_ANSWER}");
    let bundle = support::compiled_bundle("pushbox");
    for program in [PUSHBOX.cargo_binary.into(), bundle] {
        let mut command = Command::new(program);
        let run = command.write_stdin(vast_level() + "\n" + CORRIDOR).assert();
        let run = run.stdout(answer.clone());
        run.stderr("error: level 1: out of memory\n").code(1);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    PUSHBOX.ends_quietly_on_a_closed_pipe(CORRIDOR);
}
