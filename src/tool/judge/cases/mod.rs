//! Finds the cases in a folder and below it, in the layouts of the common tools.

mod case;
mod layout;
mod names;

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

pub use self::case::{has_long_decimals, mark_long_decimals, start_of, Case, Terms, Worth};
use self::layout::{classify, Key, Layout, Role};
pub use self::names::{drop_shared_folders, selected};
use self::names::{natural_key, tell_namesakes_apart};
use crate::cli::program::{note, Failure};
use crate::cli::terminal::{printable, short_path};

/// How many files "no cases" names.
const FILES_NAMED: usize = 5;
/// A folder with this file holds a program's own outputs, and no cases.
pub const OUTPUTS_MARK: &str = ".onefile-outputs";

pub struct Found {
    /// In natural order.
    pub cases: Vec<Case>,
    folder: PathBuf,
    /// Each file's path from the top, with `/` between its parts, and its real path.
    files: Vec<(String, PathBuf)>,
}

/// The cases under `folder`, but for those in the folders `skipped`.
pub fn find(folder: &Path, skipped: &[PathBuf]) -> Result<Found, Failure> {
    let mut walk = Walk {
        skipped,
        ancestors: Vec::new(),
        files: Vec::new(),
    };
    walk.enter(folder, "")?;
    let mut files = walk.files;
    files.sort_by_cached_key(|(relative, _)| natural_key(relative));
    let mut cases = pair_up(&files, "");
    if cases.is_empty() {
        // The folder's own name may be what makes its files inputs, as in `in/0000.txt`.
        let name = distinct_name(folder.file_name().unwrap_or_default());
        cases = pair_up(&files, &format!("{name}/"));
    }
    tell_namesakes_apart(&mut cases);
    drop_shared_folders(&mut cases);
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    let folder = folder.to_owned();
    Ok(Found {
        cases,
        folder,
        files,
    })
}

impl Found {
    /// The cases, or an error that says what is there instead.
    pub fn or_none(self) -> Result<Vec<Case>, Failure> {
        if !self.cases.is_empty() {
            return Ok(self.cases);
        }
        let named = self.files.iter().take(FILES_NAMED);
        let named: Vec<String> = named.map(|(relative, _)| printable(relative)).collect();
        let seen = match self.files.len() - named.len() {
            0 if named.is_empty() => "no files".to_owned(),
            0 => format!("only {}", named.join(", ")),
            more => format!("{} and {more} more", named.join(", ")),
        };
        Err(Failure::new(format!(
            "no cases in {}: it has {seen}\nA case is a pair of files such as 1.in and 1.out.",
            short_path(&self.folder)
        )))
    }
}

struct Walk<'a> {
    skipped: &'a [PathBuf],
    ancestors: Vec<PathBuf>,
    files: Vec<(String, PathBuf)>,
}

impl Walk<'_> {
    fn enter(&mut self, folder: &Path, prefix: &str) -> Result<(), Failure> {
        let unreadable = |error| Failure::file("read the folder", folder, error);
        let real = folder.canonicalize().map_err(unreadable)?;
        if self.ancestors.contains(&real) {
            return Ok(());
        }
        self.ancestors.push(real);
        for entry in fs::read_dir(folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let (name, path) = (distinct_name(&entry.file_name()), entry.path());
            if name.starts_with('.') {
                continue;
            } else if !path.is_dir() {
                self.files.push((format!("{prefix}{name}"), path));
            } else if !self.skipped.contains(&path) && may_hold_cases(&path, &name) {
                self.enter(&path, &format!("{prefix}{name}/"))?;
            }
        }
        self.ancestors.pop();
        Ok(())
    }
}

fn may_hold_cases(folder: &Path, name: &str) -> bool {
    // Library Checker copies `gen/*.in` to `in`, and Kattis keeps bad inputs in `invalid_input`
    // and a case's own files in `NAME.files`.
    let has_sibling = |sibling| folder.with_file_name(sibling).exists();
    let is_generators = name == "gen" && (has_sibling("info.toml") || has_sibling("in"));
    !(name == "target"
        || name.starts_with("invalid_")
        || name.ends_with(".files")
        || is_generators
        || folder.join(OUTPUTS_MARK).exists())
}

/// Bytes that are not UTF-8 become escapes, so that two names stay two.
fn distinct_name(name: &OsStr) -> String {
    let escaped = || format!("{name:?}").trim_matches('"').to_owned();
    name.to_str().map_or_else(escaped, str::to_owned)
}

fn pair_up(files: &[(String, PathBuf)], prefix: &str) -> Vec<Case> {
    let classified = files
        .iter()
        .filter_map(|(relative, path)| Some((classify(&format!("{prefix}{relative}"))?, path)));
    let (inputs, outputs): (Vec<_>, Vec<_>) =
        classified.partition(|((role, _), _)| *role == Role::Input);
    let mut by_key: HashMap<(&Key, Role), &PathBuf> = HashMap::new();
    for ((role, keys), path) in &outputs {
        for key in keys {
            by_key.entry((key, *role)).or_insert(path);
        }
    }
    let mut cases = Vec::new();
    for ((_, keys), input) in &inputs {
        let mut wanted = keys
            .iter()
            .flat_map(|key| [(key, Role::Answer), (key, Role::Output)]);
        let expected = wanted.find_map(|key| by_key.get(&key).map(|path| path.to_path_buf()));
        let (name, layout) = keys[0].clone();
        if expected.is_some() || layout.is_telling() {
            let (input, terms) = (input.to_path_buf(), Terms::default());
            cases.push(Case {
                name,
                input,
                expected,
                terms,
            });
        }
    }
    // An expected output with no input is usually a misnamed case, which would go untested.
    let known: HashSet<&Key> = inputs.iter().flat_map(|((_, keys), _)| keys).collect();
    for ((_, keys), path) in outputs.iter().filter(|_| !cases.is_empty()) {
        let is_stray = keys[0].1 == Layout::Words || path.ends_with("a.out");
        if !is_stray && !keys.iter().any(|key| known.contains(key)) {
            let path = short_path(path);
            note(format_args!(
                "warning: {path} has no input, so it is not a case"
            ));
        }
    }
    cases
}
