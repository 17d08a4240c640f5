//! The user's package as Cargo sees it, with its `[package.metadata.onefile]` table.

mod answers;
pub mod cache;
pub mod cargo;
pub mod columns;
pub mod dependencies;
pub mod edit;
pub mod files;
pub mod judges;
pub mod naming;
pub mod package;
pub mod rustc;
mod settings;
pub mod table;
pub mod text;
pub mod user_folders;
pub mod version;
pub mod workspace;

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::cli::args::{nearest, suggestion};
use crate::cli::json::Json;
use crate::cli::program::Failure;
pub use judges::{Judge, Language};
use package::as_source;
pub use package::{Package, Target};
pub use settings::{is_file_name, ProblemKeys, Settings};

pub struct Project {
    pub package: Package,
    pub settings: Settings,
    pub target_dir: PathBuf,
}

impl Project {
    /// The package of this manifest, or else the one that the current folder lies in.
    pub fn load(manifest_path: Option<&Path>) -> Result<Project, Failure> {
        Self::load_with_binary(manifest_path, None)
    }

    /// Like `load`, but at the root of a workspace it takes the member that has `binary`. If that
    /// is the path of a source file, the package is the one around it.
    pub fn load_with_binary(
        manifest_path: Option<&Path>,
        binary: Option<&str>,
    ) -> Result<Project, Failure> {
        let manifest = match binary.and_then(as_source) {
            Some(file) if manifest_path.is_none() => {
                fs::metadata(file).map_err(|error| Failure::file("read", file, error))?;
                nearest_manifest(&env::current_dir()?.join(file))
                    .or_else(|_| find_manifest(None))?
            }
            _ => find_manifest(manifest_path)?,
        };
        let metadata = cargo::metadata(&manifest, &["--no-deps"])?;
        let members = metadata["packages"].items().iter().map(Package::from_json);
        let package = choose_package(members.collect(), &manifest, binary)?;

        Ok(Project {
            settings: Settings::read(&package, &metadata["metadata"]["onefile"])?,
            package,
            target_dir: package::string(&metadata["target_directory"]).into(),
        })
    }

    /// The judges that hold here. Unlike `load`, it needs neither a crate nor a choice among a
    /// workspace's members.
    pub fn judges_near(manifest_path: Option<&Path>) -> Result<Vec<Judge>, Failure> {
        let manifest = match find_manifest(manifest_path) {
            Err(_) if manifest_path.is_none() => return Ok(judges::built_in()),
            found => found?,
        };
        let metadata = cargo::metadata(&manifest, &["--no-deps"])?;
        let members: Vec<Package> = metadata["packages"]
            .items()
            .iter()
            .map(Package::from_json)
            .collect();
        let mut package = Package::from_json(&Json::Null);
        package.manifest.clone_from(&manifest);
        let package = choose_package(members, &manifest, None).unwrap_or(package);
        Ok(Settings::read(&package, &metadata["metadata"]["onefile"])?.judges)
    }

    /// The binary or example of this name or source file, or else the only binary or the `default-run` one.
    pub fn binary(&self, name: Option<&str>) -> Result<&Target, Failure> {
        let Package {
            binaries, examples, ..
        } = &self.package;
        let name = name.or(self.package.field("default_run"));
        let package = &self.package.name;
        let names = || binaries.iter().map(|target| target.name.as_str());
        let list = || {
            let mut near = nearest(name.unwrap_or_default(), names());
            near.sort_unstable();
            match binaries.len() - near.len() {
                0 => near.join(", "),
                others => format!("{} and {others} more", near.join(", ")),
            }
        };
        let mut targets = binaries.iter().chain(examples);
        if let Some(target) =
            targets.find(|target| name.is_some_and(|name| target.answers_to(name)))
        {
            return Ok(target);
        }
        Err(Failure::new(match (name, &binaries[..]) {
            (None, [only]) => return Ok(only),
            (_, []) => format!("the package `{package}` has no binary"),
            (None, _) => format!("`{package}` has several binaries; name one of: {}", list()),
            (Some(name), _) => format!(
                "`{package}` has no binary `{name}`{}\nIts binaries: {}",
                suggestion(name, names()),
                list()
            ),
        }))
    }

    /// Where we keep what we make for this binary.
    pub fn work_folder(&self, binary: &str) -> PathBuf {
        self.target_dir.join("onefile").join(binary)
    }

    pub fn problem(&self, name: &str) -> Option<&ProblemKeys> {
        let problems = &self.settings.problems;
        problems.iter().find(|problem| problem.name == name)
    }

    /// The judge of this name, in any letter case.
    pub fn judge(&self, name: &str) -> Result<&Judge, Failure> {
        Ok(judges::find(&self.settings.judges, name)?)
    }

    /// The judge that the metadata declares for the problem, or else for the package.
    pub fn judge_of(&self, problem: &str) -> Option<&Judge> {
        let own = self.problem(problem).and_then(|found| found.judge.as_ref());
        self.judge(own.or(self.settings.judge.as_ref())?).ok()
    }
}

/// The manifest that Cargo would use.
pub fn find_manifest(given: Option<&Path>) -> Result<PathBuf, Failure> {
    let current = env::current_dir()?;
    if let Some(path) = given {
        let mut manifest = current.join(path);
        if manifest.is_dir() {
            manifest.push("Cargo.toml");
        }
        return match manifest.metadata() {
            Ok(_) => Ok(manifest),
            Err(error) => Err(Failure::file("read", path, error)),
        };
    }
    nearest_manifest(&current)
}

fn nearest_manifest(start: &Path) -> Result<PathBuf, Failure> {
    let mut candidates = start.ancestors().map(|folder| folder.join("Cargo.toml"));
    candidates.find(|path| path.is_file()).ok_or_else(|| {
        "there is no Cargo.toml here or above; go into a crate, or give --manifest-path".into()
    })
}

fn choose_package(
    mut members: Vec<Package>,
    manifest: &Path,
    binary: Option<&str>,
) -> Result<Package, Failure> {
    let manifest = manifest.canonicalize()?;
    let is_here = |package: &Package| package.manifest.canonicalize().is_ok_and(|m| m == manifest);
    let fits = |package: &Package| match binary {
        Some(name) => {
            (package.binaries.iter().chain(&package.examples)).any(|t| t.answers_to(name))
        }
        None => !package.binaries.is_empty(),
    };
    let fitting: Vec<usize> = (0..members.len()).filter(|&i| fits(&members[i])).collect();
    match (members.iter().position(is_here), &fitting[..]) {
        (Some(here), &[only]) if binary.is_some() && here != only => Ok(members.swap_remove(only)),
        (Some(index), _) | (None, &[index]) => Ok(members.swap_remove(index)),
        _ if members.iter().all(|package| package.binaries.is_empty()) => {
            Err("this is a workspace; go into a member's folder".into())
        }
        _ => {
            let names = members.iter().flat_map(|package| {
                let binaries = package.binaries.iter();
                binaries.map(|target| format!("{} (in {})", target.name, package.name))
            });
            Err(Failure::new(format!(
                "this is a workspace; name a binary that just one member has, or go into a \
                 member's folder\nIts binaries: {}",
                names.collect::<Vec<_>>().join(", ")
            )))
        }
    }
}
