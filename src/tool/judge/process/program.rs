//! Something to run: a file that we built, a script, or a command line that the user gave.

use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::system;
use crate::judge::build::cache::{Build, Executable};

#[derive(Clone, Debug)]
pub enum Program {
    File(PathBuf),
    /// One of the user's solutions.
    Own(Arc<Executable>),
    Python(PathBuf),
    /// It runs in `folder`, or else where we do.
    Line {
        line: String,
        folder: Option<PathBuf>,
    },
}

impl Program {
    /// `None` for a blank line.
    pub fn from_line(line: &str, folder: Option<&Path>) -> Option<Program> {
        let line = line.trim();
        (!line.is_empty()).then(|| Program::Line {
            line: line.to_owned(),
            folder: folder.map(Path::to_owned),
        })
    }

    /// `stack` is the size of its main thread's stack, in bytes.
    pub fn command(&self, arguments: &[&OsStr], stack: u64) -> io::Result<Command> {
        let file = |path| {
            system::file_with_stack(path, stack).map(|path| direct(path.as_ref(), &[], arguments))
        };
        let mut command = match self {
            Program::File(path) => file(path)?,
            Program::Own(executable) => {
                // Only the debug build knows the lines of its frames.
                let is_traced = matches!(executable.build, Build::Debug);
                let mut command = file(&executable.path)?;
                command.env("RUST_BACKTRACE", if is_traced { "1" } else { "0" });
                command
            }
            // `-B` leaves no `__pycache__` beside the script.
            Program::Python(path) => direct(
                "python3".as_ref(),
                &["-B"],
                &[&[path.as_ref()], arguments].concat(),
            ),
            Program::Line { line, folder } => {
                // Leaving the shell out saves its start-up on every case, and shows us signals.
                let mut command = match plain_words(line).as_deref() {
                    Some([name, own @ ..]) => direct(name.as_ref(), own, arguments),
                    _ => system::shell(line, arguments),
                };
                if let Some(folder) = folder {
                    command.current_dir(folder);
                }
                command
            }
        };
        system::limit_stack(&mut command, stack);
        Ok(command)
    }
}

impl Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Program::File(path) => path.display().fmt(formatter),
            Program::Own(executable) => executable.path.display().fmt(formatter),
            Program::Python(path) => write!(formatter, "python3 {}", path.display()),
            Program::Line { line, .. } => line.fmt(formatter),
        }
    }
}

fn direct(name: &OsStr, own: &[&str], arguments: &[&OsStr]) -> Command {
    let mut command = Command::new(name);
    command.args(own).args(arguments);
    command
}

/// The line's words, if a shell would do no more than split it.
fn plain_words(line: &str) -> Option<Vec<&str>> {
    let plain = |character: char| character.is_alphanumeric() || " _-+.,/:@=".contains(character);
    let words: Vec<&str> = line.split_whitespace().collect();
    let name = *words.first()?;
    let needs_shell = name.contains('=') || system::SHELL_WORDS.split(' ').any(|word| word == name);
    (line.chars().all(plain) && !needs_shell).then_some(words)
}
