//! The terminal while `watch` has it: one steady page, and single keys.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::console::{self, RawMode};
use crate::cli::program::{print, Failure};
use crate::cli::terminal::takes_escapes;

/// The alternate page, no cursor, and no wrapping: a line of wide characters must not scroll it.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const CTRL_C: u8 = 3;
/// Columns and rows of a terminal that does not tell.
const USUAL_SIZE: (usize, usize) = (80, 24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Submit,
    Stress,
    Copy,
    Quit,
    Up,
    Down,
    Left,
    Right,
}

/// Dropping it gives the terminal back as it was.
pub struct Screen {
    pub keys: Receiver<Key>,
    drawn: Vec<String>,
    _raw_mode: RawMode,
}

impl Screen {
    /// `None` unless both stdin and stdout are a terminal.
    pub fn open() -> Result<Option<Screen>, Failure> {
        let is_usable = io::stdin().is_terminal() && takes_escapes(&io::stdout());
        let Some(raw_mode) = is_usable.then(RawMode::enter).flatten() else {
            return Ok(None);
        };
        let (sender, keys) = mpsc::channel();
        thread::Builder::new().spawn(move || read_keys(&sender))?;
        print(ENTER)?;
        Ok(Some(Screen {
            keys,
            drawn: Vec::new(),
            _raw_mode: raw_mode,
        }))
    }

    /// `page` gives the lines for a number of columns and rows. They are drawn if any has changed.
    pub fn draw(&mut self, page: impl FnOnce(usize, usize) -> Vec<String>) -> Result<(), Failure> {
        let (columns, rows) = match console::size() {
            (0, _) | (_, 0) => USUAL_SIZE,
            size => size,
        };
        let lines = page(columns, rows);
        if lines != self.drawn {
            print(format!("\x1b[H\x1b[K{}", lines.join("\r\n\x1b[K")))?;
            self.drawn = lines;
        }
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = print(LEAVE);
    }
}

fn read_keys(keys: &Sender<Key>) {
    let mut buffer = [0; 1 << 16];
    while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
        if let Some(key) = key_of(&buffer[..length]) {
            let _ = keys.send(key);
        }
    }
    let _ = keys.send(Key::Quit);
}

/// A key counts only if it comes alone, so that text pasted into the wrong window submits nothing.
fn key_of(bytes: &[u8]) -> Option<Key> {
    Some(match bytes {
        b"s" => Key::Submit,
        b"t" => Key::Stress,
        b"c" => Key::Copy,
        b"q" | [.., CTRL_C] => Key::Quit,
        [0x1b, b'[' | b'O', b'A', ..] => Key::Up,
        [0x1b, b'[' | b'O', b'B', ..] => Key::Down,
        [0x1b, b'[' | b'O', b'C', ..] => Key::Right,
        [0x1b, b'[' | b'O', b'D', ..] => Key::Left,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{key_of, Key};

    #[test]
    fn pasted_text_is_no_key() {
        assert_eq!(key_of(b"s"), Some(Key::Submit));
        assert_eq!(key_of(b"struct Dsu;\n"), None);
        assert_eq!(key_of(b"\x1b[B"), Some(Key::Down));
    }
}
