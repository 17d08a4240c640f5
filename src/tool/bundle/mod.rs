//! Turns a binary and the crates that it uses into one file. The manual is `judge/manual/bundling.md`.
//!
//! ```text
//! files -> Crates -> Linked -> Pruned -> one edition -> Submission -> compile check
//!          (load)    (link)    (prune) ^  (edition)      (write)        (rustc)
//!                                      +------------- one repair -----------+
//! ```
//!
//! The stages share `syntax`, `macros` and `resolve`, and put their questions to `rustc`.
//! `program` runs them, and `snapshot` spares the libraries all of them after an edit.

pub mod command;
mod edition;
mod link;
mod load;
mod macros;
mod program;
mod prune;
mod resolve;
mod rustc;
mod snapshot;
mod syntax;
mod write;

use std::thread;

use crate::project::{Language, Project};
pub use load::request::Request;
use load::Hollow;
use program::{Program, Trial};
pub use rustc::diagnostics;
pub use rustc::portability::Clippy;
pub use rustc::source_map::SourceMap;
use snapshot::Snapshot;
pub use syntax::error::Error;
use write::submission::on_deep_stack;
pub use write::submission::Submission;

pub fn submission(project: &Project, request: &Request) -> Result<Submission, Error> {
    // C is made by compiling in any case, and this way an error points at the user's line.
    let is_c = request.language() == Language::C;
    let check = |rust: &Submission| match request.check {
        _ if is_c => rust.check(),
        true => thread::scope(|scope| {
            // Clippy's findings are kept, so they are ready when the caller asks.
            scope.spawn(|| rust.obstacles(Clippy::Alone));
            rust.check()
        }),
        false => Ok(()),
    };
    on_deep_stack(|| match is_c {
        true => {
            let program = Program::new(project, request, false, &Hollow::default())?;
            program.repaired(&check)?.0.into_c(&program.style, request)
        }
        false => Ok(in_rust(project, request, false, &check)?.0),
    })
}

/// The bundle in Rust, with `build` in the place of the compile check. That runs beside the proof,
/// so it may first be given a bundle that is not the last.
pub fn built<T: Send>(
    project: &Project,
    request: &Request,
    build: Trial<T>,
) -> Result<(Submission, T), Error> {
    on_deep_stack(|| in_rust(project, request, true, build))
}

/// `links` is whether the trial makes a program.
fn in_rust<T>(
    project: &Project,
    request: &Request,
    links: bool,
    trial: Trial<T>,
) -> Result<(Submission, T), Error> {
    let snapshot = Snapshot::read(project, request);
    if let Some(made) = snapshot.and_then(|it| it.resume(project, request, links, trial)) {
        return Ok(made);
    }
    let program = Program::new(project, request, links, &Hollow::default())?;
    let (full, outcome) = program.repaired(trial)?;
    // The next run is to give the same file as this one, and may drop more of the binary's code.
    match Snapshot::take(&program, &full).filter(|next| next.text != full.text) {
        Some(next) => trial(&next).map(|outcome| (next, outcome)),
        None => Ok((full, outcome)),
    }
}
