//! The state of the rewriting of one crate.

use std::collections::HashMap;

use crate::bundle::link::needs::Callers;
use crate::bundle::link::plan::{Place, Plan};
use crate::bundle::load::Crate;
use crate::bundle::macros::TextualScope;
use crate::bundle::syntax::token::{Name, Token};
use crate::project::package::Edition;

/// Where the code at hand stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    /// How many modules of its crate are around it.
    pub depth: usize,
    pub in_function: bool,
    pub in_rules: bool,
    /// In rules but in no module of theirs, so that its names are looked up at each call.
    pub is_floating: bool,
    /// In the rules of an exported macro, the crates that call it.
    pub callers: Option<Callers>,
    pub has_local_inner_macros: bool,
    pub in_arguments: bool,
    /// In arguments that must stay as they are written, if they can.
    pub is_quoted: bool,
}

pub struct Rewriter<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) source: &'a Crate,
    pub(super) own: Place,
    pub(super) externs: HashMap<Name, Place>,
    /// The content of each group around the code at hand.
    pub(super) around: Vec<&'a [Token]>,
    /// The generic parameters in scope.
    pub(super) generics: Vec<Name>,
    /// For each macro in scope, the module to call it through, if its bare name will not do.
    pub(super) macros: TextualScope<Option<Name>>,
    /// Whether a bundled library stands under `#[macro_use] extern crate`.
    pub(super) has_macro_use: bool,
    /// The imports that the functions and modules around the code at hand must gain.
    pub(super) wanted: Vec<String>,
    /// The outside crates that the root must declare, each with whether its macros are imported.
    pub(super) outside: Vec<(Name, bool)>,
}

impl<'a> Rewriter<'a> {
    pub fn new(plan: &'a Plan<'a>, source: &'a Crate, own: Place) -> Self {
        let standard = ["std", "core", "alloc"].map(|name| (name, Place::Outside(name)));
        let named = source.externs.iter();
        let named = named.map(|(&name, &package)| (name, plan.place(package)));
        Rewriter {
            plan,
            source,
            own,
            externs: standard.into_iter().chain(named).collect(),
            around: Vec::new(),
            generics: Vec::new(),
            macros: TextualScope::default(),
            has_macro_use: false,
            wanted: Vec::new(),
            outside: Vec::new(),
        }
    }

    /// The edition that the crate is written in, and that of the bundle.
    pub(super) fn editions(&self) -> (Edition, Edition) {
        (self.source.edition, self.plan.edition)
    }

    /// Whether the code lies directly in the root of the bundle, beside the libraries.
    pub(super) fn is_at_root(&self, setting: Setting) -> bool {
        matches!(self.own, Place::Root) && setting.depth == 0 && !setting.in_rules
    }
}

impl Setting {
    /// How a path reaches the root of the bundle.
    pub fn root(self) -> &'static str {
        if self.in_rules {
            "$crate"
        } else {
            "crate"
        }
    }
}
