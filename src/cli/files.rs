//! Writing files, with errors that name them, and hashing them.

use std::collections::hash_map::DefaultHasher;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process;

use super::program::Failure;

/// Creates a folder and those above it, unless they are there.
pub fn create_folder(path: &Path) -> Result<(), Failure> {
    fs::create_dir_all(path).map_err(|error| Failure::file("create", path, error))
}

/// For a file that nobody else reads meanwhile. Any other wants `replace`.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Failure> {
    fs::write(path, content).map_err(|error| Failure::file("write", path, error))
}

/// Creates or replaces a file in one step, so that nobody ever sees half of it.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Failure> {
    replace_with(path, |mut file| file.write_all(content.as_ref()))
        .map_err(|error| Failure::file("write", path, error))
}

/// Has `write` fill a draft beside the file, and renames that over it. Whenever we are killed, the
/// file is the old one or the new one. Its permissions stay, and so does a link to it.
pub fn replace_with(path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut draft = real.clone().into_os_string();
    draft.push(format!(".{}.tmp", process::id()));
    let written = File::create(&draft).and_then(|file| {
        if let Ok(old) = fs::metadata(&real) {
            file.set_permissions(old.permissions())?;
        }
        write(&file)
    });
    let replaced = written.and_then(|()| fs::rename(&draft, &real));
    if replaced.is_err() {
        let _ = fs::remove_file(&draft);
    }
    replaced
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
