//! What a failure looks like.

use super::{compare, folder_with, judge};

#[test]
fn difference_is_said_in_words() {
    for (expected, output, words) in [
        ("a\nb\nc\n", "a\nb\nc \n", "line 3 has a trailing space"),
        ("a\n", "a  \r\n", "line 1 has 2 trailing spaces"),
        ("a\n", "a\t\n", "line 1 has a trailing tab"),
        ("a \n", "a\n", "line 1 lacks a trailing space"),
        ("a\n", "a", "the output has no final newline"),
        ("a\n", "", "the output is empty"),
        ("a\n", "\na\n", "line 1 is an extra empty line"),
        ("a\n", "a\n\n", "line 2 is an extra empty line"),
        ("a\n\nb\n", "a\nb\n", "an empty line is missing at line 2"),
        ("a\n\n", "a\n", "an empty line is missing at line 2"),
        (
            "a\nb\nc\n",
            "a\n",
            "the output ends early: it has 1 line, not 3",
        ),
        (
            "a\n",
            "a\nb\n",
            "the output is too long: it has 2 lines, not 1",
        ),
        (
            "a b\n",
            "a\tb\n",
            "line 1, column 2: expected a space, got a tab",
        ),
        (
            "a\nb\n",
            "a b\n",
            "line 1, column 2: expected a line break, got a space",
        ),
        ("a b\n", "a  b\n", "line 1, column 3: an extra space"),
        ("  a\n", " a\n", "line 1, column 2: a space is missing"),
        (
            "1 2\n",
            "1\n",
            "line 1, column 2: expected `2`, got the end of the line",
        ),
        (
            "1\n",
            "1 2\n",
            "line 1, column 2: expected the end of the line, got `2`",
        ),
        (
            "1 123\n",
            "1 124\n",
            "line 1, column 5: expected `123`, got `124`",
        ),
        ("éé\n", "éè\n", "line 1, column 2: expected `éé`, got `éè`"),
        (
            "YES\n",
            "Yes\n",
            "expected `YES`, got `Yes` (only the letter case differs)",
        ),
        (
            "0.25\n",
            "0.26\n",
            "expected `0.25`, got `0.26` (off by 1.0e-2)",
        ),
        ("a b\n", "a\u{a0}b\n", "got `a\\u{a0}b`"),
        (
            "a\n",
            "\u{feff}a\n",
            "the output starts with a byte order mark",
        ),
    ] {
        compare(expected, output, &[]).assert_shows(1, &format!("{words}\n"));
    }
}

#[test]
fn picture_has_context_visible_spacing_and_a_caret() {
    let picture = "
              2 | b
              3 | c
     expected 4 | 1·2↵
       output 4 | 1·2·→(no newline)
                |    ^ column 4
";
    compare("a\nb\nc\n1 2\n", "a\r\nb\r\nc\r\n1 2 \t", &[]).assert_shows(1, picture);
}

#[test]
fn stray_space_does_not_hide_a_wrong_number() {
    let outcome = compare("1\n2\n", "1 \n3\n", &[]);
    outcome.assert_shows(1, "line 1 has a trailing space");
    outcome.assert_shows(1, "Spacing aside, line 2, column 1: expected `2`, got `3`");
}

#[test]
fn failure_points_out_crlf_in_the_input() {
    compare("1\n", "2\r\n", &[]).assert_shows(1, "The input has CRLF line ends");
    assert!(!compare("1\n", "2\n", &[]).stdout.contains("The input"));
}

#[test]
fn huge_output_gives_a_short_diff() {
    let (lines, row) = ("line\n".repeat(100_000), "12 ".repeat(300_000));
    let outcome = compare(
        &format!("{lines}{row}7 {row}\n"),
        &format!("{lines}{row}8 {row}\n"),
        &[],
    );
    outcome.assert_shows(1, "line 100001, column 900001: expected `7`, got `8`");
    assert!(outcome.stdout.len() < 700, "{}", outcome.stdout);
}

#[test]
fn control_characters_and_invalid_bytes_are_escaped() {
    let folder = folder_with(&[("\x1b.in", ""), ("\x1b.out", "a\n")]);
    let outcome = judge(&folder, r"printf '\033[2J\0\377\n'; printf '\007' >&2", &[]);
    outcome.assert_shows(1, r"output 1 | \x1b[2J\x00\xff");
    outcome.assert_shows(1, r"stderr | \x07");
    assert!(!outcome.stdout.contains(['\x1b', '\x07', '\0']));
}

#[test]
fn number_with_more_or_fewer_digits_is_one_difference() {
    for (expected, output) in [
        ("1.2\n", "1.25\n"),
        ("1.25\n", "1.2\n"),
        ("1.2", "1.25"),
        ("1.2 7\n", "1.25 7\n"),
    ] {
        let outcome = super::compare(expected, output, &[]);
        outcome.assert_shows(1, "(off by 5.0e-2)");
        assert!(!outcome.stdout.contains("Spacing aside"), "{outcome:?}");
    }
}
