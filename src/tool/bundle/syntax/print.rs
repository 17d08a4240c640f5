//! The text for reading: comments and layout as they were, and each file in its module.

use super::item::Item;
use super::layout::comments;
use super::merging::would_merge;
use super::token::{Body, Origin, Token, Tokens};

const INDENT: &str = "    ";

#[derive(Clone, Default)]
pub struct Listing {
    pub text: String,
    /// Offsets in the text, in order, each with the origin of the code from there on.
    origins: Vec<(usize, Origin)>,
    /// The last token, if nothing has come after it.
    previous: &'static str,
    /// How many files are open.
    depth: usize,
    indents: bool,
}

/// Without `indents`, files keep their own margins, and rustfmt is asked to leave them so.
pub fn plain(body: &Body, indents: bool) -> Listing {
    let mut listing = Listing {
        indents,
        ..Listing::default()
    };
    listing.body(body);
    listing.text.truncate(listing.text.trim_end().len());
    listing.text.push('\n');
    listing
}

impl Listing {
    /// Where the code at this offset came from.
    pub fn origin(&self, offset: usize) -> Origin {
        let count = self.origins.partition_point(|&(start, _)| start <= offset);
        self.origins[..count]
            .last()
            .map_or(Origin::default(), |entry| entry.1)
    }

    fn body(&mut self, body: &Body) {
        let mut is_at_start = body.indented;
        let mut trivia = |listing: &mut Self, text: &str, is_before_token: bool| {
            if is_at_start && (is_before_token || !text.is_empty()) {
                is_at_start = false;
                listing.trivia("\n");
                listing.trivia(text.trim_start());
            } else {
                listing.trivia(text);
            }
        };
        self.depth += usize::from(body.indented);
        trivia(self, body.head, false);
        for (index, token) in body.tokens.iter().enumerate() {
            trivia(self, token.lead, true);
            if !self.indents && self.depth == 0 && starts_file_module(&body.tokens, index) {
                // Under a bare `rustfmt::skip`, the module's macros would count as generated.
                self.token("#[cfg_attr(rustfmt, rustfmt::skip)]");
                self.end_line();
            }
            if would_merge(self.previous, token.text, body.tokens.at(index + 1)) {
                self.text.push(' ');
            }
            if self.origins.last().map(|entry| entry.1) != Some(token.origin) {
                self.origins.push((self.text.len(), token.origin));
            }
            self.token(token.text);
            if let Some(inner) = &token.body {
                self.body(inner);
                self.token(token.closer());
                let next = body
                    .tokens
                    .get(index + 1)
                    .map_or(body.tail, |next| next.lead);
                if inner.indented && !self.indents && (next.is_empty() || next.starts_with('\n')) {
                    self.trivia(&format!(" // mod {}", body.tokens.before(index)));
                }
            }
        }
        if body.indented {
            trivia(self, body.tail.trim_end(), false);
            self.depth -= 1;
            self.end_line();
        } else {
            self.trivia(body.tail);
        }
    }

    fn token(&mut self, text: &'static str) {
        self.indent();
        self.text += text;
        self.previous = text;
    }

    /// Only whitespace and comments are indented, never the lines of a string.
    fn trivia(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let is_line_open = self.previous == "//";
        if is_line_open && !text.starts_with('\n') {
            self.text.push('\n');
        }
        self.previous = "";
        for line in text.split_inclusive('\n') {
            if line != "\n" {
                self.indent();
            }
            self.text += line;
        }
        let last = comments(text).last();
        if last.is_some_and(|(at, comment)| {
            comment.starts_with("//") && at + comment.len() == text.len()
        }) {
            self.previous = "//";
        }
    }

    fn indent(&mut self) {
        if self.previous == "//" {
            self.end_line();
        }
        if self.indents && self.text.ends_with('\n') {
            self.text.extend((0..self.depth).map(|_| INDENT));
        }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.previous = "";
    }
}

/// Whether the `pub` or `mod` of a module that was a file is at `index`.
fn starts_file_module(tokens: &[Token], index: usize) -> bool {
    let is_start = matches!(tokens.before(index), "" | ";" | "{" | "[");
    let body = || Item::first(&tokens[index..]).tokens.last()?.body.as_ref();
    is_start && matches!(tokens.at(index), "pub" | "mod") && body().is_some_and(|b| b.indented)
}
