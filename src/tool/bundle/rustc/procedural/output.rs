//! A macro's output comes as text, which has lost comments, lines, hygiene and editions. This puts back as
//! much of them as the bundle needs.

use std::collections::HashMap;

use super::call::Call;
use super::fragments::{is_beside_operator, ANCHOR};
use crate::bundle::macros::unwrap_fragments;
use crate::bundle::syntax::lexer::lex;
use crate::bundle::syntax::token::{keep, visit_lists, visit_mut, Kind, Origin, Token, Tokens};
use crate::project::package::Edition;

/// The recorder adds this to each word, and then `macro` or an offset in the file of the call.
const SOURCE: &str = "__from_";

/// The recorder puts this word before the tokens that have the macro's edition.
const BY_MACRO: &str = "__by_macro";

/// Parentheses that open with this word were an invisible group.
const INVISIBLE: &str = "__invisible";

/// The tokens of `text`. The macro was given `code`, which began at `start` in its file.
/// `edition` is the macro's, if the caller has another.
pub fn read(
    text: String,
    call: &Call,
    code: String,
    start: usize,
    edition: Option<Edition>,
) -> Result<Vec<Token>, String> {
    let mut tokens = lex(keep(text), call.site.origin.file)
        .map_err(|error| error.cause)?
        .tokens;
    visit_lists(&mut tokens, &mut |list| {
        for index in 1..list.len() {
            if list.before(index) == BY_MACRO {
                (list[index].lead, list[index].edition) =
                    (list[index - 1].lead, edition.unwrap_or(0));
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
    let mut tokens = with_fragments(tokens, call)?;
    let (input, mut written) = (unwrap_fragments(call.input.to_vec(), false), HashMap::new());
    input.visit(&mut |list, index| {
        if !list.inner_at(index).is_empty() {
            written.entry(outline(&list[index])).or_insert(&list[index]);
        }
    });
    restore(&mut tokens, &written);
    Ok(tokens)
}

/// Each invisible group becomes the fragment that it was. The compiler ignores any other.
fn with_fragments(mut tokens: Vec<Token>, call: &Call) -> Result<Vec<Token>, String> {
    let content = |list: &[Token]| {
        String::from_iter(unwrap_fragments(list.to_vec(), false).iter().map(outline))
    };
    let mut kinds = HashMap::new();
    for given in [call.arguments, call.input] {
        given.visit(&mut |list, index| {
            if list.is(index, Kind::Fragment) {
                kinds.insert(content(list.inner_at(index)), list.at(index));
            }
        });
    }
    visit_mut(&mut tokens, &mut |token| {
        if let Some(body) = token
            .body
            .as_mut()
            .filter(|it| it.tokens.at(0) == INVISIBLE)
        {
            body.tokens.remove(0);
            let kind = kinds.get(&content(&body.tokens)).unwrap_or(&"$tokens");
            (token.kind, token.text) = (Kind::Fragment, kind);
        }
    });
    let mut doubtful = None;
    visit_lists(&mut tokens, &mut |list| {
        while let Some(at) = list.iter().position(|it| it.text == "$tokens") {
            let mut inner = list[at].inner().to_vec();
            inner
                .iter_mut()
                .take(1)
                .for_each(|first| first.lead = list[at].lead);
            list.splice(at..=at, inner);
        }
        let found = (0..list.len()).find(|&index| is_beside_operator(list, index));
        doubtful = found
            .map(|index| list.inner_at(index).spelled())
            .or(doubtful.take());
    });
    match doubtful {
        Some(code) => Err(format!(
            "it puts an operator beside `{code}`; put that argument in parentheses"
        )),
        None => Ok(unwrap_fragments(tokens, true)),
    }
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

fn is_by_macro(token: &Token) -> bool {
    token.edition != 0 || token.inner().iter().any(is_by_macro)
}

/// A group that the macro passed through becomes the user's again, with its comments and lines.
/// One that it has read anew from its text has the macro's edition, and stays so.
fn restore(tokens: &mut [Token], written: &HashMap<String, &Token>) {
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Group) {
        match written.get(&outline(token)).filter(|_| !is_by_macro(token)) {
            Some(&original) => *token = original.clone().with_lead(token.lead),
            None => restore(token.inner_mut(), written),
        }
    }
}
