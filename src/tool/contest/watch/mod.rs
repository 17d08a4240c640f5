//! `onefile watch`: one command for a whole contest.
//!
//! A `session` reacts to clicks, saves and keys. It does no slow work itself, but has `work`
//! start a `job` for it. On a terminal, the `screen` shows a `page` of what the jobs print.

mod console;
mod contest;
mod job;
mod page;
mod screen;
mod session;
mod step;
mod view;
mod work;

use std::path::Path;
use std::time::Duration;

use self::session::Session;
pub use self::step::run_watch_step;
use super::listen;
use super::preferences::Preferences;
use crate::cli::args::Syntax;
use crate::cli::interrupt;
use crate::cli::program::{Answer, Failure};
use crate::project::Project;

const SYNTAX: Syntax = Syntax {
    command: "onefile watch",
    help: "\
Adds each problem that you click in Competitive Companion, and judges whichever problem you
saved last. A pass copies the submission. In a pipe it prints plain lines and reads no keys.

Usage: onefile watch [OPTIONS]

Keys:
  s  Submit, as `onefile submit` does     t  Look for a failing input, as `onefile stress` does
  c  Copy, whatever the verdict           q  Quit
  The arrows choose another problem, and scroll.

Options:
  --port N              As for `onefile listen` [default: 10043]
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Example:
  onefile watch
",
    flags: &[],
    options: &["--port", "--manifest-path"],
};

/// How long a key or a finished job may wait to be noticed.
const TICK: Duration = Duration::from_millis(20);

pub fn run_watch(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    args.allow_positional(0)?;
    let project = Project::load(args.value("--manifest-path").map(Path::new))?;
    let editor = Preferences::load()?.editor;
    let server = listen::start_server(&args)?;
    interrupt::deferred(|| {
        let mut session = Session::start(project, editor, &listen::greeting(&server))?;
        while session.advance()? {
            match server.arrivals.recv_timeout(TICK) {
                Ok(Ok(task)) => session.click(task)?,
                Ok(Err(warning)) => session.view.tell(warning),
                Err(_) => interrupt::check()?,
            }
        }
        Ok(Answer::Success)
    })
}
