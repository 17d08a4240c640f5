//! Places, such as `_3` or `((*_1).0: u32)[_2]`.
//!
//! A step's span already says which variable it means. The place says it again, in numbers that
//! change with every temporary and with what a closure captures, so comparisons leave it out.

use std::ops::Range;

pub struct Place<'a> {
    range: Range<usize>,
    pub local: &'a str,
    /// The way from the local, with `;` after each step, as in `*;.0;`.
    pub projection: String,
    /// That of its last field, if it has one.
    pub type_name: Option<&'a str>,
    /// Whether it is what that field, or else the local, points to.
    pub is_dereferenced: bool,
    pub is_moved: bool,
}

impl Place<'_> {
    /// Whether it lies behind a pointer.
    pub fn is_indirect(&self) -> bool {
        self.projection.contains('*')
    }
}

pub fn all(mut text: &str) -> impl Iterator<Item = Place<'_>> {
    std::iter::from_fn(move || {
        let place = first(text)?;
        text = &text[place.range.end..];
        Some(place)
    })
}

/// The first place in `text`, outside its string literals.
pub fn first(text: &str) -> Option<Place<'_>> {
    let bytes = text.as_bytes();
    let (mut at, mut is_quoted) = (0, false);
    loop {
        let starts_word =
            at == 0 || !bytes[at - 1].is_ascii_alphanumeric() && bytes[at - 1] != b'_';
        match bytes[at.min(bytes.len())..] {
            [] => return None,
            [b'\\', ..] | [b'\'', b'"', b'\'', ..] => at += 1,
            [b'"', ..] => is_quoted = !is_quoted,
            [b'_', b'0'..=b'9', ..] if starts_word && !is_quoted => return Some(around(text, at)),
            _ => {}
        }
        at = bytes.len().min(at + 1);
    }
}

/// Grows a place outwards from its local, one projection at a time.
fn around(text: &str, mut start: usize) -> Place<'_> {
    let digits = text[start + 1..].bytes().take_while(u8::is_ascii_digit);
    let mut end = start + 1 + digits.count();
    let (local, mut type_name, mut is_dereferenced) = (&text[start..end], None, false);
    let mut projection = String::new();
    loop {
        let (before, after) = (&text[..start], &text[end..]);
        if before.ends_with("(*") && after.starts_with(')') {
            (start, end, is_dereferenced) = (start - 2, end + 1, true);
            projection += "*;";
        } else if before.ends_with('(') && (after.starts_with('.') || after.starts_with(" as ")) {
            let inside = &after[..closing_parenthesis(after)];
            if let Some((_, field)) = inside.split_once(": ") {
                (type_name, is_dereferenced) = (Some(field), false);
            }
            projection.extend(inside.split(": ").take(1).chain([";"]));
            (start, end) = (start - 1, text.len().min(end + inside.len() + 1));
        } else if let (true, Some(bracket)) = (after.starts_with('['), after.find(']')) {
            projection.extend([&after[..=bracket], ";"]);
            end += bracket + 1;
        } else {
            let range = start..end;
            return Place {
                range,
                local,
                projection,
                type_name,
                is_dereferenced,
                is_moved: before.ends_with("move "),
            };
        }
    }
}

/// The offset of the `)` that closes one before `text`.
pub fn closing_parenthesis(text: &str) -> usize {
    let mut depth = 1;
    let closes = |byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    };
    text.bytes().position(closes).unwrap_or(text.len())
}

/// The text with `_` for each place, and without the numbers that the compiler gives constants.
pub fn erased(mut text: &str) -> String {
    let mut erased = String::new();
    while let Some(Place { range, .. }) = first(text) {
        let passings = ["move ", "deref_copy ", "copy "].iter();
        erased += passings.fold(&text[..range.start], |before, it| {
            before.trim_end_matches(it)
        });
        erased += "_";
        text = &text[range.end..];
    }
    // A name has its `r#` only in the editions where it is a keyword.
    erased = (erased + text).replace("r#", "");
    for prefix in ["{alloc", "promoted["] {
        let mut pieces = erased.split(prefix);
        let first = pieces.next().unwrap_or_default().to_owned();
        erased = pieces.fold(first, |done, piece| {
            done + prefix + piece.trim_start_matches(|it: char| it.is_ascii_digit())
        });
    }
    erased
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_of_any_shape_are_erased_alike() {
        let whole =
            "((*_5).1: u32) = Add(copy (((*_7) as Some).0: [(u8, u8); 2])[_3], const 1_u32)";
        assert_eq!(erased(whole), "_ = Add(_, const 1_u32)");
        assert_eq!(erased("(*_4) = Add((*_5), const 1_u32)"), erased(whole));
    }

    #[test]
    fn literals_and_names_are_no_places() {
        let text = r#"_2 = f_1(const '"', const "\" _3", move _4)"#;
        assert_eq!(erased(text), r#"_ = f_1(const '"', const "\" _3", _)"#);
    }
}
