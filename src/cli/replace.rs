//! The one way to replace a file that someone else may read.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process;

use super::program::Failure;

/// Creates or replaces a file in one step, so that nobody ever sees half of it.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Failure> {
    rename_over(path, content.as_ref()).map_err(|error| Failure::file("write", path, error))
}

/// Fills a draft beside the file, and renames that over it. Whenever we are killed, the file is
/// the old one or the new one. Its permissions stay, and so does a link to it.
fn rename_over(path: &Path, content: &[u8]) -> io::Result<()> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = real.clone().into_os_string();
    draft.push(format!(".{}.tmp", process::id()));
    let written = File::create(&draft).and_then(|mut file| {
        if let Ok(old) = fs::metadata(&real) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(content)
    });
    let replaced = written.and_then(|()| fs::rename(&draft, &real));
    if replaced.is_err() {
        let _ = fs::remove_file(&draft);
    }
    replaced
}
