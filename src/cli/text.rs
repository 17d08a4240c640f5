//! Text on its way from a file, or into one.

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

/// `text` as the content of an HTML or SVG element, without the characters that XML cannot hold.
pub fn escape_markup(text: &str) -> String {
    let is_forbidden = |symbol: char| symbol.is_control() || "\u{fffe}\u{ffff}".contains(symbol);
    let text = text.replace(is_forbidden, "").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
