//! Something to run: a file that we built, a script, or a command line that the user gave.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, io};

use super::system;
use crate::judge::build::cache::{Build, Executable};

/// What the system needs to load a program, and the program to find its temporary folder.
const ESSENTIAL_VARIABLES: [&str; 7] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "SystemRoot",
    "TMPDIR",
    "TMP",
    "TEMP",
];

#[derive(Clone, Debug)]
pub enum Program {
    File(PathBuf),
    /// One that stays in its cache for as long as this lives.
    Own(Arc<Executable>),
    /// A program's name, and its first arguments.
    Words(Vec<OsString>),
    /// It runs in `folder`, or else where we do.
    Line {
        line: String,
        folder: Option<PathBuf>,
    },
    InFolder(Box<Program>, PathBuf),
    WithVariables(Box<Program>, Vec<(String, String)>),
    /// It gets only those of our variables that it needs in order to start.
    Isolated(Box<Program>),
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

    /// `-B` leaves no `__pycache__` beside the script.
    pub fn python(script: &Path) -> Vec<OsString> {
        let interpreter = if cfg!(windows) { "python" } else { "python3" };
        vec![interpreter.into(), "-B".into(), script.into()]
    }

    pub fn in_folder(self, folder: &Path) -> Program {
        Program::InFolder(Box::new(self), folder.to_owned())
    }

    /// A judge has none of the user's variables, such as a `LOCAL` that turns debugging on. Only a
    /// solution of the crate is cut off from them: an interpreter may need any.
    pub fn as_on_a_judge(&self) -> Program {
        match self {
            Program::Own(own) if matches!(own.build, Build::Judges(_) | Build::Debug) => {
                Program::Isolated(Box::new(self.clone()))
            }
            _ => self.clone(),
        }
    }

    pub fn with_variables(self, variables: &[(String, String)]) -> Program {
        match variables {
            [] => self,
            _ => Program::WithVariables(Box::new(self), variables.to_vec()),
        }
    }

    /// The same program, started in `folder`. Those words of a command that name a file go on
    /// meaning it, but for the names of the files that belong in that folder.
    pub fn moved_to(&self, folder: &Path, belonging: &[&str]) -> io::Result<Program> {
        let Program::Line { line, folder: base } = self else {
            return Ok(self.clone().in_folder(folder));
        };
        let Some(words) = plain_words(line) else {
            return Ok(self.clone().in_folder(folder));
        };
        let base = env::current_dir()?.join(base.as_deref().unwrap_or(Path::new("")));
        let anchored = |word: &str| match base.join(word) {
            path if word.contains(['/', '.']) && path.exists() && !belonging.contains(&word) => {
                path.into_os_string()
            }
            _ => word.into(),
        };
        Ok(Program::Words(words.into_iter().map(anchored).collect()).in_folder(folder))
    }

    /// `stack` is the size of its main thread's stack, in bytes.
    pub fn command(&self, arguments: &[&OsStr], stack: u64) -> io::Result<Command> {
        let file = |path| {
            system::file_with_stack(path, stack).map(|path| direct(path.as_ref(), arguments, &[]))
        };
        let mut command = match self {
            Program::File(path) => file(path)?,
            Program::Own(executable) => {
                if let Build::Script(words) = &executable.build {
                    return Program::Words(words.clone()).command(arguments, stack);
                }
                // Only the debug build knows the lines of its frames.
                let is_traced = matches!(executable.build, Build::Debug);
                let mut command = file(&executable.path)?;
                command.env("RUST_BACKTRACE", if is_traced { "1" } else { "0" });
                command
            }
            Program::Words(words) => direct(&words[0], &words[1..], arguments),
            Program::InFolder(program, folder) => {
                let mut command = program.command(arguments, stack)?;
                command.current_dir(folder);
                return Ok(command);
            }
            Program::Isolated(program) => return program.command(arguments, stack).map(isolated),
            Program::WithVariables(program, variables) => {
                let mut command = program.command(arguments, stack)?;
                command.envs(variables.iter().cloned());
                return Ok(command);
            }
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
            Program::Words(words) => words.join(OsStr::new(" ")).to_string_lossy().fmt(formatter),
            Program::InFolder(program, _)
            | Program::WithVariables(program, _)
            | Program::Isolated(program) => program.fmt(formatter),
            Program::Line { line, .. } => line.fmt(formatter),
        }
    }
}

/// The variables that the command has set itself stay.
fn isolated(mut command: Command) -> Command {
    let set = command.get_envs();
    let set = set.filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())));
    let inherited = ESSENTIAL_VARIABLES.into_iter();
    let inherited = inherited.filter_map(|name| Some((name.into(), env::var_os(name)?)));
    let kept: Vec<(OsString, OsString)> = inherited.chain(set).collect();
    command.env_clear().envs(kept);
    command
}

fn direct(name: &OsStr, own: &[impl AsRef<OsStr>], arguments: &[&OsStr]) -> Command {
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
