//! What the integration tests share.

// Each test binary uses its own part of this module.
#![allow(dead_code, unused_imports)]

pub mod programs;
pub mod solver;

pub use self::programs::support::*;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::{env, fs};

/// A path inside the repository.
pub fn repository_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// An empty folder under `target/`. `name` must be unique within the test binary.
///
/// It lies inside this package, so a crate made there needs an empty `[workspace]` table.
pub fn scratch_dir(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(env!("CARGO_CRATE_NAME"))
        .join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Writes each `(relative path, text)` under `folder`, with the folders that it needs.
pub fn write_files(folder: &Path, files: &[(&str, &str)]) {
    for (relative, text) in files {
        let path = folder.join(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

/// Says that the running test leaves something out. CI forbids that, since it has every tool.
pub fn skip(reason: &str) {
    assert!(
        env::var_os("ONEFILE_NO_SKIPS").is_none(),
        "cannot skip: {reason}"
    );
    let thread = std::thread::current();
    // The harness would swallow `eprintln!` of a test that passes.
    let _ = writeln!(
        io::stderr(),
        "{} skips a check: {reason}",
        thread.name().unwrap_or("a test")
    );
}

/// Whether this tool can be run. If not, the test says that it skips.
pub fn has_or_skip(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok();
    if !is_there {
        skip(&format!("there is no {tool}"));
    }
    is_there
}

/// The compiler that Cargo would use.
pub fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
}

/// The committed `judge/<problem>/main.rs`, compiled alone by `rustc`, once a process.
pub fn compiled_bundle(problem: &str) -> PathBuf {
    static COMPILED: Mutex<BTreeMap<String, Arc<OnceLock<PathBuf>>>> = Mutex::new(BTreeMap::new());
    let program = Arc::clone(COMPILED.lock().unwrap().entry(problem.into()).or_default());
    program.get_or_init(|| compile_bundle(problem)).clone()
}

fn compile_bundle(problem: &str) -> PathBuf {
    // A runner that gives each test a process must not have them share a folder.
    let test = env::var("NEXTEST_TEST_NAME")
        .unwrap_or_default()
        .replace(':', "-");
    let program = scratch_dir(&format!("{problem}-bundle{test}"))
        .join(problem)
        .with_extension(env::consts::EXE_EXTENSION);
    // To optimise the largest bundle takes far longer than all that its tests ask of it.
    let level = match problem {
        "anypush" => "-Copt-level=0",
        _ => "-O",
    };
    let output = rustc()
        .args([level, "--edition=2021", "-o"])
        .arg(&program)
        .arg(repository_path(&format!("judge/{problem}/main.rs")))
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "run scripts/bundle?\n{errors}");
    program
}

/// Each `(input, expected output)` among a problem's `NAME.in` and `NAME.out` files.
pub fn cases(problem: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(repository_path(&format!("judge/{problem}"))).unwrap();
    let mut inputs: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs.sort();
    assert!(!inputs.is_empty(), "{problem} has no cases");
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let pair = |input: &PathBuf| (read(input), read(&input.with_extension("out")));
    inputs.iter().map(pair).collect()
}
