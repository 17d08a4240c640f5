//! Kattis packages with groups and scores, several passes, constants, or no time limit.

use std::path::PathBuf;

use super::packages::package_with;
use super::{judge, onefile};

const LATEST: &str = "problem_format_version: 2025-09\n";

/// Each case's input and answer are its own name, so a program chooses the cases that it fails.
fn scored(manifest: &str, cases: &[&str], files: &[(&str, &str)]) -> PathBuf {
    let texts =
        |name: &&str| ["in", "ans"].map(|it| (format!("data/{name}.{it}"), format!("{name}\n")));
    let texts: Vec<_> = cases.iter().flat_map(texts).collect();
    let mut all: Vec<_> = texts
        .iter()
        .map(|(path, text)| (&**path, &**text))
        .collect();
    all.extend(files);
    let folder = package_with(manifest, &all);
    for own in ["data/secret/1.in", "data/secret/1.ans"] {
        std::fs::remove_file(folder.join(own)).unwrap();
    }
    folder
}

#[test]
fn legacy_groups_follow_their_graders_flags() {
    let cases = [
        "sample/1",
        "secret/a/1",
        "secret/a/2",
        "secret/b/1",
        "secret/b/2",
        "spare/1",
    ];
    let files = [
        (
            "data/testdata.yaml",
            "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
        ),
        (
            "data/secret/a/testdata.yaml",
            "accept_score: 40\ngrader_flags: max min\nrange: 0 40",
        ),
        (
            "data/secret/b/testdata.yaml",
            "accept_score: 30\non_reject: break\nrange: 0 60",
        ),
    ];
    let folder = scored("type: scoring", &cases, &files);
    let failing = |case| judge(&folder, &format!("sed s,{case},x,"), &[]);
    failing("none").assert_shows(0, "Total score 100 of 100\n5 of 5");
    failing("sample").assert_shows(1, "Total score 100 of 100\n");
    failing("a/2").assert_shows(
        1,
        "Group secret/a: WA, 0 of 40\nGroup secret/b: AC, 60 of 60\n",
    );
    failing("b/1").assert_shows(1, "Total score 40 of 100\n");
    failing("b/2").assert_shows(1, "Total score 70 of 100\n");
    let some = judge(&folder, "cat", &["--dir", "data/secret/a"]);
    assert!(!some.stdout.contains("Total"), "{some:?}");
}

#[test]
fn custom_grader_gets_the_results_and_its_flags() {
    let files = [
        (
            "data/secret/testdata.yaml",
            "grading: custom\ngrader_flags: 7",
        ),
        (
            "graders/own/run",
            "#!/bin/sh\necho AC $(($(grep -c '^AC 1$') * $1))",
        ),
    ];
    let folder = scored("type: scoring", &["secret/a", "secret/b"], &files);
    judge(&folder, "cat", &[]).assert_shows(0, "Total score 14\n");
}

#[test]
fn multiplier_scales_the_cases_share_of_its_group() {
    let validator = "#!/bin/sh\nread file score; [ $file = wrong ] && exit 43\n\
                     grep -q part $1 && echo $score >$3$file.txt; exit 42";
    let files = [
        ("output_validator/run", validator),
        ("data/secret/all/test_group.yaml", "max_score: 20"),
        (
            "data/secret/part/test_group.yaml",
            "max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/all",
        ),
    ];
    let cases = ["secret/all/1", "secret/part/1", "secret/part/2"];
    let folder = scored(&format!("{LATEST}type: scoring"), &cases, &files);
    let giving = |score| judge(&folder, &format!("echo {score}"), &[]);
    giving("score_multiplier 0.5").assert_shows(0, "Total score 60 of 100\n");
    giving("score 1").assert_shows(0, "Total score 22 of 100\n");
    giving("score 41").assert_refused("a score outside the case's range");
    let fails_first = judge(&folder, "grep -q all && echo wrong || echo score 1", &[]);
    fails_first.assert_shows(1, "Total score 0 of 100\n");
}

