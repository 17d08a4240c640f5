//! What surrounds a bundle in C: its entry point, its end on a panic, and stand-ins for the
//! functions that an old C library lacks.
//!
//! This is not a module of `onefile`. It is a crate of its own, with the bundle as the library
//! `solution` and with the same `std`. The linker takes `onefile_NAME` wherever the C library's
//! `NAME` is asked for, and leaves out what nothing asks for.

// For its replacements, even if it does not stand in for `std`.
extern crate lean_std as _;

use std::arch::x86_64::_rdtsc;
use std::ffi::{c_int, c_long, c_uint, c_void};
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{mem, panic, ptr, slice};

type Destructor = unsafe extern "C" fn(*mut c_void);

extern "C" {
    fn __cxa_atexit(destructor: Destructor, object: *mut c_void, library: *mut c_void) -> c_int;
    fn __errno_location() -> *mut c_int;
    fn _exit(code: c_int) -> !;
    fn abort() -> !;
    fn signal(number: c_int, handler: usize) -> usize;
    fn syscall(number: c_long, ...) -> c_long;
    fn write(descriptor: c_int, bytes: *const c_void, count: usize) -> isize;
}

// Were the real `println!` to win, the program would have two buffers for one stream.
#[cfg(lean_std)]
const _: () = println!(@lean);

/// `ExitCode` has no stable way to give its number. Should it ever be more than that one byte,
/// this function or the assertion below fails to compile.
const fn number_of(code: ExitCode) -> u8 {
    // SAFETY: `transmute` checks the size, and every byte is a `u8`.
    unsafe { mem::transmute(code) }
}

const _: () = assert!(number_of(ExitCode::SUCCESS) == 0 && number_of(ExitCode::FAILURE) == 1);

const PANIC_CODE: c_int = 101;

#[no_mangle]
extern "C" fn onefile_start() -> ! {
    const SIGPIPE: c_int = 13;
    const SIG_IGN: usize = 1;
    // SAFETY: ignoring a signal runs no code. Rust's own start does the same, so that a closed
    // pipe is an error that the program sees.
    unsafe { signal(SIGPIPE, SIG_IGN) };
    #[cfg(joined_threads)]
    std::thread::remember_fresh_thread_locals();
    #[cfg(panic = "unwind")]
    register_frames();
    let ending = panic::catch_unwind(solution::onefile_door::main);
    // Unlike a return to C, this flushes Rust's stdout.
    process::exit(ending.map_or(PANIC_CODE, |code| number_of(code).into()))
}

/// Shows the C compiler's unwinder our table of frames, of which the judge's linker knows nothing.
#[cfg(panic = "unwind")]
fn register_frames() {
    extern "C" {
        static onefile_frames: u8;
        fn __register_frame(table: *const u8);
    }
    // SAFETY: our linker puts the table at that symbol, and ends it with a zero.
    unsafe { __register_frame(ptr::addr_of!(onefile_frames)) }
}

// If panics unwind, our linker puts these two in the place of the default hooks.

#[no_mangle]
extern "C" fn onefile_report_panic() {
    report(b"panicked (run the Rust build to see where)\n");
}

#[no_mangle]
extern "C" fn onefile_report_no_memory() {
    report(b"memory allocation failed\n");
}

fn report(message: &[u8]) {
    // SAFETY: the pointer and the length are those of `message`.
    unsafe { write(2, message.as_ptr().cast(), message.len()) };
}

/// This function takes the default hook's address, and so keeps it from being inlined.
#[cfg(panic = "unwind")]
#[no_mangle]
fn onefile_keep_default_hook() -> impl Sized {
    panic::take_hook()
}

