//! The parts of a binary whose effect on the bundle no proof against a snapshot would show.

use std::collections::{BTreeSet, HashSet};

use super::libraries;
use crate::bundle::macros::CallGraph;
use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::token::{Body, Name, Token, Tokens};
use crate::bundle::syntax::use_tree::{leaves_at, Leaf};
use crate::bundle::syntax::{is_prelude_macro, is_standard_crate, predicates};

/// With one of these in its rules or its arguments, a call may need the loader or the linker.
const ACTIVE_WORDS: &str = "cfg cfg_attr cfg_select env extern feature include include_bytes \
    include_str macro_rules mod option_env stringify use";

pub struct Ties {
    /// Each as code. A snapshot serves only a binary that has no new ones.
    pub all: BTreeSet<String>,
    pub calls_outside_macro: bool,
}

impl Ties {
    /// `code` has pruned libraries, and `exported` names all the macros that they had.
    pub fn of(code: &Body, exported: &[Name]) -> Ties {
        let (kept, own) = (libraries::of(code).tokens, own_items(code));
        let tokens = Vec::from_iter(own.iter().flat_map(|item| item.tokens).cloned());
        let defined = CallGraph::new([&tokens[..]]).defined_with(|_| true);
        let mut all = outside_calls(code, &defined, exported);
        let calls_outside_macro = !all.is_empty();
        // A macro of the binary could take over a call in a library.
        let shared = (defined.iter()).filter(|name| exported.contains(name) || kept.mentions(name));
        all.extend(shared.map(|name| format!("macro_rules! {name}")));
        // A condition may call for another configuration.
        let conditions = predicates::all(&tokens).into_iter();
        all.extend(conditions.map(|it| format!("cfg({})", it.spelled())));
        // The interface has only what the globs of its own time bring.
        tokens.visit(&mut |list, index| {
            let leaves = leaves_at(list, index).into_iter().flatten();
            let globs = leaves.filter(may_open_library);
            all.extend(globs.map(|it| format!("use {}::*", it.path.join("::"))));
        });
        Ties {
            all,
            calls_outside_macro,
        }
    }
}

fn own_items(code: &Body) -> Vec<Item<'_>> {
    (items(&code.tokens).filter(|item| !item.is_library())).collect()
}

/// Whether it is a glob that may be of a library's module. An enum keeps all its variants.
fn may_open_library(Leaf { path, name }: &Leaf) -> bool {
    let is_standard = path.iter().take(2).any(|it| is_standard_crate(it));
    let is_enum = (path.last()).is_some_and(|it| it.starts_with(char::is_uppercase));
    name.is_none() && !is_standard && !is_enum && *path != ["super"]
}

/// The calls that may lead to a macro of another crate. The loader and the linker do not see its
/// rules, so a call that might need them is spelled out. Of any other, the name is enough.
fn outside_calls(code: &Body, defined: &[Name], exported: &[Name]) -> BTreeSet<String> {
    let macros = CallGraph::new([&code.tokens[..]]);
    let is_outside =
        |name| exported.contains(&name) || !is_prelude_macro(name) && !defined.contains(&name);
    let wrappers = macros.leading_to(macros.defined_with(|rules| {
        let mut wraps = false;
        rules.visit(&mut |list, at| wraps |= list.is_call(at) && is_outside(list[at].name()));
        wraps
    }));
    let has_active_word = |code: &[Token]| ACTIVE_WORDS.split(' ').any(|it| code.mentions(it));
    let active = macros.leading_to(macros.defined_with(has_active_word));
    let modules = items(&code.tokens).filter(Item::is_library);
    let crates: HashSet<Name> = modules.map(|it| it.name()).chain(["crate"]).collect();

    let mut calls = BTreeSet::new();
    for item in own_items(code) {
        // In another module, the rules may need other imports.
        let module = Some(item.name()).filter(|_| item.kind == ItemKind::Module);
        item.tokens.visit(&mut |list, index| {
            let (name, arguments) = (list[index].name(), list.inner_at(index + 2));
            if list.is_call(index) && (is_outside(name) || wrappers.contains(name)) {
                let is_active = active.contains(name)
                    || has_active_word(arguments)
                    || crates.iter().any(|it| arguments.mentions(it));
                let call = &list[index..index + if is_active { 3 } else { 2 }];
                calls.insert(format!("{}::{}", module.unwrap_or("crate"), call.spelled()));
            }
        });
    }
    calls
}
