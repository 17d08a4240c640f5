//! Finding and reading another tool's files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::program::Failure;

/// In YAML a lone CR ends a line too, and so a comment.
pub fn read_text(file: &Path) -> Result<String, Failure> {
    let text = fs::read_to_string(file).map_err(|error| Failure::file("read", file, error))?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// What is in `folder`, by name. A folder that cannot be read has nothing.
pub fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|&known| own.eq_ignore_ascii_case(known))
    })
}
