//! Threads that are joined as soon as they are started, which is how a program gets a large stack.
//!
//! While such a thread runs, its parent only waits. So it is an ordinary call, on another stack
//! and with fresh thread locals. The bundler asks for this module only after it has seen that
//! every `spawn` is followed by `join`.

use std::arch::asm;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::{io, ptr, slice};

pub use std::thread::{panicking, sleep, yield_now, AccessError, LocalKey, Result};

/// As in `std`.
const DEFAULT_STACK_BYTES: usize = 2 << 20;
const PAGE_BYTES: usize = 4096;
/// The guard page, what aligning it wastes, and the least stack that glibc gives a thread.
const SPARE_BYTES: usize = 6 * PAGE_BYTES;

pub struct Builder {
    stack_bytes: usize,
}

pub struct JoinHandle<T>(Result<T>);

pub struct Scope<'scope, 'env>(PhantomData<(&'scope (), &'env ())>);

pub type ScopedJoinHandle<'scope, T> = JoinHandle<T>;

pub fn spawn<F: FnOnce() -> T, T>(work: F) -> JoinHandle<T> {
    Builder::new().spawn(work).unwrap()
}

pub fn scope<'env, T>(work: impl for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T) -> T {
    work(&Scope(PhantomData))
}

impl Scope<'_, '_> {
    pub fn spawn<F: FnOnce() -> T, T>(&self, work: F) -> JoinHandle<T> {
        spawn(work)
    }
}

impl<T> JoinHandle<T> {
    pub fn join(self) -> Result<T> {
        self.0
    }
}

impl Builder {
    pub fn new() -> Builder {
        Builder {
            stack_bytes: DEFAULT_STACK_BYTES,
        }
    }

    /// Only a panic's message would show the name, since `thread::current` is not offered.
    pub fn name(self, _name: String) -> Builder {
        self
    }

    pub fn stack_size(self, stack_bytes: usize) -> Builder {
        Builder { stack_bytes }
    }

    pub fn spawn<F: FnOnce() -> T, T>(self, work: F) -> io::Result<JoinHandle<T>> {
        let (mut work, mut result) = (Some(work), None);
        run(self.stack_bytes, &mut || {
            result = work.take().map(|work| catch_unwind(AssertUnwindSafe(work)))
        })?;
        Ok(JoinHandle(result.unwrap()))
    }

    pub fn spawn_scoped<F: FnOnce() -> T, T>(
        self,
        _scope: &Scope,
        work: F,
    ) -> io::Result<JoinHandle<T>> {
        self.spawn(work)
    }
}

fn run(stack_bytes: usize, mut work: &mut dyn FnMut()) -> io::Result<()> {
    extern "C" fn enter(work: &mut &mut dyn FnMut()) {
        // SAFETY: `std` registers each object with its destructor, and keeps it until that call.
        unsafe {
            let parents = DESTRUCTORS.replace(Vec::new());
            work();
            while let Some((destructor, object)) = DESTRUCTORS.as_mut().and_then(Vec::pop) {
                destructor(object);
            }
            DESTRUCTORS = parents;
        }
    }

    let stack = Stack::new(stack_bytes).ok_or(io::ErrorKind::OutOfMemory)?;
    // SAFETY: the parent's thread locals are back in place before any of its code goes on. The
    // stack's top is aligned for a call, and `r12` survives one.
    unsafe {
        let parents = thread_locals().to_vec();
        thread_locals().copy_from_slice(&FRESH_THREAD_LOCALS);
        asm!(
            "mov r12, rsp",
            "mov rsp, {top}",
            "call {enter}",
            "mov rsp, r12",
            top = in(reg) stack.top,
            enter = sym enter,
            in("rdi") &mut work,
            out("r12") _,
            clobber_abi("C"),
        );
        thread_locals().copy_from_slice(&parents);
        IDLE_STACK = Some(stack);
    }
    Ok(())
}

struct Stack {
    top: *mut u8,
    bytes: usize,
}

/// A stack cannot be freed, since it has a hole in it, so the next thread takes it over.
static mut IDLE_STACK: Option<Stack> = None;

impl Stack {
    fn new(bytes: usize) -> Option<Stack> {
        extern "C" {
            fn malloc(bytes: usize) -> *mut u8;
            fn munmap(start: *mut u8, bytes: usize) -> i32;
        }
        // SAFETY: there is one thread. The unmapped page, on which an overflow faults, and the
        // top both lie within the allocation.
        unsafe {
            if IDLE_STACK.as_ref().is_some_and(|idle| idle.bytes >= bytes) {
                return IDLE_STACK.take();
            }
            let size = bytes.checked_add(SPARE_BYTES)? / PAGE_BYTES * PAGE_BYTES;
            let start = ptr::NonNull::new(malloc(size))?.as_ptr();
            munmap(start.add(start.align_offset(PAGE_BYTES)), PAGE_BYTES);
            let top = start.add(size);
            Some(Stack { top, bytes })
        }
    }
}

static mut FRESH_THREAD_LOCALS: Vec<u8> = Vec::new();

/// To be called before `main`.
pub fn remember_fresh_thread_locals() {
    // SAFETY: nothing else runs yet.
    unsafe { FRESH_THREAD_LOCALS = thread_locals().to_vec() };
}

/// All of the program's thread locals. Our linker knows the two symbols.
unsafe fn thread_locals() -> &'static mut [u8] {
    let (start, end): (*mut u8, *mut u8);
    asm!(
        "mov {end}, fs:0",
        "lea {start}, [{end} + onefile_thread_locals_start@TPOFF]",
        "lea {end}, [{end} + onefile_thread_locals_end@TPOFF]",
        start = out(reg) start,
        end = out(reg) end,
    );
    slice::from_raw_parts_mut(start, end as usize - start as usize)
}

type Destructor = unsafe extern "C" fn(*mut c_void);

/// Of the running thread's thread locals. `None` while the main thread runs.
static mut DESTRUCTORS: Option<Vec<(Destructor, *mut c_void)>> = None;

/// Has a thread local dropped when the running thread ends, unless that is the main thread.
pub unsafe fn drop_at_end(destructor: Destructor, object: *mut c_void) -> bool {
    let added = (DESTRUCTORS.as_mut()).map(|list| list.push((destructor, object)));
    added.is_some()
}
