//! Right answers pass and wrong ones fail, with no option that a user would have to know of.

use std::fs;

use super::{command, compare, crate_with, folder_with, judge, onefile, Outcome};

const CODEFORCES: [&str; 3] = ["--judge", "codeforces", "--json"];

/// Judges all the pairs of an answer and an output as the cases of one problem.
#[track_caller]
fn assert_verdicts(options: &[&str], table: &[(&str, &str, &str)]) {
    let folder = folder_with(&[("Cargo.toml", "[workspace]")]);
    for (number, (expected, output, _)) in table.iter().enumerate() {
        fs::write(folder.join(format!("{number}.in")), output).unwrap();
        fs::write(folder.join(format!("{number}.out")), expected).unwrap();
    }
    let verdicts: Vec<&str> = table.iter().map(|row| row.2).collect();
    let outcome = judge(&folder, "cat", options);
    assert_eq!(outcome.each("verdict"), verdicts, "{outcome:?}");
}

#[test]
fn long_decimals_match_within_a_billionth_or_when_rounded() {
    assert_verdicts(
        &CODEFORCES,
        &[
            ("6.28318530717958623200", "6.283185307179586", "AC"),
            ("0.333333", "0.3333333333", "AC"),
            ("-0.000000", "0", "AC"),
            ("123456789012.123456", "123456789012.12346", "AC"),
            // The other answers show that these short ones are inexact too.
            ("1.5 2", "1.500000000 2.000000000", "AC"),
            ("0.333333", "0.333334", "WA"),
            ("0.333333", "0.33333", "WA"),
            ("1.5", "1.54", "WA"),
            ("0.000050000", "5e-05", "AC"),
            ("0.000050000", "6e-05", "WA"),
            ("1.000000", "NaN", "WA"),
            ("10000000000 0.500000", "10000000001 0.5", "WA"),
            ("10000000000", "10000000001.0", "WA"),
            ("007", "7", "WA"),
        ],
    );
}

#[test]
fn decimals_are_exact_where_they_are_short_or_a_rule_is_stated() {
    assert_verdicts(&CODEFORCES, &[("0.571", "0.5710", "WA")]);
    let row = [("0.500000", "0.5", "WA")];
    assert_verdicts(&["--judge", "codeforces", "--tokens", "--json"], &row);
    assert_verdicts(&["--judge", "uva", "--json"], &row);
    assert_verdicts(&["--json"], &row);
}

#[test]
fn near_miss_names_the_tolerance_and_a_wrong_number_does_not() {
    let said = |output| compare("0.333333333", output, &CODEFORCES).stdout;
    assert!(said("0.333333").contains("--tolerance"));
    assert!(!said("0.5").contains("--tolerance"));
}

#[test]
fn only_yes_and_no_match_in_any_case_and_only_on_codeforces() {
    let table = [
        ("YES\nNO\n", "Yes\nnO\n", "AC"),
        ("YES\n", "no\n", "WA"),
        ("Alice\n", "ALICE\n", "WA"),
        ("YESNO\n", "yesno\n", "WA"),
    ];
    assert_verdicts(&CODEFORCES, &table);
    assert_verdicts(&["--judge", "atcoder", "--json"], &[("Yes", "YES", "WA")]);
    let exact = ["--judge", "codeforces", "--exact", "--json"];
    assert_verdicts(&exact, &[("YES\n", "Yes\n", "WA")]);
}

#[test]
fn failure_on_a_guess_names_the_key_that_settles_it() {
    let folder = folder_with(&[("1.in", "1\n"), ("1.out", "1\n")]);
    judge(&folder, "yes", &[]).assert_shows(1, "(a guess: set `output-limit`");
    let stated = judge(&folder, "yes", &["--output-limit", "1"]);
    stated.assert_shows(1, "printed more than 1 MB\n");
    compare("1\n", "1 \n", &[]).assert_shows(1, "is a guess: set `judge` or `tokens`");
    assert!(!compare("1\n", "1 \n", &["--exact"])
        .stdout
        .contains("guess"));
    assert!(!compare("1\n", "2\n", &[]).stdout.contains("guess"));
}

#[test]
fn files_take_the_place_of_stdin_and_stdout() {
    let keys = "[package.metadata.onefile.problems.a]\n\
                input-file = 'input.txt'\noutput-file = 'output.txt'\n";
    let files = [
        ("src/bin/a.rs", ""),
        ("judge/a/1.in", "1\n"),
        ("judge/a/1.out", "1\n"),
        ("judge/a/2.in", "2\n"),
        ("judge/a/2.out", "1\n"),
        ("output.txt", "mine"),
        (
            "first.sh",
            "grep -q 1 input.txt && echo 1 >output.txt; true",
        ),
    ];
    let folder = crate_with(keys, &files);
    let verdicts = |program| {
        judge(&folder, program, &["a", "--json"])
            .each("verdict")
            .join(" ")
    };
    assert_eq!(verdicts("cp input.txt output.txt"), "AC WA");
    // The first case's file must not stand in for one that the second never wrote.
    assert_eq!(verdicts("sh first.sh"), "AC WA");
    assert_eq!(verdicts("cat >output.txt"), "WA WA");
    judge(&folder, "echo 1", &["a"]).assert_shows(1, "did not write output.txt");
    assert_eq!(fs::read(folder.join("output.txt")).unwrap(), b"mine");
}

