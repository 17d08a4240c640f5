//! Builds a copy of a macro's crate in which each macro's body runs inside `recorder::record`.

use std::cell::OnceCell;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::declaration::declared;
use crate::bundle::rustc::package::PackageCompiler;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{Body, Tokens};
use crate::cli::program::Failure;
use crate::cli::terminal::Progress;
use crate::project::cache::Key;
use crate::project::dependencies::PackageId;
use crate::project::rustc::{self, Rustc, Scratch};
use crate::project::Target;

const RECORDER: &str = include_str!("recorder.rs");

/// Nearly all macros use these crates, whose statics never reach the output.
const STATELESS: [&str; 3] = ["proc-macro2", "quote", "syn"];

pub struct MacroCrate {
    pub package: PackageId,
    /// Its root file, which declares every macro.
    pub root: Body,
    pub library: Target,
    /// The root file of its crate, and of each one that this depends on.
    roots: Vec<PathBuf>,
    may_keep_state: OnceCell<bool>,
}

impl MacroCrate {
    pub fn read(
        package: PackageId,
        packages: &PackageCompiler,
        sources: &mut Sources,
    ) -> Result<MacroCrate, Error> {
        let dependencies = packages.dependencies;
        let library = dependencies.nodes[package].package.library.clone();
        let library = library.expect("the macros are its library");
        let path = &library.source;
        let bytes = (sources.read(path)).map_err(|error| Failure::file("read", path, error))?;
        let used = dependencies
            .closure(package)
            .into_iter()
            .map(|id| &dependencies.nodes[id].package);
        let used = used.filter(|it| !STATELESS.contains(&&it.name[..]));
        Ok(MacroCrate {
            roots: used
                .filter_map(|it| Some(it.library.as_ref()?.source.clone()))
                .collect(),
            package,
            root: sources.parse(path, bytes)?,
            library,
            may_keep_state: OnceCell::new(),
        })
    }

    /// Whether its source, or a dependency's, has anything that a `static` needs in order to change.
    pub fn may_keep_state(&self) -> bool {
        let mut folders = self.roots.iter().filter_map(|root| root.parent());
        *(self.may_keep_state).get_or_init(|| folders.any(has_mutable_static))
    }

    /// Changes whenever its macros may.
    pub fn key(&self, packages: &PackageCompiler) -> Result<Key, Error> {
        let build = packages.build_stamp(self.package)?;
        Ok(Key::of((Rustc::of_cargo()?.identity, RECORDER, build)))
    }

    /// The library that the compiler loads.
    pub fn build(&self, packages: &PackageCompiler) -> Result<PathBuf, Error> {
        let cached = packages
            .cache
            .path(self.key(packages)?, DLL_PREFIX, DLL_SUFFIX);
        if cached.is_file() {
            return Ok(cached);
        }
        let package = &packages.dependencies.nodes[self.package].package;
        let cannot = |cause: &dyn std::fmt::Display| {
            Failure::new(format!(
                "cannot build the macros of `{}`: {cause}",
                package.name
            ))
        };
        let mut command = packages.rustc(self.package, &self.library)?;
        let mut progress = Progress::stderr();
        progress.show(format_args!("Building the macros of {}", package.name));
        let folder = Scratch::new()?;
        let root = self.library.source.strip_prefix(package.root());
        let root = folder
            .path
            .join("package")
            .join(root.map_err(|it| cannot(&it))?);
        copy_folder(package.root(), &folder.path.join("package"))
            .and_then(|()| fs::write(&root, self.recording_root()))
            .map_err(|error| cannot(&error))?;
        let built = folder.path.join("built");
        command.arg(root).arg("-o").arg(&built);
        command.args(["--crate-type=proc-macro", "--extern=proc_macro"]);
        let outcome = rustc::outcome(&mut command, [folder.path.as_path()])?;
        if !outcome.succeeded {
            return Err(cannot(&outcome.first_error()).into());
        }
        let library = fs::read(built).map_err(|error| cannot(&error))?;
        packages.cache.store(&cached, &library)?;
        Ok(cached)
    }

    fn recording_root(&self) -> String {
        let mut tokens = Vec::new();
        for item in items(&self.root.tokens) {
            // The README may lie outside the folder that is copied.
            if item.kind == ItemKind::InnerAttribute && item.tokens.mentions("include_str") {
                continue;
            }
            tokens.extend_from_slice(item.tokens);
            if let (Some(_), Some(body)) = (declared(item), tokens.last_mut()) {
                let code = plain(&Body::of(vec![body.clone()]), true).text;
                let call = format!("{{ crate::onefile_recorder::record(|| {code}) }}");
                *body = snippet(call, body.origin).remove(0);
            }
        }
        let code = plain(&Body::of(tokens), true).text;
        format!("{code}mod onefile_recorder {{\n{RECORDER}}}\n")
    }
}

fn has_mutable_static(folder: &Path) -> bool {
    const SIGNS: [&str; 6] = [
        "static mut",
        "thread_local",
        "Atomic",
        "Mutex",
        "RwLock",
        "OnceLock",
    ];
    source_entries(folder).any(|entry| {
        let path = entry.path();
        match path.extension().is_some_and(|it| it == "rs") {
            true => {
                fs::read_to_string(path).is_ok_and(|it| SIGNS.iter().any(|sign| it.contains(sign)))
            }
            false => entry.file_type().is_ok_and(|it| it.is_dir()) && has_mutable_static(&path),
        }
    })
}

/// What is in a folder, but for hidden things and Cargo's target folders.
fn source_entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| {
        !entry.file_name().to_string_lossy().starts_with('.')
            && !entry.path().join("CACHEDIR.TAG").exists()
    })
}

/// The copies can be written to, even where the originals cannot.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in source_entries(from) {
        let (path, copy) = (entry.path(), to.join(entry.file_name()));
        if entry.file_type()?.is_dir() {
            copy_folder(&path, &copy)?;
        } else if path.is_file() {
            fs::write(copy, fs::read(path)?)?;
        }
    }
    Ok(())
}
