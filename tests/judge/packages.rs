//! Kattis packages: `problem.yaml`, the groups' flags, and validators.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use super::interactive::DOUBLER;
use super::{folder_with, judge, onefile, Outcome};

const ONE_CASE: [(&str, &str); 2] = [("data/secret/1.in", "21\n"), ("data/secret/1.ans", "42\n")];

pub fn package_with(manifest: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = folder_with(&[&[("problem.yaml", manifest)], &ONE_CASE[..], files].concat());
    for (name, _) in files.iter().filter(|(_, text)| text.starts_with("#!")) {
        fs::set_permissions(folder.join(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    folder
}

fn compare(manifest: &str, expected: &str, output: &str) -> Outcome {
    let files = [
        ("data/secret/1.in", output),
        ("data/secret/1.ans", expected),
    ];
    judge(&package_with(manifest, &files), "cat", &["--json"])
}

#[test]
fn default_validator_follows_its_flags() {
    for (flags, expected, output, passes) in [
        ("", "YES 1\n", " yes\n1", true),
        ("", "1.0", "1", false),
        ("case_sensitive", "YES", "yes", false),
        ("space_change_sensitive", "a b\n", "A B\n", true),
        (
            "space_change_sensitive float_tolerance 0.1",
            "1 2\n",
            "1  2\n",
            false,
        ),
        ("float_tolerance 1e-2", "1000 0", "1001 0.01", true),
        ("float_absolute_tolerance 1e-2", "1000", "1001", false),
        ("float_absolute_tolerance 1e-2", "0.0314", "3e-2", true),
        ("float_relative_tolerance 1e-2", "0.001", "0.002", false),
        ("float_relative_tolerance 1e-2", "1000", "990", true),
    ] {
        let outcome = compare(&format!("validator_flags: {flags}"), expected, output);
        assert_eq!(
            outcome.code,
            Some(i32::from(!passes)),
            "{flags}: {outcome:?}"
        );
    }
}

#[test]
fn flags_come_from_the_case_or_its_nearest_group() {
    let mut files = vec![
        (
            "data/secret/test_group.yaml",
            "output_validator_args: [float_tolerance, '0.5']",
        ),
        (
            "data/secret/old/testdata.yaml",
            "output_validator_flags: case_sensitive",
        ),
        ("data/secret/own.yaml", "output_validator_args: []"),
        ("data/valid_output/1.in", ""),
    ];
    let names = ["sample/1", "secret/deep/1", "secret/old/1", "secret/own"];
    let paths = names.map(|name| [format!("data/{name}.in"), format!("data/{name}.ans")]);
    files.extend(paths.iter().flatten().map(|path| (path.as_str(), "42\n")));
    let folder = package_with("problem_format_version: 2025-09", &files);
    let outcome = judge(&folder, "echo 42.1", &["--json"]);
    assert_eq!(outcome.each("verdict"), ["WA", "AC", "AC", "WA", "WA"]);
    judge(&folder, "echo 42.1", &["--dir", "data/secret/deep"]).assert_shows(0, "1 of 1");
    judge(&folder, "echo 42.1", &["--exact"]).assert_shows(1, "0 of 5");
}

#[test]
fn limits_come_from_the_package_unless_an_option_gives_them() {
    let run = |manifest, files: &[_], program| {
        onefile(&package_with(manifest, files), &["test", "-c", program])
    };
    run("limits:\n  time_limit: 0.1", &[], "sleep 600").assert_shows(1, "more than 0.1 s");
    run("", &[(".timelimit", "0.2\n")], "sleep 600").assert_shows(1, "more than 0.2 s");
    let folder = package_with("limits: {time_limit: 0.001, memory: 20, output: 1}", &[]);
    judge(&folder, "sleep 0.02; echo 42", &[]).assert_shows(0, "AC");
    judge(&folder, "yes", &[]).assert_shows(1, "printed more than 1 MB");
    judge(&folder, super::verdicts::MEMORY_HOG, &[]).assert_shows(1, "used more than 20 MB");
}

#[test]
fn manifest_stands_for_its_package_and_may_end_its_lines_with_cr() {
    let folder = package_with("# Loose\rvalidator_flags: float_tolerance 1\r", &[]);
    judge(&folder, "echo 42.5", &["--dir", "problem.yaml"]).assert_shows(0, "AC");
}

#[test]
fn unknown_setting_is_named() {
    let manifest = "\u{feff}name: A\r\nlimits:\r\n  code: 1\r\n  patience: 1\r\n";
    let folder = package_with(
        manifest,
        &[("data/testdata.yaml", "accept_score: 5\ncolour: red")],
    );
    let outcome = judge(&folder, DOUBLER, &[]);
    outcome.assert_shows(0, "AC");
    assert_eq!(
        outcome.stderr,
        "warning: problem.yaml: not honoured: `patience` (line 4)\n\
         warning: data/testdata.yaml: not honoured: `colour` (line 2)\n"
    );
}

#[test]
fn package_that_cannot_be_judged_is_refused_by_line() {
    for (line, cause) in [
        (
            "type: [scoring, submit-answer]",
            "onefile cannot judge `submit-answer`",
        ),
        (
            "validator_flags: loose",
            "the default validator has no flag `loose`",
        ),
        ("validation: custom", "this needs a validator"),
        (
            "limits: {memory: lots}",
            "expected a number above 0, not `lots`",
        ),
        (
            "validator_flags: float_tolerance",
            "`float_tolerance` needs a number",
        ),
        (
            "source: *name",
            "`*` here is YAML that onefile does not read",
        ),
    ] {
        compare(&format!("name: A\n{line}\n"), "", "")
            .assert_refused(&format!("problem.yaml:2: {cause}"));
    }
}

#[test]
fn validator_speaks_42_and_43_and_leaves_feedback() {
    let validator = r#"#!/bin/sh
        read code; echo "$(cat "$1" "$2" | xargs) $4" >"$3judgemessage.txt"
        [ $code = 42 ] && echo 2.5 >"$3score.txt"; exit $code"#;
    let manifest = "validation: custom score\nvalidator_flags: mine";
    let folder = package_with(manifest, &[("output_validators/own/run", validator)]);
    judge(&folder, "echo 42", &[]).assert_shows(0, "Total score 2.5");
    judge(&folder, "echo 43", &[]).assert_shows(1, "  21 42 mine\n");
    judge(&folder, "echo 0", &[]).assert_refused("the validator exited with code 0, not 42 or 43");
    judge(&folder, "echo 1", &[]).assert_refused("the validator exited with code 1");
}

#[test]
fn interactive_validator_is_built_once_for_each_version() {
    let source = r#"#!/bin/sh
        cat "$1"; read reply; [ "$reply" = "$(cat "$2")" ] && exit 42; exit 43"#;
    let build = "#!/bin/sh\ncp source run; echo >>\"$XDG_CACHE_HOME/builds\"";
    let files = [
        ("output_validator/build", build),
        ("output_validator/source", source),
    ];
    let folder = package_with("problem_format_version: 2025-09\ntype: interactive", &files);
    judge(&folder, DOUBLER, &[]).assert_shows(0, "AC");
    judge(&folder, DOUBLER, &["--tokens"]).assert_refused("validator alone decides");
    judge(&folder, "cat", &[]).assert_shows(1, "validator | 21\n        program | 21\n");
    fs::write(folder.join("output_validator/source"), "#!/bin/sh\nexit 43").unwrap();
    judge(&folder, DOUBLER, &[]).assert_shows(1, "WA");
    assert_eq!(
        fs::read_to_string(folder.join(".cache/builds")).unwrap(),
        "\n\n"
    );
}

#[test]
fn cpp_and_python_validators_are_built_or_run() {
    let cpp = "extern \"C\" int getchar();\nint main() { return getchar() == '4' ? 42 : 43; }";
    let python = "raise SystemExit(42 if input() == '42' else 43)";
    for (tool, file, source) in [
        ("c++", "output_validators/own/a.cc", cpp),
        ("python3", "output_validators/a.py", python),
    ] {
        if !crate::support::has_or_skip(tool) {
            continue;
        }
        let folder = package_with("validation: custom", &[(file, source)]);
        judge(&folder, DOUBLER, &[]).assert_shows(0, "AC");
        judge(&folder, "cat", &[]).assert_shows(1, "WA");
        fs::write(folder.join(file), "no program").unwrap();
        judge(&folder, "cat", &[]).assert_refused("validator");
    }
}

#[test]
fn stress_follows_the_package_and_saves_among_its_cases() {
    let folder = package_with("", &[]);
    let stress = |program| {
        let helpers = [
            "--generator",
            "echo a$1",
            "--reference",
            "cat",
            "--time-limit",
            "30",
        ];
        onefile(
            &folder,
            &[&["stress", "--cases", "2", "-c", program], &helpers[..]].concat(),
        )
    };
    stress("tr a A").assert_shows(0, "2 cases passed");
    stress("tr a b").assert_shows(1, "data/secret/stress-1.in");
    assert!(folder.join("data/secret/stress-1.ans").exists());
}
