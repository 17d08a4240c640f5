//! What one name means in one module: its own bindings, and then those that its globs bring.

use super::graph::{Found, Graph, NodeId, Target};
use super::tables::Set;
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Name, Token};

/// A chain of globs, from the module at hand to a module or an enum that it imports from.
pub struct Way<'w> {
    pub globs: &'w [NodeId],
    pub source: &'w Found,
    /// Only what is visible from here gets along the whole chain.
    pub vantage: NodeId,
    is_shadowed: bool,
}

/// All that matters of how a module was reached. Each is explored once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arrival {
    module: NodeId,
    vantage: NodeId,
    /// The last glob on the way that the judge may leave out.
    condition: Option<NodeId>,
    is_shadowed: bool,
}

impl Graph<'_> {
    /// What `module::name` means to code in `viewer`.
    pub fn lookup(&self, module: NodeId, name: Name, viewer: NodeId) -> Vec<Found> {
        if matches!(name, "self" | "super") {
            let found = self.named_ancestors(module).nth((name == "super").into());
            return found.into_iter().map(Found::item).collect();
        } else if module == viewer && !self.is_known(name) {
            return Vec::new();
        }
        let mut meanings = self.bound(module, name, viewer);
        let mut outside = Vec::new();
        let shadows = |module| self.shadows_modules(module, name);
        self.through_globs(module, viewer, &shadows, &mut |way| match way
            .source
            .node()
            .map(|id| (id, self.kind(id)))
        {
            Some((id, ItemKind::Module)) => {
                let found = self.bound(id, name, way.vantage).into_iter();
                let found = found.filter(|it| !way.is_shadowed || !self.is(it, ItemKind::Module));
                meanings.extend(found.map(|found| found.behind(way.globs)));
            }
            Some((id, ItemKind::Enum)) => {
                if self.nodes[id]
                    .item
                    .body()
                    .iter()
                    .any(|word| word.name() == name)
                {
                    meanings.push(way.source.behind(way.globs));
                }
            }
            _ => outside.push(way.source.behind(way.globs)),
        });
        // A bare name that nothing binds is most likely a variable.
        if meanings.is_empty() && module != viewer {
            meanings = outside;
        }
        meanings
    }

    pub(super) fn is_known(&self, name: Name) -> bool {
        self.by_name.contains_key(name) || self.variants.contains(name)
    }

    /// The module's own bindings of the name.
    fn bound(&self, module: NodeId, name: Name, viewer: NodeId) -> Vec<Found> {
        let bindings = self.bindings.get(&(module, name)).into_iter().flatten();
        let visible = bindings.filter(|&&binding| self.is_visible(binding, viewer));
        visible.flat_map(|&id| self.meanings(id)).collect()
    }

    /// A type or module hides the modules of globs, unless the judge may leave it out.
    fn shadows_modules(&self, module: NodeId, name: Name) -> bool {
        self.bound(module, name, module).iter().any(|found| {
            let is_certain = !found.nodes().any(|id| self.is_conditional(id));
            found.node().is_some() && self.can_qualify(found) && is_certain
        })
    }

    /// Calls `action` with each way along the module's globs. A way is shadowed once it has gone
    /// through a module that `shadows`.
    pub fn through_globs(
        &self,
        module: NodeId,
        viewer: NodeId,
        shadows: &impl Fn(NodeId) -> bool,
        action: &mut impl FnMut(Way),
    ) {
        if !self.globs.contains_key(&module) {
            return;
        }
        let start = Arrival {
            module,
            vantage: viewer,
            condition: None,
            is_shadowed: false,
        };
        let (mut seen, mut pending) = (Set::from_iter([start]), vec![(start, Vec::new())]);
        while let Some((at, mut globs)) = pending.pop() {
            let vantage = self.common_ancestor(at.vantage, at.module);
            let is_shadowed = at.is_shadowed || shadows(at.module);
            let is_open = |glob: &&NodeId| self.is_visible(**glob, at.vantage);
            for &glob in self.globs[&at.module].iter().filter(is_open) {
                globs.push(glob);
                let sources = self
                    .imports
                    .get(&glob)
                    .into_iter()
                    .flat_map(|it| &it.meanings);
                for source in sources.filter(|source| self.can_qualify(source)) {
                    action(Way {
                        globs: &globs,
                        source,
                        vantage,
                        is_shadowed,
                    });
                    let further = source.node().filter(|id| self.globs.contains_key(id));
                    let next = further.map(|module| Arrival {
                        module,
                        vantage,
                        condition: self.is_conditional(glob).then_some(glob).or(at.condition),
                        is_shadowed,
                    });
                    let next = next.filter(|&next| next.module != module && seen.insert(next));
                    pending.extend(next.map(|next| (next, globs.clone())));
                }
                globs.pop();
            }
        }
    }

    /// What a binding stands for: itself, or if it is an import, what that leads to.
    pub fn meanings(&self, binding: NodeId) -> Vec<Found> {
        let node = &self.nodes[binding];
        if node.leaf().is_some() {
            let meanings = self
                .imports
                .get(&binding)
                .into_iter()
                .flat_map(|it| &it.meanings);
            return meanings.map(|found| found.behind(&[binding])).collect();
        }
        let root = match node.item.after_keyword().get(1).map(Token::name) {
            _ if node.item.kind != ItemKind::ExternCrate => None,
            Some("self") => Some(node.crate_root),
            name => name.and_then(|name| self.extern_crate(node.crate_root, name)),
        };
        vec![Found {
            target: Target::Item(root.unwrap_or(binding)),
            via: root.map(|_| binding).into_iter().collect(),
        }]
    }

    /// The root of the crate that another one calls `name`.
    pub(super) fn extern_crate(&self, user: NodeId, name: Name) -> Option<NodeId> {
        let anchor = self.units.get(&user)?.externs.get(name)?;
        self.anchors.get(anchor).copied()
    }
}
