//! `onefile test` and `onefile stress` on a crate's problems.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::{command, crate_with, onefile, support, Outcome};

const CALLS_LIBRARY: &str = "fn main() { println!(\"{}\", contest::answer()); }\n";

/// A crate with the problem `a`, whose one case wants `42`. `keys` go into its table.
fn problem_with(keys: &str, files: &[(&str, &str)]) -> PathBuf {
    let standard = [
        ("src/lib.rs", "pub fn answer() -> u8 { 42 }\n"),
        ("src/bin/a.rs", CALLS_LIBRARY),
        ("judge/a/1.in", "42\n"),
        ("judge/a/1.out", "42\n"),
    ];
    let table = format!("[package.metadata.onefile.problems.a]\n{keys}\n");
    crate_with(&table, &[&standard, files].concat())
}

/// Runs `onefile test a`, and tells how often the compiler that `variable` names made a program.
fn test_counting(folder: &Path, variable: &str, compiler: &str) -> (Outcome, usize) {
    let (spy, log) = (folder.join("spy"), folder.join("log"));
    // A shell writes it. A file that we had open while another test forked could not be run.
    let script = format!(
        "#!/bin/sh\necho \"$*\" >>'{}'\nexec {compiler} \"$@\"\n",
        log.display()
    );
    let mut writer = std::process::Command::new("sh");
    writer
        .args(["-c", "printf %s \"$1\" >\"$0\""])
        .arg(&spy)
        .arg(script)
        .status()
        .unwrap();
    fs::set_permissions(&spy, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(&log, "").unwrap();
    let output = command(folder, &["test", "a", "--show-stderr"])
        .env(variable, spy)
        .output()
        .unwrap();
    (
        output.into(),
        fs::read_to_string(log).unwrap().matches(" -o ").count(),
    )
}

#[test]
fn bundle_is_recompiled_only_when_it_or_the_judges_line_changes() {
    let folder = problem_with("time-limit = 30", &[]);
    let step = |files: &[(&str, &str)], row: &str, compilations: usize| {
        support::write_files(&folder, files);
        let (outcome, count) = test_counting(&folder, "RUSTC", "rustc");
        assert!(outcome.stdout.contains(row), "{outcome:?}");
        assert_eq!(count, compilations, "after {files:?}");
    };
    step(&[], "a: target/onefile/a/main.rs\nAC ", 1);
    step(&[], "AC ", 0);
    let library = "pub fn answer() -> u8 { 42 }\npub fn unused() {}\n";
    step(&[("src/lib.rs", library)], "AC ", 0);
    // Only a judge's line makes this right: it has the flag, and no overflow checks.
    let library = "pub fn answer() -> u8 {
        if cfg!(ONLINE_JUDGE) && !cfg!(debug_assertions) { 42 } else { 7 }
    }\n";
    step(&[("src/lib.rs", library)], "expected `42`, got `7`", 1);
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
    step(
        &[("Cargo.toml", &(manifest + "judge = \"codeforces\"\n"))],
        "AC ",
        1,
    );

    let judged = fs::read_to_string(folder.join("target/onefile/a/main.rs")).unwrap();
    assert_eq!(
        onefile(&folder, &["bundle", "a", "--no-check"]).stdout,
        judged
    );
    let left = fs::read_dir(folder.join("target/onefile/a")).unwrap();
    let names = left.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(names.filter(|name| name.starts_with("program")).count(), 1);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[ignore = "slow; CI runs it"]
fn judge_that_takes_only_c_gets_the_c_file() {
    let keys = "judge = 'uva'\ntime-limit = 30
        [package.metadata.onefile.judges.uva]\nlargest-accepted = 1000";
    let library = "pub fn unused() {}\npub fn answer() -> u8 { dbg!(42) }\n";
    let folder = problem_with(keys, &[("src/lib.rs", library)]);
    for compilations in [1, 0] {
        let (outcome, count) = test_counting(&folder, "CC", "cc");
        outcome.assert_shows(0, "a: target/onefile/a/main.c\nAC ");
        outcome.assert_shows(0, "[src/lib.rs:2] 42 = 42");
        assert_eq!(count, compilations);
        assert!(outcome.stderr.contains("there has 1000"), "{outcome:?}");
    }
    let log = command(&folder, &["test", "a"])
        .env("CC", "./absent")
        .output();
    let outcome = Outcome::from(log.unwrap());
    outcome.assert_shows(0, "a: target/onefile/a/main.rs\nAC ");
    assert!(outcome.stderr.contains("not the C file"), "{outcome:?}");
}

#[test]
fn edit_to_a_crate_that_the_judge_provides_is_not_missed() {
    let tables = "time-limit = 30
        [package.metadata.onefile]
        exclude = ['given']
        [dependencies]
        given.path = 'given'";
    let manifest = "[package]\nname = 'given'\nversion = '0.1.0'\n";
    let folder = problem_with(
        tables,
        &[
            ("given/Cargo.toml", manifest),
            ("src/lib.rs", "pub use given::answer;"),
        ],
    );
    for (answer, code, row) in [(42, 0, "AC "), (7, 1, "WA ")] {
        let library = format!("pub fn answer() -> u8 {{ {answer} }}");
        support::write_files(&folder, &[("given/src/lib.rs", &library)]);
        onefile(&folder, &["test"]).assert_shows(code, row);
    }
}

#[test]
fn memory_that_the_bundling_took_is_not_charged_to_the_program() {
    let library = format!(
        "/* {} */ pub fn answer() -> u8 {{ 42 }}",
        "x".repeat(20 << 20)
    );
    let folder = problem_with("time-limit = 30\nmemory-limit = 16", &[]);
    let root = "mod unused;\npub fn answer() -> u8 { 42 }";
    support::write_files(
        &folder,
        &[("src/lib.rs", root), ("src/unused.rs", &library)],
    );
    onefile(&folder, &["test"]).assert_shows(0, "AC ");
}

#[test]
fn compile_error_names_the_users_line_and_withdraws_the_last_bundle() {
    let folder = problem_with("", &[("target/onefile/a/main.rs", "fn main() {}")]);
    for broken in [
        "\npub fn answer() -> u8 { \"42\" }\n",
        "\npub fn answer() -> u8 { \"42 }\n",
    ] {
        support::write_files(&folder, &[("src/lib.rs", broken)]);
        let outcome = onefile(&folder, &["test", "a", "--json"]);
        assert_eq!(
            (outcome.each("verdict"), outcome.code),
            (vec!["CE"], Some(1)),
            "{outcome:?}"
        );
        assert!(outcome.stderr.contains("src/lib.rs:2"), "{outcome:?}");
        assert!(!folder.join("target/onefile/a/main.rs").exists());
    }
    onefile(&folder, &["test"]).assert_shows(1, "0 of 1 case passed: 1 CE");
    onefile(
        &folder,
        &["stress", "--generator", "echo", "--reference", "cat"],
    )
    .assert_shows(1, "CE ");
}

#[test]
fn declared_rules_hold_unless_an_option_replaces_them() {
    let verdict = |keys: &str, program: &str, options: &[&str]| {
        let folder = problem_with(keys, &[("check.sh", "exit 2")]);
        let arguments = [&["test", "a", "--json", "--command", program], options].concat();
        onefile(&folder.join("src"), &arguments)
            .each("verdict")
            .concat()
    };
    assert_eq!(verdict("time-limit = 0.05", "sleep 1; cat", &[]), "TLE");
    assert_eq!(
        verdict(
            "time-limit = 0.001",
            "sleep 0.01; cat",
            &["--time-limit", "30"]
        ),
        "AC"
    );
    assert_eq!(verdict("memory-limit = 0.01", "cat", &[]), "MLE");
    assert_eq!(verdict("tokens = true", "echo ' 42'", &[]), "AC");
    assert_eq!(verdict("tolerance = 0.1", "echo 42.5", &[]), "AC");
    assert_eq!(verdict("tolerance = 0.1", "echo 42.5", &["--tokens"]), "WA");
    assert_eq!(
        verdict("tokens = true", "cat", &["--checker", "false"]),
        "WA"
    );
    assert_eq!(verdict("checker = 'sh check.sh'", "cat", &[]), "PE");
    assert_eq!(
        verdict("checker = 'sh check.sh'", "cat", &["--tokens"]),
        "AC"
    );
}

#[test]
fn problem_that_cannot_be_judged_fails_the_run_but_not_the_others() {
    let tables = "checker = ' '\n[package.metadata.onefile.problems.b]\ntime-limit = 30";
    let files = [
        ("src/bin/b.rs", "fn main() {}"),
        ("judge/b/1.in", "1"),
        ("judge/b/1.out", ""),
    ];
    let folder = problem_with(tables, &files);
    let outcome = onefile(&folder, &["test", "--json"]);
    assert_eq!(
        (outcome.each("problem"), outcome.each("verdict")),
        (vec!["b"], vec!["AC"])
    );
    outcome.assert_refused("the checker of `a` is blank");
    onefile(&folder, &["test", "--dir", "judge/a"]).assert_refused("--dir is for one problem");
    onefile(&folder, &["stress", "a", "b"]).assert_refused("name one problem of: a, b");
}

#[test]
fn lone_binary_needs_no_table() {
    let program = "fn main() { println!(\"42\"); }";
    let folder = crate_with(
        "",
        &[
            ("src/main.rs", program),
            ("test/1.in", ""),
            ("test/1.out", "42\n"),
        ],
    );
    onefile(&folder, &["test", "--dir", "test", "--time-limit", "30"])
        .assert_shows(0, "contest/main.rs\nAC ");
}

#[test]
fn missing_or_clashing_declarations_are_explained() {
    let folder = problem_with("checker = 'true'\ntokens = true", &[]);
    onefile(&folder, &["test", "aa"]).assert_refused("no problem `aa`; did you mean `a`?");
    onefile(&folder, &["test", "a"]).assert_refused("the checker of `a` alone decides");
    onefile(&problem_with("interactive = true", &[]), &["test", "a"])
        .assert_refused("set `interactor` in [package.metadata.onefile.problems.a]");
    onefile(&crate_with("", &[]), &["test"]).assert_refused("declares no problem");
}

#[test]
fn stress_builds_the_declared_generator_and_saves_among_the_problems_cases() {
    let generator = "fn main() { println!(\"{}\", std::env::args().nth(1).unwrap()); }";
    let keys = "generator = 'seed'\nreference = 'cat'\ntime-limit = 30";
    let folder = problem_with(keys, &[("examples/seed.rs", generator)]);
    onefile(&folder, &["stress", "a", "--seed", "42", "--cases", "2"])
        .assert_shows(1, "Saved as judge/a/stress-1.in");
    let outcome = onefile(&folder, &["test", "a"]);
    outcome.assert_shows(1, "expected `43`, got `42`");
    outcome.assert_shows(1, "1 of 2 cases passed");

    support::write_files(&folder, &[("examples/seed.rs", "fn main() { absent() }")]);
    onefile(&folder, &["stress", "a"]).assert_refused("cannot build `seed`");
}
