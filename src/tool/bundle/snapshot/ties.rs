//! The parts of a binary whose effect on the bundle no proof against a snapshot would show.

use std::collections::BTreeSet;

use crate::bundle::macros::CallGraph;
use crate::bundle::syntax::item::items;
use crate::bundle::syntax::token::{Body, Name, Token, Tokens};
use crate::bundle::syntax::use_tree::leaves_at;
use crate::bundle::syntax::{is_prelude_macro, is_standard_crate, predicates};

pub struct Ties {
    /// Each as code. A snapshot serves only a binary that has no new ones.
    pub all: BTreeSet<String>,
    pub calls_outside_macro: bool,
}

impl Ties {
    /// `exported` are the names of the libraries' macros.
    pub fn of(code: &Body, exported: &[Name]) -> Ties {
        let own = items(&code.tokens).filter(|item| !item.is_library());
        let own: Vec<Token> = own.flat_map(|item| item.tokens).cloned().collect();
        let macros = CallGraph::new([&own[..]]);
        let mut all = outside_calls(&own, &macros, exported);
        let calls_outside_macro = !all.is_empty();
        // A macro of the binary could take over a call in a library.
        let defined = macros.definitions().iter();
        all.extend(defined.map(|(name, _)| format!("macro_rules! {name}")));
        // A condition may call for another configuration.
        let conditions = predicates::all(&own).into_iter();
        all.extend(conditions.map(|it| format!("cfg({})", it.spelled())));
        // The interface has only what the globs of its own time bring.
        own.visit(&mut |list, index| {
            for leaf in leaves_at(list, index).into_iter().flatten() {
                let is_standard = leaf.path.iter().take(2).any(|it| is_standard_crate(it));
                if leaf.name.is_none() && !is_standard && leaf.path != ["super"] {
                    all.insert(format!("use {}::*", leaf.path.join("::")));
                }
            }
        });
        Ties {
            all,
            calls_outside_macro,
        }
    }
}

/// The calls that may lead to a macro of another crate. Only its rules tell whether the loader and
/// the linker can leave such a call alone.
fn outside_calls(own: &[Token], macros: &CallGraph, exported: &[Name]) -> BTreeSet<String> {
    let defined = macros.defined_with(|_| true);
    let is_outside =
        |name| exported.contains(&name) || !is_prelude_macro(name) && !defined.contains(&name);
    let wrappers = macros.leading_to(macros.defined_with(|rules| {
        let mut wraps = false;
        rules.visit(&mut |list, at| wraps |= list.is_call(at) && is_outside(list[at].name()));
        wraps
    }));
    let mut calls = BTreeSet::new();
    own.visit(&mut |list, index| {
        let name = list[index].name();
        if list.is_call(index) && (is_outside(name) || wrappers.contains(name)) {
            calls.insert(list[index..index + 3].spelled());
        }
    });
    calls
}
