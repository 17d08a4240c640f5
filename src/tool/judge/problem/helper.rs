//! The programs that help to judge a problem: how one is named, and how one is found.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::cli::program::Failure;
use crate::cli::terminal::short_path;
use crate::judge::process::Program;
use crate::project::{ProblemKeys, Project, Target};

/// The extensions of the sources that we can build or run. Letter case counts: `.C` is C++.
pub const CPP: &[&str] = &["cpp", "cc", "cxx", "c++", "C"];
const OTHER_LANGUAGES: &[&str] = &["rs", "c", "py"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Checker,
    Interactor,
    Tester,
    Generator,
    Reference,
}

impl Role {
    pub const ALL: [Role; 5] = [
        Role::Checker,
        Role::Interactor,
        Role::Tester,
        Role::Generator,
        Role::Reference,
    ];

    /// Also its option, after `--`, and the name by which its source is found.
    pub fn key(self) -> &'static str {
        match self {
            Role::Checker => "checker",
            Role::Interactor => "interactor",
            Role::Tester => "tester",
            Role::Generator => "generator",
            Role::Reference => "reference",
        }
    }

    pub(super) fn declared_in(self, keys: &ProblemKeys) -> Option<&str> {
        match self {
            Role::Checker => keys.checker.as_deref(),
            Role::Interactor => keys.interactor.as_deref(),
            Role::Tester => keys.tester.as_deref(),
            Role::Generator => keys.generator.as_deref(),
            Role::Reference => keys.reference.as_deref(),
        }
    }
}

#[derive(Clone)]
pub enum Helper {
    /// One of the package's binaries or examples.
    Target(Target),
    /// A source file, or a folder that holds one program's files.
    Source(PathBuf),
    Command(Program),
}

impl Helper {
    /// What a user means by `line`: a target, or else a source, or else a command. `base` is where
    /// its paths start, if not where we are. `None` for a blank line.
    pub(super) fn named(
        line: &str,
        base: Option<&Path>,
        project: Option<&Project>,
    ) -> Option<Self> {
        let line = line.trim();
        if let Some(target) = targets(project).find(|target| target.name == line) {
            return Some(Helper::Target(target.clone()));
        }
        let path = base.map_or(line.into(), |base| base.join(line));
        // A shell would run `./check.py` by its own `#!` line, and would look `cat` up in `PATH`.
        let has_folder = line.contains(std::path::is_separator);
        let is_file = is_source(&path) && path.is_file() && !(has_folder && runs_itself(&path));
        match is_file || (has_folder && path.is_dir()) {
            true => Some(Helper::of_source(path, project)),
            false => Program::from_line(line, base).map(Helper::Command),
        }
    }

    /// Cargo knows best how to build the source of one of its own targets.
    fn of_source(path: PathBuf, project: Option<&Project>) -> Helper {
        let real = path.canonicalize().ok();
        let is_it = |target: &&Target| target.source.canonicalize().ok() == real;
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        match targets(project.filter(|_| is_rust)).find(is_it) {
            Some(target) => Helper::Target(target.clone()),
            None => Helper::Source(path),
        }
    }

    pub fn source(&self) -> Option<&Path> {
        match self {
            Helper::Target(target) => Some(&target.source),
            Helper::Source(path) => Some(path),
            Helper::Command(_) => None,
        }
    }
}

/// The sources and executable shell scripts in `folder` that are named after one of these roles.
pub(super) fn found_in(
    folder: &Path,
    roles: impl Iterator<Item = Role>,
    project: Option<&Project>,
) -> Result<BTreeMap<Role, Helper>, Failure> {
    let mut helpers = BTreeMap::new();
    for role in roles {
        let key = role.key();
        // Where file names ignore letter case, `.C` would find a `.c` file again.
        let extensions = OTHER_LANGUAGES.iter().chain(CPP).filter(|it| **it != "C");
        let files = extensions.map(|extension| folder.join(format!("{key}.{extension}")));
        let mut files = files.filter(|file| file.is_file());
        let polygons = || Some(folder.join("check.cpp")).filter(|file| file.is_file());
        let first = (files.next()).or_else(|| polygons().filter(|_| role == Role::Checker));
        if let Some((one, other)) = first.as_deref().zip(files.next()) {
            let (one, other) = (short_path(one), short_path(&other));
            return Err(format!(
                "both {one} and {other} could be the {key}; remove one, or name one with `{key}`"
            )
            .into());
        }
        let script = || {
            let file = folder.join(format!("{key}.sh")).canonicalize().ok()?;
            runs_itself(&file).then_some(Helper::Command(Program::File(file)))
        };
        let helper = first.map(|file| Helper::of_source(file, project));
        helpers.extend(helper.or_else(script).map(|helper| (role, helper)));
    }
    Ok(helpers)
}

pub fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    (OTHER_LANGUAGES.iter().chain(CPP)).any(|known| extension == *known)
}

fn targets(project: Option<&Project>) -> impl Iterator<Item = &Target> {
    let packages = project.into_iter().map(|project| &project.package);
    packages.flat_map(|package| package.binaries.iter().chain(&package.examples))
}

#[cfg(unix)]
fn runs_itself(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    let is_executable = |data: std::fs::Metadata| data.permissions().mode() & 0o111 != 0;
    file.metadata().is_ok_and(is_executable)
        && std::fs::read(file).is_ok_and(|text| text.starts_with(b"#!/"))
}

#[cfg(not(unix))]
fn runs_itself(_file: &Path) -> bool {
    false
}
