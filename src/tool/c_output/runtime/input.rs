//! Standard input for one thread: a buffer in static memory, and a flag for a lock.

use std::io::{BufRead, Lines, Read, Result};
use std::marker::PhantomData;
use std::os::fd::{AsRawFd, RawFd};

/// As in `std`.
const CAPACITY: usize = 8192;

struct Buffer {
    is_locked: bool,
    /// What is still unread is `bytes[start..end]`.
    start: usize,
    end: usize,
    bytes: [u8; CAPACITY],
}

static mut BUFFER: Buffer = Buffer {
    is_locked: false,
    start: 0,
    end: 0,
    bytes: [0; CAPACITY],
};

pub struct Stdin(());

pub struct StdinLock<'a>(PhantomData<&'a Stdin>);

pub fn stdin() -> Stdin {
    Stdin(())
}

impl Stdin {
    /// As in `std`, a second lock waits for ever.
    #[inline]
    pub fn lock(&self) -> StdinLock<'static> {
        extern "C" {
            fn pause() -> i32;
        }
        // SAFETY: there is one thread, and a lock lends out `bytes` alone.
        unsafe {
            if BUFFER.is_locked {
                loop {
                    pause();
                }
            }
            BUFFER.is_locked = true;
        }
        StdinLock(PhantomData)
    }

    pub fn read_line(&self, line: &mut String) -> Result<usize> {
        self.lock().read_line(line)
    }

    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl StdinLock<'_> {
    #[inline]
    fn buffer(&mut self) -> &mut Buffer {
        // SAFETY: there is one lock at a time, and it is borrowed for as long.
        unsafe { &mut BUFFER }
    }
}

impl Drop for StdinLock<'_> {
    #[inline]
    fn drop(&mut self) {
        self.buffer().is_locked = false;
    }
}

#[inline(never)]
fn read_directly(space: &mut [u8]) -> Result<usize> {
    extern "C" {
        fn read(descriptor: RawFd, space: *mut u8, count: usize) -> isize;
    }
    // SAFETY: the pointer and the length are those of `space`.
    crate::transfer(0, || unsafe { read(0, space.as_mut_ptr(), space.len()) })
}

impl BufRead for StdinLock<'_> {
    #[inline]
    fn fill_buf(&mut self) -> Result<&[u8]> {
        let buffer = self.buffer();
        if buffer.start == buffer.end {
            (buffer.start, buffer.end) = (0, read_directly(&mut buffer.bytes)?);
        }
        Ok(&buffer.bytes[buffer.start..buffer.end])
    }

    #[inline]
    fn consume(&mut self, count: usize) {
        let buffer = self.buffer();
        buffer.start += count.min(buffer.end - buffer.start);
    }
}

impl Read for StdinLock<'_> {
    #[inline]
    fn read(&mut self, space: &mut [u8]) -> Result<usize> {
        let buffer = self.buffer();
        if buffer.start == buffer.end && space.len() >= CAPACITY {
            return read_directly(space);
        }
        let count = self.fill_buf()?.read(space)?;
        self.consume(count);
        Ok(count)
    }
}

impl Read for &Stdin {
    #[inline]
    fn read(&mut self, space: &mut [u8]) -> Result<usize> {
        self.lock().read(space)
    }
}

impl Read for Stdin {
    #[inline]
    fn read(&mut self, space: &mut [u8]) -> Result<usize> {
        self.lock().read(space)
    }
}

impl AsRawFd for Stdin {
    fn as_raw_fd(&self) -> RawFd {
        0
    }
}
