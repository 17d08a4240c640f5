//! Finds a sheet: one file that holds a problem's samples, as cargo-compete and cph keep them.

use std::path::{Path, PathBuf};

use super::files::{entries_of, has_extension, read_text};

/// The problem whose cases are wanted.
pub struct Owner<'a> {
    pub name: &'a str,
    pub source: &'a Path,
    /// Its package's folder, if nobody has said where its cases are.
    pub root: Option<&'a Path>,
}

impl Owner<'_> {
    /// Its own among `sheets`, or where cargo-compete or cph would have put that.
    pub(super) fn sheet(&self, sheets: &[PathBuf]) -> Option<PathBuf> {
        let places = self
            .root
            .map(|root| [root.join("testcases"), self.source.with_file_name(".cph")]);
        let usual = places.iter().flatten().flat_map(|place| sheets_in(place));
        let names = [Some(self.name), self.source.file_stem()?.to_str()];
        let mut all = sheets.iter().cloned().chain(usual);
        all.find(|sheet| names.contains(&subject(sheet)))
    }
}

/// The sheets in `folder`, the newest first: cph leaves the old one behind when a source moves.
pub fn sheets_in(folder: &Path) -> Vec<PathBuf> {
    let is_suite = |line: &str| {
        let kind = line
            .strip_prefix("type:")
            .and_then(|rest| rest.split_whitespace().next());
        matches!(kind, Some("Batch" | "Interactive"))
    };
    let mut files = entries_of(folder);
    files.retain(|file| match has_extension(file, &["yml"]) {
        true => {
            folder.ends_with("testcases")
                || read_text(file).is_ok_and(|text| text.lines().any(is_suite))
        }
        false => has_extension(file, &["prob"]),
    });
    let modified = |file: &PathBuf| file.metadata().and_then(|data| data.modified()).ok();
    files.sort_by_cached_key(|file| std::cmp::Reverse(modified(file)));
    files
}

/// What a sheet is named after: `a` for `a.yml`, and for cph's `.a.rs_HASH.prob`.
fn subject(sheet: &Path) -> Option<&str> {
    let stem = sheet.file_stem()?.to_str()?;
    match has_extension(sheet, &["prob"]) {
        true => Some(stem.strip_prefix('.')?.rsplit_once('.')?.0),
        false => Some(stem),
    }
}