#[test]
fn validator_leads_the_program_through_its_passes() {
    // It keeps its own count among the feedback, and wants 21 doubled twice.
    let verdict = "echo >>$3passes; [ $reply = 84 ] && [ $(wc -l <$3passes) = 2 ] && exit 42\n\
                   [ $reply = 0 ] && exit 43; echo $reply >$3nextpass.in; exit 42";
    for (kind, opening) in [("multi-pass", ""), ("[multi-pass, interactive]", "cat $1")] {
        let validator = format!("#!/bin/sh\n{opening}\nread reply; {verdict}");
        let files = [("output_validator/run", validator.as_str())];
        let folder = package_with(&format!("{LATEST}type: {kind}"), &files);
        judge(&folder, "read n; echo $((n * 2))", &[]).assert_shows(0, "AC");
        judge(&folder, "read n; echo $((n * 2 % 84))", &[]).assert_shows(1, "in pass 2, ");
        judge(&folder, "echo 1", &[]).assert_refused("more passes than the package allows");
    }
}

#[test]
fn constants_reach_the_validator_and_its_arguments() {
    let manifest = format!("{LATEST}constants:\n  a: 4\n  b: {{value: 2, word: two}}");
    let validator = "#!/bin/sh\n[ \"$(cat)\" = \"{{a}}$4 {{b.word}} {{c}}\" ] && exit 42; exit 43";
    let files = [
        ("output_validator/run", validator),
        ("own/run", "#!/bin/sh\necho '{{a}}2 two {{c}}'"),
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [{{b}}]",
        ),
    ];
    let folder = package_with(&manifest, &files);
    judge(&folder, "echo '42 two {{c}}'", &[]).assert_shows(0, "AC");
    judge(&folder, "./own", &[]).assert_shows(1, "WA");
}

#[test]
fn program_gets_a_cases_arguments_and_files() {
    let files = [
        ("data/secret/1.yaml", "args: [given.in]"),
        ("data/secret/1.files/given.in", "42"),
    ];
    judge(&package_with(LATEST, &files), "cat", &[]).assert_shows(0, "AC   1  ");
}

#[test]
fn output_is_limited_to_8_mb_and_later_versions_count_stderr() {
    let noisy = "head -c 9000000 /dev/zero >&2; echo 42";
    judge(&package_with("", &[]), "yes", &[]).assert_shows(1, "printed more than 8 MB");
    judge(&package_with("", &[]), noisy, &[]).assert_shows(0, "AC");
    judge(&package_with(LATEST, &[]), noisy, &["--json"]).assert_shows(1, "\"OLE\"");
}

#[test]
fn missing_time_limit_is_derived_from_the_accepted_solutions() {
    if !crate::support::has_or_skip("python3") {
        return;
    }
    let files = [
        ("submissions/accepted/good.py", "print(42)"),
        ("submissions/accepted/old.py", "print 42"),
    ];
    // No program starts within the resolution, so each needs the derived limit.
    let limits =
        |multiplier| format!("limits: {{time_resolution: 1e-6, time_multiplier: {multiplier}}}");
    let run = |multiplier, program| {
        onefile(
            &package_with(&limits(multiplier), &files),
            &["test", "-c", program],
        )
    };
    let roomy = run("1e4", "echo 42");
    roomy.assert_shows(0, "AC");
    assert!(roomy
        .stderr
        .contains("derived without submissions/accepted/old.py"));
    run("0.5", "while :; do :; done").assert_shows(1, "derived from the package's solutions");
}

#[test]
fn case_without_its_answer_cannot_be_judged() {
    let folder = package_with("", &[("data/secret/2.in", "")]);
    judge(&folder, "echo 42", &[]).assert_refused("2.in: the package has no .ans file");
}

#[test]
fn executable_script_is_found_by_name() {
    let folder = package_with("", &[("checker.sh", "#!/bin/sh\nexit 0")]);
    judge(&folder, "echo 7", &[]).assert_shows(0, "AC");
}

#[test]
fn what_would_change_a_verdict_is_refused() {
    for (file, text, cause) in [
        ("include/rust/main.rs", "", "cannot honour include/rust"),
        (
            "data/testdata.yaml",
            "grader_flags: always_accept",
            "testdata.yaml:1: onefile cannot",
        ),
        ("output_validators/b.py", "", "has several"),
    ] {
        let files = [("output_validators/a.py", ""), (file, text)];
        judge(&package_with("validation: custom", &files), "cat", &[]).assert_refused(cause);
    }
}
