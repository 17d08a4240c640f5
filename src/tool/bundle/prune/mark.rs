//! Spreads liveness from `main` until nothing new follows.

use std::collections::HashSet;

use super::facts::{Clauses, Fact, Facts};
use super::marker::Marker;
use super::roots::is_unnamed;
use crate::bundle::resolve::{Found, Graph, NodeId, Target};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Name, Tokens};

/// What exact pruning takes out, although live code may name it.
#[derive(Default)]
pub struct Cuts {
    pub dropped: HashSet<NodeId>,
    /// The functions that lose their bodies.
    pub emptied: HashSet<NodeId>,
    /// Whether a member stays for as long as its type or trait does, even if nothing names it.
    pub spares_members: bool,
}

/// What makes the nodes of a graph live, besides being named.
pub struct Rules {
    conditional: Vec<(NodeId, Clauses)>,
    /// The nodes whose code has an effect, each with what must be live for that to matter.
    roots: Vec<(NodeId, Clauses)>,
    /// The outside crates that have only macros, and so no traits.
    macro_crates: Vec<Name>,
}

impl Rules {
    pub fn of(graph: &Graph, macro_crates: &[Name]) -> Rules {
        let (roots, mut conditional) = (graph.roots(), Vec::new());
        for (id, node) in graph
            .nodes
            .iter()
            .enumerate()
            .filter(|it| !it.1.is_member())
        {
            if matches!(node.item.kind, ItemKind::Trait | ItemKind::Impl) {
                conditional.extend(graph.rules(id));
            } else if node.item.kind == ItemKind::InnerAttribute
                || is_unnamed(node.item) && roots.binary_search(&id).is_err()
            {
                conditional.push((id, vec![vec![Fact::Live(node.module)]]));
            }
        }
        let roots = roots.into_iter().map(|id| (id, graph.preconditions(id)));
        Rules {
            conditional,
            roots: roots.collect(),
            macro_crates: macro_crates.to_vec(),
        }
    }

    /// Whether each node has an effect, or can be reached from one that has or from `starts`.
    pub fn live_nodes(&self, graph: &Graph, cuts: &Cuts, starts: &[NodeId]) -> Vec<bool> {
        let facts = self.mark(graph, cuts, starts);
        // Procedural macros have been expanded, so their imports go even if a live type shares a name.
        let is_macro = |found: &Found| match found.target {
            Target::Outside(import) => graph.nodes[import].leaf().is_some_and(|leaf| {
                let first = leaf.path.iter().find(|&&name| name != "::");
                first.is_some_and(|name| self.macro_crates.contains(name))
            }),
            Target::Item(_) => false,
        };
        let imports_macro = |id| {
            let import = graph.imports.get(&id);
            import.is_some_and(|it| it.meanings.iter().all(is_macro))
        };
        let ids = 0..graph.nodes.len();
        ids.map(|id| facts.is_live(id) && !imports_macro(id))
            .collect()
    }

    fn mark(&self, graph: &Graph, cuts: &Cuts, starts: &[NodeId]) -> Facts {
        let mut marker = Marker::new(graph, &self.macro_crates);
        marker.facts.barred.extend(&cuts.dropped);
        marker.facts.mark_all(starts.iter().copied());
        for (id, clauses) in self
            .conditional
            .iter()
            .filter(|it| !cuts.dropped.contains(&it.0))
        {
            let is_on_items = |clause: &&Vec<Fact>| matches!(clause[..], [Fact::Live(_), ..]);
            let waited_for = clauses
                .iter()
                .filter(|it| !cuts.spares_members || is_on_items(it));
            marker.facts.watch(*id, waited_for);
        }
        for (root, clauses) in self.roots.iter().filter(|it| !cuts.emptied.contains(&it.0)) {
            marker.facts.watch(*root, clauses.iter());
            if graph.kind(*root) == ItemKind::MacroCall {
                marker.opaque.insert(graph.nodes[*root].module);
            }
        }
        loop {
            if let Some((definition, context)) = marker.pending_macros.pop() {
                marker.scan_rules(definition, &context);
            } else if let Some(id) = marker.facts.next_live() {
                marker.enliven(id, cuts.emptied.contains(&id));
            } else {
                return marker.facts;
            }
        }
    }
}

impl Marker<'_> {
    fn enliven(&mut self, id: NodeId, is_emptied: bool) {
        let (graph, facts) = (self.graph, &mut self.facts);
        let node = &graph.nodes[id];
        facts.learn(Fact::Live(node.parent));
        if let Some(import) = graph.imports.get(&id) {
            facts.mark_all(import.prefix.iter().copied());
            // It must lead somewhere, though no path need go through it.
            if node.is_generated || node.leaf().is_some_and(|leaf| leaf.name.is_none()) {
                facts.mark_found(&import.meanings);
            }
            return;
        }
        // What a macro writes cannot be edited, but a round can be taken out of its call.
        if node.is_generated || !node.expanded.is_empty() {
            let is_optional = |&child: &NodeId| graph.nodes[child].round().is_some();
            let children = node.children.iter().copied();
            if !node.children.first().is_some_and(is_optional) || !graph.is_understood(id) {
                facts.mark_all(children);
            }
        }
        // A trait and its impls must agree on their members.
        let container = graph.nodes[node.parent].item;
        if node.is_member()
            && (container.kind == ItemKind::Trait || container.header().mentions("for"))
        {
            facts.learn(Fact::Mentioned(node.item.name()));
        }
        self.scan_node(id, is_emptied);
    }
}
