//! `onefile listen`: adds the problems that the browser extension Competitive Companion sends.
//!
//! The extension waits only 500 ms for a reply. So the server replies at once, on threads of its
//! own, and this thread adds the problems in the order in which they came.

mod address;
mod click;
mod name;
mod record;

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

pub use self::click::{add_task, Clicked};
pub use self::name::Identity;
use super::browser::Server;
use crate::cli::args::{Args, Syntax};
use crate::cli::interrupt;
use crate::cli::program::{note, print, report_error, Answer, Failure};
use crate::project::Project;

const SYNTAX: Syntax = Syntax {
    command: "onefile listen",
    help: "\
Adds each problem or contest that you click in the browser extension Competitive Companion:
the binary, the samples, the limits and the judge. It runs until Ctrl-C.
`onefile watch` does this too, and judges each save.

Usage: onefile listen [OPTIONS]

Options:
  --port N              [default: 10043] The extension also sends to 1327, 4244, 6174, 10042,
                        10045 and 27121, and to any port in its settings. 0 picks a free one.
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Example:
  onefile listen --port 27121
",
    flags: &[],
    options: &["--port", "--manifest-path"],
};

/// One of the extension's own, but not that of cph or CP Editor, which may well be running.
const DEFAULT_PORT: u16 = 10043;
const INTERRUPT_INTERVAL: Duration = Duration::from_millis(100);

pub fn run_listen(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    args.allow_positional(0)?;
    let project = Project::load(args.value("--manifest-path").map(Path::new))?;
    let server = start_server(&args)?;
    note(greeting(&server) + "; Ctrl-C stops.");
    interrupt::deferred(|| loop {
        match server.arrivals.recv_timeout(INTERRUPT_INTERVAL) {
            Ok(Ok(task)) => match add_task(task, &project.package.manifest) {
                Ok(clicked) => print(clicked.report)?,
                Err(cause) => report_error(cause),
            },
            Ok(Err(warning)) => note(warning),
            Err(_) => interrupt::check()?,
        }
    })
}

/// On the port that `--port` gives.
pub fn start_server(args: &Args) -> Result<Server, Failure> {
    let port = args.converted("--port", "a number up to 65535", |text| text.parse().ok())?;
    let port = port.unwrap_or(DEFAULT_PORT);
    Ok(Server::start(port).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => format!(
            "port {port} is taken, perhaps by another `onefile` or an editor's plug-in\n\
             Stop that, or choose another with --port; `onefile listen --help` lists them."
        ),
        _ => format!("cannot listen on port {port}: {error}"),
    })?)
}

pub fn greeting(server: &Server) -> String {
    format!(
        "Listening on port {}. Click Competitive Companion's green plus",
        server.port
    )
}
