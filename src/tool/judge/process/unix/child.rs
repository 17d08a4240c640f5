//! Ending one child, reaping it, and telling how it ended.

use std::ffi::{c_int, c_long};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use super::descendants::Pid;
use crate::judge::process::event::Usage;

const SIGKILL: c_int = 9;
pub const BLOCK: c_int = 0;
pub const WNOHANG: c_int = 1;

#[repr(C)]
#[derive(Default)]
struct TimeValue {
    seconds: c_long,
    #[cfg(target_vendor = "apple")]
    microseconds: c_int,
    #[cfg(not(target_vendor = "apple"))]
    microseconds: c_long,
}

/// `struct rusage`, with room for the spare fields that musl adds.
#[repr(C)]
#[derive(Default)]
struct ResourceUsage {
    user: TimeValue,
    system: TimeValue,
    peak_resident: c_long,
    rest: [c_long; 29],
}

extern "C" {
    pub fn kill(pid: Pid, signal: c_int) -> c_int;
    fn wait4(pid: Pid, status: *mut c_int, options: c_int, usage: *mut ResourceUsage) -> Pid;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
    fn getrusage(who: c_int, usage: *mut ResourceUsage) -> c_int;
    #[cfg(target_os = "linux")]
    fn waitid(kind: c_int, id: u32, signal_info: *mut [u64; 16], options: c_int) -> c_int;
}

pub fn try_kill(pid: Pid) -> bool {
    // SAFETY: the call takes no pointer.
    unsafe { kill(pid, SIGKILL) == 0 }
}

pub fn send_kill(pid: Pid) {
    try_kill(pid);
}

/// On Linux, a child dies with us even if we get no time to end it.
pub fn die_with_parent() {
    #[cfg(target_os = "linux")]
    {
        const PR_SET_PDEATHSIG: c_int = 1;
        // SAFETY: this option takes one integer.
        unsafe { prctl(PR_SET_PDEATHSIG, c_long::from(SIGKILL)) };
    }
}

#[cfg(target_os = "linux")]
pub fn adopt_orphans(enabled: bool) {
    const PR_SET_CHILD_SUBREAPER: c_int = 36;
    // SAFETY: this option takes one integer.
    unsafe { prctl(PR_SET_CHILD_SUBREAPER, c_long::from(enabled)) };
}

#[cfg(not(target_os = "linux"))]
pub fn adopt_orphans(_enabled: bool) {}

/// It reaps none of them.
#[cfg(target_os = "linux")]
pub fn may_have_children() -> bool {
    const P_ALL: c_int = 0;
    const WEXITED: c_int = 4;
    const WNOWAIT: c_int = 1 << 24;
    // SAFETY: the pointer is to the 128 bytes of a `siginfo_t`. With no child the call fails.
    unsafe { waitid(P_ALL, 0, &mut [0; 16], WEXITED | WNOHANG | WNOWAIT) == 0 }
}

#[cfg(not(target_os = "linux"))]
pub fn may_have_children() -> bool {
    true
}

/// In bytes.
#[cfg(target_os = "linux")]
pub fn own_peak_memory() -> u64 {
    const RUSAGE_SELF: c_int = 0;
    let mut used = ResourceUsage::default();
    // SAFETY: the pointer is to a live value with the layout that the call fills.
    unsafe { getrusage(RUSAGE_SELF, &mut used) };
    used.peak_resident as u64 * 1024
}

/// The CPU time of all the children that have ended so far.
pub fn children_time() -> Option<Duration> {
    const RUSAGE_CHILDREN: c_int = -1;
    let mut used = ResourceUsage::default();
    // SAFETY: the pointer is to a live value with the layout that the call fills.
    let is_told = unsafe { getrusage(RUSAGE_CHILDREN, &mut used) } == 0;
    is_told.then(|| duration(used.user) + duration(used.system))
}

fn duration(time: TimeValue) -> Duration {
    Duration::new(time.seconds as u64, time.microseconds as u32 * 1000)
}

/// How a child ended, with its CPU time. `None` if it still runs.
pub fn reap(pid: Pid, patience: c_int) -> io::Result<Option<(ExitStatus, Usage)>> {
    let (mut status, mut used) = (0, ResourceUsage::default());
    loop {
        // SAFETY: both pointers are to live values with the layout that the call fills.
        match unsafe { wait4(pid, &mut status, patience, &mut used) } {
            1.. => break,
            0 => return Ok(None),
            _ => unless_interrupted(io::Error::last_os_error())?,
        }
    }
    let unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    let usage = Usage {
        time: duration(used.user) + duration(used.system),
        memory: Some(used.peak_resident as u64 * unit),
    };
    Ok(Some((ExitStatus::from_raw(status), usage)))
}

pub fn unless_interrupted(error: io::Error) -> io::Result<()> {
    match error.kind() {
        io::ErrorKind::Interrupted => Ok(()),
        _ => Err(error),
    }
}

pub fn describe(status: ExitStatus) -> String {
    match (status.signal(), status.code().unwrap_or_default()) {
        (Some(signal), _) => format!("was killed by signal {signal}{}", named(signal)),
        (None, code) if !named(code - 128).is_empty() => {
            let signal = code - 128;
            format!(
                "exited with code {code}, a shell's code for signal {signal}{}",
                named(signal)
            )
        }
        (None, code) => format!("exited with code {code}"),
    }
}

fn named(signal: c_int) -> &'static str {
    const SIGBUS: c_int = if cfg!(target_os = "linux") { 7 } else { 10 };
    match signal {
        1 => " (SIGHUP)",
        2 => " (SIGINT)",
        4 => " (SIGILL, an illegal instruction)",
        5 => " (SIGTRAP)",
        6 => " (SIGABRT, an abort)",
        SIGBUS => " (SIGBUS, a bad memory access)",
        8 => " (SIGFPE, such as a division by zero)",
        SIGKILL => " (SIGKILL)",
        11 => " (SIGSEGV, a bad memory access or a stack overflow)",
        13 => " (SIGPIPE)",
        15 => " (SIGTERM)",
        _ => "",
    }
}
