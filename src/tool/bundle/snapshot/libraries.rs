//! The libraries' part of a bundle, which can be put beside another version of the binary.

use std::collections::HashMap;

use crate::bundle::link::Modules;
use crate::bundle::macros::is_exported;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::item::{items, Item};
use crate::bundle::syntax::layout::after_blank_line;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, Body, Origin, Tokens};
use crate::project::dependencies::PackageId;

/// The modules of the libraries, after what they need at the root.
pub fn of(code: &Body) -> Body {
    let parts = items(&code.tokens).filter(|item| item.is_library() || item.is_hoisted());
    Body::of(parts.flat_map(|item| item.tokens).cloned().collect())
}

/// Without the module of shims, which the move to the bundle's edition writes anew.
pub fn unfinished(libraries: &Body, modules: &Modules) -> Body {
    let is_crate = |item: &Item| modules.values().any(|&module| module == item.name());
    let parts = items(&libraries.tokens).filter(|item| item.is_hoisted() || is_crate(item));
    Body::of(parts.flat_map(|item| item.tokens).cloned().collect())
}

/// The code with `libraries` in the place of its own.
pub fn replaced(code: &Body, libraries: &Body) -> Body {
    let (modules, hoisted): (Vec<Item>, _) = items(&libraries.tokens).partition(Item::is_library);
    let mut waiting = Vec::from_iter(modules.iter().flat_map(|it| it.tokens).cloned());
    let mut tokens = Vec::new();
    for item in items(&code.tokens) {
        if !item.is_library() {
            tokens.extend_from_slice(item.tokens);
        } else if let Some(first) = waiting.first_mut() {
            // Before a library's notice there may be the binary's last comment.
            let split = |lead: &'static str| lead.split_at(lead.rfind("\n\n").unwrap_or(0));
            first.lead = keep([split(item.tokens[0].lead).0, split(first.lead).1].concat());
            tokens.append(&mut waiting);
        }
    }
    let present = Vec::from_iter(items(&code.tokens).map(|it| it.tokens.spelled()));
    let lines = hoisted.iter().map(|it| it.tokens.spelled());
    let missing = lines.filter(|line| !present.contains(line));
    let missing = String::from_iter(missing.map(|line| format!("\n{line}")));
    let start = attribute::skip_inner(&tokens);
    if let Some(first) = tokens.get_mut(start).filter(|_| !missing.is_empty()) {
        first.lead = after_blank_line(first.lead);
        tokens.splice(start..start, snippet(missing, Origin::default()));
    }
    Body { tokens, ..*code }
}

/// The binary's items as code, with an empty line for the libraries among them.
pub fn without(code: &Body) -> Vec<String> {
    let unhoisted = items(&code.tokens).filter(|item| !item.is_hoisted());
    let mut lines = Vec::from_iter(unhoisted.map(|item| match item.is_library() {
        true => String::new(),
        false => item.tokens.spelled(),
    }));
    lines.dedup();
    lines
}

/// The macros that each library of `code` exports, with no rules to speak of.
pub fn exported_macros(code: &Body, modules: &Modules) -> HashMap<PackageId, String> {
    let mut all: HashMap<PackageId, String> = HashMap::new();
    for (&package, &module) in modules {
        for library in items(&code.tokens).filter(|it| it.is_library() && it.name() == module) {
            library.body().visit(&mut |list, index| {
                if is_exported(list, index) {
                    let name = list.at(index + 2);
                    let code = format!("#[macro_export] macro_rules! {name} {{ () => {{}} }}\n");
                    *all.entry(package).or_default() += &code;
                }
            });
        }
    }
    all
}