#[test]
fn neither_program_nor_checker_sees_a_byte_order_mark() {
    let folder = folder_with(&[("1.in", "\u{feff}12\r\n"), ("1.out", "\u{feff}4\n")]);
    judge(&folder, "wc -c", &["--tokens"]).assert_shows(0, "AC");
    judge(&folder, "echo 4", &["--checker", "cmp $2 $3"]).assert_shows(0, "AC");
}

#[test]
fn input_has_plain_line_ends_for_a_judge_that_runs_linux() {
    let files = [("1.in", "a\rb\r\n"), ("1.out", "4\n")];
    let folder = folder_with(&[&files[..], &[("Cargo.toml", "[workspace]")]].concat());
    judge(&folder, "wc -c", &["--judge", "atcoder"]).assert_shows(0, "AC");
    judge(&folder, "wc -c", &["--judge", "codeforces"]).assert_shows(1, "got `5`");
}

#[test]
fn cases_are_found_under_the_names_that_editors_and_sites_give_them() {
    let folder = folder_with(&[
        ("1.in", "1"),
        ("1.out.TXT", "1"),
        ("2.in.txt", "2"),
        ("2.out.txt", "99"),
        ("in3.txt.txt", "3"),
        ("out3.txt.txt", "3"),
        ("sample_input.txt", "4"),
        ("sample_output.txt", "99"),
        ("T.INP", "5"),
        ("T.OK", "99"),
        ("input.txt", "a program's own"),
        ("notes_on_input.txt", "no case"),
    ]);
    let outcome = judge(&folder, "cat", &["--json"]);
    assert_eq!(outcome.each("case"), ["1", "2", "3", "sample", "T"]);
    assert_eq!(outcome.each("verdict"), ["AC", "WA", "AC", "WA", "WA"]);
}

#[test]
fn cases_of_one_name_are_told_apart_by_their_files() {
    let files = [
        ("1.in", "1"),
        ("1.out", "1"),
        ("1.in.txt", "2"),
        ("1.out.txt", "1"),
    ];
    let outcome = judge(&folder_with(&files), "cat", &["--json"]);
    assert_eq!(outcome.each("case"), ["1.in", "1.in.txt"]);
    assert_eq!(outcome.each("verdict"), ["AC", "WA"]);
}

#[test]
fn unfilled_sample_is_skipped_beside_other_cases() {
    let files = [
        ("sample.in", ""),
        ("sample.out", ""),
        ("1.in", "1\n"),
        ("1.out", ""),
    ];
    let outcome = judge(&folder_with(&files), "read number", &["--json"]);
    assert_eq!((outcome.each("case"), outcome.code), (vec!["1"], Some(0)));
}

#[test]
fn range_of_cases_includes_both_ends() {
    let names = ["08.in", "09.in", "10.in", "11.in"];
    let folder = folder_with(&names.map(|name| (name, "")));
    let chosen = |range| {
        judge(
            &folder,
            "true",
            &["--json", "--checker", "true", "--case", range],
        )
    };
    assert_eq!(chosen("09..10").each("case"), ["09", "10"]);
    assert_eq!(chosen("09..10").stderr, "");
    assert!(chosen("10..49").stderr.contains("the range has 2 cases"));
    chosen("12..20").assert_refused("there is no case `12..20`");
}

#[test]
fn program_cannot_overwrite_its_case_through_stdin() {
    let folder = folder_with(&[("1.in", "1\n"), ("1.out", "1\n")]);
    judge(&folder, "echo 2 >/dev/stdin; echo 1", &[]).assert_shows(0, "AC");
    assert_eq!(fs::read(folder.join("1.in")).unwrap(), b"1\n");
}

#[test]
fn scorer_that_gives_a_reason_and_zero_has_rejected_the_output() {
    let folder = folder_with(&[("in/0000.txt", "1\n")]);
    let scored = |said| {
        judge(
            &folder,
            "true",
            &["--checker", &format!("printf '{said}' #")],
        )
    };
    scored("Parse error: x = 5\\nScore = 0").assert_shows(1, "Parse error: x = 5\n");
    let apart = ["--checker", "echo bad move >&2; echo Score = 0 #"];
    judge(&folder, "true", &apart).assert_shows(1, "bad move\n");
    scored("Score = 0").assert_shows(0, "AC");
    scored("Number of moves = 5\\nScore = 0").assert_shows(0, "AC");
    scored("Visiting all\\nScore = 10").assert_shows(0, "AC");
}

#[test]
fn bundle_has_the_judges_variables_and_an_unfilled_sample_tests_nothing() {
    let code = r#"fn main() {
        let value = |name| std::env::var(name).unwrap_or_default();
        println!("{}{}", value("LOCAL"), value("ONLINE_JUDGE"));
    }"#;
    let files = [
        ("src/bin/a.rs", code),
        ("judge/a/1.in", ""),
        ("judge/a/1.out", "\r\n"),
    ];
    let folder = crate_with("[package.metadata.onefile]\njudge = 'luogu'", &files);
    let outcome = onefile(&folder, &["test", "a", "--copy", "--time-limit", "30"]);
    outcome.assert_shows(2, "RAN");
    outcome.assert_refused("nothing was compared");

    fs::write(folder.join("judge/a/1.out"), "luogu\n").unwrap();
    let mut test = command(&folder, &["test", "a", "--time-limit", "30"]);
    Outcome::from(test.env("LOCAL", "1").output().unwrap()).assert_shows(0, "AC");
}
