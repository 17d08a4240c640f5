//! Which macro a path means, where none of that name is in textual scope.

use super::graph::{Found, Graph, NodeId, Target};
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Name, Tokens};
use crate::bundle::syntax::{is_standard_crate, is_standard_macro};

impl Graph<'_> {
    /// The macros that a call's path may mean.
    pub fn macros_called(&self, call: NodeId) -> Vec<NodeId> {
        let node = &self.nodes[call];
        self.macros_at(node.module, &node.item.call().0)
    }

    /// The macros that `path` may mean in `scope`.
    pub fn macros_at(&self, scope: NodeId, path: &[Name]) -> Vec<NodeId> {
        let mut meanings = self.resolve(scope, path, &mut Vec::new());
        meanings.retain(|found| self.is(found, ItemKind::MacroDefinition));
        if let ([], &[name]) = (&meanings[..], path) {
            let library = self.library_offering(scope, name);
            meanings.extend(
                library
                    .into_iter()
                    .flat_map(|it| self.lookup(it, name, scope)),
            );
            meanings.retain(|found| self.is(found, ItemKind::MacroDefinition));
        }
        let mut macros: Vec<NodeId> = meanings.iter().filter_map(Found::node).collect();
        macros.sort_unstable();
        macros.dedup();
        macros
    }

    /// The root of the library whose `#[macro_use] extern crate` gives `scope` this macro.
    pub fn library_offering(&self, scope: NodeId, name: Name) -> Option<NodeId> {
        if self.units.is_empty() || self.imports_macro(scope, name) {
            return None;
        }
        let items = &self.nodes[self.nodes[scope].crate_root].children;
        let libraries = items.iter().filter(|&&id| {
            let item = self.nodes[id].item;
            let listed = attribute::find(item.tokens, "macro_use").map(|it| it.inner_at(1));
            item.kind == ItemKind::ExternCrate
                && listed.is_some_and(|listed| listed.is_empty() || listed.mentions(name))
        });
        let offers = libraries
            .flat_map(|&id| self.meanings(id))
            .filter_map(|root| {
                let meanings = self.lookup(root.node()?, name, scope).into_iter();
                let macros = meanings.filter(|found| self.may_be_macro(found));
                Some((
                    macros.map(|found| found.node().is_some()).max()?,
                    root.node()?,
                ))
            });
        // The last offer wins, but a macro goes before an import that only may be one.
        offers.max_by_key(|offer| offer.0).map(|offer| offer.1)
    }

    /// Whether an import hides the macro of this name that `#[macro_use]` would offer.
    pub fn imports_macro(&self, scope: NodeId, name: Name) -> bool {
        let scopes = self.lexical_scopes(scope);
        let mut meanings = scopes.flat_map(|scope| self.lookup(scope, name, scope));
        meanings.any(|found| !found.via.is_empty() && self.may_be_macro(&found))
    }

    fn may_be_macro(&self, found: &Found) -> bool {
        let Target::Outside(import) = found.target else {
            return self.is(found, ItemKind::MacroDefinition);
        };
        self.nodes[import].leaf().is_some_and(|leaf| {
            let is_standard = leaf.path.iter().take(2).any(|it| is_standard_crate(it));
            let is_macro = || leaf.path.last().is_some_and(|it| is_standard_macro(it));
            leaf.name.is_some() && (!is_standard || is_macro())
        })
    }
}
