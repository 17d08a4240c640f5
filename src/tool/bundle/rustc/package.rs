//! Compiles one package as Cargo would, but with arguments and sources of our own.
//!
//! Cargo checks the binary once and says where it put each dependency. That is enough to run the
//! compiler on any of them again, without touching the user's files or Cargo's own results.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::bundle::load::cfg::Config;
use crate::bundle::syntax::error::Error;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::terminal::Progress;
use crate::project::cache::{Cache, Key};
use crate::project::dependencies::{Dependencies, PackageId};
use crate::project::package::{string, strings};
use crate::project::rustc::Rustc;
use crate::project::{cargo, Target};

pub struct PackageCompiler<'a> {
    pub dependencies: &'a Dependencies,
    pub binary: &'a Target,
    target_dir: &'a Path,
    pub cache: Cache,
    messages: OnceCell<Result<Vec<Json>, String>>,
}

impl<'a> PackageCompiler<'a> {
    pub fn new(dependencies: &'a Dependencies, binary: &'a Target, target_dir: &'a Path) -> Self {
        PackageCompiler {
            dependencies,
            binary,
            target_dir,
            cache: Cache::new(target_dir),
            messages: OnceCell::new(),
        }
    }

    /// What Cargo says when it checks the binary, which it does at most once.
    pub fn messages(&self) -> Result<&[Json], Error> {
        let messages = self.messages.get_or_init(|| {
            let package = &self.dependencies.nodes[self.dependencies.root].package;
            let mut progress = Progress::stderr();
            progress.show(format_args!("Checking {} with Cargo", self.binary.name));
            let messages = cargo::messages(&mut cargo::on_target("check", package, self.binary));
            messages.map_err(|failure| failure.to_string())
        });
        match messages {
            Ok(messages) => Ok(messages),
            Err(errors) if errors.contains("No space left") => Err(Failure::new(errors).into()),
            Err(errors) => Err(Error::Rejected(errors.clone())),
        }
    }

    /// The compiler, ready for one of the package's targets but for its source and its output.
    pub fn rustc(&self, id: PackageId, target: &Target, config: &Config) -> Result<Command, Error> {
        let node = &self.dependencies.nodes[id];
        let is_for_host = node.package.is_proc_macro;
        let mut command = Rustc::of_cargo()?.command();
        command.envs(&config.variables);
        command.args(["--crate-name", &target.crate_name(), "--cap-lints=allow"]);
        command.arg(format!("--edition={}", target.edition));
        let features = match is_for_host {
            true => self.artifact(id, true)?.map(|it| strings(&it["features"])),
            false => None,
        };
        for feature in features.as_ref().unwrap_or(&config.features) {
            command.arg(format!("--cfg=feature={feature:?}"));
        }
        command.args(config.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));

        let own = node
            .package
            .library
            .iter()
            .filter(|it| it.source != target.source);
        let own = own.map(|library| (library.crate_name(), id));
        for (name, id) in node.dependencies.iter().cloned().chain(own) {
            let files = self
                .artifact(id, is_for_host)?
                .map(|it| strings(&it["filenames"]));
            if let Some(file) = files.unwrap_or_default().first() {
                command.arg(format!("--extern={name}={file}"));
            }
        }
        let files = self
            .messages
            .get()
            .into_iter()
            .flatten()
            .flatten()
            .flat_map(|it| it["filenames"].items());
        let folders = files.filter_map(|file| Path::new(file.as_str()?).parent());
        for folder in folders
            .filter(|it| it.ends_with("deps"))
            .collect::<BTreeSet<_>>()
        {
            command.arg(format!("-Ldependency={}", folder.display()));
            // With a `[build] target`, that is `target/TRIPLE/debug/deps`.
            let platform = folder.ancestors().nth(2).filter(|_| !is_for_host);
            if let Some(platform) = platform.filter(|it| it.parent() == Some(self.target_dir)) {
                command.arg("--target").args(platform.file_name());
            }
        }
        Ok(command)
    }

    /// Cargo's message about a package's library. A check leaves only metadata of what goes into
    /// the binary, and whole libraries of what macros use, so there may be two.
    fn artifact(&self, id: PackageId, is_for_host: bool) -> Result<Option<&Json>, Error> {
        let package = &self.dependencies.nodes[id].package;
        let source = package.library.as_ref().map(|library| &library.source);
        let artifacts = self.messages()?.iter().filter(|message| {
            message["package_id"].as_str() == Some(&package.id)
                && source
                    .is_some_and(|it| *it == Path::new(&string(&message["target"]["src_path"])))
        });
        let is_whole = |it: &Json| {
            strings(&it["filenames"])
                .iter()
                .any(|f| !f.ends_with(".rmeta"))
        };
        Ok(artifacts.max_by_key(|artifact| is_whole(artifact) == is_for_host))
    }

    /// Tells apart all but the sources of a package. Those of a published one never change.
    pub fn identity(&self, id: PackageId) -> Key {
        let node = &self.dependencies.nodes[id];
        Key::of((&node.package.id, &node.features))
    }

    /// Changes whenever Cargo compiles the package's library again. `None` if Cargo fails.
    pub fn build_stamp(&self, id: PackageId) -> Option<Key> {
        if !self.dependencies.is_local(id) {
            return Some(self.identity(id));
        }
        let files = strings(&self.artifact(id, false).ok()??["filenames"]);
        let written = |file: &String| fs::metadata(file).and_then(|it| it.modified()).ok();
        let times: Vec<_> = files.iter().map(written).collect();
        Some(Key::of((self.identity(id), files, times)))
    }

    /// Changes whenever a file in the package's folder does.
    pub fn folder_stamp(&self, id: PackageId) -> Key {
        stamp(self.dependencies.nodes[id].package.root())
    }
}

fn stamp(folder: &Path) -> Key {
    let stamps = source_entries(folder).into_iter().map(|entry| {
        let path = entry.path();
        let content = match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            true => stamp(&path),
            false => Key::of(
                path.metadata()
                    .ok()
                    .map(|it| (it.len(), it.modified().ok())),
            ),
        };
        (path, content)
    });
    Key::of(stamps.collect::<Vec<_>>())
}

/// What is in a folder, in order, but for hidden things and Cargo's target folders.
pub fn source_entries(folder: &Path) -> Vec<fs::DirEntry> {
    let mut entries: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .collect();
    entries.retain(|entry| {
        !entry.file_name().to_string_lossy().starts_with('.')
            && !entry.path().join("CACHEDIR.TAG").exists()
    });
    entries.sort_by_key(fs::DirEntry::file_name);
    entries
}
