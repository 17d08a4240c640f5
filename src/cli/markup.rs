//! Users' text in the pages and pictures that we write.

/// `text` as the content of an HTML or SVG element, without the characters that XML cannot hold.
pub fn escape(text: &str) -> String {
    let is_forbidden = |symbol: char| symbol.is_control() || "\u{fffe}\u{ffff}".contains(symbol);
    let text = text.replace(is_forbidden, "").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
