//! The bytes that a title or a credit has in its file.
//!
//! A line that is not UTF-8 is read as Latin-1, whatever its code page is, and some of its bytes
//! then pass for spaces. So a note is copied from the file, and not encoded from its reading.

use std::collections::BTreeMap;

use onefile::sokoban::text::{decode, is_utf16};

pub struct Original<'a> {
    /// Each part of a line that may be a note, by how it reads and by the line's number.
    parts: BTreeMap<(String, usize), &'a [u8]>,
}

impl<'a> Original<'a> {
    pub fn of(file: &'a [u8]) -> Self {
        let mut parts = BTreeMap::new();
        if std::str::from_utf8(file).is_err() && !is_utf16(file) {
            let is_row = |line: &[u8]| line.is_ascii() && trimmed(line, b"").starts_with(b"#");
            for (line, number) in lines(file).zip(1..).filter(|(line, _)| !is_row(line)) {
                for part in possible_notes(line) {
                    parts.insert((decode(part).trim().to_owned(), number), part);
                }
            }
        }
        Original { parts }
    }

    /// The bytes of the note that reads like this, and is nearest to a line.
    pub fn bytes_of(&self, note: &str, line: usize) -> Vec<u8> {
        let key = |line| (note.to_owned(), line);
        let before = self.parts.range(key(0)..key(line)).next_back();
        let after = self.parts.range(key(line)..=key(usize::MAX)).next();
        let candidates = before.into_iter().chain(after);
        let nearest = candidates.min_by_key(|((_, number), _)| number.abs_diff(line));
        nearest.map_or(note.as_bytes(), |(_, bytes)| bytes).to_vec()
    }
}

/// The line without the marks of a comment, the value after its key, and its pieces as XML.
fn possible_notes(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let uncommented = trimmed(line, b";:");
    let value = uncommented.splitn(2, |&byte| byte == b':').nth(1);
    let pieces = line.split(|byte| b"<>\"".contains(byte));
    let parts = pieces.chain(value).chain([uncommented]);
    parts.map(|part| trimmed(part, b""))
}

/// Without blanks at either end, nor any of `marks` at the start.
fn trimmed<'a>(text: &'a [u8], marks: &[u8]) -> &'a [u8] {
    let opens = |byte: &u8| !byte.is_ascii_whitespace() && !marks.contains(byte);
    let rest = &text[text.iter().position(opens).unwrap_or(text.len())..];
    let last = rest.iter().rposition(|byte| !byte.is_ascii_whitespace());
    &rest[..last.map_or(0, |last| last + 1)]
}

/// The lines as `decode` counts them, each with its ending.
pub fn lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let start = rest.iter().position(|byte| b"\r\n".contains(byte));
        let length = start.map_or(rest.len(), |start| match rest[start..] {
            [b'\r', b'\r', b'\n', ..] => start + 3,
            [b'\r', b'\n', ..] => start + 2,
            _ => start + 1,
        });
        let line;
        (line, rest) = rest.split_at(length);
        (length > 0).then_some(line)
    })
}
