//! What a failure says about the user's source: explanations, panics, errors and warnings.

use super::*;

const GRID: &str = "pub fn unused() {}

pub fn area(width: u8, height: u8) -> u8 {
    width * height
}

pub fn cell(row: &[u8], index: u8) -> u8 {
    row[usize::from(index)]
}
";

const MAIN: &str = r#"use std::io::stdin;
use contest::grid::{cell, area};

fn main() {
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    let n: u8 = line[2..].trim().parse().unwrap();
    let answer = match &line[..1] {
        "a" => area(n, n),
        "c" => cell(&[1], n),
        "s" => [n, n].iter().sum(),
        "j" => contest::on_judge(),
        _ => dbg!(n),
    };
    debug_assert!(answer != 7, "seven");
    println!("{answer}");
}
"#;

/// The problem `a`, on a judge with a `--cfg` flag, in a crate whose own profile has no checks.
fn grid_crate() -> PathBuf {
    let tables = "[profile.dev]\noverflow-checks = false\ndebug-assertions = false\n\
        [package.metadata.onefile]\n\
        [package.metadata.onefile.problems.a]\njudge = 'codeforces'\ntime-limit = 30\n";
    // The bundle has the module last, and the macro by its path.
    let library = "#[macro_export] macro_rules! judged { () => { cfg!(ONLINE_JUDGE) } }\n\
        pub mod grid;\npub fn on_judge() -> u8 { crate::judged!().into() }\n";
    let sources = [
        ("src/lib.rs", library),
        ("src/grid.rs", GRID),
        ("src/bin/a.rs", MAIN),
    ];
    let folder = crate_with(tables, &sources);
    for (name, input, output) in [
        ("area", "a 20", "400"),
        ("cell", "c 5", "0"),
        ("judge", "j 0", "1"),
        ("seven", "d 7", "7"),
        ("sum", "s 200", "400"),
        ("wrong", "a 2", "5"),
    ] {
        let paths = ["in", "out"].map(|extension| format!("judge/a/{name}.{extension}"));
        support::write_files(&folder, &[(&paths[0], input), (&paths[1], output)]);
    }
    folder
}

/// What stands from the verdict of `case` up to the next verdict.
fn under(outcome: &Outcome, case: &str) -> String {
    let is_row =
        |line: &&str| line.split_whitespace().nth(1) == Some(case) && !line.starts_with(' ');
    let mut lines = outcome.stdout.lines().skip_while(|line| !is_row(line));
    let row = lines.next().unwrap_or_else(|| panic!("{outcome:?}"));
    let evidence = lines.take_while(|line| line.starts_with(' '));
    evidence.fold(row.to_owned(), |text, line| text + "\n" + line) + "\n"
}

/// One crate serves all of these, since each build takes a second.
#[test]
#[ignore = "slow; CI runs it"]
fn every_run_points_at_the_users_source() {
    let folder = grid_crate();
    failures_explain_themselves(&folder);
    stderr_is_shown_on_request(&folder);
    debug_judges_with_the_checks(&folder);
    run_needs_no_expected_output(&folder);
    debugger_stops_at_the_panic_and_sees_variables(&folder);
    minified_bundle_points_there_too(&folder);
}

fn failures_explain_themselves(folder: &Path) {
    let mut test = command(folder, &["test", "a"]);
    let outcome = Outcome::from(test.env("RUST_BACKTRACE", "1").output().unwrap());
    outcome.assert_shows(1, "2 of 6 cases passed: 3 WA, 1 RE");
    let explained = "\n     with overflow checks it panics at ";
    let area = "src/grid.rs:4: attempt to multiply with overflow\n       \
        called from src/bin/a.rs:9\n";
    assert!(
        under(&outcome, "area").ends_with(&format!("{explained}{area}")),
        "{outcome:?}"
    );
    // This one panics within the standard library.
    let sum = "src/bin/a.rs:11: attempt to add with overflow\n";
    assert_has(&under(&outcome, "sum"), &format!("{explained}{sum}"));
    assert_has(&under(&outcome, "cell"), "panicked at src/grid.rs:8:\n");
    assert_has(&under(&outcome, "cell"), "called from src/bin/a.rs:10");
    assert!(!under(&outcome, "wrong").contains("overflow"));
    assert_eq!(under(&outcome, "seven").lines().count(), 1);
    let warning = "warning: src/bin/a.rs:13: `dbg!` also prints on the judge";
    assert!(outcome.stderr.starts_with(warning), "{outcome:?}");
    assert_eq!(outcome.stderr.lines().count(), 1);

    let outcome = onefile(folder, &["test", "a", "--json", "--case", "area"]);
    assert_eq!(outcome.stdout.lines().count(), 1);
    assert_has(
        &outcome.stderr,
        "area: with overflow checks it panics at src/grid.rs:4",
    );
}

fn stderr_is_shown_on_request(folder: &Path) {
    let outcome = onefile(folder, &["test", "a", "--case", "seven", "--show-stderr"]);
    outcome.assert_shows(0, "stderr | [src/bin/a.rs:13] n = 7\n");
    let outcome = judge(&folder.join("judge/a"), "seq 30 >&2", &["--show-stderr"]);
    assert_eq!(outcome.stdout.matches("stderr | 1\n").count(), 6);
    assert_eq!(outcome.stdout.matches("| 30\n").count(), 6);
}

