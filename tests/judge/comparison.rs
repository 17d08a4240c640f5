//! Which outputs count as equal.

use onefile::kit::Random;

use super::{compare, folder_with, judge, support};

#[track_caller]
fn assert_verdicts(options: &[&str], table: &[(&str, &str, &str)]) {
    for &(expected, output, verdict) in table {
        let outcome = compare(expected, output, &[options, &["--json"]].concat());
        assert_eq!(
            outcome.each("verdict"),
            [verdict],
            "{expected:?} {output:?}"
        );
    }
}

#[test]
fn exact_comparison_forgives_only_line_ends_and_how_the_expected_file_was_saved() {
    assert_verdicts(
        &[],
        &[
            ("a\r\nb\r\n", "a\nb\n", "AC"),
            ("a\nb\n", "a\r\nb\n", "AC"),
            ("\u{feff}a\n", "a\n", "AC"),
            ("a\n", "\u{feff}a\n", "WA"),
            ("a\n", "\na\n", "PE"),
            ("a\n", "a", "PE"),
            ("a", "a\n", "AC"),
            ("a", "a\r\n", "AC"),
            ("a", "a\n\n", "PE"),
            ("", "\n", "PE"),
            ("a\n", "a\r", "PE"),
            ("a\n", "a\r\r\n", "PE"),
            ("a\n", "A\n", "WA"),
        ],
    );
}

#[test]
fn line_end_split_between_two_reads_is_still_one() {
    let line = "x".repeat(8191);
    assert_verdicts(&[], &[(&format!("{line}\r\n"), &format!("{line}\n"), "AC")]);
}

#[test]
fn tokens_ignore_spacing_but_not_where_tokens_end() {
    let long = "7".repeat(1024);
    assert_verdicts(
        &["--tokens"],
        &[
            ("1 2\n", "\n 1\t\r\n2", "AC"),
            ("1 2\n", "12\n", "WA"),
            ("1 2\n", "1 2 3\n", "WA"),
            ("1.0\n", "1.00\n", "WA"),
            (&format!("{long}{long}\n"), &format!(" {long}{long}"), "AC"),
            (&format!("{long}7\n"), &format!("{long} 7\n"), "WA"),
        ],
    );
}

#[test]
fn tolerance_is_absolute_or_relative_and_only_for_finite_decimals() {
    assert_verdicts(
        &["--tolerance", "1e-6"],
        &[
            ("area 0.5\n", "area 0.500001", "AC"),
            ("0.5\n", "0.500002\n", "WA"),
            ("1e9\n", "1000000500\n", "AC"),
            ("2\n", "2.0000001\n", "AC"),
            ("0\n", "-0\n", "AC"),
            ("1000000007\n", "1000000008\n", "WA"),
            ("1.0\n", "nan\n", "WA"),
            ("inf\n", "1e300\n", "WA"),
            ("1e999\n", "1.0\n", "WA"),
        ],
    );
}

#[test]
fn streaming_comparison_agrees_with_a_naive_one() {
    const PIECES: [&str; 9] = ["a", "b", "é", "è", " ", "\t", "\n", "\r\n", "\r"];
    let mut random = Random::new(4);
    let folder = folder_with(&[]);
    let (mut exact, mut by_tokens) = (Vec::new(), Vec::new());
    for case in 0..200 {
        let mut pieces: Vec<_> = (0..6).map(|_| PIECES[random.below(PIECES.len())]).collect();
        let expected = pieces.concat();
        pieces[random.below(6)] = PIECES.get(random.below(12)).unwrap_or(&"");
        let output = pieces.concat();
        support::write_files(
            &folder,
            &[
                (&format!("{case}.in"), &output),
                (&format!("{case}.out"), &expected),
            ],
        );

        let (wanted, got): (Vec<_>, Vec<_>) = (
            expected.split_whitespace().collect(),
            output.split_whitespace().collect(),
        );
        by_tokens.push(if wanted == got { "AC" } else { "WA" });
        let [expected, output] = [&expected, &output].map(|text| text.replace("\r\n", "\n"));
        let completed = format!("{}\n", expected.strip_suffix('\n').unwrap_or(&expected));
        exact.push(match output == expected || output == completed {
            true => "AC",
            false if wanted.concat() == got.concat() => "PE",
            false => "WA",
        });
    }
    assert_eq!(judge(&folder, "cat", &["--json"]).each("verdict"), exact);
    assert_eq!(
        judge(&folder, "cat", &["--json", "--tokens"]).each("verdict"),
        by_tokens
    );
}

#[test]
fn tolerance_of_one_or_more_is_taken_for_a_slip() {
    for (tolerance, warns) in [("1e6", true), ("1", true), ("0.9", false)] {
        let outcome = super::compare("1.0", "1.5", &["--tolerance", tolerance]);
        assert_eq!(outcome.stderr.contains("accepts almost any number"), warns);
    }
}
