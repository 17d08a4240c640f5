//! Untidy input reads like the clean file. Bad input is named, with its line.

use std::io::{self, Read};

use onefile::abbott;
use onefile::kit::Failure;

use super::{SAMPLE, SAMPLE_ANSWER, UVA816};

const GOOD: &str = "GOOD\n1 1 E 1 2\n0\n";
const GOOD_ANSWER: &str = "GOOD\n  (1,1) (1,2)\n";

/// `rest` starts on line 5, after a good maze and the name of the next.
#[track_caller]
fn assert_error(rest: &str, line: usize, expected: &str, found: &str) {
    let error = format!("line {line}: expected {expected}, found {found}");
    let input = format!("{GOOD}BAD\n{rest}");
    UVA816.refuses(&input, GOOD_ANSWER, &error);
    UVA816.refuses(input.replace('\n', "\r\n"), GOOD_ANSWER, &error);
}

#[test]
fn line_ends_blanks_and_a_byte_order_mark_change_nothing() {
    UVA816.answers_however_saved(SAMPLE, SAMPLE_ANSWER);
}

#[test]
fn letters_may_be_in_lower_case() {
    let answer = SAMPLE_ANSWER.replace("SAMPLE", "sample");
    let answer = answer.replace("NOSOLUTION", "nosolution");
    UVA816.answers(&SAMPLE.to_lowercase(), &answer);
}

#[test]
fn name_is_the_whole_line() {
    for name in ["Abbott's  2nd maze", "END GAME", "End", "0", "迷路 *"] {
        let answer = GOOD_ANSWER.replace("GOOD", name);
        UVA816.answers(&GOOD.replace("GOOD", name), &answer);
    }
}

#[test]
fn end_may_be_missing() {
    UVA816.answers(GOOD, GOOD_ANSWER);
    UVA816.answers(GOOD.trim_end(), GOOD_ANSWER);
    UVA816.answers("", "");
}

#[test]
fn text_after_end_is_not_read() {
    UVA816.answers(&format!("{GOOD}END\n{GOOD}no maze\n"), GOOD_ANSWER);
    UVA816.answers(&format!("{GOOD}END of the mazes\n"), GOOD_ANSWER);
    UVA816.answers("END\n", "");
}

#[test]
fn rows_and_columns_run_from_one_to_nine() {
    let (row, column) = ("a row from 1 to 9", "a column from 1 to 9");
    assert_error("0 1 E 1 2\n0\n", 5, row, "\"0\"");
    assert_error("1 10 E 1 2\n0\n", 5, column, "\"10\"");
    assert_error("1 1 E -1 2\n0\n", 5, row, "\"-1\"");
    assert_error("1 1 E 1 2x\n0\n", 5, column, "\"2x\"");
    assert_error("1 1 E 1 4294967297\n0\n", 5, column, "\"4294967297\"");
    assert_error("1 1 E 1 2\n1 0 EF *\n0\n", 6, column, "\"0\"");
}

#[test]
fn heading_is_one_of_four_letters() {
    let heading = "a heading (N, E, S or W)";
    assert_error("1 1 X 1 2\n0\n", 5, heading, "\"X\"");
    assert_error("1 1 East 1 2\n0\n", 5, heading, "\"East\"");
}

#[test]
fn sign_is_a_heading_and_at_least_one_turn() {
    let sign = "a sign such as WLF, or * to end the line";
    for word in ["LF", "E", "EB", "ELX", "EL*"] {
        let rest = format!("1 1 E 1 2\n\n1 2 NF {word} *\n0\n");
        assert_error(&rest, 7, sign, &format!("\"{word}\""));
    }
    assert_error("1 1 E 1 2\n1 2 NF\n0\n", 6, sign, "the end of the line");
}

#[test]
fn line_may_not_have_extra_words() {
    let end = "the end of the line";
    assert_error("1 1 E 1 2 3\n0\n", 5, end, "\"3\"");
    assert_error("1 1 E 1 2\n1 2 EF * NF\n0\n", 6, end, "\"NF\"");
    assert_error("1 1 E 1 2\n0 1 EF *\n", 6, end, "\"1\"");
}

#[test]
fn maze_that_is_cut_short_is_not_answered() {
    let row = "a row from 1 to 9, or 0 to end the maze";
    assert_error("", 4, "a row from 1 to 9", "the end of the input");
    assert_error(
        "1 1 E 1\n",
        5,
        "a column from 1 to 9",
        "the end of the line",
    );
    assert_error("1 1 E 1 2\n1 2 EF *\n", 6, row, "the end of the input");
    assert_error("1 1 E 1 2\nEND\n", 6, row, "\"END\"");
}

#[test]
fn wrong_word_is_quoted_briefly_and_without_control_codes() {
    let row = "a row from 1 to 9";
    assert_error("\x1b[2J\0\n", 5, row, r#""\x1b[2J\x00""#);
    assert_error(&"x".repeat(999), 5, row, "\"xxxxxxxxxxxxxxxxxxxx\"");
}

#[test]
fn long_name_is_read_but_an_endless_line_is_refused() {
    let name = "x".repeat(100_000);
    let answer = GOOD_ANSWER.replace("GOOD", &name);
    UVA816.answers(&GOOD.replace("GOOD", &name), &answer);
    let endless = GOOD.as_bytes().chain(io::repeat(b'x'));
    let error = Failure::Message("line 4: a line must be under 64 MiB".to_owned());
    assert_eq!(abbott::solve(endless, &mut io::sink()), Err(error));
}

#[test]
fn numbers_may_have_leading_zeros() {
    UVA816.answers("GOOD\n01 001 E 1 02\n00\n", GOOD_ANSWER);
}

#[test]
fn utf_16_is_refused() {
    let error = r#"line 2: expected a row from 1 to 9, found "\x00""#;
    UVA816.refuses(b"\xff\xfeE\0N\0D\0\n\0", "", error);
}

#[test]
fn closed_pipe_is_no_error() {
    UVA816.ends_quietly_on_a_closed_pipe(SAMPLE);
}
