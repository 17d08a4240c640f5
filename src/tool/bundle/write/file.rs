//! Writing the bundle to a file without ever losing one.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::files;
use crate::cli::program::Failure;

/// A failure leaves the old content.
pub fn save(path: &Path, text: &str, inputs: &[PathBuf]) -> Result<(), Failure> {
    let cannot = |cause: &dyn std::fmt::Display| Failure::file("write", path, cause);
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if inputs
        .iter()
        .any(|input| input.canonicalize().is_ok_and(|input| input == real))
    {
        return Err(cannot(&"the bundle is made from that file"));
    }
    // A device, a pipe or a file that is open as /dev/fd/3 must not be replaced.
    if path.starts_with("/dev/fd") || fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, text).map_err(|error| cannot(&error));
    }
    files::replace(path, text)
}
