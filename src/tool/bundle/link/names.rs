//! Keeping the names of different crates apart.

use std::collections::{HashMap, HashSet};

use super::scopes::Scopes;
use crate::bundle::load::{Crate, Crates};
use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::token::{keep, Name, Token, Tokens};
use crate::bundle::syntax::{is_standard_crate, is_standard_macro};
use crate::project::dependencies::{Dependencies, PackageId};

/// Every name that a crate or an exported macro goes by.
pub fn of_crates_and_macros(crates: &Crates) -> HashSet<Name> {
    let mut names = crates.exported_macros.clone();
    names.extend(["std", "core", "alloc"]);
    for each in crates.all() {
        names.extend(each.externs.keys().chain([&each.name]));
        let declared = items(&each.body.tokens).filter(|item| item.kind == ItemKind::ExternCrate);
        names.extend(declared.map(|item| item.name()));
    }
    names
}

/// A module for each library: its own name, unless the binary or a crate `outside` has that.
pub fn modules(crates: &Crates, scopes: &Scopes, outside: Vec<Name>) -> HashMap<PackageId, Name> {
    let root = &crates.binary.body.tokens;
    let mut taken = bound_in(root);
    // `extern crate name;` gives way to the module.
    for item in items(root).filter(|item| item.kind == ItemKind::ExternCrate) {
        if item.name() == item.tokens.at(item.keyword + 2) {
            taken.remove(item.name());
        }
    }
    // A module at the root would hide what a glob brings there, and `use super::*` would spread it.
    let names = crates.libraries.iter().map(|library| library.name);
    taken.extend(
        names
            .filter(|name| scopes.is_taken_in(&crates.binary, name))
            .chain(outside),
    );
    let name = |library: &Crate| {
        let name = match is_standard_crate(library.name) {
            true => format!("{}_crate", library.name),
            false => library.name.to_owned(),
        };
        (library.package, unused(name, "_crate", &mut taken))
    };
    crates.libraries.iter().rev().map(name).collect()
}

/// The library that an item at the root holds.
pub fn package_of(item: Item, dependencies: &Dependencies) -> Option<PackageId> {
    let called = |name| {
        let mut ids = 0..dependencies.nodes.len();
        ids.find(|&id| item.is_library() && dependencies.is_called(id, name))
    };
    called(item.name()).or_else(|| called(crate_of(item.name())))
}

/// The name of a module's library, without what `modules` may have added.
pub fn crate_of(module: Name) -> Name {
    module.trim_end_matches("_crate")
}

/// `name`, with `suffix` as often as it takes to be new.
pub fn unused(mut name: String, suffix: &str, taken: &mut HashSet<Name>) -> Name {
    while taken.contains(name.as_str()) {
        name += suffix;
    }
    let name = keep(name);
    taken.insert(name);
    name
}

/// The names that a module's items declare or import, but for its macros.
pub fn bound_in(module: &[Token]) -> HashSet<Name> {
    let mut names = HashSet::new();
    for item in items(module) {
        match item.kind {
            ItemKind::Use => names.extend(item.leaves().iter().filter_map(|leaf| leaf.name)),
            ItemKind::Impl | ItemKind::MacroDefinition | ItemKind::MacroCall => {}
            _ => drop(names.insert(item.name())),
        }
    }
    names
}

/// Whether a macro of the binary would take over a call in a library that came after it.
pub fn captures_macro(crates: &Crates) -> bool {
    let defined: HashSet<&Name> = crates.binary.lasting_macros.iter().collect();
    let mut captures = false;
    for library in crates.libraries.iter().filter(|_| !defined.is_empty()) {
        library.body.tokens.visit(&mut |list, index| {
            let name = list[index].name();
            // A macro's name can be passed to another macro.
            let may_call = || is_standard_macro(name) || crates.exported_macros.contains(name);
            captures |= defined.contains(&name) && (list.is_call(index) || may_call());
        });
    }
    captures
}
