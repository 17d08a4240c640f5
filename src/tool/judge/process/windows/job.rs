//! A job object: a set of processes that their children join, and none can leave.

use std::ffi::c_void;
use std::mem::size_of;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;
use std::{io, ptr};

const CREATE_SUSPENDED: u32 = 4;
const DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const KILL_ON_JOB_CLOSE: u32 = 0x2000;
const PROCESS_QUERY_LIMITED_INFORMATION: u32 = 0x1000;

/// The classes of information about a job.
const ACCOUNTING: i32 = 1;
const MEMBERS: i32 = 3;
const EXTENDED_LIMITS: i32 = 9;

/// `JOBOBJECT_BASIC_ACCOUNTING_INFORMATION`. Times are in units of 100 ns.
#[repr(C)]
#[derive(Default)]
struct Accounting {
    user: u64,
    kernel: u64,
    rest: [u64; 4],
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for this many.
#[repr(C)]
#[derive(Default)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
#[repr(C)]
#[derive(Default)]
struct ExtendedLimits {
    times: [u64; 2],
    flags: u32,
    other_limits: [usize; 4],
    classes: [u32; 2],
    counters: [u64; 6],
    memory: [usize; 4],
}

/// `PROCESS_MEMORY_COUNTERS`.
#[repr(C)]
#[derive(Default)]
struct MemoryCounters {
    size: u32,
    page_faults: u32,
    peak_resident: usize,
    resident: usize,
    rest: [usize; 6],
}

#[link(name = "kernel32")]
extern "system" {
    fn CreateJobObjectW(security: *const c_void, name: *const u16) -> HandleOrNull;
    fn SetInformationJobObject(job: RawHandle, class: i32, value: *const c_void, size: u32) -> i32;
    fn QueryInformationJobObject(
        job: RawHandle,
        class: i32,
        value: *mut c_void,
        size: u32,
        written: *mut u32,
    ) -> i32;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    fn GetProcessTimes(
        process: RawHandle,
        start: *mut u64,
        end: *mut u64,
        kernel: *mut u64,
        user: *mut u64,
    ) -> i32;
    fn TerminateJobObject(job: RawHandle, code: u32) -> i32;
    fn OpenProcess(access: u32, inherits: i32, id: u32) -> HandleOrNull;
    fn K32GetProcessMemoryInfo(process: RawHandle, value: *mut MemoryCounters, size: u32) -> i32;
}

#[link(name = "ntdll")]
extern "system" {
    /// `std` keeps the handle that `ResumeThread` would need to itself.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// Its members die with us, even if we get no time to end them. A crash opens no dialog.
pub struct Job(OwnedHandle);

impl Job {
    pub fn new() -> io::Result<Job> {
        // SAFETY: both pointers may be null.
        let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        let job = Job(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        let limits = ExtendedLimits {
            flags: KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION,
            ..ExtendedLimits::default()
        };
        let (value, size) = (
            ptr::addr_of!(limits).cast(),
            size_of::<ExtendedLimits>() as u32,
        );
        // SAFETY: the pointer is to a live value of that size.
        match unsafe { SetInformationJobObject(job.handle(), EXTENDED_LIMITS, value, size) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(job),
        }
    }

    /// The program waits until it is a member, so no child of it escapes.
    pub fn spawn(&self, mut command: Command) -> io::Result<Child> {
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let process = child.as_raw_handle();
        // SAFETY: both handles are open.
        if unsafe {
            AssignProcessToJobObject(self.handle(), process) != 0 && NtResumeProcess(process) >= 0
        } {
            return Ok(child);
        }
        let error = io::Error::last_os_error();
        child.kill()?;
        Err(error)
    }

    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    /// Of all members, past and present.
    pub fn processor_time(&self) -> Duration {
        let Accounting { user, kernel, .. } = self.query(ACCOUNTING, Accounting::default());
        Duration::from_nanos((user + kernel) * 100)
    }

    pub fn resident_bytes(&self) -> Option<u64> {
        let Members { listed, ids, .. } = self.query(MEMBERS, Members::default());
        let each = ids.iter().take(listed as usize).filter_map(|&id| {
            // SAFETY: the call takes no pointer.
            let process = unsafe { OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32) };
            Some(counters(&OwnedHandle::try_from(process).ok()?)?.resident as u64)
        });
        each.reduce(|sum, bytes| sum + bytes)
    }

    /// `T` is the structure of `class`. It stays as it is if the system does not answer.
    fn query<T>(&self, class: i32, mut value: T) -> T {
        let (place, size) = (ptr::addr_of_mut!(value).cast(), size_of::<T>() as u32);
        // SAFETY: the pointer is to a live value of that size, which holds only integers.
        unsafe { QueryInformationJobObject(self.handle(), class, place, size, ptr::null_mut()) };
        value
    }

    fn handle(&self) -> RawHandle {
        self.0.as_raw_handle()
    }
}

/// Of this one process.
pub fn processor_time(process: &Child) -> Duration {
    let [mut start, mut end, mut kernel, mut user] = [0; 4];
    let handle = process.as_raw_handle();
    // SAFETY: each pointer is to a live value with the size of a `FILETIME`.
    unsafe { GetProcessTimes(handle, &mut start, &mut end, &mut kernel, &mut user) };
    Duration::from_nanos((user + kernel) * 100)
}

/// Known even after the process has ended.
pub fn peak_resident_bytes(process: &Child) -> Option<u64> {
    Some(counters(process)?.peak_resident as u64).filter(|&bytes| bytes > 0)
}

fn counters(process: &impl AsRawHandle) -> Option<MemoryCounters> {
    let (mut value, size) = (
        MemoryCounters::default(),
        size_of::<MemoryCounters>() as u32,
    );
    // SAFETY: the pointer is to a live value of that size.
    let is_filled = unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut value, size) };
    (is_filled != 0).then_some(value)
}
