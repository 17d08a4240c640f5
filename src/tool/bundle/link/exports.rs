//! `#[macro_export]` puts a macro at the root of the bundle, wherever its library went.
//!
//! So each library imports its macros back, which keeps `library::name!` valid. A macro keeps its
//! name unless something else could then be mistaken for it; in that case it is defined as
//! `library_name`, and imported back as `name`.

use std::collections::{HashMap, HashSet};

use super::clashes::{declared_names, may_meet_standard_item, outside_imports, Globs};
use super::names::unused;
use crate::bundle::load::Crates;
use crate::bundle::macros::is_exported;
use crate::bundle::syntax::item::items;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Name, Origin, Token, Tokens};
use crate::bundle::syntax::{attribute, is_among, is_prelude_macro};
use crate::project::dependencies::PackageId;

pub struct Export {
    pub package: PackageId,
    pub name: Name,
    /// Its name at the root of the bundle.
    pub root_name: Name,
    /// For each definition, the conditions that it stands under.
    conditions: Vec<Vec<String>>,
}

#[derive(Default)]
pub struct Exports {
    all: Vec<Export>,
    index: HashMap<(PackageId, Name), usize>,
    /// The exported names that another macro goes by too.
    pub contested: HashSet<Name>,
    /// For each other name, its library.
    owners: HashMap<Name, PackageId>,
}

impl Exports {
    pub fn plan(crates: &Crates, modules: &HashMap<PackageId, Name>) -> Exports {
        let mut exports = Exports::default();
        for library in &crates.libraries {
            exports.collect(library.package, &library.body.tokens, &mut Vec::new());
        }
        if !exports.all.is_empty() {
            let (mut taken, shared) = declared_names(crates);
            let globs = outside_imports(crates, &mut taken);
            taken.extend(modules.values());
            for export in &mut exports.all {
                let name = export.name;
                if is_prelude_macro(name) || shared.contains(name) {
                    exports.contested.insert(name);
                } else {
                    exports.owners.insert(name, export.package);
                }
                let may_clash = match globs {
                    Globs::None => false,
                    Globs::Standard => may_meet_standard_item(name, export.package, crates),
                    Globs::Any => true,
                };
                if may_clash || taken.contains(name) || exports.contested.contains(name) {
                    let prefixed = format!("{}_{name}", modules[&export.package]);
                    export.root_name = unused(prefixed, "_", &mut taken);
                }
            }
        }
        exports
    }

    fn collect(&mut self, package: PackageId, tokens: &[Token], conditions: &mut Vec<String>) {
        for (index, token) in tokens.iter().enumerate() {
            let is_exported = is_exported(tokens, index);
            let is_module = token.text == "{" && tokens.at(index.wrapping_sub(2)) == "mod";
            let outer = conditions.len();
            if is_exported || is_module {
                let keyword = if is_module { index - 2 } else { index };
                let start = attribute::item_start(tokens, keyword);
                conditions.extend(attribute::conditions(&tokens[start..keyword]));
            }
            if is_exported {
                self.add(package, tokens[index + 2].name(), conditions.clone());
            } else if index < 3 || !tokens.is_macro_definition(index - 3) {
                self.collect(package, token.inner(), conditions);
            }
            conditions.truncate(outer);
        }
    }

    fn add(&mut self, package: PackageId, name: Name, conditions: Vec<String>) {
        let index = *self.index.entry((package, name)).or_insert(self.all.len());
        if index == self.all.len() {
            self.all.push(Export {
                package,
                name,
                root_name: name,
                conditions: Vec::new(),
            });
        }
        self.all[index].conditions.push(conditions);
    }

    pub fn find(&self, package: PackageId, name: Name) -> Option<&Export> {
        self.index
            .get(&(package, name))
            .map(|&index| &self.all[index])
    }

    /// The library of an exported macro, if no other macro has its name.
    pub fn only_owner(&self, name: Name) -> Option<PackageId> {
        self.owners.get(name).copied()
    }

    /// The items that bring a library's macros back to it.
    pub fn imports_for(&self, library: PackageId) -> Vec<Token> {
        let mut code = String::from("\n");
        for export in self.all.iter().filter(|e| e.package == library) {
            if export.conditions.iter().all(|list| !list.is_empty()) {
                let each = export
                    .conditions
                    .iter()
                    .map(|list| format!("all({})", list.join(", ")));
                code += &format!("\n#[cfg(any({}))]", each.collect::<Vec<_>>().join(", "));
            }
            let Export {
                name, root_name, ..
            } = export;
            let raw = if is_among(name, "try async await gen dyn") {
                "r#"
            } else {
                ""
            };
            code += &match name == root_name {
                true => format!("\npub use crate::{raw}{name};"),
                false => format!("\npub use crate::{root_name} as {raw}{name};"),
            };
        }
        snippet(code, Origin::default())
    }

    /// A macro that keeps its name is at the root already, and cannot be imported there too.
    pub fn drop_root_imports(&self, root: &mut Body) {
        let kept = self
            .all
            .iter()
            .filter(|export| export.name == export.root_name);
        let present: HashSet<Name> = kept.map(|export| export.name).collect();
        let mut out = Rebuilder::default();
        for item in items(&root.tokens) {
            let leaves = item.leaves();
            let stays = leaves
                .iter()
                .map(|leaf| !leaf.name.is_some_and(|n| present.contains(n)));
            match stays.clone().all(|stays| stays) {
                true => out.extend(item.tokens.to_vec()),
                false => out.replace(
                    item.tokens[0].lead,
                    item.with_leaves(stays).unwrap_or_default(),
                ),
            }
        }
        out.finish(root);
    }
}
