//! A macro's output comes as text, which has lost comments, lines and hygiene. This puts back as
//! much of them as the bundle needs.

use std::collections::HashMap;

use super::call::Call;
use crate::bundle::macros::{rename_variables, unwrap_fragments};
use crate::bundle::syntax::lexer::{lex, snippet};
use crate::bundle::syntax::token::{keep, visit_mut, Body, Kind, Origin, Token, Tokens};

/// What the recorder adds to each word that the macro made with `Span::mixed_site`.
const PRIVATE: &str = "__private_to_macro";

/// Takes the place of `$crate`, which cannot be written outside a macro.
const ANCHOR: &str = "__dollar_crate";

/// The tokens as they can be written in a file.
pub fn without_anchors(tokens: &[Token]) -> Vec<Token> {
    let mut tokens = unwrap_fragments(tokens.to_vec(), false);
    visit_mut(&mut tokens, &mut |token| {
        if let Some(package) = token.text.strip_prefix("$crate") {
            token.text = keep(format!("{ANCHOR}{}", package.replace('#', "_")));
        }
    });
    tokens
}

pub fn read(text: String, call: &Call) -> Result<Vec<Token>, String> {
    let mut tokens = lex(keep(text), call.origin.file)
        .map_err(|error| error.cause)?
        .tokens;
    visit_mut(&mut tokens, &mut |token| {
        token.origin = call.origin;
        if let Some(package) = token.text.strip_prefix(ANCHOR) {
            token.text = keep(format!("$crate{}", package.replace('_', "#")));
        }
    });
    let mut tokens = rename_own_variables(tokens, call.origin);
    let (input, mut written) = (unwrap_fragments(call.input.to_vec(), false), HashMap::new());
    input.visit(&mut |list, index| {
        if !list.inner_at(index).is_empty() {
            written.entry(outline(&list[index])).or_insert(&list[index]);
        }
    });
    restore(&mut tokens, &written);
    Ok(tokens)
}

/// The token's code, however it is spaced.
fn outline(token: &Token) -> String {
    let separator = if token.kind == Kind::Punct { "" } else { " " };
    let inner: String = token.inner().iter().map(outline).collect();
    [token.text, separator, &inner, token.closer()].concat()
}

/// A group that the macro passed through becomes the user's again, with its comments and lines.
fn restore(tokens: &mut [Token], written: &HashMap<String, &Token>) {
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Group) {
        match written.get(&outline(token)) {
            Some(&original) => *token = original.clone().with_lead(token.lead),
            None => restore(token.inner_mut(), written),
        }
    }
}

/// Only variables are private to a macro, as in a `macro_rules!`. So those get a name of their
/// own, and every word loses its mark.
fn rename_own_variables(mut tokens: Vec<Token>, origin: Origin) -> Vec<Token> {
    visit_mut(&mut tokens, &mut |token| {
        let word = Token::new(Kind::Word, token.text.trim_end_matches(PRIVATE), origin);
        if !word.is_segment() || word.text == "self" {
            token.text = word.text;
        }
    });
    let mut rules = snippet("() => {}", origin);
    rules[2] = Token::group("{", Body::of(tokens), origin);
    let mut rules = rename_variables(&rules, |name| name.ends_with(PRIVATE)).unwrap_or(rules);
    visit_mut(&mut rules, &mut |token| {
        if token.text.contains(PRIVATE) {
            token.text = keep(token.text.replace(PRIVATE, ""));
        }
    });
    rules[2].inner().to_vec()
}
