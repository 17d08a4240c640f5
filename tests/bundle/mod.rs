//! `onefile bundle` and `onefile judges`, and the bundles that are committed.

mod command;
mod committed;
mod constructs;
mod editions;
mod errors;
mod generated;
mod layout;
mod limits;
mod minify;
mod procedural;
mod sizes;
#[cfg(unix)]
mod snapshots;
mod variables;
use crate::support;

use std::path::PathBuf;
use std::process::{Command, Output};
use std::{env, fs};

use assert_cmd::assert::Assert;

const MANIFEST: &str = "[package]\nname = \"app\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";

/// A package in a scratch folder.
struct Package {
    folder: PathBuf,
}

impl Package {
    /// With `MANIFEST`, unless `files` has another.
    fn new(name: &str, files: &[(&str, &str)]) -> Package {
        let folder = support::scratch_dir(name);
        support::write_files(&folder, &[("Cargo.toml", MANIFEST)]);
        support::write_files(&folder, files);
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        if !manifest.contains("[workspace]") {
            fs::write(folder.join("Cargo.toml"), manifest + "\n[workspace]\n").unwrap();
        }
        Package { folder }
    }

    /// From `tests/fixtures/NAME.txt`, in which a line `--- PATH` starts each file.
    fn fixture(fixture: &str, name: &str, save: impl Fn(&str, &str) -> String) -> Package {
        let path = support::repository_path(&format!("tests/fixtures/{fixture}.txt"));
        let text = fs::read_to_string(path).unwrap();
        let parts = text.split("\n--- ").skip(1);
        let parts = parts.map(|part| part.split_once('\n').unwrap_or((part, "")));
        let saved: Vec<(&str, String)> =
            parts.map(|(path, text)| (path, save(path, text))).collect();
        let files: Vec<(&str, &str)> = saved
            .iter()
            .map(|(path, text)| (*path, &text[..]))
            .collect();
        Package::new(name, &files)
    }

    fn onefile(&self, arguments: &[&str]) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_onefile"));
        command.current_dir(&self.folder).args(arguments);
        command
            .env("CARGO_NET_OFFLINE", "true")
            .env_remove("CARGO_TARGET_DIR");
        command
    }

    fn attempt(&self, options: &[&str]) -> Assert {
        self.onefile(&[&["bundle"], options].concat()).assert()
    }

    /// A bundle that needs no note, so none whose unused code had to be put back.
    fn bundle(&self, options: &[&str]) -> String {
        stdout(self.attempt(options).success().stderr("").get_output())
    }

    fn error(&self, options: &[&str]) -> String {
        stderr(self.attempt(options).code(2).stdout("").get_output())
    }

    fn cargo_run(&self) -> String {
        let mut command = Command::new(env!("CARGO"));
        command
            .args(["run", "--quiet", "--offline"])
            .current_dir(&self.folder);
        stdout(&succeed(command.env_remove("CARGO_TARGET_DIR")))
    }

    /// What a bundle prints, compiled alone and without Cargo's variables.
    fn run(&self, bundle: &str, edition: u16) -> String {
        let folder = self.folder.join("alone");
        support::write_files(&folder, &[("main.rs", bundle)]);
        let mut rustc = support::rustc();
        for (name, _) in
            env::vars().filter(|(name, _)| name.starts_with("CARGO_") && name != "CARGO_HOME")
        {
            rustc.env_remove(name);
        }
        succeed(
            rustc
                .args(["main.rs", &format!("--edition={edition}")])
                .current_dir(&folder),
        );
        stdout(&succeed(&mut Command::new(folder.join("main"))))
    }
}

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{command:?}\n{}{}",
        stdout(&output),
        stderr(&output)
    );
    output
}

fn stdout(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
