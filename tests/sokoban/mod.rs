//! The `sokoban` program, run as its users run it, and the library's readers behind it.

mod archive;
mod formats;
mod games;
mod json;
mod odd_levels;
mod optimize;
mod output;
mod properties;
mod show;
mod solve;
mod verify;

use assert_cmd::Command;
use json::Json;

/// One push to the right.
const CORRIDOR: &str = "#####\n#@$.#\n#####\n";
/// 34 moves at least.
const SMALL: &str = "  ######\n  #    #\n###$$$ #\n#@ $.. #\n# $...##\n####  #\n   ####\n";
const CORNERED: &str = "#####\n#$ .#\n# @ #\n#####\n";

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

fn sokoban(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban"));
    let command = command.args(arguments).write_stdin(input.as_ref());
    let output = command.output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The lines of `solve --json`.
fn results(options: &[&str], input: impl AsRef<[u8]>) -> Vec<Json> {
    let run = sokoban(&[&["solve", "--json"], options].concat(), input);
    let lines = run.stdout.lines();
    lines.map(Json::new).collect()
}

/// One text member of each result.
fn column(results: &[Json], key: &str) -> Vec<String> {
    let texts = results.iter().map(|result| result.text(key));
    texts
        .map(|text| text.unwrap_or("(none)".to_owned()))
        .collect()
}

/// A hall with 100 boxes, too many for a proof of the fewest moves.
fn crowded_hall() -> String {
    let row = |middle: &str| format!("#{middle:32}#\n");
    let wall = "#".repeat(34) + "\n";
    let rows = |pattern: &str| (row("") + &row(&pattern.repeat(10))).repeat(10);
    [
        &*wall,
        &rows("  $"),
        &row("@"),
        &rows(" . "),
        &row(""),
        &wall,
    ]
    .concat()
}
