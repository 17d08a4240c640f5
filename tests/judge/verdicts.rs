//! A known-bad program for every verdict, and what is never a pass.

use super::{folder_with, judge, onefile, Outcome};

/// `tail` keeps the whole last line, and this one is 300 MB long.
pub const MEMORY_HOG: &str = "head -c 300000000 /dev/zero | tail -n 1 >/dev/null";

fn on_sum(program: &str, options: &[&str]) -> Outcome {
    judge(
        &folder_with(&[("1.in", "1 2\n"), ("1.out", "3\n")]),
        program,
        options,
    )
}

#[test]
fn each_known_bad_program_gets_its_verdict() {
    let programs: [(&str, &[&str], &str); 10] = [
        ("read a b; echo $((a + b))", &[], "AC"),
        ("echo debugging >&2; echo 3", &[], "AC"),
        ("echo 4", &[], "WA"),
        ("true", &[], "WA"),
        ("echo '3 '", &[], "PE"),
        ("while :; do :; done", &["--time-limit", "0.1"], "TLE"),
        ("sleep 600", &["--time-limit", "0.1"], "TLE"),
        (MEMORY_HOG, &["--memory-limit", "20"], "MLE"),
        ("yes", &[], "OLE"),
        ("echo 3; exit 7", &[], "RE"),
    ];
    for (program, options, verdict) in programs {
        let outcome = on_sum(program, &[options, &["--json"]].concat());
        assert_eq!(outcome.each("verdict"), [verdict], "{program}: {outcome:?}");
        assert_eq!(outcome.code, Some(i32::from(verdict != "AC")), "{program}");
    }
}

#[test]
fn json_line_has_the_case_verdict_time_and_memory() {
    let outcome = on_sum("sleep 0.05; echo 3", &["--json"]);
    let (seconds, memory) = (outcome.number("seconds"), outcome.number("memory_mb"));
    let line = format!(r#"{{"case":"1","verdict":"AC","seconds":{seconds},"memory_mb":{memory}}}"#);
    assert_eq!(outcome.stdout, line + "\n");
    assert!(seconds >= 0.05 && memory > 0.0, "{outcome:?}");
}

#[test]
fn runtime_error_shows_the_code_and_the_end_of_stderr() {
    let outcome = on_sum("seq 100000 >&2; exit 7", &[]);
    outcome.assert_shows(1, "the program exited with code 7");
    outcome.assert_shows(1, "| 100000\n");
    assert!(outcome.stdout.lines().count() < 17, "{outcome:?}");
}

#[test]
fn runtime_error_names_the_signal() {
    on_sum("kill -SEGV $$", &[]).assert_shows(1, "killed by signal 11 (SIGSEGV");
}

#[test]
fn output_of_exactly_the_limit_is_allowed() {
    let megabyte = "x".repeat(1 << 20);
    for (text, verdict) in [(megabyte.clone(), "AC"), (megabyte + "x", "OLE")] {
        let outcome = super::compare(&text, &text, &["--output-limit", "1", "--json"]);
        assert_eq!(outcome.each("verdict"), [verdict]);
    }
}

#[test]
fn one_failed_case_fails_the_run_and_the_rest_still_run() {
    let folder = folder_with(&[
        ("1.in", "a\n"),
        ("1.out", "b\n"),
        ("2.in", ""),
        ("2.out", ""),
    ]);
    judge(&folder, "cat", &[]).assert_shows(1, "1 of 2 cases passed: 1 WA");
    judge(&folder, "cat", &["--case", "2"]).assert_shows(0, "1 of 1 case passed");
    judge(&folder, "cat", &["--case", "2.in"]).assert_shows(0, "1 of 1 case passed");
    judge(&folder, "cat", &["--case", "3"]).assert_refused("there is no case `3`");
}

#[test]
fn no_cases_is_not_a_pass() {
    let folder = folder_with(&[("notes.txt", "")]);
    judge(&folder, "cat", &[]).assert_refused("no cases in .");
    judge(&folder, "cat", &["--dir", "absent"]).assert_refused("cannot read the folder absent");
}

#[test]
fn case_without_expected_output_is_only_run_unless_there_is_a_checker() {
    let folder = folder_with(&[("1.in", ""), ("2.in", ""), ("2.out", "")]);
    let outcome = judge(&folder, "cat", &["--json"]);
    assert_eq!(outcome.each("verdict"), ["RAN", "AC"]);
    assert_eq!(outcome.code, Some(0));
    judge(&folder, "cat", &[]).assert_shows(0, "; 1 more not compared");
    judge(&folder, "false", &["--case", "1"]).assert_shows(1, "RE");
    judge(&folder, "cat", &["--case", "1"]).assert_refused("1.in has no expected output");
    judge(&folder, "cat", &["--checker", "test -f $3"]).assert_shows(0, "2 of 2");
}

#[test]
fn checker_gets_input_output_and_answer_whatever_their_names() {
    let folder = folder_with(&[("it's $(a) b.in", "in\n"), ("it's $(a) b.out", "answer\n")]);
    for checker in [
        "sh -c 'echo $(cat \"$@\") >&2; exit 1' sh",
        "echo $(cat \"$1\" \"$2\" \"$3\"); exit 1",
    ] {
        judge(&folder, "echo out", &["--checker", checker]).assert_shows(1, "  in out answer\n");
    }
}

#[test]
fn checker_exit_code_is_the_verdict() {
    for (code, verdict, exit) in [
        (0, "AC", 0),
        (1, "WA", 1),
        (2, "PE", 1),
        (3, "FAIL", 2),
        (101, "FAIL", 2),
    ] {
        let outcome = on_sum(
            "echo 4",
            &["--json", "--checker", &format!("sh -c 'exit {code}'")],
        );
        assert_eq!(
            (outcome.each("verdict"), outcome.code),
            (vec![verdict], Some(exit))
        );
    }
}

#[test]
fn bad_usage_is_refused() {
    let folder = folder_with(&[("1.in", ""), ("1.out", "")]);
    for (options, cause) in [
        (
            ["--time-limit", "-1"],
            "--time-limit needs a number of seconds above 0",
        ),
        (["--time-limit", "nan"], "--time-limit needs"),
        (["--memory-limit", "64MB"], "--memory-limit needs"),
        (["--tolerance", "inf"], "--tolerance needs"),
        (["--checker", " "], "--checker needs a command"),
        (["--token", "--json"], "did you mean `--tokens`?"),
        (["--tokens", "--checker=true"], "--checker alone decides"),
        (["--json", "--dir"], "--dir needs a value"),
        (["--command", "./absent"], "cannot start `./absent`"),
    ] {
        judge(&folder, "cat", &options).assert_refused(cause);
    }
    onefile(&folder, &["tset"]).assert_refused("did you mean `test`?");
}

#[test]
fn every_command_has_help_with_an_example_and_a_version() {
    let folder = folder_with(&[]);
    for command in [&[][..], &["new"], &["test"], &["stress"]] {
        onefile(&folder, &[command, &["--help"]].concat()).assert_shows(0, "Example");
        onefile(&folder, &[command, &["--version"]].concat())
            .assert_shows(0, env!("CARGO_PKG_VERSION"));
    }
}
