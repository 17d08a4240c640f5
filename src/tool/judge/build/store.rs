//! Files that outlive a run, and that are no loss if they don't: scores, and built validators.

use std::path::Path;
use std::{fs, io, process};

/// Has `write` make the file or folder under another name, so that nobody ever reads half of it.
/// A folder cannot be replaced, so the first to be finished stays.
pub fn put(file: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let unfinished = file.with_extension(format!("{}.part", process::id()));
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    let outcome = write(&unfinished).and_then(|()| match fs::rename(&unfinished, file) {
        Err(_) if unfinished.is_dir() && file.is_dir() => Ok(()),
        renamed => renamed,
    });
    let _ = fs::remove_file(&unfinished).or_else(|_| fs::remove_dir_all(&unfinished));
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::rustc::Scratch;

    fn build(folder: &Path) -> io::Result<()> {
        fs::create_dir(folder)?;
        fs::write(folder.join("run"), "")
    }

    #[test]
    fn a_folder_that_another_run_finished_first_is_used() {
        let store = Scratch::new().unwrap();
        let place = store.path.join("validator");
        put(&place, |own| build(own).and_then(|()| build(&place))).unwrap();
        assert!(place.join("run").is_file());
        assert_eq!(fs::read_dir(&store.path).unwrap().count(), 1);
    }

    #[test]
    fn a_failed_build_leaves_nothing() {
        let store = Scratch::new().unwrap();
        let fail = |own: &Path| build(own).and(Err(io::Error::other("it does not compile")));
        assert!(put(&store.path.join("validator"), fail).is_err());
        assert_eq!(fs::read_dir(&store.path).unwrap().count(), 0);
    }
}
