// No part of this program: it goes into our copy of a macro's crate, whatever its edition.

extern crate proc_macro;
extern crate std;

use self::proc_macro::{Group, Ident, Span, TokenStream, TokenTree};
use self::std::prelude::v1::*;
use self::std::sync::atomic::{AtomicBool, Ordering};
use self::std::{env, format, fs, process};

/// Runs a macro's body, saves what it returns, and ends the compiler, which has no more to do.
pub fn record<F: FnOnce() -> TokenStream>(body: F) -> TokenStream {
    // One macro may call the function of another.
    static IS_RUNNING: AtomicBool = AtomicBool::new(false);
    if IS_RUNNING.swap(true, Ordering::Relaxed) {
        return body();
    }
    let text = marked(body(), &context(Span::mixed_site())).to_string();
    fs::write(env::var_os("ONEFILE_EXPANSION").unwrap(), text).unwrap();
    process::exit(0)
}

/// Text has no hygiene, so each word that is private to the macro gets a suffix.
fn marked(tokens: TokenStream, private: &str) -> TokenStream {
    let mark = |token| match token {
        TokenTree::Group(group) => {
            TokenTree::Group(Group::new(group.delimiter(), marked(group.stream(), private)))
        }
        TokenTree::Ident(ref word) if context(word.span()) == private => {
            let name = format!("{}__private_to_macro", word);
            TokenTree::Ident(match name.strip_prefix("r#") {
                Some(raw) => Ident::new_raw(raw, word.span()),
                None => Ident::new(&name, word.span()),
            })
        }
        other => other,
    };
    tokens.into_iter().map(mark).collect()
}

/// A span shows its hygiene only when it is printed, as in `#4 bytes(10..20)`.
fn context(span: Span) -> String {
    format!("{:?}", span).split(' ').take(1).collect()
}
