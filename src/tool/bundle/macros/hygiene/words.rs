//! What the neighbours of a word tell about it, where the code's shape is unknown.

use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{Kind, Name, Token, Tokens};

/// Whether it can be a variable or a label, and is no field, segment or macro.
pub fn may_be_variable(tokens: &[Token], index: usize) -> bool {
    (tokens[index].is_segment() || tokens.is(index, Kind::Lifetime))
        && !is_among(tokens.at(index), "self Self 'static '_")
        && !is_among(tokens.before(index), ". :: $ fn")
        && !is_among(tokens.at(index + 1), ":: !")
}

/// Whether a word in code of unknown shape is written as variables are.
pub fn looks_like_variable(tokens: &[Token], index: usize) -> bool {
    const TYPES: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    may_be_variable(tokens, index)
        && tokens
            .at(index)
            .starts_with(|first: char| first.is_lowercase() || first == '_')
        && tokens.at(index + 1) != "("
        && !is_among(tokens.at(index), TYPES)
}

/// Whether it is a whole entry of a list.
pub fn is_alone(tokens: &[Token], index: usize) -> bool {
    matches!(tokens.before(index), "" | ",") && matches!(tokens.at(index + 1), "" | ",")
}

/// The index of the format string among a macro's arguments. Of an unknown macro's, the first.
pub fn format_string(name: Name, input: &[Token]) -> Option<usize> {
    let skipped = match name.trim_start_matches("debug_") {
        "assert_eq" | "assert_ne" => 2,
        "assert" | "write" | "writeln" => 1,
        "vec" | "dbg" | "matches" | "concat" => return None,
        _ => 0,
    };
    let start = (0..skipped).fold(0, |start, _| input.find(start, ",") + 1);
    (start..input.len()).find(|&at| input.is(at, Kind::Literal) && is_alone(input, at))
}
