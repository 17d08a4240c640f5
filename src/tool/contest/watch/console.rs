//! The system calls that a full screen needs: keys without Enter, and the size of the window.

pub use system::{size, RawMode};

#[cfg(unix)]
mod system {
    use std::ffi::{c_int, c_ulong};

    const STDIN: c_int = 0;
    const STDOUT: c_int = 1;
    /// It also drops what was typed and not yet read.
    const TCSAFLUSH: c_int = 2;
    const TIOCGWINSZ: c_ulong = if cfg!(target_os = "linux") {
        0x5413
    } else {
        0x4008_7468
    };

    /// Room for any system's `struct termios`, which only the system reads.
    type Settings = [u64; 32];

    extern "C" {
        fn tcgetattr(descriptor: c_int, settings: *mut Settings) -> c_int;
        fn tcsetattr(descriptor: c_int, when: c_int, settings: *const Settings) -> c_int;
        fn cfmakeraw(settings: *mut Settings);
        fn ioctl(descriptor: c_int, request: c_ulong, ...) -> c_int;
    }

    /// Until it is dropped, each key is read at once and not echoed, and Ctrl-C is a key.
    pub struct RawMode(Settings);

    impl RawMode {
        pub fn enter() -> Option<RawMode> {
            let mut usual = Settings::default();
            // SAFETY: each pointer is to a live buffer that is larger than a `struct termios`.
            unsafe {
                if tcgetattr(STDIN, &mut usual) != 0 {
                    return None;
                }
                let mut raw = usual;
                cfmakeraw(&mut raw);
                (tcsetattr(STDIN, TCSAFLUSH, &raw) == 0).then(|| RawMode(usual))
            }
        }
    }

    impl Drop for RawMode {
        fn drop(&mut self) {
            // SAFETY: the pointer is to the settings that the system gave.
            unsafe { tcsetattr(STDIN, TCSAFLUSH, &self.0) };
        }
    }

    /// Columns and rows, or zeros.
    pub fn size() -> (usize, usize) {
        let mut window = [0u16; 4];
        // SAFETY: the pointer is to a live `struct winsize`.
        unsafe { ioctl(STDOUT, TIOCGWINSZ, window.as_mut_ptr()) };
        (window[1].into(), window[0].into())
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::{AsRawHandle, RawHandle};

    /// Alone, it also turns off lines, the echo and the handling of Ctrl-C.
    const ENABLE_VIRTUAL_TERMINAL_INPUT: u32 = 0x200;

    extern "system" {
        fn GetConsoleMode(console: RawHandle, mode: *mut u32) -> i32;
        fn SetConsoleMode(console: RawHandle, mode: u32) -> i32;
        fn GetConsoleScreenBufferInfo(console: RawHandle, information: *mut [i16; 11]) -> i32;
    }

    pub struct RawMode(u32);

    impl RawMode {
        pub fn enter() -> Option<RawMode> {
            let (console, mut usual) = (io::stdin().as_raw_handle(), 0);
            // SAFETY: the pointer is to a live value, and both calls refuse what is no console.
            let is_set = unsafe {
                GetConsoleMode(console, &mut usual) != 0
                    && SetConsoleMode(console, ENABLE_VIRTUAL_TERMINAL_INPUT) != 0
            };
            is_set.then(|| RawMode(usual))
        }
    }

    impl Drop for RawMode {
        fn drop(&mut self) {
            // SAFETY: the call takes no pointer of ours.
            unsafe { SetConsoleMode(io::stdin().as_raw_handle(), self.0) };
        }
    }

    pub fn size() -> (usize, usize) {
        let mut information = [0; 11];
        // SAFETY: the pointer is to a live `CONSOLE_SCREEN_BUFFER_INFO`.
        if unsafe { GetConsoleScreenBufferInfo(io::stdout().as_raw_handle(), &mut information) }
            == 0
        {
            return (0, 0);
        }
        let [.., left, top, right, bottom, _, _] = information;
        ((right - left + 1) as usize, (bottom - top + 1) as usize)
    }
}
