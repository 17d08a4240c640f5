//! The bundles in `judge/`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::{stdout, succeed, Package};
use crate::support::{repository_path, rustc, scratch_dir};

const TIMUS_LIMIT: usize = 64 * 1024;
/// For the problems that no judge poses.
const OWN_LIMIT: usize = 128 * 1024;

/// Each problem, and the path of its bundle.
fn bundles() -> Vec<(String, PathBuf)> {
    let manifest = fs::read_to_string(repository_path("Cargo.toml")).unwrap();
    let tables = manifest
        .lines()
        .filter_map(|line| line.strip_prefix("[package.metadata.onefile.problems."));
    let names = tables.map(|rest| rest.trim_end_matches(']').to_owned());
    let with_path = |name: String| {
        let path = repository_path(&format!("judge/{name}/main.rs"));
        (name, path)
    };
    let bundles: Vec<_> = names.map(with_path).collect();
    assert!(!bundles.is_empty());
    bundles
}

/// A bundle of today's source.
fn fresh(options: &[&str]) -> String {
    let folder = repository_path("");
    let made = Package { folder }.attempt(&[options, &["--no-check"]].concat());
    stdout(made.success().get_output())
}

pub fn knows_2024() -> bool {
    let output = rustc().args(["--edition=2024", "--print=sysroot"]).output();
    let knows = output.unwrap().status.success();
    if !knows {
        crate::support::skip("this Rust has no edition 2024");
    }
    knows
}

#[test]
fn none_is_stale() {
    for (name, path) in bundles() {
        let is_fresh = fs::read_to_string(path).is_ok_and(|text| text == fresh(&[&name]));
        assert!(
            is_fresh,
            "judge/{name}/main.rs is stale; run scripts/bundle"
        );
    }
}

#[test]
fn each_passes_rustfmt() {
    let paths = bundles().into_iter().map(|(_, path)| path);
    succeed(Command::new("rustfmt").arg("--check").args(paths));
}

#[test]
#[ignore = "slow; CI runs it"]
fn each_compiles_without_warnings_in_every_edition() {
    let folder = scratch_dir("every-edition");
    let editions = ["2015", "2018", "2021", "2024"];
    for (_, path) in bundles() {
        for edition in &editions[..3 + usize::from(knows_2024())] {
            let mut command = rustc();
            command.args(["-O", "-Dwarnings", "--emit=metadata", "--edition", edition]);
            succeed(command.arg("--out-dir").arg(&folder).arg(&path));
        }
    }
}

#[test]
fn each_holds_only_its_own_solver_and_no_tests() {
    for (name, path) in bundles() {
        let text = fs::read_to_string(path).unwrap();
        assert_eq!(text.contains("mod abbott"), name == "uva816", "{name}");
        assert_eq!(text.contains("mod sokoban"), name != "uva816", "{name}");
        assert!(
            !text.contains("#[test]") && !text.contains("cfg(test)"),
            "{name}"
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn each_fits_128_kib_when_minified() {
    for (name, _) in bundles() {
        let size = fresh(&[&name, "--minify"]).len();
        assert!(size <= OWN_LIMIT, "{name} has {size} bytes");
    }
}

#[test]
fn timus1589_fits_64_kb_with_its_comments() {
    let text = fresh(&["timus1589"]);
    assert!(text.len() <= TIMUS_LIMIT && text.contains("\n//! "));
}

#[test]
fn uva816_opens_with_its_search_at_the_margin() {
    let text = fresh(&["uva816"]);
    let lines: Vec<&str> = text.lines().collect();
    let mut search = lines[..120]
        .iter()
        .skip_while(|line| !line.starts_with("fn search("));
    assert!(search.any(|&line| line == "}"));
}
