//! Rust source to token trees. Nothing is lost: leads and texts, joined, are the source again.

use super::token::{keep, visit_mut, Body, Kind, Origin, Token};

/// Later passes recurse into groups, so their depth needs a bound.
const MAX_NESTING: usize = 1000;

/// Longer ones come first.
const OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=",
    "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..", "<-",
];

#[derive(Debug, PartialEq, Eq)]
pub struct LexError {
    pub line: u32,
    pub cause: String,
}

pub fn lex(source: &'static str, file: u32) -> Result<Body, LexError> {
    let mut cursor = Cursor {
        rest: source,
        line: 1,
    };
    // Each open group, with the tokens that came before it.
    let mut open: Vec<(Token, Vec<Token>)> = Vec::new();
    let mut tokens = Vec::new();
    loop {
        let lead = cursor.trivia()?;
        let line = cursor.line;
        let fail = |line, cause| Err(LexError { line, cause });
        if let None | Some(b')' | b']' | b'}') = cursor.rest.bytes().next() {
            let closer = cursor.take(cursor.rest.len().min(1));
            tokens.shrink_to_fit();
            let body = Body {
                tail: lead,
                ..Body::of(tokens)
            };
            let Some((group, outer)) = open.pop() else {
                return match closer {
                    "" => Ok(body),
                    _ => fail(line, format!("this `{closer}` closes nothing")),
                };
            };
            let (opener, opened) = (group.text, group.origin.line);
            if closer.is_empty() {
                return fail(opened, format!("this `{opener}` is never closed"));
            } else if closer != group.closer() {
                let cause =
                    format!("this `{closer}` does not match the `{opener}` on line {opened}");
                return fail(line, cause);
            }
            tokens = outer;
            tokens.push(group.with_body(body));
            continue;
        }
        let (kind, length) = measure(cursor.rest).map_err(|cause| LexError { line, cause })?;
        let token = Token::new(kind, cursor.take(length), Origin { file, line }).with_lead(lead);
        if kind != Kind::Group {
            tokens.push(token);
        } else if open.len() < MAX_NESTING {
            open.push((token, std::mem::take(&mut tokens)));
        } else {
            return fail(
                line,
                format!("brackets are nested more than {MAX_NESTING} deep"),
            );
        }
    }
}

/// Tokens for a piece of code that the bundler itself writes.
pub fn snippet(code: impl Into<String>, origin: Origin) -> Vec<Token> {
    let body = lex(keep(code), origin.file).expect("generated code is well formed");
    let mut tokens = body.tokens;
    visit_mut(&mut tokens, &mut |token| token.origin = origin);
    tokens
}

struct Cursor {
    rest: &'static str,
    line: u32,
}

impl Cursor {
    fn take(&mut self, length: usize) -> &'static str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        taken
    }

    fn trivia(&mut self) -> Result<&'static str, LexError> {
        let start = self.rest;
        loop {
            self.take(self.rest.len() - self.rest.trim_start_matches(is_space).len());
            match comment_length(self.rest) {
                Some(0) => return Ok(&start[..start.len() - self.rest.len()]),
                Some(length) => self.take(length),
                None => {
                    let (line, cause) = (self.line, "this comment is never closed".to_owned());
                    return Err(LexError { line, cause });
                }
            };
        }
    }
}

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}')
}

/// Which other characters may be in an identifier is left to the compiler.
pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || character == '_'
        || !character.is_ascii() && !is_space(character)
}

/// The length of the comment that `text` starts with: 0 if none does, `None` if it has no end.
pub fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    } else if !text.starts_with("/*") {
        return Some(0);
    }
    let (mut depth, mut index) = (1, 2);
    while depth > 0 {
        (depth, index) = match text.as_bytes().get(index..index + 2)? {
            b"/*" => (depth + 1, index + 2),
            b"*/" => (depth - 1, index + 2),
            _ => (depth, index + 1),
        };
    }
    Some(index)
}

