//! What makes a file small gives the same bytes as `std`.

use std::fmt::Write;
use std::fs;

use assert_cmd::Command;
use onefile::kit::Random;

use super::builds::Builds;
use super::{onefile, package, run, support};

#[test]
#[ignore = "slow; CI runs it"]
fn a_million_floats_are_read_and_printed_as_by_std() {
    let folder = package("floats", include_str!("programs/floats.rs"));
    let mut bundle = onefile(&folder);
    bundle
        .args(["bundle", "--no-check", "-o", "main.c"])
        .assert()
        .success();
    // With any of the code that `std` has for floats, it would be far larger.
    let size = fs::read(folder.join("main.c")).unwrap().len();
    assert!(size < 20_000, "{size} bytes");

    let mut gcc = Command::new("gcc");
    gcc.args(["main.c", "-lm", "-o", "c"])
        .current_dir(&folder)
        .assert()
        .success();
    let mut rustc = Command::from_std(support::rustc());
    rustc.args([
        "--edition=2021",
        "-Copt-level=1",
        "src/main.rs",
        "-o",
        "rust",
    ]);
    rustc.current_dir(&folder).assert().success();
    let [c, rust] = ["c", "rust"].map(|name| run(&folder.join(name), ""));
    assert_eq!(
        rust.stdout.iter().filter(|&&byte| byte == b'\n').count(),
        1000
    );
    assert!(
        c == rust,
        "to see where, give any input to both builds in {folder:?}"
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn maps_sorts_floats_and_letter_case_fit_uva_together() {
    let builds = Builds::of("standings", include_str!("programs/standings.rs"));
    assert!(builds.size <= 27_011, "{}", builds.warnings);
    // Every letter that has a lower case is a team, so the whole table is read.
    let capitals = ('A'..=char::MAX).filter(|letter| letter.to_lowercase().ne([*letter]));
    let (mut random, mut input) = (Random::new(3), String::new());
    for (index, letter) in capitals.enumerate() {
        // Teams have many sizes, most of them shared, so the order of equals shows.
        for _ in 0..=index % 5 + 40 * usize::from(index % 97 == 0) {
            let [player, score] = [500, 4000].map(|limit| random.next_u64() % limit);
            writeln!(input, "{letter}xΣ p{player} {}", score as f64 / 8.0).unwrap();
        }
    }
    builds.assert_agree(&input, 0);
}

#[test]
#[ignore = "slow; CI runs it"]
fn file_that_is_too_large_is_told_what_fills_it() {
    let mut random = Random::new(5);
    let noise: Vec<u64> = (0..2500).map(|_| random.next_u64()).collect();
    let source = format!(
        "static NOISE: [u64; 2500] = {noise:?};
        fn main() {{ print!(\"{{}}\", NOISE[std::env::args().count()] as f64) }}"
    );
    let mut bundle = onefile(&package("noise", &source));
    bundle.args(["bundle", "--judge", "uva", "--no-check", "-o", "main.c"]);
    let made = bundle.assert().success();
    let notes = String::from_utf8_lossy(&made.get_output().stderr);
    assert!(notes.contains("accepted there has 27011"), "{notes}");
    let contents = notes.split("made up roughly of:\n").nth(1).expect(&notes);
    let (size, topic) = contents.trim_start().split_once("  ").unwrap();
    assert!(topic.starts_with("your code"), "{notes}");
    // 20,000 bytes that cannot be compressed, at six bits to a character.
    assert!((26_000..31_000).contains(&size.parse().unwrap()), "{notes}");
    assert!(contents.contains("printing floats"), "{notes}");
}
