//! Runs a program under limits, and leaves nothing of it running.
//!
//! The input is a file, so a program that never reads it blocks nobody. `system` starts
//! and ends the program and tells what it does; `watch` holds it to its limits; `dialogue`
//! joins it to an interactor.

mod attached;
mod dialogue;
mod ending;
mod event;
mod program;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "windows/mod.rs")]
mod system;
mod watch;

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;

pub use self::attached::run_attached;
pub use self::dialogue::{converse, Course, Dialogue, Speaker, Turn};
pub use self::ending::{Ending, Limits, Run};
pub use self::event::Usage;
pub use self::program::Program;
pub use self::system::{children_time, in_subprocess, side_by_side};
use self::watch::Watch;
pub use self::watch::{create, Launch};
use crate::cli::interrupt;
use crate::cli::program::Failure;

const NO_INPUT: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

/// Runs `program` on `input`, or on no input, and writes its stdout to `output`.
pub fn run(
    program: &Program,
    arguments: &[&OsStr],
    input: Option<&Path>,
    output: &Path,
    limits: Limits,
) -> Result<Run, Failure> {
    interrupt::check()?;
    let input = input.unwrap_or(Path::new(NO_INPUT));
    let stdin = File::open(input).map_err(|error| Failure::file("read", input, error))?;
    let launch = Launch {
        program,
        arguments,
        limits,
    };
    let watched = Watch::start(launch, Some(stdin), Some(create(output)?))?.follow();
    interrupt::check()?;
    watched.map_err(|error| format!("cannot run `{program}`: {error}").into())
}
