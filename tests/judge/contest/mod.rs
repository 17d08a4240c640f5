//! The contestant's loop: `init`, `new`, `listen`, `run`, and what `test` adds to a verdict.

mod browser;
mod clicks;
mod debugging;
mod init;
mod listen;
mod new;
mod races;
mod routine;
mod submit;
mod watch;

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::*;

/// Long enough for a machine under any load.
const PATIENCE: Duration = Duration::from_secs(120);

/// Every folder and file under `folder`, with its bytes.
fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(snapshot(&path));
        }
        found.insert(path.clone(), fs::read(&path).unwrap_or_default());
    }
    found
}

fn manifest(folder: &Path) -> String {
    read(folder, "Cargo.toml")
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in\n{text}");
}

/// A shell writes it. A file that we had open while another test forked could not be run.
fn write_script(path: &Path, body: &str) {
    let mut writer = Command::new("sh");
    writer.args([
        "-c",
        "printf '#!/bin/sh\\n%s\\n' \"$1\" >\"$0\"; chmod +x \"$0\"",
    ]);
    assert!(writer.arg(path).arg(body).status().unwrap().success());
}

/// The problem `a`, which runs `body`. Its one case wants `1`.
fn problem_running(body: &str, rest_of_manifest: &str) -> PathBuf {
    let table = "[package.metadata.onefile.problems.a]\ntime-limit = 100\n";
    let source = format!("fn main() {{ {body} }}\n");
    let files = [
        ("src/bin/a.rs", &*source),
        ("judge/a/1.in", ""),
        ("judge/a/1.out", "1\n"),
    ];
    crate_with(&format!("{table}{rest_of_manifest}"), &files)
}

fn await_file(path: &Path) {
    awaited(&path.display().to_string(), || path.exists().then_some(()));
}

/// Tries `find` until it succeeds.
fn awaited<T>(what: &str, find: impl Fn() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "no {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A command in the background, killed when dropped.
struct Running {
    child: Child,
    /// Those of stdout and stderr, in the order in which they were written.
    lines: Receiver<String>,
}

impl Running {
    fn start(command: &mut Command) -> Running {
        let (ours, theirs) = UnixStream::pair().unwrap();
        let stream = || OwnedFd::from(theirs.try_clone().unwrap());
        let child = command.stdout(stream()).stderr(stream()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let mut read = BufReader::new(ours).lines().map_while(Result::ok);
        thread::spawn(move || read.try_for_each(|line| sender.send(line)));
        Running { child, lines }
    }

    /// What it prints up to the end of the next line that holds `part`.
    #[track_caller]
    fn until(&self, part: &str) -> String {
        let mut text = String::new();
        while !text.contains(part) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => text += &(line + "\n"),
                Err(_) => panic!("no {part:?} in\n{text}"),
            }
        }
        text
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
