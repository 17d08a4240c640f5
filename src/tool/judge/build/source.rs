//! Builds a helper from a source file or from a folder of them, once for each version.
//!
//! A folder is laid out as Kattis's format says: it has a `build` or a `run` script, or C or C++
//! files, or one main file in Python or Rust.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, io};

use super::cache::{Build, ProgramCache};
use super::{c_family, rust_helper};
use crate::cli::interrupt;
use crate::cli::program::Failure;
use crate::cli::terminal::{short_path, Progress};
use crate::judge::problem::helper::CPP;
use crate::judge::problem::package::{visible_entries, with_constants, Conventions};
use crate::judge::problem::Problem;
use crate::judge::process::Program;
use crate::project::cache::Key;
use crate::project::files;

/// Files are given by their names in the program's folder.
enum Recipe {
    Scripts,
    Compiled(Vec<OsString>),
    Python(OsString),
    Rust(OsString),
}

pub fn build(problem: &Problem, path: &Path) -> Result<Program, Failure> {
    build_with(problem, path, &problem.package.conventions)
}

/// The judge gives a submission none of the package's constants or headers.
pub fn build_submission(problem: &Problem, path: &Path) -> Result<Program, Failure> {
    build_with(problem, path, &Conventions::default())
}

fn build_with(
    problem: &Problem,
    path: &Path,
    conventions: &Conventions,
) -> Result<Program, Failure> {
    let cannot = |error| Failure::file("build", Path::new(&short_path(path)), error);
    // It may be started in another folder.
    let path = &env::current_dir()?.join(path);
    let recipe = Recipe::of(path).map_err(cannot)?;
    let store = env::current_dir()?.join(problem.store());
    let folder = folder_of(path);
    match &recipe {
        Recipe::Python(main) if conventions.constants.is_empty() => {
            return Ok(Program::Words(Program::python(&folder.join(main))))
        }
        Recipe::Rust(main) if conventions.constants.is_empty() => {
            return rust_helper::build(problem.project(), &folder.join(main), &store)
        }
        _ => {}
    }
    let cache = ProgramCache::open(store.join("helpers").join(Key::of(path).to_string()))?;
    let inputs = c_family::inputs(path, conventions);
    let inputs: Vec<Key> = inputs.iter().map(|input| digest(input)).collect();
    let given = (&conventions.constants, &conventions.headers);
    let program = cache.place((inputs, given, c_family::compilers()));
    let own = program.with_extension("files");
    if !program.is_file() {
        let mut progress = Progress::stderr();
        progress.show(format_args!("Compiling {}", short_path(path)));
        let made = recipe.make(path, &own, &cache.workbench(), conventions);
        // A compiler that Ctrl-C has ended says nothing about the code.
        interrupt::check()?;
        made.map_err(cannot)?;
        cache.put(&program)?;
    }
    let build = match recipe {
        Recipe::Compiled(_) => Build::Helper,
        Recipe::Scripts => Build::Script(vec![own.join("run").into()]),
        Recipe::Python(main) => Build::Script(Program::python(&own.join(main))),
        Recipe::Rust(main) => {
            return rust_helper::build(problem.project(), &own.join(main), &store)
        }
    };
    Ok(Program::Own(Arc::new(cache.take(program, build)?)))
}

impl Recipe {
    fn of(path: &Path) -> io::Result<Recipe> {
        let files = match path.metadata()?.is_dir() {
            true => visible_entries(path),
            false => vec![path.to_owned()],
        };
        let with = |extensions: &[&str]| -> Vec<OsString> {
            let fits = |file: &&PathBuf| {
                extensions
                    .iter()
                    .any(|it| file.extension() == Some(it.as_ref()))
            };
            files
                .iter()
                .filter(fits)
                .filter_map(|file| file.file_name())
                .map(Into::into)
                .collect()
        };
        let main = |extension, names: &[&str]| {
            let all = with(&[extension]);
            let named = names
                .iter()
                .find_map(|name| all.iter().find(|file| file == name));
            named.or(all.first().filter(|_| all.len() == 1)).cloned()
        };
        let compiled = [with(CPP), with(&["c"])].concat();
        let scripts = ["build", "run"]
            .iter()
            .any(|name| path.join(name).is_file());
        let recipe = (scripts.then_some(Recipe::Scripts))
            .or((!compiled.is_empty()).then_some(Recipe::Compiled(compiled)))
            .or(main("py", &["__main__.py", "main.py"]).map(Recipe::Python))
            .or(main("rs", &["main.rs"]).map(Recipe::Rust));
        recipe.ok_or_else(|| {
            io::Error::other("it is not in C, C++, Python or Rust, and has no `run` script")
        })
    }

    /// `own` is a new folder for whatever the program needs beside its executable.
    fn make(
        &self,
        path: &Path,
        own: &Path,
        executable: &Path,
        conventions: &Conventions,
    ) -> io::Result<()> {
        let _ = fs::remove_dir_all(own);
        fs::create_dir_all(own)?;
        // The package's own files are never changed, so scripts and constants work on a copy.
        let needs_copy = matches!(self, Recipe::Scripts) || !conventions.constants.is_empty();
        if needs_copy {
            copy(path, own, &conventions.constants)?;
        }
        for (name, text) in &conventions.headers {
            fs::write(own.join(name), text)?;
        }
        match self {
            Recipe::Compiled(names) => {
                let folder = if needs_copy { own } else { folder_of(path) };
                let sources: Vec<PathBuf> = names.iter().map(|name| folder.join(name)).collect();
                let mut includes = vec![folder_of(path), own];
                includes.extend(conventions.includes.iter().map(PathBuf::as_path));
                return c_family::compile(&sources, &includes, executable);
            }
            Recipe::Scripts => run_build_script(own)?,
            Recipe::Python(_) | Recipe::Rust(_) => {}
        }
        fs::write(executable, "")
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|_| !path.is_dir()).unwrap_or(path)
}

fn copy(path: &Path, to: &Path, constants: &[(String, String)]) -> io::Result<()> {
    let edit = |bytes| match String::from_utf8(bytes) {
        Ok(text) => with_constants(&text, constants).into_bytes(),
        Err(binary) => binary.into_bytes(),
    };
    match path.file_name().filter(|_| !path.is_dir()) {
        Some(name) => fs::write(to.join(name), edit(fs::read(path)?)),
        None => files::copy_folder(path, to, &edit),
    }
}

fn run_build_script(folder: &Path) -> io::Result<()> {
    let [build, run] = ["build", "run"].map(|name| folder.join(name));
    // A package that has been through a zip file has lost its permissions.
    #[cfg(unix)]
    for script in [&build, &run].into_iter().filter(|script| script.is_file()) {
        fs::set_permissions(script, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    if build.is_file() {
        c_family::run(Command::new(build).current_dir(folder))?;
    }
    match run.is_file() {
        true => Ok(()),
        false => Err(io::Error::other("its `build` script has left no `run`")),
    }
}

/// Stands for the names and the contents of a file, or of all in a folder.
pub fn digest(path: &Path) -> Key {
    let below: Vec<Key> = visible_entries(path).iter().map(|it| digest(it)).collect();
    Key::of((path.file_name(), fs::read(path).ok(), below))
}
