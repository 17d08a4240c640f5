//! Starting a program in its own process group, without making it look larger than it is.
//!
//! The system counts what a child holds before `exec` towards its peak memory. After `fork` that is
//! only our heap, but copying it takes a quarter of a trivial case's time. So a job, which starts
//! many programs and has touched little memory, lends the child its memory instead.

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use super::child::die_with_parent;
use super::descendants::Pid;
use super::limits::forbid_core_dumps;
use crate::judge::process::ending::Limits;

static MAY_LEND_MEMORY: AtomicBool = AtomicBool::new(false);

pub struct Spawned {
    pub pid: Pid,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

/// For a new copy of this process, whose peak memory starts afresh.
pub fn allow_lending_memory() {
    MAY_LEND_MEMORY.store(true, Ordering::Relaxed);
}

/// With no `stdin`, that is a pipe like the other two streams.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn spawn(mut command: Command, stdin: Option<File>, limits: Limits) -> io::Result<Spawned> {
    #[cfg(target_os = "linux")]
    if let Some(stdin) = &stdin {
        if MAY_LEND_MEMORY.load(Ordering::Relaxed) && super::vfork::is_harmless(limits) {
            return super::vfork::spawn(&command, stdin, limits.stack);
        }
    }
    release_free_memory();
    command.stdin(stdin.map_or_else(Stdio::piped, Stdio::from));
    let prepare = || {
        forbid_core_dumps();
        die_with_parent();
        Ok(())
    };
    // SAFETY: the hook makes only system calls, which are safe between fork and exec.
    let child = unsafe { command.process_group(0).pre_exec(prepare) }.spawn()?;
    Ok(Spawned {
        pid: child.id() as Pid,
        stdin: child.stdin,
        stdout: child.stdout,
        stderr: child.stderr,
    })
}

/// Gives back what we have freed, which a copy of this process would otherwise inherit.
pub fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        extern "C" {
            fn malloc_trim(padding: usize) -> std::ffi::c_int;
        }
        // SAFETY: the call takes no pointer, and releases only free memory.
        unsafe { malloc_trim(0) };
    }
}
