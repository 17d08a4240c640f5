//! The byte order mark, which every reader of a text file drops through these.

/// Some editors put this before a file's text. It is never content.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn without_mark(text: &str) -> &str {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

/// The same for the start of a file that need not be UTF-8.
pub fn bytes_without_mark(bytes: &[u8]) -> &[u8] {
    let mark = BYTE_ORDER_MARK.as_bytes();
    bytes.strip_prefix(mark).unwrap_or(bytes)
}
