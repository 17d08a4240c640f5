//! Scores, `--jobs` and `--save-output`: the loop of a heuristic contest.

use std::fs;
use std::path::PathBuf;

use super::{folder_with, judge};

/// Scores the number that the program printed.
const SCORER: [&str; 2] = ["--checker", r#"echo "Score = $(cat "$2")""#];

fn three_inputs() -> PathBuf {
    folder_with(&[
        ("in/1.txt", "1\n"),
        ("in/2.txt", "2\n"),
        ("in/3.txt", "3\n"),
    ])
}

#[test]
fn each_way_to_give_a_score_is_read() {
    let folder = folder_with(&[("1.in", "")]);
    for (said, code, verdict, score) in [
        ("points 12.5 well done", 7, "AC", Some("12.5")),
        ("points points_info=a", 7, "AC", None),
        ("out of order", 7, "FAIL", None),
        ("partially correct (0) no", 0, "WA", Some("0")),
        ("partially correct (2) so-so", 2, "WA", Some("2")),
        ("partially correct (60)", 60, "WA", Some("60")),
        (
            "ok Score = 1, Score = 123456789012",
            0,
            "AC",
            Some("123456789012"),
        ),
        ("Score = 5", 1, "WA", None),
        ("Score = inf", 0, "AC", None),
    ] {
        let script = format!("echo '{said}' >&2; exit {code} # $1");
        for role in ["--checker", "--interactor"] {
            let outcome = judge(&folder, "true", &["--json", role, &script]);
            assert_eq!(outcome.each("verdict"), [verdict], "{said}");
            assert_eq!(outcome.each("score"), Vec::from_iter(score), "{said}");
        }
    }
}

#[test]
fn total_is_set_against_the_last_run() {
    let folder = three_inputs();
    let run = |program, options: &[&str]| judge(&folder, program, &[&SCORER, options].concat());
    run("cat", &[]).assert_shows(0, "score 3\nTotal score 6\n");
    let outcome = run("echo 2.1", &[]);
    outcome.assert_shows(0, "score 2.1 (-0.9)\n");
    outcome.assert_shows(
        0,
        "Total score 6.3, +0.3 against the last run: 2 higher, 1 lower, 0 equal",
    );
    // A run of one case keeps the others' scores, and a failed case counts as 0.
    run("echo 5", &["--case", "1"]).assert_shows(0, "Total score 5, +2.9");
    run("grep -v 3", &[]).assert_shows(1, "Total score 3, -6.2");
    fs::write(folder.join("in/1.txt"), "100\n").unwrap();
    run("cat", &[]).assert_shows(0, "Total score 105, +3 against the last run on 2 cases");
}

#[test]
fn jobs_run_side_by_side_and_are_reported_in_order() {
    // Each case ends only after the next one has.
    let program = "read n; until [ $n = 3 -o -e done$((n + 1)) ]; do sleep 0.01; done
        touch done$n; echo $n; echo aside >&2; [ $n != 2 ]";
    let outcome = judge(
        &three_inputs(),
        program,
        &[&SCORER[..], &["--jobs", "3", "--json"]].concat(),
    );
    assert_eq!(outcome.each("case"), ["1", "2", "3"]);
    assert_eq!(outcome.each("verdict"), ["AC", "RE", "AC"]);
    assert_eq!(outcome.each("score"), ["1", "3"]);
    let outcome = judge(&three_inputs(), "echo why >&2; false", &["-j", "2"]);
    outcome.assert_shows(1, "stderr | why");
    judge(&three_inputs(), "./absent", &["-j", "2"]).assert_refused("cannot start `./absent`");
    judge(&three_inputs(), "cat", &["-j", "0"]).assert_refused("--jobs needs");
}

#[test]
fn saved_outputs_never_become_or_replace_expected_ones() {
    let folder = three_inputs();
    for (program, jobs, saved) in [("cat", "1", "2\n"), ("echo 7", "2", "7\n")] {
        let options = [&SCORER[..], &["--save-output", "out", "--jobs", jobs]].concat();
        judge(&folder, program, &options).assert_shows(0, "3 of 3");
        assert_eq!(fs::read_to_string(folder.join("out/2.out")).unwrap(), saved);
    }
    judge(&folder, "echo 7", &[]).assert_refused("no expected output");
    judge(&folder, "cat", &["--save-output", "in"]).assert_refused("it has other files");
}

#[test]
fn a_job_starts_its_programs_as_a_single_run_does() {
    // The stack, core dumps, a variable, the input, and whether SIGPIPE ends a writer.
    let program = r#"echo $(ulimit -s) $(ulimit -c) $T $(cat)
        { { yes; echo $? >&3; } | true; } 3>&1"#;
    let answer = "3072 0 5 same\n141\n";
    let folder = folder_with(&[
        ("1.in", "same\n"),
        ("1.out", answer),
        ("2.in", "same\n"),
        ("2.out", answer),
        ("3.in", "same\n"),
        ("3.out", answer),
    ]);
    for jobs in ["1", "2"] {
        let options = ["-j", jobs, "--stack-limit", "3", "--vary", "T=5", "--json"];
        let outcome = judge(&folder, program, &options);
        assert_eq!(outcome.each("verdict"), ["AC"; 3], "{outcome:?}");
        outcome.assert_shows(0, r#""environment":{"T":"5"}"#);
    }
}
