//! How a program starts, prints and ends.
//!
//! Exit codes: 0 success, 1 a negative answer, 2 bad usage or bad input.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::terminal::{erase_progress, Color, Palette};

/// The exit code after a closed pipe: what a shell reports for a program that SIGPIPE ended.
pub const CLOSED_PIPE: u8 = 128 + 13;

/// The answer of a command that did its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Success,
    /// A failed case, an unsolved level.
    Negative,
}

impl Answer {
    pub fn success_if(condition: bool) -> Self {
        if condition {
            Answer::Success
        } else {
            Answer::Negative
        }
    }
}

/// Why a command stopped short. `?` makes one from a `String` or an `io::Error`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Bad usage or bad input, in words for the user.
    Message(String),
    /// Whoever read our output has gone, as in `| head`.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Failure::Message(message.to_string())
    }

    /// "cannot read a.txt: No such file or directory", for the verb "read".
    pub fn file(verb: &str, path: &Path, cause: impl Display) -> Self {
        Failure::Message(format!("cannot {verb} {}: {cause}", path.display()))
    }
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Failure::Message(message) => message,
            Failure::ClosedPipe => "the output was closed",
        })
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure::Message(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Failure::new(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::new(error),
        }
    }
}

/// Calls `command` with the program's arguments, and turns its result into an exit code.
pub fn run(command: impl FnOnce(&[String]) -> Result<Answer, Failure>) -> ExitCode {
    ExitCode::from(match arguments().and_then(|words| command(&words)) {
        Ok(Answer::Success) => 0,
        Ok(Answer::Negative) => 1,
        Err(Failure::ClosedPipe) => CLOSED_PIPE,
        Err(Failure::Message(message)) => {
            report_error(message);
            2
        }
    })
}

fn arguments() -> Result<Vec<String>, Failure> {
    let words = std::env::args_os().skip(1).map(|word| word.into_string());
    words
        .collect::<Result<_, _>>()
        .map_err(|word| format!("the argument {word:?} is not valid UTF-8").into())
}

/// Writes to stdout and flushes. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_ref());
    written
        .and_then(|()| stdout.flush())
        .map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => format!("cannot write the output: {error}").into(),
        })
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    erase_progress();
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Writes "error: …" to stderr, for a command that carries on.
pub fn report_error(message: impl Display) {
    let label = Palette::stderr().paint(Color::Red, "error:");
    note(format_args!("{label} {message}"));
}
