//! Starts a program on Linux without copying our memory, as `posix_spawn` does.
//!
//! `posix_spawn` itself can neither set the stack limit nor make the child die with us. The child
//! runs in our memory, on a stack of its own, while we are suspended until its `exec`. So all that
//! it needs is made beforehand, and it makes only system calls. Our signal handlers may run in it,
//! and do nothing that would be wrong for us.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int, c_void, CString, OsStr, OsString};
use std::fs::File;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStringExt;
use std::process::Command;
use std::sync::OnceLock;
use std::{env, io, ptr};

use super::child::{die_with_parent, own_peak_memory, reap, BLOCK};
use super::descendants::Pid;
use super::events::SIGCHLD;
use super::limits::{forbid_core_dumps, set_stack_limit};
use super::spawn::Spawned;
use crate::cli::interrupt::signal;
use crate::cli::units::MEGABYTE;
use crate::judge::process::ending::Limits;

const CLONE_VM: c_int = 0x100;
const CLONE_VFORK: c_int = 0x4000;
const O_CLOEXEC: c_int = 0o2000000;
const SIGPIPE: c_int = 13;
const SIG_DFL: usize = 0;
/// Bytes. `execvpe` keeps a path on the stack, and for a script a copy of the arguments' pointers.
const CHILD_STACK: usize = 64 << 10;
/// The most by which a small program may seem larger than it is.
const MOST_LENT: u64 = 8 * MEGABYTE;

type Strings = *const *const c_char;
type Entry = extern "C" fn(*mut c_void) -> c_int;

extern "C" {
    fn clone(entry: Entry, stack: *mut c_void, flags: c_int, argument: *mut c_void, ...) -> Pid;
    fn pipe2(ends: *mut [RawFd; 2], flags: c_int) -> c_int;
    fn dup2(from: RawFd, to: RawFd) -> c_int;
    fn setpgid(pid: Pid, group: Pid) -> c_int;
    fn chdir(path: *const c_char) -> c_int;
    fn execvpe(name: *const c_char, arguments: Strings, environment: Strings) -> c_int;
}

/// What the child reads, and where it leaves the cause of a failure.
struct Plan {
    arguments: StringList,
    environment: StringList,
    folder: Option<CString>,
    streams: [RawFd; 3],
    stack_limit: u64,
    error: Option<io::Error>,
}

/// C strings, and the null-terminated array that points to them.
struct StringList {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl StringList {
    fn new(words: impl Iterator<Item = OsString>) -> io::Result<StringList> {
        let strings = words.map(|word| CString::new(word.into_vec()));
        let _strings = strings.collect::<Result<Vec<_>, _>>()?;
        let pointers = _strings.iter().map(|string| string.as_ptr());
        let pointers = pointers.chain([ptr::null()]).collect();
        Ok(StringList { _strings, pointers })
    }
}

/// Our own peak memory becomes the least that the child can show, so it must be of no account.
pub fn is_harmless(limits: Limits) -> bool {
    own_peak_memory() <= MOST_LENT.min(limits.memory / 2)
}

/// Of `command` it takes the program, the arguments, the variables and the folder.
pub fn spawn(command: &Command, stdin: &File, stack_limit: u64) -> io::Result<Spawned> {
    let ([stdout, its_stdout], [stderr, its_stderr]) = (pipe()?, pipe()?);
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let folder = command
        .get_current_dir()
        .map(|it| OsString::from(it).into_vec());
    let mut plan = Plan {
        arguments: StringList::new(words.map(OsString::from))?,
        environment: environment(command)?,
        folder: folder.map(CString::new).transpose()?,
        streams: [
            stdin.as_raw_fd(),
            its_stdout.as_raw_fd(),
            its_stderr.as_raw_fd(),
        ],
        stack_limit,
        error: None,
    };
    let pointers = plan.arguments.pointers.len();
    let mut stack = Vec::<u128>::with_capacity(CHILD_STACK / 16 + pointers);
    // A stack grows down, from an address that is a multiple of 16.
    let top = stack
        .spare_capacity_mut()
        .as_mut_ptr_range()
        .end
        .cast::<u8>();
    let top = top.wrapping_sub(top as usize % 16);
    let flags = CLONE_VM | CLONE_VFORK | SIGCHLD;
    // SAFETY: the stack and the plan outlive the child's use of them, since `CLONE_VFORK` suspends
    // this thread until the child has called `exec` or has ended.
    let pid = unsafe { clone(in_child, top.cast(), flags, ptr::addr_of_mut!(plan).cast()) };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    if let Some(error) = plan.error {
        reap(pid, BLOCK)?;
        return Err(error);
    }
    Ok(Spawned {
        pid,
        stdin: None,
        stdout: Some(stdout.into()),
        stderr: Some(stderr.into()),
    })
}

/// It returns only if the program could not be started.
extern "C" fn in_child(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its plan, and cannot touch it while we run.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    set_stack_limit(plan.stack_limit);
    forbid_core_dumps();
    die_with_parent();
    let (arguments, environment) = (&plan.arguments.pointers, &plan.environment.pointers);
    // SAFETY: the descriptors are open, each string ends with a null, and so does each list.
    unsafe {
        // Rust ignores this signal, and a program would inherit that.
        signal(SIGPIPE, SIG_DFL);
        let is_ready = (0..)
            .zip(plan.streams)
            .all(|(to, from)| dup2(from, to) >= 0)
            && setpgid(0, 0) == 0
            && plan.folder.iter().all(|folder| chdir(folder.as_ptr()) == 0);
        if is_ready {
            execvpe(arguments[0], arguments.as_ptr(), environment.as_ptr());
        }
    }
    plan.error = Some(io::Error::last_os_error());
    1
}

/// Ours, with the command's changes, as `NAME=VALUE`.
fn environment(command: &Command) -> io::Result<StringList> {
    // Ours never changes, and copying it for each program shows in the time of trivial cases.
    static OURS: OnceLock<Vec<(OsString, CString)>> = OnceLock::new();
    let entry = |name: &OsStr, value: &OsStr| [name, value].join(OsStr::new("="));
    let ours = OURS.get_or_init(|| {
        let with_entry = |(name, value): (OsString, OsString)| {
            let entry = CString::new(entry(&name, &value).into_vec());
            Some((name, entry.ok()?))
        };
        env::vars_os().filter_map(with_entry).collect()
    });
    let changes: BTreeMap<_, _> = command.get_envs().collect();
    let set = (changes.iter()).filter_map(|(&name, &value)| Some(entry(name, value?)));
    let mut list = StringList::new(set)?;
    let kept = ours.iter().filter(|it| !changes.contains_key(&*it.0));
    list.pointers.splice(..0, kept.map(|it| it.1.as_ptr()));
    Ok(list)
}

/// The end to read, and the end to write.
fn pipe() -> io::Result<[OwnedFd; 2]> {
    let mut ends = [0; 2];
    // SAFETY: the pointer is to two descriptors, which on success are open and ours alone.
    unsafe {
        match pipe2(&mut ends, O_CLOEXEC) {
            0 => Ok(ends.map(|end| OwnedFd::from_raw_fd(end))),
            _ => Err(io::Error::last_os_error()),
        }
    }
}