/// Where every panic goes if nothing unwinds, and every failed allocation.
#[no_mangle]
extern "C" fn onefile_panic() -> ! {
    const ENOMEM: c_int = 12;
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    if IS_ENDING.swap(true, Ordering::Relaxed) {
        // SAFETY: it only ends the process. The orderly end below has itself panicked.
        unsafe { _exit(PANIC_CODE) }
    }
    // SAFETY: the C library keeps `errno` at this address. Rust aborts too when `malloc` fails.
    unsafe {
        if *__errno_location() == ENOMEM {
            onefile_report_no_memory();
            abort();
        }
    }
    onefile_report_panic();
    process::exit(PANIC_CODE)
}

/// In glibc since 2.25. The standard library wants it only to seed `HashMap`, and the clock
/// serves for that without a system call that an old sandbox might not know. Under its real
/// name, the optimiser sees that it cannot fail, and drops the code that reads `/dev/urandom`.
#[no_mangle]
unsafe extern "C" fn getrandom(bytes: *mut u8, count: usize, _flags: c_uint) -> isize {
    let mut bits = _rdtsc();
    // SAFETY: the caller passes a buffer of `count` bytes.
    for byte in slice::from_raw_parts_mut(bytes, count) {
        bits = (bits ^ (bits >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        *byte = (bits >> 56) as u8;
    }
    count as isize
}

/// Before glibc 2.17 this needed `-lrt`.
#[no_mangle]
unsafe extern "C" fn onefile_clock_gettime(clock: c_int, time: *mut c_void) -> c_int {
    const SYS_CLOCK_GETTIME: c_long = 228;
    // SAFETY: the system call takes the same arguments as the function.
    syscall(SYS_CLOCK_GETTIME, c_long::from(clock), time) as c_int
}

/// Before glibc 2.17 this needed `-lrt` too. Unlike the system call, it returns its error.
#[no_mangle]
unsafe extern "C" fn onefile_clock_nanosleep(
    clock: c_int,
    flags: c_int,
    time: *const c_void,
    time_left: *mut c_void,
) -> c_int {
    const SYS_CLOCK_NANOSLEEP: c_long = 230;
    let (clock, flags) = (c_long::from(clock), c_long::from(flags));
    // SAFETY: the system call takes the same arguments as the function.
    match syscall(SYS_CLOCK_NANOSLEEP, clock, flags, time, time_left) {
        0 => 0,
        _ => *__errno_location(),
    }
}

/// In glibc since 2.18. The main thread's end is the program's.
#[no_mangle]
unsafe extern "C" fn onefile___cxa_thread_atexit_impl(
    destructor: Destructor,
    object: *mut c_void,
    _library: *mut c_void,
) -> c_int {
    #[cfg(joined_threads)]
    if std::thread::drop_at_end(destructor, object) {
        return 0;
    }
    // SAFETY: the caller's object lives until its destructor has run.
    __cxa_atexit(destructor, object, ptr::null_mut())
}

// Before glibc 2.34, keys needed `-lpthread`. The standard library sets one only to be called
// back when a thread ends, which never happens for the main thread, so these just keep values.

const KEYS: usize = 16;
static mut KEY_COUNT: usize = 0;
static mut KEY_VALUES: [usize; KEYS] = [0; KEYS];

#[no_mangle]
unsafe extern "C" fn onefile_pthread_key_create(key: &mut c_uint, _destructor: usize) -> c_int {
    // SAFETY: here and below, there is one thread.
    KEY_COUNT += 1;
    *key = KEY_COUNT as c_uint;
    0
}

#[no_mangle]
unsafe extern "C" fn onefile_pthread_getspecific(key: c_uint) -> usize {
    KEY_VALUES[key as usize]
}

#[no_mangle]
unsafe extern "C" fn onefile_pthread_setspecific(key: c_uint, value: usize) -> c_int {
    KEY_VALUES[key as usize] = value;
    0
}

#[no_mangle]
extern "C" fn onefile_pthread_key_delete(_key: c_uint) -> c_int {
    0
}

/// No backtrace is ever printed. Told so, the optimiser drops the reader of debug information
/// early, where it would otherwise spend most of its time on it.
#[no_mangle]
extern "C" fn _Unwind_Backtrace(_visit: *const c_void, _state: *mut c_void) -> c_int {
    0
}
