//! A trait must be in scope for its methods to be called, so a call keeps it and its imports.

use super::facts::Fact;
use super::marker::{Marker, Methods};
use super::outside;
use crate::bundle::resolve::{NodeId, Target};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{keep, Name};

impl Marker<'_> {
    /// Notes that code in `module` uses this name as a method or an associated item.
    pub fn use_member(&mut self, module: NodeId, name: Name) {
        self.facts.learn(Fact::Mentioned(name));
        let traits = self.enter(module).remove(name);
        self.facts.mark_all(traits.unwrap_or_default());
    }

    /// Notes that `module` has live code, which needs every import that could be anything.
    pub fn enter(&mut self, module: NodeId) -> &mut Methods {
        if !self.methods.contains_key(&module) {
            let graph = self.graph;
            let mut methods = Methods::new();
            self.add_traits(module, module, &[], &mut methods);
            graph.through_globs(module, module, &|_| false, &mut |way| {
                match way.source.node().map(|id| (id, graph.kind(id))) {
                    Some((id, ItemKind::Module)) => {
                        self.add_traits(id, way.vantage, way.globs, &mut methods)
                    }
                    Some((_, ItemKind::Enum)) => {}
                    // A library's re-export of procedural macros stays only if a path uses it.
                    None if self.is_macro_reexport(way.globs[way.globs.len() - 1]) => {}
                    _ => self.facts.mark_all(way.globs.iter().copied()),
                }
            });
            self.methods.insert(module, methods);
        }
        self.methods.entry(module).or_default()
    }

    fn add_traits(
        &mut self,
        module: NodeId,
        viewer: NodeId,
        globs: &[NodeId],
        methods: &mut Methods,
    ) {
        let graph = self.graph;
        if self.opaque.contains(&module) {
            self.facts.mark_all(globs.iter().copied());
        }
        let bindings = graph.possible_traits.get(&module).into_iter().flatten();
        let visible = bindings.filter(|&&binding| graph.is_visible(binding, viewer));
        for found in visible.flat_map(|&binding| graph.meanings(binding)) {
            let needed = || globs.iter().copied().chain(found.nodes());
            match self.method_names(found.target) {
                Some(names) => names
                    .iter()
                    .for_each(|name| methods.entry(name).or_default().extend(needed())),
                None => self.facts.mark_all(needed()),
            }
        }
    }

    fn is_macro_reexport(&self, glob: NodeId) -> bool {
        let node = &self.graph.nodes[glob];
        let mut path = node.leaf().into_iter().flat_map(|leaf| &leaf.path);
        node.item.is_public && path.any(|name| self.macro_crates.contains(name))
    }

    /// `None` if it may be a trait whose methods are unknown.
    fn method_names(&self, target: Target) -> Option<Vec<Name>> {
        let nodes = &self.graph.nodes;
        match target {
            Target::Item(id) if nodes[id].item.kind == ItemKind::Trait => {
                let members = nodes[id].children.iter();
                members
                    .filter(|member| !self.facts.barred.contains(member))
                    .map(|&member| nodes[member].item)
                    .map(|item| (item.kind != ItemKind::MacroCall).then(|| item.name()))
                    .collect()
            }
            Target::Item(_) => Some(Vec::new()),
            Target::Outside(import) => {
                let leaf = nodes[import].leaf().filter(|leaf| leaf.name.is_some())?;
                let names = outside::methods(&leaf.path, self.macro_crates)?;
                Some(names.into_iter().map(keep).collect())
            }
        }
    }
}
