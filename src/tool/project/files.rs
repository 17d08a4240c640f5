//! Writing files, with errors that name them, and hashing them.

use std::collections::hash_map::DefaultHasher;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::cli::program::Failure;
pub use crate::cli::replace::replace;

/// Creates a folder and those above it, unless they are there.
pub fn create_folder(path: &Path) -> Result<(), Failure> {
    fs::create_dir_all(path).map_err(|error| Failure::file("create", path, error))
}

/// For a file that nobody else reads meanwhile. Any other wants `replace`.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Failure> {
    fs::write(path, content).map_err(|error| Failure::file("write", path, error))
}

/// Copies all that is in `from` into `to`, each file through `edit`.
pub fn copy_folder(from: &Path, to: &Path, edit: &dyn Fn(Vec<u8>) -> Vec<u8>) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (path, copy) = (entry.path(), to.join(entry.file_name()));
        if path.is_dir() {
            copy_folder(&path, &copy, edit)?;
        } else {
            fs::write(&copy, edit(fs::read(&path)?))?;
            fs::set_permissions(&copy, path.metadata()?.permissions())?;
        }
    }
    Ok(())
}

/// A hash of what the file holds. Scores are stored under it, and `std` may change its hasher; the
/// test of `scores.json` would tell.
pub fn hash(path: &Path) -> io::Result<u64> {
    let (mut reader, mut hasher) = (BufReader::new(File::open(path)?), DefaultHasher::new());
    while let length @ 1.. = reader.fill_buf()?.len() {
        hasher.write(reader.buffer());
        reader.consume(length);
    }
    Ok(hasher.finish())
}
