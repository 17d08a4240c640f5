//! Samples that are kept in one file, by cargo-compete or cph.

use super::{crate_with, folder_with, judge, onefile};

const SUITE: &str = "\
---
type: Batch
timelimit: 20s 500ms
match:
  Float:
    relative_error: ~
    absolute_error: 0.1

cases:
  - name: sample1
    in: |
      1.05
       x
    out: |
      1
      x
  - name: ../sample2
    in: \"1.05\\n\"
    out: \"1\\n\"
    match: Exact

extend:
  - type: Text
    path: \"./a\"
    in: /in/*.txt
    out: /out/*.txt
";
const OTHER_SUITE: &str = "type: Batch\ncases:\n- {name: other, in: b, out: b}\n";
const CPH: &str = r#"{"name":"C","timeLimit":250,"memoryLimit":256,"interactive":false,
    "tests":[{"id":7,"input":"1 2\n","output":"1 2"},{"id":3,"input":"é\n","output":"é\n"}]}"#;
const CONTEST: [(&str, &str); 6] = [
    ("testcases/a.yml", SUITE),
    ("testcases/a/in/big.txt", "2.05"),
    ("testcases/a/out/big.txt", "2"),
    ("testcases/b.yml", OTHER_SUITE),
    ("src/bin/a.rs", ""),
    ("src/bin/c.rs", ""),
];

#[test]
fn cargo_compete_suite_brings_its_samples_system_tests_and_comparison() {
    for (files, dir) in [(&CONTEST[..3], "."), (&CONTEST[..], "testcases/a.yml")] {
        let outcome = judge(&folder_with(files), "cat", &["--json", "--dir", dir]);
        assert_eq!(outcome.each("case"), ["sample1", ".._sample2", "big"]);
        assert_eq!(outcome.each("verdict"), ["AC", "WA", "AC"]);
        assert_eq!(outcome.stderr, "");
    }
}

#[test]
fn problem_finds_its_own_sheet_by_its_source_file() {
    let binary = "[[bin]]\nname = \"abc001-a\"\npath = \"src/bin/a.rs\"\n";
    let more = [
        ("src/bin/.cph/.c.rs_0a1b.prob", CPH),
        ("judge/c/own.in", ""),
        ("judge/c/own.out", ""),
    ];
    let folder = crate_with(binary, &[&CONTEST[..], &more].concat());
    assert_eq!(
        judge(&folder, "cat", &["abc001-a", "--json"])
            .each("case")
            .len(),
        3
    );
    let outcome = judge(&folder, "cat", &["c", "--json"]);
    assert_eq!(
        (outcome.each("case"), outcome.code),
        (vec!["1", "2", "own"], Some(0))
    );
}

#[test]
fn cargo_compete_suite_may_name_another_folder_of_cases() {
    let suite = format!("{OTHER_SUITE}extend:\n- {{type: Text, path: ../more}}\n");
    let files = [
        ("testcases/a.yml", suite.as_str()),
        ("more/in/far.txt", "1"),
        ("more/out/far.txt", "2"),
    ];
    let outcome = judge(&folder_with(&files), "cat", &["--json"]);
    assert_eq!(outcome.each("verdict"), ["AC", "WA"]);
}

#[test]
fn sheet_gives_the_time_limit() {
    let suite = format!("timelimit: 100ms 50ms\n{OTHER_SUITE}");
    for (file, text, limit) in [
        ("A.YML", &*suite, "0.15 s"),
        (".cph/.a.py_0.prob", CPH, "0.25 s"),
    ] {
        let outcome = onefile(&folder_with(&[(file, text)]), &["test", "-c", "sleep 600"]);
        outcome.assert_shows(1, &format!("ran for more than {limit}"));
    }
}

#[test]
fn sheet_that_cannot_be_used_says_why() {
    let two = [
        ("testcases/a.yml", OTHER_SUITE),
        ("testcases/b.yml", OTHER_SUITE),
    ];
    judge(&folder_with(&two), "cat", &[]).assert_refused("the samples of 2 problems");
    for (file, text, cause) in [
        (
            "a.yml",
            "type: Interactive\ntimelimit: 2s",
            "is interactive",
        ),
        ("a.yml", "type: Batch\ncases: []", "it lists none"),
        (
            "a.yml",
            "type: Batch\ntimelimit: soon",
            "a.yml:2: expected a time",
        ),
        (
            "a.yml",
            "type: Batch\ncases:\n- out: a",
            "a.yml:3: this case has no `in`",
        ),
        (
            "a.yml",
            "type: Batch\ncases:\n- {in: a, timelimit: 1s}",
            "a.yml:3: onefile cannot honour a `timelimit` for one case",
        ),
        (
            ".cph/.a.rs_0.prob",
            "{\"tests\":[{}]}",
            "a test has no `input`",
        ),
        (".cph/.a.rs_0.prob", "{\"tests\":", "invalid JSON"),
    ] {
        judge(&folder_with(&[(file, text)]), "cat", &[]).assert_refused(cause);
    }
}
