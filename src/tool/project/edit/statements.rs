//! Splits TOML into its statements, so that one can be changed while the rest stay byte for byte.
//!
//! This is no parser: it never reads a value. It follows strings, brackets and comments only to
//! learn where a statement ends, since a line within a value may look like a header or a key.

use crate::project::text::without_mark;

/// A header, a key with its value, or a line that has neither.
pub struct Statement<'a> {
    /// From the start of its first line to the end of its value.
    pub code: &'a str,
    /// The spaces, the comment and the line end that follow.
    pub rest: &'a str,
}

impl Statement<'_> {
    /// Such as `[package.metadata]`, however it is spaced and quoted.
    pub fn header(&self) -> Option<String> {
        Some(bare(self.code)).filter(|code| code.starts_with('['))
    }

    pub fn key(&self) -> Option<String> {
        Some(bare(self.code.split_once('=')?.0))
    }
}

pub fn split(mut text: &str) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();
    while !text.is_empty() {
        let (code_end, end) = first_ends(text.as_bytes());
        let (code, rest) = text[..end].split_at(code_end);
        statements.push(Statement { code, rest });
        text = &text[end..];
    }
    statements
}

/// Where the first statement's code ends, and where its last line does.
fn first_ends(text: &[u8]) -> (usize, usize) {
    let (mut at, mut code_end, mut depth) = (0, 0, 0);
    while let Some(&byte) = text.get(at) {
        at += match byte {
            b'#' => text[at..].iter().take_while(|&&it| it != b'\n').count(),
            b'"' | b'\'' => string_length(&text[at..]),
            _ => 1,
        };
        match byte {
            b'\n' if depth <= 0 => break,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        if byte != b'#' && !byte.is_ascii_whitespace() {
            code_end = at;
        }
    }
    (code_end, at)
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &[u8]) -> usize {
    let quote = text[0];
    let is_long = text.starts_with(&[quote; 3]);
    let mark = &text[..if is_long { 3 } else { 1 }];
    let mut at = mark.len();
    while at < text.len() && !text[at..].starts_with(mark) {
        at += if text[at] == b'\\' && quote == b'"' {
            2
        } else {
            1
        };
    }
    at += mark.len();
    // A long string may end in quotes of its own.
    while is_long && text.get(at) == Some(&quote) {
        at += 1;
    }
    at.min(text.len())
}

fn bare(code: &str) -> String {
    without_mark(code).replace(|it: char| it.is_whitespace() || "\"'".contains(it), "")
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn value_may_span_lines_and_hold_what_looks_like_a_comment_or_a_header() {
        let parts = [
            ("[ a.'b' ]", " # it's [\r\n"),
            ("", "  # é\n"),
            ("text = \"\"\"\n[b] # \\\"\"\"\n\"\"\"\"", "\n"),
            ("list = [ # ]\n  ['\\'], \"#\",\n]", "  # end\n"),
            ("last = 'é'", ""),
        ];
        let text: String = parts
            .iter()
            .flat_map(|(code, rest)| [*code, rest])
            .collect();
        let statements = split(&text);
        let found: Vec<_> = statements.iter().map(|it| (it.code, it.rest)).collect();
        assert_eq!(found, parts);
        assert_eq!(statements[0].header().as_deref(), Some("[a.b]"));
        assert_eq!(statements[3].key().as_deref(), Some("list"));
    }
}
