//! Finding and reading another tool's files.

use std::fs;
use std::path::{Path, PathBuf};

use super::yaml::Fault;
use crate::cli::program::Failure;
use crate::cli::terminal::{printable, short_path};
use crate::project::text::without_mark;

/// In YAML a lone CR ends a line too, and so a comment.
pub fn read_text(file: &Path) -> Result<String, Failure> {
    let text = fs::read_to_string(file).map_err(|error| Failure::file("read", file, error))?;
    let text = without_mark(&text);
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

/// The same as `entries_of`, without what tools leave behind.
pub fn visible_entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries = entries_of(folder);
    entries.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && name != "__pycache__"
    });
    entries
}

pub fn located(file: &Path, Fault(line, cause): Fault) -> Failure {
    format!("{}:{line}: {}", short_path(file), printable(&cause)).into()
}

pub fn positive(text: &str, line: usize) -> Result<f64, Fault> {
    let number = text.parse().ok();
    let number = number.filter(|&number: &f64| number > 0.0 && number.is_finite());
    number.ok_or_else(|| Fault(line, format!("expected a number above 0, not `{text}`")))
}

/// Replaces each `{{name}}` of a Kattis package's constants.
pub fn with_constants(text: &str, constants: &[(String, String)]) -> String {
    let replace = |text: String, (name, value): &(String, String)| {
        text.replace(&["{{", name, "}}"].concat(), value)
    };
    constants.iter().fold(text.to_owned(), replace)
}

/// A line of `key = value`, as INI files and plain TOML files have them.
pub struct Assignment<'a> {
    pub line: usize,
    /// The last `[heading]` above it, or nothing.
    pub section: &'a str,
    pub key: &'a str,
    /// Without its quotes, and without a comment.
    pub value: &'a str,
    pub is_quoted: bool,
}

pub fn assignments(text: &str) -> impl Iterator<Item = Assignment<'_>> {
    const COMMENT: [char; 2] = ['#', ';'];
    let mut section = "";
    let lines = text.lines().map(str::trim).zip(1..);
    lines.filter_map(move |(text, line)| {
        if text.starts_with('[') {
            section = text.trim_start_matches('[').split(']').next()?.trim();
        }
        let (key, rest) = text
            .split_once('=')
            .filter(|_| !text.starts_with(COMMENT))?;
        let rest = rest.trim();
        let quote = rest.chars().next().filter(|it| "\"'".contains(*it));
        let value = match quote {
            Some(quote) => rest[1..].split(quote).next()?,
            None => rest.split(COMMENT).next()?.trim(),
        };
        Some(Assignment {
            line,
            section,
            key: key.trim(),
            value,
            is_quoted: quote.is_some(),
        })
    })
}
