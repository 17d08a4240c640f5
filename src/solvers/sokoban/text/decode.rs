//! From a file's bytes to plain lines, whatever program saved it.

use std::borrow::Cow;

/// Decodes UTF-16, or else each line as UTF-8 or Latin-1. Every line ends in `\n`, every kind of
/// space but the tab becomes ` `, and marks that take no room are dropped.
pub fn decode(bytes: &[u8]) -> String {
    let raw: String = match utf16_unit(bytes) {
        Some(unit) => {
            let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
            String::from_utf16_lossy(&units.collect::<Vec<u16>>())
        }
        // A file to which levels were added may have lines of both kinds.
        None => {
            let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            let lines = text.split_inclusive(|byte| b"\r\n".contains(byte));
            lines.map(utf8_or_latin1).collect()
        }
    };
    let lines = raw.replace("\r\r\n", "\n").replace("\r\n", "\n");
    lines.chars().filter_map(plain).collect()
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    utf16_unit(bytes).is_some()
}

/// Without a byte order mark, UTF-16 shows in the zero half of its first character.
fn utf16_unit(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match *bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

fn utf8_or_latin1(line: &[u8]) -> Cow<'_, str> {
    let latin1 = |_| line.iter().map(|&byte| char::from(byte)).collect();
    std::str::from_utf8(line).map_or_else(latin1, Cow::from)
}

fn plain(symbol: char) -> Option<char> {
    match symbol {
        '\n' | '\r' => Some('\n'),
        '\t' => Some('\t'),
        // The byte order mark, the zero-width space, and the end-of-file mark of DOS.
        '\u{FEFF}' | '\u{200B}' | '\u{1A}' => None,
        _ if symbol.is_whitespace() => Some(' '),
        _ => Some(symbol),
    }
}
