//! The crate that a bundle knows as `std` when it becomes C.
//!
//! It is the real `std`, but for the parts whose size comes from being ready for threads: the
//! standard streams, and the end of the process, which flushes them. A program that needs more of
//! those parts than stands here does not compile against it, and gets the real one. Either way,
//! it is linked with the `replacements`.
//!
//! Like its neighbours, this file is not a module of `onefile`, which holds it as text.

// Each glob stands for whatever this version of Rust has. The names beside it hide its own.
pub use ::std::*;

mod float;
mod input;
mod output;
mod padding;
mod replacements;
mod sort;
#[cfg(joined_threads)]
pub mod thread;

pub mod io {
    pub use crate::input::{stdin, Stdin, StdinLock};
    pub use crate::output::{stderr, stdout, Stderr, StderrLock, Stdout, StdoutLock};
    pub use ::std::io::*;
}

pub mod process {
    pub use ::std::process::*;

    pub fn exit(code: i32) -> ! {
        extern "C" {
            fn exit(code: i32) -> !;
        }
        crate::output::stop_buffering();
        // SAFETY: there is no other thread that could be exiting too.
        unsafe { exit(code) }
    }
}

/// Recent versions of Rust take the standard macros from the prelude, and older ones from the root.
pub mod prelude {
    macro_rules! preludes {
        ($($(#[$condition:meta])? $name:ident)*) => {$(
            $(#[$condition])?
            pub mod $name {
                pub use crate::sort::CompactSort as _;
                pub use crate::{eprint, eprintln, print, println};
                pub use ::std::prelude::$name::*;
            }
        )*};
    }
    preludes!(v1 rust_2015 rust_2018 rust_2021 #[cfg(edition_2024)] rust_2024);
}

#[doc(hidden)]
pub use crate::output::print_to;

#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{ $crate::print_to($crate::io::stdout(), $crate::format_args!($($text)*), ""); }};
}

#[macro_export]
macro_rules! println {
    (@lean) => { () };
    () => { $crate::print!("\n") };
    ($($text:tt)*) => {{ $crate::print_to($crate::io::stdout(), $crate::format_args!($($text)*), "\n"); }};
}

#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => {{ $crate::print_to($crate::io::stderr(), $crate::format_args!($($text)*), ""); }};
}

#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($text:tt)*) => {{ $crate::print_to($crate::io::stderr(), $crate::format_args!($($text)*), "\n"); }};
}

/// The outcome of `read` or `write`. As in `std`, an interrupted call is repeated, and a stream
/// that was closed from the start gives `if_closed`.
fn transfer(if_closed: usize, mut call: impl FnMut() -> isize) -> io::Result<usize> {
    const EINTR: i32 = 4;
    const EBADF: i32 = 9;
    extern "C" {
        fn __errno_location() -> *mut i32;
    }
    loop {
        if let Ok(count) = usize::try_from(call()) {
            return Ok(count);
        }
        // SAFETY: the C library keeps `errno` at this address.
        match unsafe { *__errno_location() } {
            EINTR => {}
            EBADF => return Ok(if_closed),
            code => return Err(io::Error::from_raw_os_error(code)),
        }
    }
}
