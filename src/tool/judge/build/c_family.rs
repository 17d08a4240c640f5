//! Compiles helpers that are written in C or C++.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::judge::problem::package::{visible_entries, Conventions};

/// Kattis builds C++23. Older compilers lack it, and it rejects some code of older packages.
const STANDARDS: [&str; 2] = ["-std=gnu++2b", "-std=gnu++17"];

/// Those for C and for C++.
pub fn compilers() -> [OsString; 2] {
    [("CC", "cc"), ("CXX", "c++")]
        .map(|(variable, usual)| env::var_os(variable).unwrap_or(usual.into()))
}

pub fn compile(sources: &[PathBuf], includes: &[&Path], executable: &Path) -> io::Result<()> {
    let attempt = |compiler: &OsString, standard: &str| {
        let mut command = Command::new(compiler);
        command.args(["-O2", standard]).args(sources);
        for folder in includes {
            command.arg("-I").arg(folder);
        }
        run(command.args(["-lm", "-o"]).arg(executable))
    };
    let [c, cpp] = &compilers();
    if sources
        .iter()
        .all(|it| it.extension() == Some("c".as_ref()))
    {
        return attempt(c, "-std=gnu11");
    }
    let [newest, older] = STANDARDS;
    attempt(cpp, newest).or_else(|first| {
        let is_unknown = first.to_string().contains(newest);
        attempt(cpp, older).map_err(|second| if is_unknown { second } else { first })
    })
}

/// `path` and every header of the package that it includes. Asking the compiler would cost each
/// run a tenth of a second, and a header too many here only costs a needless build.
pub fn inputs(path: &Path, conventions: &Conventions) -> Vec<PathBuf> {
    let (mut inputs, mut next) = ([vec![path.to_owned()], visible_entries(path)].concat(), 0);
    while let Some(file) = inputs.get(next).cloned() {
        next += 1;
        let text = fs::read(&file).unwrap_or_default();
        for name in String::from_utf8_lossy(&text).lines().filter_map(included) {
            let folders = conventions.includes.iter().map(PathBuf::as_path);
            let folders = file.parent().into_iter().chain(folders);
            for header in folders.filter_map(|folder| folder.join(name).canonicalize().ok()) {
                if header.is_file() && !inputs.contains(&header) {
                    inputs.push(header);
                }
            }
        }
    }
    inputs
}

/// `a.h` for `#include "a.h"` and for `#include <a.h>`.
fn included(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    directive
        .strip_prefix("include")?
        .split(['"', '<', '>'])
        .nth(1)
}

/// The error holds what the command wrote on stderr.
pub fn run(command: &mut Command) -> io::Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let cause = match command.output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => format!(
            "`{name}` failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        ),
        Err(error) => format!("cannot start `{name}`: {error}"),
    };
    Err(io::Error::other(cause.trim_end()))
}
