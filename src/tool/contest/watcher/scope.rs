//! The files that a verdict may depend on: those of the package, its local dependencies, Cargo's
//! configuration and the cases, and all that these mention.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use super::mentions;
use crate::cli::program::Failure;
use crate::judge::cases::OUTPUTS_MARK;
use crate::judge::problem::choice::Chosen;
use crate::judge::problem::{Options, Problem};
use crate::project::{user_folders, Project};

/// Files that mark a folder of outputs: a cache such as a crate's `target`, or `--save-output`'s.
const MARKS: [&str; 2] = ["CACHEDIR.TAG", OUTPUTS_MARK];
/// Cargo, rustup and rustfmt look for these in every folder above a package.
const CONFIGURATION: [&str; 8] = [
    "Cargo.toml",
    "Cargo.lock",
    ".cargo/config",
    ".cargo/config.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
    "rustfmt.toml",
    ".rustfmt.toml",
];

pub type Stamps = BTreeMap<PathBuf, Stamp>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub modified: Option<SystemTime>,
    length: u64,
    /// It tells apart a file that was moved here with its old time.
    inode: u64,
}

#[derive(Default)]
pub struct Scope {
    /// Each is watched with all below it, less what is hidden or skipped.
    folders: BTreeSet<PathBuf>,
    /// These are watched whatever else holds, and need not exist.
    files: BTreeSet<PathBuf>,
    skipped: HashSet<PathBuf>,
    /// The folders from which a relative path in a source may start.
    bases: BTreeSet<PathBuf>,
}

impl Scope {
    /// For `onefile test` with these arguments.
    pub fn of_test(options: &Options, names: &[String]) -> Result<Scope, Failure> {
        let all: Vec<Chosen> = Problem::choose(options, names)?
            .into_iter()
            .flatten()
            .collect();
        let judged: Vec<&str> = all.iter().map(|it| it.keys.name.as_str()).collect();
        let mut scope = Scope::default();
        for Chosen { project, .. } in &all {
            scope.add_package(project, &judged);
        }
        options.dir.iter().for_each(|dir| scope.add_cases(dir));
        let here = env::current_dir()?;
        for line in options.command.iter().chain(options.helpers.values()) {
            scope.files.extend(mentions::in_command(line, &[&here]));
        }
        // A command alone may read anything near it.
        if all.is_empty() {
            scope.folders.insert(here);
        }
        Ok(scope.with_mentions())
    }

    /// Adds the package, less the problems that are not `judged`.
    pub fn add_package(&mut self, project: &Project, judged: &[&str]) {
        let root = project.package.root();
        if !self.bases.insert(root.to_owned()) {
            return;
        }
        self.folders.insert(root.to_owned());
        self.skipped.insert(project.target_dir.clone());
        for folder in root.ancestors().chain(user_folders::home().as_deref()) {
            self.files
                .extend(CONFIGURATION.map(|name| folder.join(name)));
        }
        for problem in &project.settings.problems {
            if !judged.contains(&problem.name.as_str()) {
                let binary = project.binary(Some(&problem.name));
                self.skipped.extend(binary.map(|it| it.source.clone()));
                self.skipped.insert(problem.folder.clone());
                continue;
            }
            self.add_cases(&problem.folder);
            let keys = &project.package.json["metadata"]["onefile"]["problems"][&problem.name];
            for helper in keys
                .members()
                .iter()
                .filter_map(|(_, value)| value.as_str())
            {
                self.files.extend(mentions::in_command(helper, &[root]));
                // A checker may be another problem's binary.
                let binary = project.package.binaries.iter().find(|it| it.name == helper);
                self.files.extend(binary.map(|it| it.source.clone()));
            }
        }
    }

    /// Takes in the problems that were left out. What they mention is not followed.
    pub fn add_all_problems(&mut self, project: &Project) {
        self.skipped.retain(|path| *path == project.target_dir);
        let is_within = |folder: &Path| {
            folder.starts_with(project.package.root()) && folder.iter().all(|part| part != "..")
        };
        let folders = project.settings.problems.iter().map(|it| &it.folder);
        for outside in folders.filter(|folder| !is_within(folder)) {
            self.add_cases(outside);
        }
    }

    /// A folder, or one file of cases.
    pub fn add_cases(&mut self, path: &Path) {
        let path = env::current_dir().unwrap_or_default().join(path);
        let folder = path.parent().filter(|_| path.is_file());
        self.folders
            .insert(folder.unwrap_or(&path).components().collect());
    }

    /// Adds what the sources mention, then what that mentions, and so on.
    pub fn with_mentions(mut self) -> Scope {
        self.bases.extend(env::current_dir());
        let bases: Vec<&Path> = self.bases.iter().map(PathBuf::as_path).collect();
        let mut followed = HashSet::new();
        loop {
            let mut sources: Vec<PathBuf> = self.stamps().into_keys().collect();
            sources.retain(|path| {
                mentions::is_source(path) && followed.insert(path.canonicalize().ok())
            });
            if sources.is_empty() {
                return self;
            }
            for path in sources
                .iter()
                .flat_map(|it| mentions::in_source(it, &bases))
            {
                match path.is_dir() {
                    true => self.folders.insert(path),
                    false => self.files.insert(path),
                };
            }
        }
    }

    pub fn stamps(&self) -> Stamps {
        let stamped = |path: &PathBuf| Some((path.clone(), Stamp::of(&path.metadata().ok()?)));
        let mut stamps: Stamps = self.files.iter().filter_map(stamped).collect();
        let mut pending: Vec<PathBuf> = self.folders.iter().rev().cloned().collect();
        let mut visited = HashSet::new();
        while let Some(folder) = pending.pop() {
            let is_marked = MARKS.iter().any(|mark| folder.join(mark).exists());
            // Links may form a circle.
            if is_marked || !visited.insert(folder.canonicalize().ok()) {
                continue;
            }
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let path = entry.path();
                match fs::metadata(&path) {
                    _ if is_editors_own(&path) || self.skipped.contains(&path) => {}
                    Ok(found) if found.is_dir() => pending.push(path),
                    Ok(found) => drop(stamps.insert(path, Stamp::of(&found))),
                    Err(_) => {}
                }
            }
        }
        stamps
    }
}

impl Stamp {
    fn of(file: &fs::Metadata) -> Stamp {
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(file);
        #[cfg(not(unix))]
        let inode = 0;
        Stamp {
            modified: file.modified().ok(),
            length: file.len(),
            inode,
        }
    }
}

/// cph hides its samples under such names too.
fn is_editors_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_hidden = name.starts_with(['.', '#']) && name != ".cph" && !name.ends_with(".prob");
    is_hidden || name.ends_with('~')
}
