//! Locks between runs of our programs.
//!
//! Each lock is an open file, so the system lifts it when its holder ends, even by `kill -9`. There
//! is never a stale lock to break. Unix has `flock`; on Windows, a file is opened with only some
//! kinds of access left to others.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::interrupt;
use super::program::Failure;
use super::terminal::Progress;

const RETRY_INTERVAL: Duration = Duration::from_millis(10);
/// A shorter wait is not worth a word.
const SILENT_WAIT: Duration = Duration::from_millis(300);

/// Held until it is dropped.
#[derive(Debug)]
pub struct Lock {
    file: File,
}

impl Lock {
    /// Waits until no other process holds this folder or file. A file is created if need be. It
    /// polls, so that Ctrl-C ends the wait.
    pub fn exclusive(path: &Path) -> Result<Lock, Failure> {
        let (mut progress, started) = (Progress::stderr(), Instant::now());
        loop {
            match system::try_hold(path) {
                Ok(Some(file)) => return Ok(Lock { file }),
                Ok(None) => interrupt::check()?,
                Err(error) => return Err(Failure::file("lock", path, error)),
            }
            if started.elapsed() > SILENT_WAIT {
                progress.show("Waiting for another run");
            }
            thread::sleep(RETRY_INTERVAL);
        }
    }

    /// A file that holds the lock as well, for a child to inherit.
    #[allow(dead_code)]
    pub fn share(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// Keeps a file from `remove_unless_pinned`. Any number of processes may pin one file. Both
    /// calls need the lock of the file's folder.
    #[allow(dead_code)]
    pub fn pin(path: &Path) -> Result<Lock, Failure> {
        let pinned = system::pin(path).map_err(|error| Failure::file("read", path, error));
        pinned.map(|file| Lock { file })
    }
}

/// A file that stays costs only its space, so errors are dropped.
#[allow(dead_code)]
pub fn remove_unless_pinned(path: &Path) {
    if system::may_remove(path) {
        let _ = fs::remove_file(path);
    }
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    const LOCK_SH: c_int = 1;
    const LOCK_EX: c_int = 2;
    const LOCK_NB: c_int = 4;

    extern "C" {
        fn flock(descriptor: c_int, operation: c_int) -> c_int;
    }

    /// False if another holds it. A file system that has no locks is used without, as Cargo does.
    fn try_lock(file: &File, kind: c_int) -> bool {
        // SAFETY: the call takes no pointer, and the descriptor is open.
        let status = unsafe { flock(file.as_raw_fd(), kind | LOCK_NB) };
        status == 0 || io::Error::last_os_error().kind() != io::ErrorKind::WouldBlock
    }

    pub fn try_hold(path: &Path) -> io::Result<Option<File>> {
        let is_file = !path.is_dir();
        let mut options = File::options();
        let file = options
            .read(true)
            .append(is_file)
            .create(is_file)
            .open(path)?;
        Ok(try_lock(&file, LOCK_EX).then_some(file))
    }

    pub fn pin(path: &Path) -> io::Result<File> {
        let file = File::open(path)?;
        try_lock(&file, LOCK_SH);
        Ok(file)
    }

    pub fn may_remove(path: &Path) -> bool {
        File::open(path).is_ok_and(|file| try_lock(&file, LOCK_EX))
    }
}

#[cfg(windows)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    /// A folder that is some shell's current one cannot be had alone, so a file stands for it.
    pub fn try_hold(path: &Path) -> io::Result<Option<File>> {
        let mut options = File::options();
        options.append(true).create(true).share_mode(0);
        let stand_in = path.is_dir().then(|| path.join(".onefile-lock"));
        match options.open(stand_in.as_deref().unwrap_or(path)) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }

    pub fn pin(path: &Path) -> io::Result<File> {
        let mut options = File::options();
        options.read(true).share_mode(FILE_SHARE_READ).open(path)
    }

    /// The system itself refuses to remove a pinned file.
    pub fn may_remove(_path: &Path) -> bool {
        true
    }
}
