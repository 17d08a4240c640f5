//! `timus1589`, the bitboard solver behind it, and its checker and generator.

mod checking;
mod input;
mod search;

use crate::support;
use crate::support::programs::timus1589::{checker, generator};
use crate::support::solver;

use crate::support::orientations::orientations;
use assert_cmd::Command;
use onefile::sokoban::level::Level;
use onefile::sokoban::text::{read_levels, read_walled_level};

const TIMUS1589: solver::Solver = solver::Solver {
    problem: "timus1589",
    cargo_binary: env!("CARGO_BIN_EXE_timus1589"),
};

const HARD: &str = include_str!("../../judge/timus1589/hard.xsb");
const HUNTED: &str = include_str!("../../judge/timus1589/hunted.xsb");

fn levels(collection: &str) -> Vec<Level> {
    let levels = read_levels(collection).into_iter();
    levels.map(Result::unwrap).collect()
}

/// A level whose rows are set apart by `|`.
fn level(picture: &str) -> Level {
    read_walled_level(picture.replace('|', "\n")).unwrap()
}

/// The compiled bundle's answer, which the checker has accepted.
fn checked_answer(input: &str) -> String {
    let mut bundle = Command::new(support::compiled_bundle("timus1589"));
    let run = bundle.write_stdin(input).assert().success().stderr("");
    let output = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    assert_eq!(checker::check(input, &output), Ok(()), "\n{input}");
    assert_eq!(output, format!("{}\n", output.trim_end()));
    output
}

#[test]
fn first_sample_is_answered_to_the_byte() {
    TIMUS1589.answers(
        include_str!("../../judge/timus1589/sample1.in"),
        include_str!("../../judge/timus1589/sample1.out"),
    );
}

#[test]
fn bundle_solves_each_case_as_the_cargo_binary_does() {
    for (input, answer) in support::cases("timus1589") {
        assert_eq!(checker::check(&input, &answer), Ok(()));
        TIMUS1589.answers(&input, &checked_answer(&input));
    }
}

#[test]
fn bundle_solves_the_hard_levels_in_all_orientations() {
    let hard = levels(HARD);
    assert_eq!(hard.len(), 50);
    for level in hard.iter().flat_map(orientations) {
        checked_answer(&level.to_string());
    }
}

#[test]
fn bundle_solves_the_hunted_levels() {
    for level in levels(HUNTED) {
        checked_answer(&level.to_string());
    }
}

#[test]
fn bundle_solves_generated_levels() {
    for seed in 0..50 {
        checked_answer(&generator::generate(seed, 1 + 2 * seed as usize));
    }
}
