//! Builds new code out of pieces of the old.

use std::ops::Range;

use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Origin, Token, Tokens};

/// The tokens of `code`, with `parts[0]` in the place of `_0`, and so on.
pub fn fill(code: &str, origin: Origin, parts: &[&[Token]]) -> Vec<Token> {
    let mut tokens = snippet(code, origin);
    plug(&mut tokens, parts);
    tokens
}

fn plug(list: &mut Vec<Token>, parts: &[&[Token]]) {
    for index in (0..list.len()).rev() {
        let hole = list.at(index).strip_prefix('_').map(str::parse::<usize>);
        if let Some(Ok(number)) = hole {
            replace(list, index..index + 1, parts[number].to_vec());
        } else if let Some(body) = &mut list[index].body {
            plug(&mut body.tokens, parts);
        }
    }
}

/// Puts `tokens` in the place of others, after the whitespace and comments that those had.
pub fn replace(list: &mut Vec<Token>, range: Range<usize>, mut tokens: Vec<Token>) {
    if let Some(first) = tokens.first_mut() {
        first.lead = list[range.start].lead;
    }
    list.splice(range, tokens);
}

/// Puts `code` and a space before the token at `index`.
pub fn prefix(list: &mut Vec<Token>, index: usize, code: &str) {
    let tokens = fill(
        &format!("{code} _0"),
        list[index].origin,
        &[&list[index..=index]],
    );
    replace(list, index..index + 1, tokens);
}
