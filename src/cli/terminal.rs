//! Colour and a progress line, which appear only on a terminal.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The values are the ANSI codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    #[allow(dead_code)]
    Bold = 1,
    Dim = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    #[allow(dead_code)]
    Magenta = 35,
    #[allow(dead_code)]
    Cyan = 36,
}

/// The variable by which a parent tells that it relays our output to a terminal.
pub const RELAYED: &str = "ONEFILE_RELAYED";

pub fn is_relayed() -> bool {
    env::var_os(RELAYED).is_some()
}

/// Colours text if its stream is a terminal and `NO_COLOR` is unset or empty.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub enabled: bool,
}

impl Palette {
    pub fn stdout() -> Self {
        Self::for_stream(&io::stdout())
    }

    pub fn stderr() -> Self {
        Self::for_stream(&io::stderr())
    }

    fn for_stream(stream: &impl IsTerminal) -> Self {
        let declined = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Palette {
            enabled: !declined && (takes_escapes(stream) || is_relayed()),
        }
    }

    pub fn paint(self, color: Color, text: impl Display) -> String {
        if self.enabled {
            format!("\x1b[{}m{text}\x1b[0m", color as u8)
        } else {
            text.to_string()
        }
    }
}

/// Whether `stream` is a terminal that understands escape sequences.
pub fn takes_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && !env::var_os("TERM").is_some_and(|name| name == "dumb")
        && enable_escapes()
}

/// A Windows console shows escape sequences as text until it is told otherwise.
#[cfg(windows)]
fn enable_escapes() -> bool {
    use std::os::windows::io::{AsRawHandle, RawHandle};
    const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 4;
    extern "system" {
        fn GetConsoleMode(console: RawHandle, mode: *mut u32) -> i32;
        fn SetConsoleMode(console: RawHandle, mode: u32) -> i32;
    }
    let streams = [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()];
    streams.into_iter().all(|stream| {
        let mut mode = 0;
        // SAFETY: the pointer is to a live value, and both calls refuse what is no console.
        unsafe {
            GetConsoleMode(stream, &mut mode) == 0
                || SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
        }
    })
}

#[cfg(not(windows))]
fn enable_escapes() -> bool {
    true
}

/// Whether a line of progress is on the screen. Each `Progress` draws over any other's.
static IS_DRAWN: AtomicBool = AtomicBool::new(false);

/// Makes room for a message.
pub fn erase_progress() {
    if IS_DRAWN.swap(false, Ordering::Relaxed) {
        let _ = write!(io::stderr(), "\r\x1b[K");
    }
}

/// One line on stderr that is redrawn in place, and erased when dropped.
pub struct Progress {
    enabled: bool,
    drawn_at: Option<Instant>,
}

impl Progress {
    const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
    /// A line that wrapped could not be erased.
    const WIDTH: usize = 79;

    pub fn stderr() -> Self {
        Progress {
            enabled: takes_escapes(&io::stderr()),
            drawn_at: None,
        }
    }

    /// Draws `line`, unless the last one is still fresh.
    pub fn show(&mut self, line: impl Display) {
        let fresh = |drawn_at: Instant| drawn_at.elapsed() < Self::REDRAW_INTERVAL;
        if self.enabled && !self.drawn_at.is_some_and(fresh) {
            let line: String = printable(&line.to_string())
                .chars()
                .take(Self::WIDTH)
                .collect();
            let _ = write!(io::stderr(), "\r{line}\x1b[K");
            IS_DRAWN.store(true, Ordering::Relaxed);
            self.drawn_at = Some(Instant::now());
        }
    }

    /// Erases the line. Call it before printing on stdout.
    pub fn clear(&mut self) {
        if self.drawn_at.take().is_some() {
            erase_progress();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Escapes the characters that would steer a terminal or show as nothing.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' | '\r' | '\n' => shown.extend(character.escape_default()),
            '\0'..='\x1f' | '\x7f' => shown += &format!("\\x{:02x}", character as u8),
            // Controls, unusual spaces, direction marks and the byte order mark.
            '\u{80}'..='\u{a0}'
            | '\u{ad}'
            | '\u{2000}'..='\u{200f}'
            | '\u{2028}'..='\u{202f}'
            | '\u{205f}'..='\u{206f}'
            | '\u{3000}'
            | '\u{feff}' => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

/// `text`, fit for a `//` comment. rustc rejects one with a mark that turns the text round.
#[allow(dead_code)]
pub fn one_line(text: &str) -> String {
    let is_turn = |mark| matches!(mark, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|mark| is_turn(mark) || mark.is_control(), " ")
}

/// `path` as the user would type it here, and safe to print.
#[allow(dead_code)]
pub fn short_path(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let below = path.strip_prefix(here).unwrap_or(path);
    match below.to_string_lossy().as_ref() {
        "" => ".".to_owned(),
        text => printable(text),
    }
}

/// "1 case", "2 cases", for a noun whose plural takes an "s".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
