// No part of this program: the proof compiles it as a procedural macro, once for each edition.

extern crate proc_macro;

use proc_macro::{Group, Span, TokenStream, TokenTree};
use std::collections::HashSet;

/// Takes an item and a list of offsets in its file. The tokens there get this crate's edition.
#[proc_macro]
pub fn adopt(input: TokenStream) -> TokenStream {
    let mut item: Vec<TokenTree> = input.into_iter().collect();
    let list = item.pop().unwrap().to_string();
    let offsets = numbers(&list).collect();
    item.into_iter().map(|token| adopted(token, &offsets)).collect()
}

fn adopted(mut token: TokenTree, offsets: &HashSet<&str>) -> TokenTree {
    let span = token.span();
    if let TokenTree::Group(group) = &token {
        let inner = group.stream().into_iter().map(|it| adopted(it, offsets));
        token = Group::new(group.delimiter(), inner.collect()).into();
    }
    // A span shows its offset only when it is printed, as in `#0 bytes(10..20)`.
    let is_listed = numbers(&format!("{:?}", span)).nth(1).map_or(false, |it| offsets.contains(it));
    token.set_span(if is_listed { Span::call_site().located_at(span) } else { span });
    token
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty())
}