fn debug_judges_with_the_checks(folder: &Path) {
    let outcome = onefile(folder, &["test", "a", "--debug"]);
    outcome.assert_shows(1, "1 of 6 cases passed: 1 WA, 4 RE");
    assert!(under(&outcome, "judge").starts_with("AC"));
    assert_has(&under(&outcome, "seven"), "panicked at src/bin/a.rs:15:5:");
    assert_has(&under(&outcome, "area"), "main at src/bin/a.rs:9\n");
    assert!(!under(&outcome, "area").contains("/rustc/"));
}

fn run_needs_no_expected_output(folder: &Path) {
    let run = |input: &str| -> Outcome {
        let source = folder.join("src/bin/a.rs");
        let elsewhere = command(Path::new("/"), &["run", source.to_str().unwrap()]);
        let mut run = assert_cmd::Command::from_std(elsewhere);
        run.write_stdin(input).output().unwrap().into()
    };
    let outcome = run("a 3");
    assert_eq!((outcome.code, &*outcome.stdout), (Some(0), "9\n"));
    let outcome = run("a 20");
    assert_eq!(outcome.code, Some(1));
    assert_has(&outcome.stderr, "panicked at src/grid.rs:4:5");

    // The judge's build lets the product wrap round.
    let outcome = onefile(folder, &["run", "--case", "area", "--release"]);
    assert_eq!((outcome.code, &*outcome.stdout), (Some(0), "144\n"));
    assert_has(&outcome.stderr, " MB in the judge's build.");
    let outcome = onefile(folder, &["run", "--case", "wrong"]);
    assert_eq!((outcome.code, &*outcome.stdout), (Some(0), "4\n"));
    assert_has(&outcome.stderr, " MB in the debug build");
}

fn debugger_stops_at_the_panic_and_sees_variables(folder: &Path) {
    if let Err(error) = Command::new("gdb").arg("--version").output() {
        return crate::support::skip(&format!("`gdb` cannot be run: {error}"));
    }
    let mut run = command(folder, &["run", "a", "--case", "area", "--debugger"]);
    // gdb would ask a server for the symbols of the system's libraries.
    run.env_remove("DEBUGINFOD_URLS");
    let mut run = assert_cmd::Command::from_std(run);
    let output = run.write_stdin("continue\nbacktrace\n").output().unwrap();
    Outcome::from(output).assert_shows(0, "grid::area (width=20, height=20)");
}

fn minified_bundle_points_there_too(folder: &Path) {
    let with = |key| manifest(folder).replace("onefile]\n", &format!("onefile]\n{key} = true\n"));
    for manifest in [with("minify"), with("rustfmt")] {
        support::write_files(folder, &[("Cargo.toml", &manifest)]);
        let outcome = onefile(folder, &["test", "src/bin/a.rs", "--case", "cell"]);
        outcome.assert_shows(1, "panicked at src/grid.rs:8:\n");
    }
}

#[test]
fn long_backtrace_of_any_program_leaves_the_panic_in_sight() {
    let frames = "   7: std::rt::start\n             at /rustc/0/library/rt.rs:1:1\n".repeat(100);
    let stderr = format!("thread 'main' panicked at a.rs:1:1:\nboom\nstack backtrace:\n{frames}");
    let folder = folder_with(&[("1.in", &stderr), ("1.out", "")]);
    judge(&folder, "cat >&2; exit 101", &[]).assert_shows(1, "panicked at a.rs:1:1:");
}

#[test]
fn errors_and_warnings_are_the_compilers_whole_rendering() {
    let tables = "[package.metadata.onefile.problems.a]\ntime-limit = 30\n";
    let files = [
        ("src/bin/a.rs", "fn main() { contest::solve() }"),
        ("judge/a/1.in", "1"),
        ("judge/a/1.out", ""),
    ];
    let folder = crate_with(tables, &files);
    let with_body = |body: &str, arguments: &[&str]| {
        let library = format!("pub fn helper() {{}}\n\npub fn solve() {{\n    {body}\n}}\n");
        support::write_files(&folder, &[("src/lib.rs", &library)]);
        onefile(&folder, arguments)
    };
    // The second time, nothing has changed.
    for arguments in [&["test"][..], &["test"], &["test", "--debug"]] {
        let outcome = with_body("let spare = 1;", arguments);
        outcome.assert_shows(0, "AC ");
        let heading = "warning: unused variable: `spare`\n --> src/lib.rs:4:9\n  |\n4 | ";
        assert!(outcome.stderr.starts_with(heading), "{outcome:?}");
        assert_has(&outcome.stderr, "^^^^^ help: if this is intentional");
    }
    // The function that it suggests is not in the bundle.
    let outcome = with_body("helpr()", &["test"]);
    outcome.assert_shows(1, "CE ");
    assert_has(&outcome.stderr, " --> src/lib.rs:4:5\n");
    assert_has(
        &outcome.stderr,
        "help: a function with a similar name exists",
    );
    assert_has(
        &with_body("if true {", &["test"]).stderr,
        "unclosed delimiter",
    );
    // Only the bundle has this error.
    let outcome = with_body("let _ = async {};", &["test", "--judge", "domjudge"]);
    outcome.assert_shows(1, "CE ");
    assert_has(&outcome.stderr, " --> src/lib.rs:4:13\n  |\n4 | ");
}
