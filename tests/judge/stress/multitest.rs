//! "Test 37 of 60", in `test` and in `stress`. The programs are in awk.

use std::path::{Path, PathBuf};

use super::read;
use crate::judge::{folder_with, judge, onefile, Outcome};

/// A test is groups of numbers, one a line, each group after its count, until a count of 0. Its
/// answer is their sum. No pattern of lines describes that. `BUG` runs before each answer.
const SUMS: &str = r#"
function number() { if ((getline line) <= 0) { if (strict) exit 3; line = 0 } return line + 0 }
BEGIN {
    for (tests = number(); test++ < tests; before = sum) {
        sum = 0
        while ((count = number()) > 0) while (count--) sum += number()
        answer = sum
        BUG
        print (label ? "Case #" test ": " : "") answer
    }
}"#;

/// Sixty tests, of which only the 37th has a sum of 999, and only the 20th one of 500.
fn sixty_tests() -> String {
    let test = |number: usize| match number {
        20 => "1\n500\n0\n".to_owned(),
        37 => "2\n900\n90\n1\n9\n0\n".to_owned(),
        _ => format!("2\n{number}\n1\n").repeat(1 + number % 3) + "0\n",
    };
    format!("60\n{}", (1..=60).map(test).collect::<String>())
}

/// A folder with `right.awk`, `wrong.awk`, and the case `all`, whose answer `stress` has saved.
fn folder(bug: &str, settings: &str) -> PathBuf {
    let program = |bug| format!("BEGIN {{ {settings} }}{}", SUMS.replace("BUG", bug));
    let (right, wrong, input) = (program(""), program(bug), sixty_tests());
    let folder = folder_with(&[
        ("right.awk", &right),
        ("wrong.awk", &wrong),
        ("all.in", &input),
    ]);
    let mut answer = assert_cmd::Command::new("awk");
    let answer = answer.arg(right).write_stdin(input).output().unwrap();
    std::fs::write(folder.join("all.out"), answer.stdout).unwrap();
    folder
}

fn stress(folder: &Path, program: &str, reference: &str) -> Outcome {
    let helpers = ["--generator", "cat all.in #$1", "--reference", reference];
    let common = ["stress", "--time-limit", "30", "--command", program];
    onefile(folder, &[&common[..], &helpers].concat())
}

#[test]
fn the_failing_test_is_named_and_shown_alone() {
    for (bug, settings, evidence) in [
        (
            "if (sum == 999) answer = 7",
            "strict = 1",
            "expected 1 | 999\n",
        ),
        (
            "if (sum == 999) answer = 7",
            "label = 1",
            "expected 1 | Case #1: 999\n",
        ),
        ("if (sum == 999) exit 1", "strict = 1", "expected | 999\n"),
    ] {
        let outcome = judge(&folder(bug, settings), "awk -f wrong.awk", &[]);
        outcome.assert_shows(1, "test 37 of 60: ");
        let input = ["1", "2", "900", "90", "1", "9", "0"].join("\n                | ");
        outcome.assert_shows(1, &format!("input | {input}\n"));
        outcome.assert_shows(1, evidence);
    }
}

#[test]
fn stress_saves_the_failing_test_with_a_count_of_one() {
    let folder = folder("if (sum == 999) answer = 7", "strict = 1");
    stress(&folder, "awk -f wrong.awk", "awk -f right.awk").assert_shows(1, "test 37 of 60");
    assert_eq!(read(&folder, "stress-1.in"), "1\n2\n900\n90\n1\n9\n0\n");
    assert_eq!(read(&folder, "stress-1.out"), "999\n");
}

#[test]
fn a_test_that_passes_alone_is_kept_with_the_one_that_breaks_it() {
    let folder = folder("if (before == 500) answer++", "strict = 1");
    let remark =
        "Test 21 passes alone, so state is left from an earlier test. It fails after test 20";
    judge(&folder, "awk -f wrong.awk", &[]).assert_shows(1, remark);
    stress(&folder, "awk -f wrong.awk", "awk -f right.awk").assert_shows(1, remark);
    assert_eq!(read(&folder, "stress-1.in"), "2\n1\n500\n0\n2\n21\n1\n0\n");
}

#[test]
fn a_program_that_ignores_the_count_is_split_by_the_pattern_of_lines() {
    let folder = folder_with(&[
        ("1.in", "4\n1 2\n3 4\n5 6\n7 8\n"),
        ("1.out", "3\n7\n12\n15\n"),
    ]);
    let outcome = judge(&folder, "awk 'NR > 1 { print $1 + $2 }'", &[]);
    outcome.assert_shows(1, "test 3 of 4: ");
    outcome.assert_shows(1, "input | 1\n                | 5 6\n");
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_rows_of_one_test_are_not_taken_for_tests() {
    let input = "6\n4\n9\n2\n7\n8\n3\n";
    let (sum, running_sums) = ("{ s += $1 } END { print s }", "{ s += $1; print s }");
    let running_maxima = "{ if ($1 > m) m = $1; print m }";
    for (rule, answer) in [
        (sum, "33\n"),
        (running_sums, "4\n13\n15\n22\n30\n33\n"),
        (running_maxima, "4\n9\n9\n9\n9\n9\n"),
    ] {
        let folder = folder_with(&[("all.in", input), ("all.out", answer)]);
        let right = format!("awk 'NR == 1 {{ n = $1; next }} NR > n + 1 {{ next }} {rule}'");
        let wrong = format!("sed '2,$s/7/70/' | {right}");
        let outcomes = [judge(&folder, &wrong, &[]), stress(&folder, &wrong, &right)];
        for outcome in outcomes {
            outcome.assert_shows(1, "input | 6\n");
            assert!(!outcome.stdout.contains(" of 6"), "{outcome:?}");
        }
    }
}

#[test]
fn a_small_failure_shows_its_input_and_both_answers_whole() {
    let folder = folder_with(&[("1.in", "a\nb\nc\n"), ("1.out", "c\nb\na\n")]);
    let block =
        |label, lines: [&str; 3]| format!("{label} | {}\n", lines.join("\n                | "));
    for options in [&[][..], &["--jobs", "2"], &["--checker", "false"]] {
        let outcome = judge(&folder, "tr a-c x-z", options);
        outcome.assert_shows(1, &block("input", ["a", "b", "c"]));
        outcome.assert_shows(1, &block("expected", ["c", "b", "a"]));
        outcome.assert_shows(1, &block("output", ["x", "y", "z"]));
        assert_eq!(outcome.stdout.matches(" output | ").count(), 1);
    }
}
