//! Which files make a case, and in what order.

use super::{folder_with, judge};

/// Gives each `(input, expected)` pair a text of its own, so that a wrong pairing fails.
#[track_caller]
fn assert_cases(pairs: &[(&str, &str)], names: &[&str]) {
    let files: Vec<_> = pairs
        .iter()
        .flat_map(|&(input, expected)| [(input, input), (expected, input)])
        .collect();
    let outcome = judge(&folder_with(&files), "cat", &["--json"]);
    assert_eq!(
        (outcome.each("case"), outcome.code),
        (names.to_vec(), Some(0)),
        "{outcome:?}"
    );
}

#[test]
fn oj() {
    assert_cases(&[("test/sample-1.in", "test/sample-1.out")], &["sample-1"]);
}

#[test]
fn cargo_compete() {
    assert_cases(
        &[("in/a.txt", "out/a.txt"), ("in/in1.txt", "out/in1.txt")],
        &["a", "in1"],
    );
}

#[test]
fn kattis() {
    let pairs = [
        ("data/secret/group/1.in", "data/secret/group/1.ans"),
        ("data/sample/1.in", "data/sample/1.ans"),
        ("data/invalid_input/1.in", "data/invalid_input/1.txt"),
    ];
    assert_cases(&pairs, &["sample/1", "secret/group/1"]);
}

#[test]
fn cf_tool() {
    assert_cases(
        &[("in10.txt", "ans10.txt"), ("in2.txt", "ans2.txt")],
        &["2", "10"],
    );
}

#[test]
fn order_is_natural_and_extensions_have_any_letter_case() {
    let pairs = [
        ("t10.in", "t10.out"),
        ("T9.IN", "T9.OUT"),
        ("t002.in", "t002.Ans"),
        ("a.b.in", "a.b.out"),
    ];
    assert_cases(&pairs, &["a.b", "t002", "T9", "t10"]);
}

#[test]
fn answer_wins_over_a_leftover_output() {
    let folder = folder_with(&[
        ("1.in", "mine\n"),
        ("1.out", "mine\n"),
        ("1.ans", "right\n"),
    ]);
    judge(&folder, "cat", &[]).assert_shows(1, "expected `right`");
}

#[test]
fn expected_output_without_an_input_is_pointed_out() {
    let folder = folder_with(&[("1.in", ""), ("1.out", ""), ("2.out", ""), ("a.out", "")]);
    let warning = "warning: ./2.out has no input, so it is not a case\n";
    assert_eq!(judge(&folder, "cat", &[]).stderr, warning);
}

#[test]
fn link_loop_is_left_and_a_broken_link_is_no_pass() {
    let folder = folder_with(&[("1.in", ""), ("1.out", ""), ("2.out", "")]);
    std::os::unix::fs::symlink(".", folder.join("again")).unwrap();
    std::os::unix::fs::symlink("absent", folder.join("2.in")).unwrap();
    assert_eq!(
        judge(&folder, "cat", &["--json"]).each("verdict"),
        ["AC", "FAIL"]
    );
}

#[test]
fn polygon() {
    let pairs = [
        ("tests/01", "tests/01.a"),
        ("tests/10", "tests/10.a"),
        ("notes/2024", "files/lib.a"),
    ];
    assert_cases(&pairs, &["01", "10"]);
}

#[test]
fn folder_named_input_may_hold_the_outputs_or_prefix_its_files() {
    assert_cases(&[("input/1.in", "input/1.out")], &["1"]);
    assert_cases(&[("in/1.in", "out/1.in")], &["1"]);
    let pairs = [
        ("input/input00.txt", "output/output00.txt"),
        ("input/input01.txt", "output/output01.txt"),
    ];
    assert_cases(&pairs, &["input00", "input01"]);
}

#[test]
fn library_checker_has_no_cases_in_gen() {
    let files = [
        ("in/example_00.in", ""),
        ("out/example_00.out", ""),
        ("gen/example_00.in", ""),
    ];
    judge(&folder_with(&files), "cat", &[]).assert_shows(0, "1 of 1");
    assert_cases(&[("gen/1.in", "gen/1.out")], &["1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_differ_only_in_bytes_that_are_not_utf8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;

    let folder = folder_with(&[]);
    for (byte, text) in [(0xfe, "one"), (0xff, "two")] {
        let stem = folder.join(std::ffi::OsStr::from_bytes(&[b'a', byte]));
        for extension in ["in", "out"] {
            std::fs::write(stem.with_extension(extension), text).unwrap();
        }
    }
    let outcome = judge(&folder, "cat", &[]);
    outcome.assert_shows(0, r"a\xFE");
    outcome.assert_shows(0, "2 of 2");
}

#[test]
fn folder_of_inputs_may_itself_be_named() {
    let folder = folder_with(&[("tools/in/0000.txt", "")]);
    let outcome = judge(
        &folder,
        "cat",
        &["--dir", "tools/in", "--checker", "true", "--json"],
    );
    assert_eq!(
        (outcome.each("case"), outcome.code),
        (vec!["0000"], Some(0))
    );
}

#[test]
fn no_cases_says_what_is_there() {
    judge(&folder_with(&[]), "cat", &[]).assert_refused("it has no files");
    let files = ["1.dat", "1.sol", "b/2.dat", "c", "d", "e", "f"].map(|name| (name, ""));
    judge(&folder_with(&files[..2]), "cat", &[]).assert_refused("it has only 1.dat, 1.sol");
    judge(&folder_with(&files), "cat", &[]).assert_refused("b/2.dat, c, d and 2 more");
}
