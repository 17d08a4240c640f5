//! Finds a package's output validator and builds it, once for each version of its files.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::cli::interrupt;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::{short_path, Progress};
use crate::judge::build::store;
use crate::judge::package::files::{entries_of, has_extension};
use crate::judge::process::Program;
use crate::judge::referee::{Arbiter, Protocol};
use crate::project::cache::Key;

const CPP: &[&str] = &["cc", "cpp", "cxx", "c++", "C"];

/// One source file, or a folder of them.
pub struct Validator {
    path: PathBuf,
}

impl Validator {
    pub fn of(root: &Path) -> Option<Validator> {
        let own = root.join("output_validator");
        let path = match &visible_entries(&own)[..] {
            [] => {
                let mut all = visible_entries(&root.join("output_validators"));
                all.retain(|path| {
                    path.is_dir() || !has_extension(path, &["h", "hpp", "md", "txt"])
                });
                for other in all.iter().skip(1).map(|path| short_path(path)) {
                    note(format_args!(
                        "warning: {other} is not run: only the first validator is"
                    ));
                }
                all.into_iter().next()?
            }
            [only] if only.is_dir() => only.clone(),
            _ => own,
        };
        Some(Validator { path })
    }

    /// What it builds stays in `store`.
    pub fn build(&self, store: &Path) -> Result<Arbiter, Failure> {
        let built = self.program(store);
        // A compiler that Ctrl-C has ended says nothing about the code.
        interrupt::check()?;
        Ok(Arbiter {
            program: built.map_err(|error| Failure::file("build", &self.path, error))?,
            protocol: Protocol::Kattis,
            title: "validator",
        })
    }

    fn program(&self, store: &Path) -> io::Result<Program> {
        let files = match self.path.is_dir() {
            true => visible_entries(&self.path),
            false => vec![self.path.clone()],
        };
        // Letter case counts: `.C` is C++.
        let with = |extensions: &[&str]| -> Vec<&PathBuf> {
            let fits = |file: &&PathBuf| {
                extensions
                    .iter()
                    .any(|&known| file.extension() == Some(known.as_ref()))
            };
            files.iter().filter(fits).collect()
        };
        let named = |name| Some(self.path.join(name)).filter(|file| file.is_file());
        let (cpp, c, python) = (with(CPP), with(&["c"]), with(&["py"]));
        if named("build").is_some() {
            let built = self.cached(store, "", |copy| {
                copy_folder(&self.path, copy)?;
                run(Command::new(copy.join("build")).current_dir(copy))
            })?;
            Ok(Program::File(built.join("run")))
        } else if let Some(script) = named("run") {
            Ok(Program::File(script))
        } else if !cpp.is_empty() {
            self.compile(store, ["CXX", "c++", "-std=gnu++2a"], &[cpp, c].concat())
        } else if !c.is_empty() {
            self.compile(store, ["CC", "cc", "-std=gnu11"], &c)
        } else {
            let only = python
                .first()
                .filter(|_| python.len() == 1)
                .map(|&file| file.clone());
            let main = named("__main__.py").or_else(|| named("main.py")).or(only);
            main.map(Program::Python).ok_or_else(|| {
                io::Error::other("it has no C or C++ file, no main Python file and no `run` script")
            })
        }
    }

    /// The compiler is the one that `variable` names, or else `usual`.
    fn compile(
        &self,
        store: &Path,
        [variable, usual, standard]: [&str; 3],
        sources: &[&PathBuf],
    ) -> io::Result<Program> {
        let mut compiler = Command::new(env::var_os(variable).unwrap_or_else(|| usual.into()));
        compiler
            .args(["-O2", standard])
            .args(sources)
            .args(["-lm", "-o"]);
        let built = self.cached(store, EXE_SUFFIX, |program| run(compiler.arg(program)));
        built.map(Program::File)
    }

    fn cached(
        &self,
        store: &Path,
        suffix: &str,
        make: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        // A lone file may include the headers beside it.
        let folder = self.path.ancestors().find(|path| path.is_dir());
        let digest = digest_of(folder.unwrap_or(&self.path));
        let built = env::current_dir()?
            .join(store)
            .join(format!("validator-{digest}{suffix}"));
        if !built.exists() {
            let mut progress = Progress::stderr();
            progress.show("Compiling the validator");
            store::put(&built, make)?;
        }
        Ok(built)
    }
}

fn visible_entries(folder: &Path) -> Vec<PathBuf> {
    let is_hidden = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with('.') || name == "__pycache__"
    };
    entries_of(folder)
        .into_iter()
        .filter(|path| !is_hidden(path))
        .collect()
}

fn digest_of(path: &Path) -> Key {
    let below: Vec<Key> = visible_entries(path)
        .iter()
        .map(|entry| digest_of(entry))
        .collect();
    Key::of((path.file_name(), fs::read(path).ok(), below))
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    visible_entries(from).iter().try_for_each(|entry| {
        let copy = to.join(entry.file_name().unwrap_or_default());
        match entry.is_dir() {
            true => copy_folder(entry, &copy),
            false => fs::copy(entry, copy).map(drop),
        }
    })
}

fn run(command: &mut Command) -> io::Result<()> {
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
