//! `onefile verify`, on a small library and a stand-in for Library Checker's repository.

use std::fs;
use std::path::Path;

use super::{crate_with, folder_with, onefile, Outcome};
use crate::support::write_files;

/// Writes one case and a checker, as the real script does, and logs the problem's name.
const GENERATE: &str = r##"
import pathlib, sys
root, name = pathlib.Path(__file__).parent, sys.argv[2]
print(name, file=open(root / "log", "a"))
folder = root / "math" / name
for kind, text in ("in", "6\n"), ("out", {"double": "12\n", "square": "36\n"}.get(name, "1")):
    (folder / kind).mkdir(exist_ok=True)
    (folder / kind / ("example_00." + kind)).write_text(text)
(folder / "checker").write_text('#!/bin/sh\ncmp -s "$2" "$3"\n')
(folder / "checker").chmod(0o755)
if name == "broken":
    sys.exit("the reference crashed")
"##;
const INFO: &str = "title = 'T'\ntimelimit = 30.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n";
const HASHES: &str = r#"{"example_00.in": "", "example_00.out": ""}"#;
const LIBRARY: &str = "
pub fn read() -> u32 { std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap() }
pub fn double(n: u32) -> u32 { n + n }
pub fn square(n: u32) -> u32 { n * n }
";

fn add_checkout(folder: &Path) {
    write_files(folder, &[("problems/generate.py", GENERATE)]);
    for name in ["double", "square", "broken"] {
        let files = [
            ("info.toml", INFO),
            ("hash.json", HASHES),
            ("checker.cpp", ""),
        ];
        write_files(&folder.join("problems/math").join(name), &files);
    }
}

fn program(comment: &str, function: &str) -> String {
    format!("// {comment}\nfn main() {{ println!(\"{{}}\", algo::{function}(algo::read())) }}\n")
}

fn of_library_checker(name: &str) -> String {
    format!("verification-helper: PROBLEM https://judge.yosupo.jp/problem/{name}")
}

#[track_caller]
fn assert_rows(outcome: &Outcome, code: i32, verdicts: [&str; 4], unchanged: [bool; 4]) {
    assert_eq!(
        outcome.each("program"),
        ["square", "caseless", "double", "local"]
    );
    assert_eq!(outcome.each("verdict"), verdicts, "{outcome:?}");
    assert_eq!(
        outcome.each("unchanged"),
        unchanged.map(|it| it.to_string())
    );
    assert_eq!(outcome.code, Some(code), "{outcome:?}");
}

#[test]
fn only_programs_whose_bundle_or_cases_changed_are_run_again() {
    let package =
        |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    let elsewhere = "competitive-verifier: PROBLEM https://judge.example/1";
    let folder = folder_with(&[
        (
            "Cargo.toml",
            "[workspace]\nresolver = '2'\nmembers = ['algo', 'checks']\n\
             metadata.onefile.library-checker = 'problems'\n",
        ),
        ("algo/Cargo.toml", &package("algo")),
        ("algo/src/lib.rs", LIBRARY),
        (
            "algo/examples/square.rs",
            &program(&of_library_checker("square"), "square"),
        ),
        (
            "checks/Cargo.toml",
            &(package("checks") + "[dependencies]\nalgo.path = '../algo'\n"),
        ),
        (
            "checks/src/bin/double.rs",
            &program(&of_library_checker("double"), "double"),
        ),
        ("checks/src/bin/caseless.rs", &program(elsewhere, "double")),
        ("checks/src/bin/local.rs", &program(elsewhere, "double")),
        ("checks/src/bin/unmarked.rs", "does not compile"),
        ("checks/judge/local/1.in", "4\n"),
        ("checks/judge/local/1.out", "8\n"),
    ]);
    add_checkout(&folder);
    // What a run of the script by hand leaves if the reference crashes.
    let crashed = [("in/example_00.in", "6\n"), ("out/example_00.out", "")];
    write_files(&folder.join("problems/math/square"), &crashed);
    let verify = || onefile(&folder.join("checks"), &["verify", "--json", "-j", "2"]);
    let passed = ["AC", "null", "AC", "AC"];
    assert_rows(&verify(), 0, passed, [false; 4]);

    // Cases that are missing, as in CI, are not made for a program that is skipped.
    for name in ["in", "out"] {
        fs::remove_dir_all(folder.join("problems/math/double").join(name)).unwrap();
    }
    assert_rows(&verify(), 0, passed, [true, false, true, true]);

    write_files(
        &folder,
        &[("algo/src/lib.rs", &LIBRARY.replace("n * n", "n * 5"))],
    );
    assert_rows(
        &verify(),
        1,
        ["WA", "null", "AC", "AC"],
        [false, false, true, true],
    );
    assert_eq!(
        fs::read_to_string(folder.join("problems/log"))
            .unwrap()
            .lines()
            .count(),
        2
    );

    write_files(&folder, &[("checks/judge/local/1.out", "9\n")]);
    let outcome = onefile(&folder, &["verify"]);
    outcome.assert_shows(1, "not verified: it has no cases");
    outcome.assert_shows(1, "example_00: the checker");
    outcome.assert_shows(
        1,
        "4 programs: 1 passed (1 unchanged), 2 failed, 1 not verified\n",
    );
}

#[test]
fn what_cannot_be_verified_is_no_success() {
    let main = |comment: &str| format!("// {comment}\nfn main() {{}}\n");
    let ignored = of_library_checker("double") + "\n// verification-helper: IGNORE";
    let folder = crate_with("", &[]);
    add_checkout(&folder);
    let verify = |names: &[&str]| {
        onefile(
            &folder,
            &[&["verify", "--problems", "problems"], names].concat(),
        )
    };
    verify(&[]).assert_refused("no binary or example has the comment");

    write_files(
        &folder,
        &[
            ("src/bin/a.rs", &main(&of_library_checker("broken"))),
            ("src/bin/b.rs", &main(&of_library_checker("absent"))),
            ("src/bin/c.rs", &main(&ignored)),
        ],
    );
    onefile(&folder, &["verify"]).assert_refused("give --problems");
    onefile(&folder, &["verify", "--problems", "src"]).assert_refused("src is no checkout");
    verify(&["brokn"]).assert_refused("did you mean `broken`");
    verify(&["b"]).assert_shows(1, "has no problem `absent`");
    verify(&["c"]).assert_shows(1, "0 failed, 1 not verified");
    let outcome = verify(&["broken"]);
    outcome.assert_shows(1, "generate.py exited with code 1");
    assert!(
        outcome.stderr.contains("the reference crashed"),
        "{outcome:?}"
    );
    assert!(!folder
        .join("problems/math/broken/out/example_00.out")
        .exists());
}
