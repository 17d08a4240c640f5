//! One change to a crate, which happens whole or not at all.
//!
//! The package's folder is locked throughout. Each file is written in one step, and the manifest
//! last. So an error takes everything back, and `kill -9` leaves at worst some whole files that the
//! manifest does not mention.

mod manifest;
pub mod statements;

use std::fs;
use std::path::{Path, PathBuf};

pub use self::manifest::Change;
use crate::cli::lock::Lock;
use crate::cli::program::Failure;
use crate::cli::terminal::short_path;
use crate::project::files;
use crate::project::{find_manifest, Project};

pub struct Edit {
    /// The files and folders to remove, last first, unless the edit is committed.
    created: Vec<PathBuf>,
    /// The files to put back in that case, with what they held.
    replaced: Vec<(PathBuf, Vec<u8>)>,
    /// A line for each file that it has touched or found.
    report: String,
    _lock: Lock,
}

impl Edit {
    pub fn of_folder(folder: &Path) -> Result<Edit, Failure> {
        Ok(Edit {
            created: Vec::new(),
            replaced: Vec::new(),
            report: String::new(),
            _lock: Lock::exclusive(folder)?,
        })
    }

    /// Also returns the package as it is once the lock is ours.
    pub fn of_package(manifest: Option<&Path>) -> Result<(Edit, Project), Failure> {
        let manifest = find_manifest(manifest)?;
        let folder = manifest.parent().unwrap_or(&manifest);
        let edit = Edit::of_folder(folder)?;
        let project = Project::load(Some(&manifest))?;
        if project.package.root().canonicalize()? == folder.canonicalize()? {
            return Ok((edit, project));
        }
        // That was the root of a workspace.
        drop(edit);
        Edit::of_package(Some(&project.package.manifest))
    }

    pub fn ensure_folder(&mut self, folder: &Path) -> Result<(), Failure> {
        self.tell(if exists(folder) { "kept" } else { "created" }, folder);
        self.create_folder(folder)
    }

    /// Keeps the file if it is there.
    pub fn ensure_file(&mut self, path: &Path, content: impl AsRef<[u8]>) -> Result<(), Failure> {
        if exists(path) {
            self.tell("kept", path);
            return Ok(());
        }
        self.create_folder(path.parent().unwrap_or(path))?;
        files::replace(path, content)?;
        self.created.push(path.to_owned());
        self.tell("created", path);
        Ok(())
    }

    /// Only for a file that we wrote ourselves. With no content, it is removed.
    pub fn replace_file(&mut self, path: &Path, content: Option<&str>) -> Result<(), Failure> {
        if !exists(path) {
            return content.map_or(Ok(()), |content| self.ensure_file(path, content));
        }
        let old = fs::read(path).map_err(|error| Failure::file("read", path, error))?;
        match content {
            Some(content) if content.as_bytes() == old => return Ok(()),
            Some(content) => files::replace(path, content)?,
            None => fs::remove_file(path).map_err(|error| Failure::file("remove", path, error))?,
        }
        self.replaced.push((path.to_owned(), old));
        Ok(())
    }

    /// Returns the report.
    pub fn commit(mut self, manifest: &Path, changes: &[Change]) -> Result<String, Failure> {
        if !changes.is_empty() {
            manifest::apply(manifest, changes)?;
            if !self.created.iter().any(|path| path == manifest) {
                self.tell("updated", manifest);
            }
        }
        self.created.clear();
        self.replaced.clear();
        Ok(std::mem::take(&mut self.report))
    }

    fn create_folder(&mut self, folder: &Path) -> Result<(), Failure> {
        let missing = folder.ancestors().take_while(|path| !path.is_dir());
        for path in missing.collect::<Vec<_>>().into_iter().rev() {
            fs::create_dir(path)
                .map_err(|error| Failure::file("create the folder", path, error))?;
            self.created.push(path.to_owned());
        }
        Ok(())
    }

    fn tell(&mut self, verb: &str, path: &Path) {
        self.report += &format!("{verb:>7} {}\n", short_path(path));
    }
}

impl Drop for Edit {
    /// The error that led here is the one worth telling, so any further ones are dropped.
    fn drop(&mut self) {
        for (path, content) in self.replaced.iter().rev() {
            let _ = files::replace(path, content);
        }
        for path in self.created.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}

/// A broken link counts too: it is the user's.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
