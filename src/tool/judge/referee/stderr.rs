//! What a program wrote on stderr, in terms of the user's own files.
//!
//! A backtrace is mostly the standard library, and would push the panic itself out of sight:
//!
//! ```text
//! stack backtrace:
//!    0: core::panicking::panic_fmt
//!              at /rustc/…/panicking.rs:80:14
//!    1: a::area                                      in a::area at src/grid.rs:2
//!              at ./src/grid.rs:2:5            ->    in a::main at src/bin/a.rs:7
//!    2: a::main
//!              at ./src/bin/a.rs:7:20
//! ```

use std::path::Path;

use crate::cli::terminal::short_path;
use crate::judge::build::cache::Build;
use crate::judge::process::Program;

const MOST_FRAMES: usize = 5;
/// Parts of the paths of the standard library, and of crates that Cargo has fetched.
const FOREIGN: [&str; 5] = [
    "/rustc/",
    "/rust/deps/",
    "/rustlib/",
    "/registry/src/",
    "/git/checkouts/",
];

pub struct Panic {
    /// The lines of the user's that led to it, the innermost first. If none is known, its own.
    pub places: Vec<String>,
    /// Its first line.
    pub message: String,
}

struct Frame<'a> {
    function: &'a str,
    place: String,
}

/// Lines that are not UTF-8 stay as they are.
pub fn readable(program: &Program, stderr: &[u8]) -> Vec<u8> {
    let (mut rest, mut text) = (stderr, Vec::new());
    while let Some(line) = rest.split_inclusive(|&byte| byte == b'\n').next() {
        rest = &rest[line.len()..];
        match std::str::from_utf8(line) {
            Ok("stack backtrace:\n") => {
                let trace = take_indented(&mut rest);
                for Frame { function, place } in own_frames(&trace) {
                    text.extend(format!("  in {function} at {place}\n").bytes());
                }
            }
            Ok(line) if line.starts_with("note: ") && line.contains("`RUST_BACKTRACE=") => {}
            Ok(line) => text.extend(translated(program, line).bytes()),
            Err(_) => text.extend(line),
        }
    }
    text
}

fn translated(program: &Program, line: &str) -> String {
    if let Program::Own(executable) = program {
        if let Build::Judges(map) = &executable.build {
            return map.translate(line);
        }
    }
    line.to_owned()
}

/// Any later panic, such as that of a `join`, only follows from the first.
pub fn first_panic(stderr: &[u8]) -> Option<Panic> {
    let text = String::from_utf8_lossy(stderr);
    let (place, rest) = text.match_indices("thread '").find_map(|(start, _)| {
        let (line, rest) = text[start..].split_once(":\n")?;
        Some((line.split_once(" panicked at ")?.1, rest))
    })?;
    let trace = rest.split_once("stack backtrace:\n").unwrap_or_default().1;
    let trace = take_indented(&mut trace.as_bytes());
    let frames = own_frames(&trace).into_iter().map(|frame| frame.place);
    let mut places: Vec<String> = frames.collect();
    // It is not always the first frame's: a function may blame its caller.
    if is_own(place) || places.is_empty() {
        let place = without_column(place);
        let frame = places.iter().position(|frame| frame.ends_with(&place));
        places.drain(..frame.map_or(0, |index| index + 1));
        places.insert(0, place);
    }
    let message = rest.lines().next().unwrap_or_default().to_owned();
    Some(Panic { places, message })
}

/// Takes the indented lines that `text` starts with.
fn take_indented(text: &mut &[u8]) -> String {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let indented = lines.take_while(|line| line.starts_with(b" "));
    let trace;
    (trace, *text) = text.split_at(indented.map(<[u8]>::len).sum());
    String::from_utf8_lossy(trace).into_owned()
}

/// A recursion counts once.
fn own_frames(trace: &str) -> Vec<Frame<'_>> {
    let (mut frames, mut function) = (Vec::new(), "");
    for line in trace.lines().map(str::trim) {
        match line.strip_prefix("at ") {
            Some(place) if is_own(place) => {
                let place = without_column(place);
                frames.push(Frame { function, place });
            }
            Some(_) => {}
            None => function = line.split_once(": ").map_or(line, |(_, name)| name),
        }
    }
    frames.dedup_by(|outer, inner| outer.place == inner.place);
    frames.truncate(MOST_FRAMES);
    frames
}

fn is_own(place: &str) -> bool {
    let place = place.replace('\\', "/");
    place.contains(".rs:") && !FOREIGN.iter().any(|part| place.contains(part))
}

/// `src/grid.rs:2` for `./src/grid.rs:2:5`.
fn without_column(place: &str) -> String {
    let (path, position) = place.rsplit_once(".rs:").unwrap_or((place, ""));
    let line = position.split(':').next().unwrap_or_default();
    let path = Path::new(path);
    let path = short_path(path.strip_prefix(".").unwrap_or(path));
    format!("{path}.rs:{line}")
}
