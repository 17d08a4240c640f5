//! The commands, flags, output formats and exit codes of the releases, on files that they stored.
//! Each record in `fixtures/` is of one version of the formats: add to it, and change nothing.

// The records run `cat`, `echo`, `seq` and `true`.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Whether `text` is `pattern` with anything in the place of each `…`.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('…') else {
        return pattern == text;
    };
    text.strip_prefix(start).is_some_and(|text| {
        let mut ends = (0..=text.len()).filter_map(|skipped| text.get(skipped..));
        ends.any(|end| matches(pattern, end))
    })
}

/// How the command's exit code and output differ from the record, if they do.
fn difference(folder: &Path, line: &str, code: &str, pattern: &str) -> Option<String> {
    let mut words = line.split(' ');
    let mut command = Command::new(match words.next() {
        Some("sokoban") => env!("CARGO_BIN_EXE_sokoban"),
        _ => env!("CARGO_BIN_EXE_onefile"),
    });
    command
        .args(words)
        .current_dir(folder)
        .env_remove("CARGO_TARGET_DIR");
    let run = command.output().unwrap();
    let (output, errors) = (
        String::from_utf8_lossy(&run.stdout),
        String::from_utf8_lossy(&run.stderr),
    );
    let is_same = run.status.code() == code.parse().ok() && matches(pattern, &output);
    (!is_same).then(|| format!("$ {line}\n{}\n{output}{errors}", run.status))
}

/// Writes a record's files into a fresh folder, which it returns, and runs its commands there.
fn replay(name: &str, record: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    let mut differences = Vec::new();
    for part in record.split("--- ").skip(1) {
        let (heading, text) = part.split_once('\n').unwrap();
        if let Some((code, line)) = heading.split_once(" $ ") {
            differences.extend(difference(&folder, line, code, text));
        } else {
            let path = folder.join(heading);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    folder
}

#[test]
fn version_2_does_as_it_did() {
    replay("released-2", include_str!("fixtures/released-2.txt"));
}

#[test]
fn version_1_does_as_it_did() {
    let folder = replay("released", include_str!("fixtures/released.txt"));
    // What was stored opens whole: the credits come through a second writing.
    let rewritten = fs::read_to_string(folder.join("rewritten.sok")).unwrap();
    for line in ["Small set", "Author: Ann", "Licence: CC0", "Author: Bob"] {
        assert!(rewritten.contains(line), "{rewritten}");
    }
}
