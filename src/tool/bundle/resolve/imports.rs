//! Whole paths, and with them what each import leads to.

use super::graph::{Found, Graph, Import, NodeId, Target};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::Name;

/// Imports are resolved in rounds, and a chain of re-exports needs a round for each link.
const MAX_ROUNDS: usize = 256;

impl Graph<'_> {
    pub(super) fn resolve_imports(&mut self) {
        let leaves = (0..self.nodes.len()).filter(|&id| self.nodes[id].leaf().is_some());
        let mut leaves: Vec<NodeId> = leaves.collect();
        for _ in 0..MAX_ROUNDS {
            let mut has_changed = false;
            for &id in &leaves {
                // It is out of the table meanwhile, so that it cannot find itself.
                let old = self.imports.remove(&id);
                let new = self.resolve_import(id);
                has_changed |= old.as_ref() != Some(&new);
                self.imports.insert(id, new);
            }
            if !has_changed {
                break;
            }
            // A chain that runs against one order runs with the other.
            leaves.reverse();
        }
    }

    fn resolve_import(&self, id: NodeId) -> Import {
        let node = &self.nodes[id];
        let from_root = (self.units.get(&node.crate_root)).is_some_and(|it| it.imports_from_root);
        let path = node.leaf().map_or(&[][..], |leaf| &leaf.path);
        let (first, rest) = match path {
            [] => (vec![Found::item(node.crate_root)], path),
            ["::", rest @ ..] if from_root => (vec![Found::item(node.crate_root)], rest),
            ["::", name, rest @ ..] => (self.crates_called(node.crate_root, name), rest),
            [name, rest @ ..] if from_root && !matches!(*name, "self" | "super") => {
                (self.first_segment(node.crate_root, name), rest)
            }
            [name, rest @ ..] => (self.first_segment(node.module, name), rest),
        };
        let mut prefix = Vec::new();
        let mut meanings = self.follow(first, rest, node.module, &mut prefix);
        if meanings.is_empty() {
            let (target, via) = (Target::Outside(id), Vec::new());
            meanings.push(Found { target, via });
        }
        prefix.sort_unstable();
        prefix.dedup();
        Import { meanings, prefix }
    }

    /// What `path` means in `scope`. What it goes through is added to `passed`.
    pub fn resolve(&self, scope: NodeId, path: &[Name], passed: &mut Vec<NodeId>) -> Vec<Found> {
        path.split_first().map_or(Vec::new(), |(first, rest)| {
            self.follow(self.first_segment(scope, first), rest, scope, passed)
        })
    }

    /// Follows `rest` through modules, and adds what it passes to `passed`. A path that goes on
    /// into a type, as to a variant, means that type.
    pub fn follow(
        &self,
        mut meanings: Vec<Found>,
        rest: &[Name],
        viewer: NodeId,
        passed: &mut Vec<NodeId>,
    ) -> Vec<Found> {
        for &name in rest {
            let mut next = Vec::new();
            for found in merged(meanings).iter().filter(|it| self.can_qualify(it)) {
                passed.extend(found.nodes());
                match found.node().map(|id| (id, self.kind(id))) {
                    Some((module, ItemKind::Module)) => {
                        next.extend(self.lookup(module, name, viewer))
                    }
                    Some((id, ItemKind::Enum | ItemKind::Alias)) => next.push(Found::item(id)),
                    _ => {}
                }
            }
            meanings = next;
        }
        merged(meanings)
    }

    pub fn first_segment(&self, scope: NodeId, name: Name) -> Vec<Found> {
        let crate_root = self.nodes[scope].crate_root;
        match name {
            "self" | "super" => return self.lookup(scope, name, scope),
            "crate" | "$crate" => return vec![Found::item(crate_root)],
            _ if name.starts_with('$') => {
                return Vec::from_iter(self.anchors.get(name).copied().map(Found::item))
            }
            _ if self.units.is_empty() && !self.is_known(name) => return Vec::new(),
            _ => {}
        }
        let mut meanings = Vec::new();
        let is_settled = self.lexical_scopes(scope).any(|scope| {
            meanings.extend(self.lookup(scope, name, scope));
            (meanings.iter()).any(|found| found.node().is_some() && self.can_qualify(found))
        });
        if !is_settled {
            meanings.extend(self.crates_called(crate_root, name));
        }
        let extents = self.ancestors(scope);
        let macros = extents.filter_map(|extent| self.textual.get(&(extent, name)));
        meanings.extend(macros.flatten().copied().map(Found::item));
        meanings
    }

    /// The extern prelude: the dependencies, and the `extern crate` items at the root.
    pub fn crates_called(&self, crate_root: NodeId, name: Name) -> Vec<Found> {
        let at_root = self.bindings.get(&(crate_root, name)).into_iter().flatten();
        let declared = at_root.filter(|&&id| self.kind(id) == ItemKind::ExternCrate);
        let mut crates: Vec<Found> = declared.flat_map(|&id| self.meanings(id)).collect();
        if crates.is_empty() {
            crates.extend(self.extern_crate(crate_root, name).map(Found::item));
        }
        crates
    }
}

/// One entry for each target, so that a cycle of imports cannot grow the list for ever.
fn merged(mut meanings: Vec<Found>) -> Vec<Found> {
    meanings.sort_by_key(|found| found.target);
    meanings.dedup_by(|later, first| {
        let is_same = later.target == first.target;
        if is_same {
            first.via.append(&mut later.via);
        }
        is_same
    });
    for found in &mut meanings {
        found.via.sort_unstable();
        found.via.dedup();
    }
    meanings
}