/// The kind and length of the token that `text` starts with.
pub fn measure(text: &str) -> Result<(Kind, usize), String> {
    let word = word_end(text, 0);
    let literal_end = match (&text[..word], text.as_bytes().get(word)) {
        _ if text.as_bytes()[0].is_ascii_digit() => Some(number_end(text)),
        ("" | "b" | "c", Some(b'"')) => quoted_end(text, word),
        ("r" | "br" | "cr", _) if text[word..].trim_start_matches('#').starts_with('"') => {
            raw_string_end(text, word)
        }
        ("r", Some(b'#')) if word_end(text, 2) > 2 => return Ok((Kind::Word, word_end(text, 2))),
        ("" | "b", Some(b'\'')) => return character_or_lifetime(text, word),
        ("", Some(b'(' | b'[' | b'{')) => return Ok((Kind::Group, 1)),
        ("", Some(b'$')) if &text[..word_end(text, 1)] == "$crate" => return Ok((Kind::Word, 6)),
        ("", Some(&byte)) => return punctuation(text, byte),
        _ => return Ok((Kind::Word, word)),
    };
    let end = literal_end.ok_or("this string is never closed")?;
    Ok((Kind::Literal, word_end(text, end)))
}

fn punctuation(text: &str, first: u8) -> Result<(Kind, usize), String> {
    if !first.is_ascii_punctuation() || matches!(first, b'\\' | b'`') {
        return Err(format!("unexpected character {:?}", first as char));
    }
    let fits = |known: &&&str| known.as_bytes()[0] == first && text.starts_with(**known);
    let operator = OPERATORS.iter().find(fits);
    Ok((Kind::Punct, operator.map_or(1, |operator| operator.len())))
}

fn word_end(text: &str, start: usize) -> usize {
    text.len() - text[start..].trim_start_matches(is_word_character).len()
}

fn number_end(text: &str) -> usize {
    let mut end = word_end(text, 0);
    let has_base = matches!(text.get(..2), Some("0x" | "0b" | "0o"));
    let is_plain = |digits: &str| {
        digits
            .bytes()
            .all(|b| b.is_ascii_digit() || b"_.".contains(&b))
    };
    // To the compiler, `0x1.5` is one token too, though a wrong one.
    let takes_fraction = has_base || is_plain(&text[..end]);
    if let (true, Some(fraction)) = (takes_fraction, text[end..].strip_prefix('.')) {
        end = match fraction.chars().next() {
            Some('0'..='9') => word_end(text, end + 1),
            // A range, a field or a method.
            Some(next) if next == '.' || is_word_character(next) => end,
            _ => return end + 1,
        };
    }
    let mantissa = text[..end].strip_suffix(['e', 'E']);
    if mantissa.is_some_and(is_plain) && text[end..].starts_with(['+', '-']) {
        end = word_end(text, end + 1);
    }
    end
}

/// The index after the quote that closes the one at `open`.
fn quoted_end(text: &str, open: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut index = open + 1;
    while *bytes.get(index)? != bytes[open] {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    Some(index + 1)
}

fn raw_string_end(text: &str, prefix: usize) -> Option<usize> {
    let quote = prefix + text[prefix..].find('"')?;
    let closer = format!("\"{}", &text[prefix..quote]);
    Some(quote + 1 + text[quote + 1..].find(&closer)? + closer.len())
}

fn character_or_lifetime(text: &str, quote: usize) -> Result<(Kind, usize), String> {
    let start = quote + if text.starts_with("'r#") { 3 } else { 1 };
    let end = word_end(text, start);
    if quote == 0 && end > start && !text[end..].starts_with('\'') {
        return Ok((Kind::Lifetime, end));
    }
    match quoted_end(text, quote).filter(|&end| !text[..end].contains('\n')) {
        Some(end) => Ok((Kind::Literal, word_end(text, end))),
        None => Err("this character literal is never closed".to_owned()),
    }
}
