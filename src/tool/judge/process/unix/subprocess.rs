//! Work that must not make this process grow.
//!
//! A program that we start begins as a copy of us, and the system counts that copy towards its
//! peak memory. So whatever takes much memory is done in another process, which then ends.

use std::ffi::c_int;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::panic::{self, AssertUnwindSafe};

use super::child::{describe, die_with_parent, kill, reap, BLOCK};
use super::descendants::Pid;
use super::events;

const SIGTERM: c_int = 15;

extern "C" {
    fn fork() -> Pid;
    fn _exit(code: c_int) -> !;
}

/// Calls `work` in a copy of this process, and returns its text.
pub fn in_subprocess(work: impl FnOnce() -> String) -> io::Result<String> {
    Worker::start(|mut line| line.write_all(work().as_bytes()))?.finish()
}

/// A copy of this process. Dropping it interrupts its work, and waits for it to tidy up.
pub struct Worker {
    /// `None` once it has been reaped.
    pid: Option<Pid>,
    pub line: UnixStream,
}

impl Worker {
    /// `work` gets the other end of `line`.
    pub fn start(work: impl FnOnce(&UnixStream) -> io::Result<()>) -> io::Result<Worker> {
        let (its_line, line) = UnixStream::pair()?;
        // SAFETY: between runs the judge has one thread, so the copy finds no lock held.
        let pid = unsafe { fork() };
        if pid < 0 {
            return Err(io::Error::last_os_error());
        }
        if pid == 0 {
            drop(line);
            die_with_parent();
            events::forget_bell();
            let sent = panic::catch_unwind(AssertUnwindSafe(|| work(&its_line)));
            // SAFETY: it takes no pointer. Returning would run the rest of the judge twice.
            unsafe { _exit(c_int::from(!matches!(sent, Ok(Ok(()))))) }
        }
        let pid = Some(pid);
        Ok(Worker { pid, line })
    }

    /// Tells it that nothing more will come, and returns the rest of what it says.
    pub fn finish(mut self) -> io::Result<String> {
        // This fails on some systems if it has ended already.
        let _ = self.line.shutdown(Shutdown::Write);
        let mut text = String::new();
        self.line.read_to_string(&mut text)?;
        match self.pid.take().map_or(Ok(None), |pid| reap(pid, BLOCK))? {
            Some((status, _)) if !status.success() => Err(io::Error::other(format!(
                "the process {}",
                describe(status)
            ))),
            _ => Ok(text),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(pid) = self.pid {
            // SAFETY: the call takes no pointer.
            unsafe { kill(pid, SIGTERM) };
            // Nobody will read its reply, so it must not wait to send one.
            let _ = self.line.shutdown(Shutdown::Both);
            let _ = reap(pid, BLOCK);
        }
    }
}
