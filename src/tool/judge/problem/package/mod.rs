//! A problem's cases, and what the files that come with them say about judging them.
//!
//! Each format has one reader, which returns a `Package`. A setting that would change a verdict and
//! that we cannot honour is an error; one that we do not know at all gets a warning.

mod compete;
mod contents;
mod cph;
mod files;
pub mod grading;
mod kattis;
mod library_checker;
mod polygon;
mod sheet;
mod unknown;
mod xml;
mod yaml;

use std::path::{Path, PathBuf};

use self::contents::Shortage;
pub use self::contents::{Conventions, Home, Package, Protocol, Timing};
use self::files::has_extension;
pub use self::files::{visible_entries, with_constants};
use self::sheet::sheets_in;
pub use self::sheet::Owner;
use crate::cli::program::Failure;
use crate::cli::terminal::short_path;

/// `path` is a folder, which need not exist yet, a sheet, or a package's manifest.
pub fn open(path: &Path, owner: Option<Owner>) -> Result<Package, Failure> {
    let mut manifests =
        (kattis::MANIFESTS.into_iter()).chain([polygon::MANIFEST, library_checker::MANIFEST]);
    if path.is_file() && manifests.any(|name| path.ends_with(name)) {
        return open(&path.with_file_name("."), owner);
    }
    if path.is_file() && has_extension(path, &["yml", "yaml", "prob"]) {
        return read_sheet(path, &path.with_extension(""), &[]);
    }
    if let Some(root) = kattis::root_of(path) {
        return kattis::read(&root, path);
    }
    if let Some(root) = polygon::root_of(path) {
        return polygon::read(&root);
    }
    if path.join(library_checker::MANIFEST).is_file() {
        return library_checker::read(path);
    }
    let places = [path.to_owned(), path.join("testcases"), path.join(".cph")];
    let sheets: Vec<PathBuf> = places.iter().flat_map(|place| sheets_in(place)).collect();
    let only = sheets.first().filter(|_| sheets.len() == 1).cloned();
    if let Some(file) = owner.and_then(|owner| owner.sheet(&sheets)).or(only) {
        return read_sheet(&file, path, &sheets);
    }
    let mut package = Package::of_folder(path);
    if let Some(example) = sheets.first() {
        let (folder, example) = (short_path(path), short_path(example));
        package.shortage = Shortage::Always(format!(
            "{folder} has the samples of {} problems; choose one, as in --dir {example}",
            sheets.len()
        ));
    }
    Ok(package)
}

/// More cases may be in `folder`, and in the one that is named after `file`. Those that are named
/// after the other `sheets` belong to other problems.
fn read_sheet(file: &Path, folder: &Path, sheets: &[PathBuf]) -> Result<Package, Failure> {
    let mut package = match has_extension(file, &["prob"]) {
        true => cph::read(file, folder)?,
        false => compete::read(file, folder)?,
    };
    package.searched.push(file.with_extension(""));
    package.searched.retain(|folder| folder.is_dir());
    package.skipped = sheets.iter().map(|it| it.with_extension("")).collect();
    package.shortage = Shortage::in_list(file);
    Ok(package)
}
