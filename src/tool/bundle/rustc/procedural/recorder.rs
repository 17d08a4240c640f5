// No part of this program: it goes into our copy of a macro's crate, whatever its edition.

extern crate proc_macro;
extern crate std;

use self::proc_macro::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use self::std::prelude::v1::*;
use self::std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use self::std::{env, format, fs, process};

/// Runs a macro's body, saves what it returns, and ends the compiler, which has no more to do.
pub fn record<F: FnOnce() -> TokenStream>(body: F) -> TokenStream {
    static IS_RUNNING: AtomicBool = AtomicBool::new(false);
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    // One macro may call the function of another.
    if IS_RUNNING.swap(true, Ordering::Relaxed) {
        return body();
    }
    let output = body();
    IS_RUNNING.store(false, Ordering::Relaxed);
    // Earlier calls are repeated only for the state that they leave.
    let number = CALLS.fetch_add(1, Ordering::Relaxed).to_string();
    if env::var("ONEFILE_SKIPPED_CALLS") != Ok(number) {
        return TokenStream::new();
    }
    let text = marked(output).to_string();
    fs::write(env::var_os("ONEFILE_EXPANSION").unwrap(), text).unwrap();
    process::exit(0)
}

/// Text has no hygiene, so each word gets a suffix: that it is private to the macro, or else the
/// offset in the file that it comes from. Nor has it editions, so a mark precedes the macro's own
/// words, braces and bars. An invisible group becomes parentheses that open with another.
fn marked(tokens: TokenStream) -> TokenStream {
    let (private, public) = (place(Span::mixed_site()).0, place(Span::call_site()).0);
    let (mut all, mut is_joined) = (Vec::new(), false);
    for token in tokens {
        let (context, offset) = place(token.span());
        let has_edition = match token {
            TokenTree::Group(ref group) => group.delimiter() == Delimiter::Brace,
            TokenTree::Punct(ref punct) => punct.as_char() == '|',
            TokenTree::Ident(_) => true,
            TokenTree::Literal(_) => false,
        };
        if has_edition && !is_joined && (context == private || context == public) {
            all.push(TokenTree::Ident(Ident::new("__by_macro", token.span())));
        }
        is_joined = match token {
            TokenTree::Punct(ref punct) => punct.spacing() == Spacing::Joint || punct.as_char() == '$',
            _ => false,
        };
        all.push(match token {
            TokenTree::Group(ref group) if group.delimiter() == Delimiter::None => {
                let mark = TokenTree::Ident(Ident::new("__invisible", group.span()));
                let inner = Some(mark).into_iter().chain(marked(group.stream()));
                TokenTree::Group(Group::new(Delimiter::Parenthesis, inner.collect()))
            }
            TokenTree::Group(group) => {
                TokenTree::Group(Group::new(group.delimiter(), marked(group.stream())))
            }
            TokenTree::Ident(word) => {
                let name = format!("{}__from_{}", word, if context == private { "macro" } else { &offset });
                TokenTree::Ident(match name.strip_prefix("r#") {
                    Some(raw) => Ident::new_raw(raw, word.span()),
                    None => Ident::new(&name, word.span()),
                })
            }
            other => other,
        });
    }
    all.into_iter().collect()
}

/// A span shows its hygiene and its offset only when it is printed, as in `#4 bytes(10..20)`.
fn place(span: Span) -> (String, String) {
    let text = format!("{:?}", span);
    let mut numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let mut next = || numbers.next().unwrap_or("").to_owned();
    (next(), next())
}
