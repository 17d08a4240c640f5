//! From a problem with no helpers to its smallest failing input. One crate serves every step.

use std::fs;
use std::path::Path;

use super::read;
use crate::judge::{crate_with, onefile, Outcome};
use crate::support;

const LIBRARY: &str = "
pub fn values() -> Vec<i32> {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    input.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect()
}";
const NARROW_SUM: &str = "mod input;
fn main() {
    println!(\"{}\", input::values().into_iter().fold(0, |sum, it| sum + it));
}";

fn stress(folder: &Path, options: &[&str]) -> Outcome {
    onefile(
        folder,
        &[&["stress", "sum", "--time-limit", "30"], options].concat(),
    )
}

fn edit(folder: &Path, file: &str, old: &str, new: &str) {
    let text = read(folder, file);
    assert!(text.contains(old), "no {old:?} in\n{text}");
    fs::write(folder.join(file), text.replace(old, new)).unwrap();
}

#[test]
#[ignore = "slow; CI runs it"]
fn helpers_are_drafted_and_lead_to_the_smallest_overflow() {
    let files = [
        ("src/lib.rs", LIBRARY),
        ("src/bin/sum/main.rs", NARROW_SUM),
        ("src/bin/sum/input.rs", "pub use contest::values;"),
        ("judge/sum/sample.in", "\u{feff}4\r\n10 20 5 7\r\n"),
        ("judge/sum/sample.out", "42\n"),
    ];
    let folder = &crate_with("", &files);
    let first = stress(folder, &[]);
    first.assert_shows(2, "generator.rs is drafted from the samples");
    first.assert_refused("nothing was tested");
    assert!(read(folder, "Cargo.toml").contains("path = \"judge/sum/reference.rs\""));
    assert_kit_builds_in_the_oldest_edition(folder);
    let (generator, reference) = ("judge/sum/generator.rs", "judge/sum/reference.rs");
    edit(folder, generator, "size(1..=100)", "size(1..=2000)");
    edit(folder, generator, "n, 1..=100)", "n, 1..=1_000_000_000)");

    // The copy would agree on every input, so overflow checks take its place.
    let hunt = stress(folder, &[]);
    hunt.assert_shows(1, "attempt to add with overflow");
    hunt.assert_shows(
        1,
        "Answers were not compared: judge/sum/reference.rs is still a copy",
    );
    assert!(read(folder, "judge/sum/stress-1.in").starts_with("3\n"));

    edit(folder, reference, "sum + it", "it + sum");
    let both = stress(folder, &[]);
    both.assert_refused("the reference exited with code 101");
    both.assert_refused(
        "As for the program, with overflow checks it panics at src/bin/sum/main.rs:3",
    );

    edit(folder, reference, "it + sum", "i64::from(it) + sum");
    fs::remove_file(folder.join("judge/sum/stress-1.in")).unwrap();
    let found = stress(folder, &["--jobs", "2"]);
    found.assert_shows(1, "Saved as judge/sum/stress-1.in");
    let input = read(folder, "judge/sum/stress-1.in");
    let numbers: Vec<i64> = input.split_whitespace().flat_map(str::parse).collect();
    assert_eq!((numbers[0], numbers.len()), (3, 4));
    let sum = format!("{}\n", numbers[1..].iter().sum::<i64>());
    assert_eq!(read(folder, "judge/sum/stress-1.out"), sum);

    // A brute force may run out of memory on the statement's bounds.
    let table = "awk 'NR == 2 && $1 > 999 { print \"MemoryError\" > \"/dev/stderr\"; exit 1 } 1'";
    let options = ["--command", "cat", "--reference", table, "--cases", "30"];
    stress(folder, &options).assert_shows(0, "more were too much for the reference");

    let checked = stress(folder, &["--max"]);
    checked.assert_shows(1, "RE   all-greatest");
    checked.assert_shows(1, "attempt to add with overflow");

    let largest = stress(folder, &["--max", "--command", "tee -a seen"]);
    largest.assert_shows(0, "RAN  sorted");
    largest.assert_shows(0, " s of 30 s, and ");
    largest.assert_shows(0, "on 6 inputs at the bounds");
    assert!(read(folder, "seen").contains(&format!("2000\n{}", "1000000000 ".repeat(1999))));
}

fn assert_kit_builds_in_the_oldest_edition(folder: &Path) {
    let mut rustc = support::rustc();
    rustc.args([
        "--edition=2015",
        "-Dwarnings",
        "--emit=metadata",
        "judge/sum/generator.rs",
    ]);
    let output = rustc.current_dir(folder).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}
