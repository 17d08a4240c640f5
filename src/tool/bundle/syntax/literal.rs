//! Reading and writing string literals.

use std::ops::Range;

/// The value of a string literal, raw or not.
pub fn string_value(literal: &str) -> Option<String> {
    if let Some(raw) = literal.strip_prefix('r') {
        let content = raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?;
        return Some(content.to_owned());
    }
    let mut rest = literal.strip_prefix('"')?.strip_suffix('"')?;
    let mut value = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        value += plain;
        rest = escape.get(1..)?;
        let (digits, after) = match escape.as_bytes()[0] {
            b'\n' => {
                rest = rest.trim_start();
                continue;
            }
            b'x' => (rest.get(..2)?, rest.get(2..)?),
            b'u' => rest.strip_prefix('{')?.split_once('}')?,
            b'n' => ("0a", rest),
            b'r' => ("0d", rest),
            b't' => ("09", rest),
            b'0' => ("00", rest),
            quoted => {
                value.push(quoted as char);
                continue;
            }
        };
        let code = u32::from_str_radix(&digits.replace('_', ""), 16).ok()?;
        value.push(char::from_u32(code)?);
        rest = after;
    }
    Some(value + rest)
}

/// Where a format string names variables, as `{a}` and `{:b$}` do.
pub fn format_names(literal: &str) -> Vec<Range<usize>> {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut names, mut at) = (Vec::new(), 0);
    while let Some(open) = literal[at..].find('{') {
        at += open + 1;
        if literal[at..].starts_with('{') {
            at += 1;
            continue;
        }
        let field = literal[at..].split('}').next().unwrap_or_default();
        names.push(at..at + field.find(|it| !is_word(it)).unwrap_or(field.len()));
        for (end, _) in field.match_indices('$') {
            let word = &field[field[..end].trim_end_matches(is_word).len()..end];
            names.push(at + end - word.trim_start_matches('0').len()..at + end);
        }
        at += field.len();
    }
    names.retain(|name| literal[name.clone()].starts_with(|it: char| !it.is_ascii_digit()));
    names
}

/// A literal on one line, so that no editor or web form can change its line ends.
pub fn string_literal(value: &str) -> String {
    let mut literal = String::from('"');
    for character in value.chars() {
        match character {
            '\'' => literal.push(character),
            _ => literal.extend(character.escape_debug()),
        }
    }
    literal + "\""
}

pub fn byte_string_literal(bytes: &[u8]) -> String {
    format!("b\"{}\"", bytes.escape_ascii())
}
