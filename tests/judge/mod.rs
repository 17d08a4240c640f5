//! `onefile test`, `stress` and `new`. The known-bad programs are lines of shell.
#![cfg(unix)]

use crate::support;

mod comparison;
mod contest;
mod defaults;
mod diffs;
mod formats;
mod grading;
mod helpers;
mod interactive;
mod judges;
mod layouts;
mod packages;
mod problems;
mod runs;
mod scores;
mod sheets;
mod stress;
mod survival;
mod verdicts;
mod verify;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// What a run of `onefile` printed, and its exit code.
#[derive(Debug)]
struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Outcome {
    /// The value of `key` on each line of JSON.
    fn each(&self, key: &str) -> Vec<&str> {
        let label = format!("\"{key}\":");
        let values = self.stdout.lines().filter_map(|line| {
            let value = line.split_once(&label)?.1;
            match value.strip_prefix('"') {
                Some(text) => text.split('"').next(),
                None => value.split([',', '}']).next(),
            }
        });
        values.collect()
    }

    fn number(&self, key: &str) -> f64 {
        self.each(key)[0].parse().unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert_eq!(self.code, Some(2), "{self:?}");
        assert!(self.stderr.contains(cause), "{self:?}");
    }

    #[track_caller]
    fn assert_shows(&self, code: i32, text: &str) {
        assert_eq!(self.code, Some(code), "{self:?}");
        assert!(
            self.stdout.contains(text),
            "no {text:?} in\n{}",
            self.stdout
        );
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Outcome {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_onefile"));
    command
        .current_dir(folder)
        .args(arguments)
        .env("XDG_CACHE_HOME", folder.join(".cache"))
        .env("XDG_CONFIG_HOME", folder.join(".config"))
        .env_remove("CARGO_TARGET_DIR");
    command
}

fn onefile(folder: &Path, arguments: &[&str]) -> Outcome {
    let mut command = assert_cmd::Command::from_std(command(folder, arguments));
    command
        .timeout(std::time::Duration::from_secs(120))
        .output()
        .unwrap()
        .into()
}

/// Judges a line of shell on the cases in `folder`, with time to spare on a busy machine.
fn judge(folder: &Path, program: &str, options: &[&str]) -> Outcome {
    let arguments = ["test", "--command", program, "--time-limit", "30"];
    onefile(folder, &[&arguments, options].concat())
}

/// A fresh folder with these files, named after the running test.
fn folder_with(files: &[(&str, &str)]) -> PathBuf {
    let folder = support::scratch_dir(&std::thread::current().name().unwrap().replace("::", "-"));
    support::write_files(&folder, files);
    folder
}

/// A manifest whose `[package]` table goes on with `rest`.
fn package(rest: &str) -> String {
    format!("[workspace]\n\n[package]\nname = \"contest\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{rest}")
}

/// A fresh library crate, with these files as well.
fn crate_with(rest_of_manifest: &str, files: &[(&str, &str)]) -> PathBuf {
    let manifest = package(rest_of_manifest);
    folder_with(
        &[
            &[("Cargo.toml", manifest.as_str()), ("src/lib.rs", "")],
            files,
        ]
        .concat(),
    )
}

/// Judges a program that prints `output` where `expected` is right.
fn compare(expected: &str, output: &str, options: &[&str]) -> Outcome {
    judge(
        &folder_with(&[("1.in", output), ("1.out", expected), ("printed", output)]),
        "cat printed",
        options,
    )
}
