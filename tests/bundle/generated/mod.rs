//! Random crates print the same through `cargo run` and as a bundle, plain and minified.
//!
//! A seed makes one workspace: a binary, its library and three dependencies, of mixed editions and
//! features. It holds many independent scenarios, so that one compilation tries them all: trees of
//! modules, and functions whose temporaries depend on the edition.
//!
//! The code is written blindly, and then the compiler strikes out each line that it rejects.
//! So the generator shares no idea of name resolution with the bundler.
//!
//! `ONEFILE_SEEDS=0..200 cargo test --test tool generated -- --ignored --nocapture` tries more seeds.

mod lifetimes;
mod scenario;
mod sieve;
mod workspace;

use std::{env, panic};

use super::{stderr, stdout, Package};
use workspace::{trees, Workspace};

struct Tally {
    /// Without those that the compiler struck out.
    scenarios: usize,
    /// How many lines of output were compared.
    compared: usize,
    /// How many lines of code were refused, each of another scenario at worst.
    refused: usize,
}

fn compare(seed: u64) -> Tally {
    let mut workspace = Workspace::new(seed, super::committed::knows_2024());
    let package = Package::new(&format!("generated-{seed}"), &[]);
    let mut refused = 0;
    sieve::keep_what_compiles(&mut workspace, &package.folder);
    let plain = loop {
        let output = package
            .onefile(&["bundle", "--judge", "any"])
            .output()
            .unwrap();
        if output.status.success() {
            assert_eq!(stderr(&output), "");
            break stdout(&output);
        }
        sieve::strike_refused(&mut workspace, &package.folder, &stderr(&output));
        refused += 1;
    };
    let expected = package.cargo_run();
    for bundle in [
        plain,
        package.bundle(&["--judge", "any", "--minify", "--no-check"]),
    ] {
        let printed = package.run(&bundle, workspace.judges_edition);
        for (number, (ours, cargos)) in printed.lines().zip(expected.lines()).enumerate() {
            assert_eq!(
                ours,
                cargos,
                "line {number} in {}",
                package.folder.display()
            );
        }
        assert_eq!(printed.len(), expected.len());
    }
    std::fs::remove_dir_all(&package.folder).unwrap();
    let compared = expected.lines().count();
    let functions = expected.matches(lifetimes::RESULT).count();
    let scenarios = trees(seed) + functions + refused;
    println!("seed {seed}: {scenarios} scenarios, {refused} refused");
    Tally {
        scenarios,
        compared,
        refused,
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn random_crates_behave_as_under_cargo() {
    let range = env::var("ONEFILE_SEEDS").unwrap_or("0..2".to_owned());
    let (start, end) = range.split_once("..").expect("a range such as 0..200");
    let seeds = start.parse::<u64>().unwrap()..end.parse().unwrap();
    let (mut failed, mut tallies) = (Vec::new(), Vec::new());
    for seed in seeds {
        match panic::catch_unwind(|| compare(seed)) {
            Ok(tally) => tallies.push(tally),
            Err(_) => failed.push(seed),
        }
    }
    let sum = |part: fn(&Tally) -> usize| tallies.iter().map(part).sum::<usize>();
    let (scenarios, compared) = (sum(|it| it.scenarios), sum(|it| it.compared));
    let refused = sum(|it| it.refused);
    println!("{scenarios} scenarios, {refused} refused, {compared} printed lines compared");
    assert_eq!(failed, [], "the seeds that failed");
    assert!(100 * refused < scenarios, "too many were refused");
    assert!(compared > 3 * scenarios, "too little was left to compare");
}
