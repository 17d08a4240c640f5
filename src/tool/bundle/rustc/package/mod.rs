//! Compiles one package as Cargo would, but with arguments and sources of our own.
//!
//! Cargo checks the binary once and says where it put each dependency. That is enough to run the
//! compiler on any of them again, without touching the user's files or Cargo's own results.

mod settings;
mod variables;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::bundle::syntax::error::Error;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::terminal::Progress;
use crate::project::cache::{Cache, Key};
use crate::project::dependencies::{Dependencies, PackageId};
use crate::project::package::{string, strings};
use crate::project::rustc::Rustc;
use crate::project::{cargo, Target};
pub use settings::CrateSettings;

/// Why a package stays out of the bundle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Absence {
    /// The judge has it.
    Provided,
    /// What its macros return is in the bundle instead.
    ProcMacro,
    /// Its build script links code that is not Rust.
    NativeCode,
}

pub struct PackageCompiler<'a> {
    pub dependencies: &'a Dependencies,
    pub binary: &'a Target,
    pub cache: Cache,
    messages: OnceCell<Result<Vec<Json>, String>>,
}

impl<'a> PackageCompiler<'a> {
    pub fn new(dependencies: &'a Dependencies, binary: &'a Target, target_dir: &Path) -> Self {
        PackageCompiler {
            dependencies,
            binary,
            cache: Cache::new(target_dir),
            messages: OnceCell::new(),
        }
    }

    /// What Cargo says when it checks the binary, which it does at most once.
    pub fn messages(&self) -> Result<&[Json], Error> {
        match self.messages.get_or_init(|| self.check(None)) {
            Ok(messages) => Ok(messages),
            Err(errors) if errors.contains("No space left") => Err(Failure::new(errors).into()),
            Err(errors) => Err(Error::Rejected(errors.clone())),
        }
    }

    /// Has Cargo check the binary, without the shell's variable of the name `hidden`.
    fn check(&self, hidden: Option<&str>) -> Result<Vec<Json>, String> {
        let package = &self.dependencies.nodes[self.dependencies.root].package;
        let mut progress = Progress::stderr();
        progress.show(format_args!("Checking {} with Cargo", self.binary.name));
        let mut command = cargo::on_target("check", package, self.binary);
        if let Some(name) = hidden {
            command.env_remove(name);
        }
        cargo::messages(&mut command).map_err(|failure| failure.to_string())
    }

    /// Those of one of a package's targets. With a build script, that takes a run of Cargo.
    pub fn settings(&self, id: PackageId, target: &Target) -> Result<CrateSettings, Error> {
        let node = &self.dependencies.nodes[id];
        let is_its_result = |message: &&Json| {
            message["reason"].as_str() == Some("build-script-executed")
                && message["package_id"].as_str() == Some(&node.package.id)
        };
        let script = match node.package.has_build_script {
            true => self.messages()?.iter().rfind(is_its_result),
            false => None,
        };
        let mut settings = CrateSettings::new(node, target, script);
        if target.source == self.binary.source {
            (settings.variables).insert("CARGO_BIN_NAME".to_owned(), target.name.clone());
        }
        Ok(settings)
    }

    /// The compiler, ready for a crate of procedural macros but for its source and its output.
    pub fn rustc(&self, id: PackageId, library: &Target) -> Result<Command, Error> {
        let settings = self.settings(id, library)?;
        let mut command = Rustc::of_cargo()?.command();
        command.envs(&settings.variables);
        command.args(["--crate-name", &library.crate_name(), "--cap-lints=allow"]);
        command.arg(format!("--edition={}", library.edition));
        // What runs in the compiler may have other features than what goes into the binary.
        let features = self.artifact(id, true)?.map(|it| strings(&it["features"]));
        for feature in features.unwrap_or(settings.features) {
            command.arg(format!("--cfg=feature={feature:?}"));
        }
        command.args(settings.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
        for (name, id) in &self.dependencies.nodes[id].dependencies {
            let file = self
                .artifact(*id, true)?
                .and_then(|it| it["filenames"].items().first());
            command.args(file.map(|file| format!("--extern={name}={}", string(file))));
        }
        let files = self
            .messages()?
            .iter()
            .flat_map(|it| it["filenames"].items());
        let folders = files.filter_map(|file| Path::new(file.as_str()?).parent());
        let folders: BTreeSet<&Path> = folders.filter(|it| it.ends_with("deps")).collect();
        command.args(
            folders
                .iter()
                .map(|it| format!("-Ldependency={}", it.display())),
        );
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

    /// Changes with anything but their files that may change the code of these packages' libraries.
    pub fn stamp(&self, ids: &[PackageId]) -> Result<Key, Error> {
        let configured = variables::configuration_files().map(|file| fs::read(file).ok());
        let mut parts = vec![Key::of(Vec::from_iter(configured))];
        for &id in ids {
            let node = &self.dependencies.nodes[id];
            let edges = (&node.dependencies, &node.condition, node.is_provided);
            parts.push(Key::of((id, &node.package.id, &node.features, edges)));
            let Some(library) = node.package.library.as_ref().filter(|_| !node.is_provided) else {
                continue;
            };
            parts.push(match node.package.is_proc_macro {
                true => self.build_stamp(id)?,
                false => {
                    let settings = self.settings(id, library)?;
                    let variables = BTreeMap::from_iter(settings.variables);
                    Key::of((&library.source, library.edition, settings.cfgs, variables))
                }
            });
        }
        Ok(Key::of(parts))
    }

    /// Changes whenever Cargo compiles the package's library again. Cargo knows from the
    /// compiler's dep-info which files and variables that depends on.
    pub fn build_stamp(&self, id: PackageId) -> Result<Key, Error> {
        let (nodes, closure) = (&self.dependencies.nodes, self.dependencies.closure(id));
        let identities = closure
            .iter()
            .map(|&id| (&nodes[id].package.id, &nodes[id].features));
        // The sources of a published package never change.
        let mut files = Vec::new();
        if closure.iter().any(|&id| self.dependencies.is_local(id)) {
            let artifact = self.artifact(id, nodes[id].package.is_proc_macro)?;
            files = artifact.map_or(files, |it| strings(&it["filenames"]));
        }
        let written = |file: &String| fs::metadata(file).and_then(|it| it.modified()).ok();
        let times: Vec<_> = files.iter().map(written).collect();
        Ok(Key::of((identities.collect::<Vec<_>>(), files, times)))
    }
}
