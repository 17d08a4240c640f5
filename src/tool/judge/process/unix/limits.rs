//! The limits that a program inherits.

use std::ffi::c_int;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;

/// `struct rlimit`: the limit in force, and the most that it may be raised to.
type Limit = [u64; 2];

// 32-bit glibc has narrower limits under the plain names.
extern "C" {
    #[cfg_attr(
        all(target_os = "linux", target_env = "gnu"),
        link_name = "getrlimit64"
    )]
    fn getrlimit(resource: c_int, limit: *mut Limit) -> c_int;
    #[cfg_attr(
        all(target_os = "linux", target_env = "gnu"),
        link_name = "setrlimit64"
    )]
    fn setrlimit(resource: c_int, limit: *const Limit) -> c_int;
}

pub fn forbid_core_dumps() {
    // SAFETY: the pointer is to a live `struct rlimit`.
    unsafe { setrlimit(RLIMIT_CORE, &[0, 0]) };
}

/// The stack that a program gets if it is to have `bytes`. macOS allows about 64 MB.
pub fn granted_stack(bytes: u64) -> u64 {
    bytes.min(stack_ceiling())
}

pub fn limit_stack(command: &mut Command, bytes: u64) {
    let set = move || {
        set_stack_limit(bytes);
        Ok(())
    };
    // SAFETY: the hook makes only system calls, which are safe between fork and exec.
    unsafe { command.pre_exec(set) };
}

/// For a child, just before its `exec`.
pub fn set_stack_limit(bytes: u64) {
    let ceiling = stack_ceiling();
    // SAFETY: the pointer is to a live `struct rlimit`.
    unsafe { setrlimit(RLIMIT_STACK, &[bytes.min(ceiling), ceiling]) };
}

/// Here the file has no say in the size of its stack.
pub fn file_with_stack(path: &Path, _bytes: u64) -> io::Result<PathBuf> {
    Ok(path.to_owned())
}

fn stack_ceiling() -> u64 {
    let mut limit = [u64::MAX; 2];
    // SAFETY: the pointer is to a live `struct rlimit`.
    unsafe { getrlimit(RLIMIT_STACK, &mut limit) };
    limit[1]
}
