//! Waits for a program's output or its exit, whichever comes first, on one thread.
//!
//! `poll` knows only descriptors, so the handler of SIGCHLD writes to one: the bell. Threads
//! would be simpler, but starting them takes as long as a small case does.

use std::ffi::{c_int, c_short, c_ulong};
use std::io::{self, BufRead, BufReader, Read};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::time::Duration;

use super::child::{reap, unless_interrupted, WNOHANG};
use super::descendants::Pid;
use super::spawn::Spawned;
use crate::cli::interrupt::signal;
use crate::judge::process::event::Event;

pub(super) const SIGCHLD: c_int = if cfg!(target_os = "linux") { 17 } else { 20 };
const POLLIN: c_short = 1;
/// `poll` skips this descriptor.
const NONE: RawFd = -1;
const PIPE_CAPACITY: usize = 1 << 16;

/// `struct pollfd`.
#[repr(C)]
struct Watched {
    descriptor: RawFd,
    wanted: c_short,
    happened: c_short,
}

extern "C" {
    fn poll(watched: *mut Watched, count: c_ulong, milliseconds: c_int) -> c_int;
    fn write(descriptor: RawFd, bytes: *const u8, count: usize) -> isize;
}

struct Bell {
    rung: UnixStream,
    heard: UnixStream,
}

/// Each process has its own: a copy of us must not hear of our children, nor we of its.
static BELL: AtomicPtr<Bell> = AtomicPtr::new(ptr::null_mut());

fn installed_bell() -> Option<&'static Bell> {
    // SAFETY: the pointer is null or from `Box::leak`.
    unsafe { BELL.load(Ordering::Acquire).as_ref() }
}

extern "C" fn ring(_signal: c_int) {
    if let Some(bell) = installed_bell() {
        // SAFETY: the pointer is to one byte, and a handler may call `write`. It does not block.
        unsafe { write(bell.rung.as_raw_fd(), &0, 1) };
    }
}

fn bell() -> io::Result<&'static UnixStream> {
    if let Some(bell) = installed_bell() {
        return Ok(&bell.heard);
    }
    let (rung, heard) = UnixStream::pair()?;
    rung.set_nonblocking(true)?;
    BELL.store(Box::leak(Box::new(Bell { rung, heard })), Ordering::Release);
    // SAFETY: the handler takes no lock and allocates nothing.
    unsafe { signal(SIGCHLD, ring as extern "C" fn(c_int) as usize) };
    bell()
}

/// For a new copy of this process.
pub(super) fn forget_bell() {
    BELL.store(ptr::null_mut(), Ordering::Release);
}

/// Each source becomes `None` after its last event.
pub struct Events {
    pub(super) pid: Pid,
    bell: Option<&'static UnixStream>,
    stdin: Option<ChildStdin>,
    stdout: Option<BufReader<ChildStdout>>,
    stderr: Option<BufReader<ChildStderr>>,
}

impl Events {
    /// The bell must be ready before the child can exit, so this calls `spawn` itself.
    pub(super) fn follow(spawn: impl FnOnce() -> io::Result<Spawned>) -> io::Result<Events> {
        let bell = Some(bell()?);
        let child = spawn()?;
        Ok(Events {
            pid: child.pid,
            bell,
            stdin: child.stdin,
            stdout: child
                .stdout
                .map(|pipe| BufReader::with_capacity(PIPE_CAPACITY, pipe)),
            stderr: child
                .stderr
                .map(|pipe| BufReader::with_capacity(PIPE_CAPACITY, pipe)),
        })
    }

    /// Hands over the stdin and stdout of a program whose stdin is a pipe.
    pub fn take_line(&mut self) -> (ChildStdin, ChildStdout) {
        let stdout = self.stdout.take().map(BufReader::into_inner);
        self.stdin.take().zip(stdout).expect("piped")
    }

    /// `None` if nothing has happened, which may be before `patience` has run out.
    pub fn next(&mut self, patience: Duration) -> io::Result<Option<Event>> {
        let descriptors = [
            self.bell.map(AsRawFd::as_raw_fd),
            self.stdout.as_ref().map(|pipe| pipe.get_ref().as_raw_fd()),
            self.stderr.as_ref().map(|pipe| pipe.get_ref().as_raw_fd()),
        ];
        Ok(match readable(descriptors, patience)? {
            Some(0) => {
                let _rings = bell()?.read(&mut [0; 256])?;
                self.exit()?
            }
            Some(1) => read_once(&mut self.stdout)?.map(Event::Printed),
            Some(2) => read_once(&mut self.stderr)?.map(Event::Complained),
            // Whoever started us may have blocked the signal.
            _ => self.exit()?,
        })
    }

    /// The bell rings for any of our children, so this one may still be running.
    fn exit(&mut self) -> io::Result<Option<Event>> {
        if self.bell.is_none() {
            return Ok(None);
        }
        let exit = reap(self.pid, WNOHANG)?;
        self.bell = self.bell.filter(|_| exit.is_none());
        Ok(exit.map(|(status, usage)| Event::Exited(status, usage)))
    }
}

/// The place of the first that can be read without waiting.
pub(super) fn readable(
    descriptors: impl IntoIterator<Item = Option<RawFd>>,
    patience: Duration,
) -> io::Result<Option<usize>> {
    let entry = |descriptor: Option<RawFd>| Watched {
        descriptor: descriptor.unwrap_or(NONE),
        wanted: POLLIN,
        happened: 0,
    };
    let mut watched: Vec<Watched> = descriptors.into_iter().map(entry).collect();
    let milliseconds = patience.as_micros().div_ceil(1000) as c_int;
    // SAFETY: the pointer is to as many live entries as the count says.
    if unsafe { poll(watched.as_mut_ptr(), watched.len() as c_ulong, milliseconds) } < 0 {
        unless_interrupted(io::Error::last_os_error())?;
    }
    Ok(watched.iter().position(|entry| entry.happened != 0))
}

fn read_once(source: &mut Option<BufReader<impl Read>>) -> io::Result<Option<Vec<u8>>> {
    let Some(pipe) = source else {
        return Ok(None);
    };
    let bytes = pipe.fill_buf()?.to_vec();
    pipe.consume(bytes.len());
    if bytes.is_empty() {
        *source = None;
    }
    Ok(Some(bytes))
}
