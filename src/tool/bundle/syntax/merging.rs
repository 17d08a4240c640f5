//! Which tokens need a space between them.

use crate::bundle::syntax::lexer::{is_word_character, measure};

/// Whether `first` would not be read as the same token with `second` right after it.
/// `third` follows those, and tells `1.max(2)` from `1.0`.
pub fn would_merge(first: &str, second: &str, third: &str) -> bool {
    let (Some(end), Some(start)) = (first.chars().next_back(), second.chars().next()) else {
        return false;
    };
    if "()[]{},;".contains(end) || "()[]{},;".contains(start) {
        return false;
    }
    // Editions 2021 and 2024 reserve `word"…"`, `word#`, `#"…"` and the like.
    let is_reserved =
        is_word_character(end) && "\"'#".contains(start) || end == '#' && "\"#".contains(start);
    let opens_comment = first == "/" && "/*".contains(start);
    let joined = [first, second, third].concat();
    is_reserved || opens_comment || measure(&joined).map_or(true, |(_, end)| end != first.len())
}
