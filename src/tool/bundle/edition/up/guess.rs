//! The rewrites of a binary's last bundle, as a guess at this one's.
//!
//! The rewrites are known only once the crates are loaded, and then those must be loaded again,
//! which doubles the time. An edit seldom changes them, so we load with the last ones. They are
//! still worked out each time, and a wrong guess costs only that second loading.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::bundle::rustc::package::PackageCompiler;
use crate::cli::json::Json;
use crate::project::cache::Key;
use crate::project::package::string;

/// The new text of each file, by its canonical path.
type Rewrites = HashMap<PathBuf, Vec<u8>>;

/// Leaves out any file that has changed since.
pub fn recall(packages: &PackageCompiler) -> Rewrites {
    let kept = packages.cache.read_json(key(packages));
    let files = kept.iter().flat_map(Json::members);
    files
        .filter(|(path, file)| string(&file["original"]) == digest(Path::new(path)))
        .map(|(path, file)| (path.into(), string(&file["text"]).into_bytes()))
        .collect()
}

/// The user's own package is left out: its text decides whether it is asked about at all.
pub fn remember(packages: &PackageCompiler, rewrites: &Rewrites) {
    let foreign = rewrites
        .iter()
        .filter(|(path, _)| !packages.dependencies.is_own_file(path));
    let files = foreign.filter_map(|(path, text)| {
        let text = std::str::from_utf8(text).ok()?;
        let file = [("original", digest(path).into()), ("text", text.into())];
        Some((path.to_str()?, Json::object(file)))
    });
    packages.cache.write(key(packages), &Json::object(files));
}

fn key(packages: &PackageCompiler) -> Key {
    Key::of(("rewrites", &packages.binary.source))
}

fn digest(path: &Path) -> String {
    Key::of(fs::read(path).ok()).to_string()
}
