//! A macro's output comes as text, which has lost comments, lines, hygiene and editions. This puts back as
//! much of them as the bundle needs.

use std::collections::HashMap;

use super::call::Call;
use crate::bundle::macros::unwrap_fragments;
use crate::bundle::syntax::lexer::lex;
use crate::bundle::syntax::token::{keep, visit_lists, visit_mut, Kind, Origin, Token, Tokens};
use crate::project::package::Edition;

/// The recorder adds this to each word, and then `macro` or an offset in the file of the call.
const SOURCE: &str = "__from_";

/// The recorder puts this word before the tokens that have the macro's edition.
const BY_MACRO: &str = "__by_macro";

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

/// The tokens of `text`. The macro was given `code`, which began at `start` in its file.
pub fn read(
    text: String,
    call: &Call,
    code: String,
    start: usize,
    edition: Edition,
) -> Result<Vec<Token>, String> {
    let mut tokens = lex(keep(text), call.site.origin.file)
        .map_err(|error| error.cause)?
        .tokens;
    visit_lists(&mut tokens, &mut |list| {
        for index in 1..list.len() {
            if list.before(index) == BY_MACRO {
                (list[index].lead, list[index].edition) = (list[index - 1].lead, edition);
            }
        }
        list.retain(|token| token.text != BY_MACRO);
    });
    let sources = input_words(call, keep(code), start);
    visit_mut(&mut tokens, &mut |token| {
        let suffixed = token
            .text
            .rsplit_once(SOURCE)
            .filter(|_| token.kind != Kind::Literal);
        let (text, source) = suffixed.unwrap_or((token.text, ""));
        let given = source.parse().ok().and_then(|offset| sources.get(&offset));
        (token.origin, token.expansion) = match given {
            _ if source == "macro" => (call.site.origin, call.expansion),
            Some(&given) => given,
            None => (call.site.origin, call.site.expansion),
        };
        token.text = match text.strip_prefix(ANCHOR) {
            Some(package) => keep(format!("$crate{}", package.replace('_', "#"))),
            None => text,
        };
    });
    let (input, mut written) = (unwrap_fragments(call.input.to_vec(), false), HashMap::new());
    input.visit(&mut |list, index| {
        if !list.inner_at(index).is_empty() {
            written.entry(outline(&list[index])).or_insert(&list[index]);
        }
    });
    restore(&mut tokens, &written);
    Ok(tokens)
}

/// The origin and expansion of each word that the macro was given, by its offset in the file.
fn input_words(call: &Call, code: &'static str, start: usize) -> HashMap<usize, (Origin, u32)> {
    let words = |tokens: &[Token]| {
        let mut words = Vec::new();
        tokens.visit(&mut |list, index| {
            if matches!(list[index].kind, Kind::Word | Kind::Lifetime) {
                words.push(list[index].clone());
            }
        });
        words
    };
    let given = [words(call.arguments), words(call.input)].concat();
    let spelled = words(&lex(code, 0).unwrap_or_default().tokens);
    // The code is the macro's path, and then these words.
    let pairs = spelled.iter().rev().zip(given.iter().rev());
    let offset = |word: &Token| start + word.text.as_ptr() as usize - code.as_ptr() as usize;
    pairs
        .map(|(word, given)| (offset(word), (given.origin, given.expansion)))
        .collect()
}

/// The token's code, however it is spaced.
fn outline(token: &Token) -> String {
    let separator = if token.kind == Kind::Punct { "" } else { " " };
    let inner: String = token.inner().iter().map(outline).collect();
    // Two variables of one name are not the same code.
    let expansion = (token.kind == Kind::Word).then(|| token.expansion.to_string());
    [
        token.text,
        &expansion.unwrap_or_default(),
        separator,
        &inner,
        token.closer(),
    ]
    .concat()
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
