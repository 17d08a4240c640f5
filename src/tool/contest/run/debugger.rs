//! Starts gdb or lldb on a program, stopped at `main` and with a breakpoint on panics.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use super::start::Start;
use crate::cli::program::{Answer, Failure};
use crate::judge::process::Program;

/// The most wanted first. rustup's wrappers add printers for `Vec`, `String` and their kin.
const PROGRAMS: [&str; 4] = match cfg!(target_os = "macos") {
    true => ["rust-lldb", "lldb", "rust-gdb", "gdb"],
    false => ["rust-gdb", "gdb", "rust-lldb", "lldb"],
};

pub struct Debugger {
    program: &'static str,
}

impl Debugger {
    pub fn find() -> Result<Debugger, Failure> {
        // A wrapper is there even if its debugger is not, so each has to prove that it runs.
        let runs = |program: &&str| {
            let mut command = Command::new(program);
            let output = command.arg("--version").stdin(Stdio::null()).output();
            output.is_ok_and(|output| output.status.success())
        };
        let program = PROGRAMS.into_iter().find(runs);
        Ok(Debugger {
            program: program.ok_or("--debugger needs gdb or lldb, and neither is installed")?,
        })
    }

    /// The program inherits the debugger's folder, variables and stack.
    pub fn start(&self, start: &Start, binary: &str) -> Result<Answer, Failure> {
        let target = start.command()?;
        let mut words = vec![OsString::from(self.program)];
        words.extend(self.options(start, binary).into_iter().map(Into::into));
        words.push(target.get_program().into());
        let mut command = Program::Words(words).command(&[], start.stack)?;
        command.envs(
            target
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        command.current_dir(target.get_current_dir().unwrap_or(Path::new(".")));
        let status = command
            .status()
            .map_err(|error| format!("cannot run `{}`: {error}", self.program))?;
        Ok(Answer::success_if(status.success()))
    }

    fn options(&self, start: &Start, binary: &str) -> Vec<String> {
        let arguments: String = start
            .arguments
            .iter()
            .map(|it| format!(" {}", quoted(it)))
            .collect();
        let stdin = start.stdin.as_ref().map(|it| quoted(&it.to_string_lossy()));
        let (flag, commands) = match self.program.ends_with("gdb") {
            true => (
                "-ex",
                [
                    format!(
                        "set args{arguments}{}",
                        stdin.map_or(String::new(), |it| format!(" < {it}"))
                    ),
                    "break rust_panic".to_owned(),
                    "start".to_owned(),
                ]
                .to_vec(),
            ),
            false => (
                "-o",
                stdin
                    .map(|it| format!("settings set target.input-path {it}"))
                    .into_iter()
                    .chain([
                        "breakpoint set --name rust_panic".to_owned(),
                        format!("breakpoint set --name {}::main", binary.replace('-', "_")),
                        format!("process launch --{arguments}"),
                    ])
                    .collect(),
            ),
        };
        let options = commands
            .into_iter()
            .flat_map(|command| [flag.to_owned(), command]);
        options.collect()
    }
}

/// As one word for the shell through which a debugger starts its program.
fn quoted(text: &str) -> String {
    match cfg!(windows) {
        true => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', "'\\''")),
    }
}
