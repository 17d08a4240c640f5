//! Attributes: `#[…]` before something, `#![…]` inside it.

use super::token::{Token, Tokens};

/// The index after the outer attributes that start at `index`.
pub fn skip_outer(tokens: &[Token], mut index: usize) -> usize {
    while tokens.at(index) == "#" && tokens.at(index + 1) == "[" {
        index += 2;
    }
    index
}

pub fn is_inner(tokens: &[Token], index: usize) -> bool {
    tokens.at(index) == "#" && tokens.at(index + 1) == "!" && tokens.at(index + 2) == "["
}

/// Whether the token at `index` is the brackets of an attribute.
pub fn opens(tokens: &[Token], index: usize) -> bool {
    let is_inner = tokens.before(index) == "!" && tokens.before(index - 1) == "#";
    tokens.at(index) == "[" && (is_inner || tokens.before(index) == "#")
}

/// The index after the inner attributes that `tokens` open with.
pub fn skip_inner(tokens: &[Token]) -> usize {
    let mut index = 0;
    while is_inner(tokens, index) {
        index += 3;
    }
    index
}

/// Where the item starts whose keyword is at `index`: before its attributes and visibility.
pub fn item_start(tokens: &[Token], mut index: usize) -> usize {
    if tokens.before(index) == "(" && tokens.before(index - 1) == "pub" {
        index -= 2;
    } else if matches!(tokens.before(index), "pub" | "$vis") {
        index -= 1;
    }
    while tokens.before(index) == "[" && tokens.before(index - 1) == "#" {
        index -= 2;
    }
    index
}

/// The attributes and visibility that `tokens` end in, which belong to what comes next.
pub fn ending(tokens: &[Token]) -> &[Token] {
    &tokens[item_start(tokens, tokens.len())..]
}

/// Whether the token at `index` is the brackets of `pub(crate)` or `pub(in crate)`.
pub fn is_crate_visibility(tokens: &[Token], index: usize) -> bool {
    let path = tokens.inner_at(index);
    let start = usize::from(path.at(0) == "in");
    tokens.before(index) == "pub" && path.len() == start + 1 && path.at(start) == "crate"
}

/// What is between the brackets of each attribute that `tokens` open with.
pub fn contents(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let attributes = tokens.iter();
    let attributes = attributes.take_while(|token| matches!(token.text, "#" | "!" | "["));
    attributes
        .filter(|token| token.text == "[")
        .map(Token::inner)
}

pub fn find<'a>(tokens: &'a [Token], name: &str) -> Option<&'a [Token]> {
    contents(tokens).find(|content| content.at(0) == name)
}

/// Whether the item whose keyword is at `index` has this attribute.
pub fn precedes(tokens: &[Token], index: usize, name: &str) -> bool {
    find(&tokens[item_start(tokens, index)..index], name).is_some()
}

/// The predicate of each `#[cfg(…)]` that `tokens` open with, as code.
pub fn conditions(tokens: &[Token]) -> Vec<String> {
    let cfgs = contents(tokens).filter(|content| content.at(0) == "cfg");
    cfgs.map(|content| content.inner_at(1).spelled()).collect()
}

/// The parts of a list that commas separate.
pub fn split_commas(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let parts = tokens.split(|token| token.text == ",");
    parts.filter(|part| !part.is_empty())
}
