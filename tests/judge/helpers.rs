//! Helpers that are source files or are found by name, and who is blamed when one fails.

use std::fs;

use super::{crate_with, folder_with, judge};

const CASE: [(&str, &str); 2] = [("1.in", "1\n"), ("1.out", "1\n")];
const WANTS_TWO: &str = "import sys\nsys.exit(open(sys.argv[2]).read() != '2\\n')";

#[test]
fn checker_is_found_by_name_unless_the_user_says_how_to_compare() {
    if !crate::support::has_or_skip("python3") {
        return;
    }
    let folder = folder_with(&[&CASE[..], &[("checker.py", WANTS_TWO)]].concat());
    judge(&folder, "echo 2", &[]).assert_shows(0, "AC");
    judge(&folder, "echo 1", &[]).assert_shows(1, "WA");
    judge(&folder, "echo 1", &["--tokens"]).assert_shows(0, "AC");
    fs::write(folder.join("checker.cpp"), "").unwrap();
    judge(&folder, "echo 2", &[]).assert_refused("could be the checker");
    judge(&folder, "echo 2", &["--checker", "./checker.py"]).assert_shows(0, "AC");
}

#[test]
fn declared_source_is_built_again_when_a_header_changes() {
    if !crate::support::has_or_skip("cc") {
        return;
    }
    let files = [
        ("src/bin/a.rs", ""),
        ("judge/a/1.in", ""),
        (
            "judge/a/own.c",
            "#include \"../code.h\"\nint main() { return CODE; }",
        ),
        ("judge/code.h", "#define CODE 0"),
    ];
    let folder = crate_with(
        "[package.metadata.onefile.problems.a]\nchecker = 'own.c'",
        &files,
    );
    judge(&folder, "true", &["a"]).assert_shows(0, "AC");
    fs::write(folder.join("judge/code.h"), "#define CODE 1").unwrap();
    judge(&folder, "true", &["a"]).assert_shows(1, "WA");
}

#[test]
fn checker_that_crashes_is_to_blame() {
    let files = [
        ("import.py", "import nonesuch"),
        ("syntax.py", "def"),
        ("asserts.py", "assert False, 'not sorted'"),
    ];
    let folder = folder_with(&[&CASE[..], &files].concat());
    let checked = |checker| judge(&folder, "cat", &["--checker", checker]);
    checked("if (").assert_shows(2, "FAIL");
    checked("echo 'wrong answer got x: Syntax error: ' >&2; exit 1").assert_shows(1, "WA");
    if crate::support::has_or_skip("python3") {
        checked("import.py").assert_refused("the checker crashed: ModuleNotFoundError");
        checked("syntax.py").assert_refused("the checker crashed: SyntaxError");
        checked("python3 missing.py").assert_refused("the checker crashed");
        checked("asserts.py").assert_shows(1, "AssertionError: not sorted");
    }
}

#[test]
fn program_that_asks_for_ever_is_to_blame() {
    // The interactor's answers are long, so it reaches a limit of its own first.
    let interactor = "while read question; do head -c 8000000 /dev/zero; echo; done; exit 1";
    let asker = "while :; do echo '?'; head -n 1 >/dev/null; done";
    let outcome = judge(&folder_with(&CASE), asker, &["--interactor", interactor]);
    outcome.assert_shows(1, "TLE");
    outcome.assert_shows(1, "the program was still asking");
}

#[test]
fn program_that_never_reads_the_answers_is_to_blame() {
    // The interactor is blocked until the program is gone, and idles after that.
    let interactor = "read question; head -c 1000000 /dev/zero; sleep 600";
    let options = ["--interactor", interactor, "--time-limit", "0.5"];
    let outcome = judge(&folder_with(&CASE), "echo '?'; sleep 600", &options);
    outcome.assert_shows(1, "TLE");
}

#[test]
fn crash_after_closing_the_output_is_no_wrong_answer() {
    // The program reads on until the interactor has seen the end, and has rejected that.
    let (folder, options) = (
        folder_with(&CASE),
        ["--interactor", "cat >/dev/null; exit 1"],
    );
    judge(&folder, "exec >&-; cat >/dev/null; exit 3", &options).assert_shows(1, "RE");
    judge(&folder, "exec >&-; cat >/dev/null", &options).assert_shows(1, "WA");
}

#[test]
fn interactor_that_has_closed_its_output_is_not_blamed_for_waiting() {
    let options = [
        "--interactor",
        "exec >&-; read answer",
        "--time-limit",
        "0.3",
    ];
    judge(&folder_with(&CASE), "exit 3", &options).assert_shows(1, "exited with code 3");
}
