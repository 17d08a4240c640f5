//! Spreads liveness from `main` until nothing new follows.

use std::collections::HashSet;

use super::facts::{Fact, Facts};
use super::marker::Marker;
use super::roots::is_unnamed;
use crate::bundle::resolve::{Found, Graph, NodeId, Target, ROOT};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Name, Tokens};

/// What exact pruning takes out, although live code may name it.
#[derive(Default)]
pub struct Cuts {
    pub dropped: HashSet<NodeId>,
    /// The functions that lose their bodies.
    pub emptied: HashSet<NodeId>,
}

pub fn main_function(graph: &Graph) -> Vec<NodeId> {
    let meanings = graph.first_segment(ROOT, "main");
    meanings.iter().flat_map(Found::nodes).collect()
}

/// Whether each node has an effect, or can be reached from one that has or from `starts`.
pub fn live_nodes(
    graph: &Graph,
    macro_crates: &[Name],
    cuts: &Cuts,
    starts: &[NodeId],
) -> Vec<bool> {
    let facts = mark(graph, macro_crates, cuts, starts);
    // Procedural macros have been expanded, so their imports go even if a live type shares a name.
    let is_macro = |found: &Found| match found.target {
        Target::Outside(import) => graph.nodes[import].leaf().is_some_and(|leaf| {
            let first = leaf.path.iter().find(|&&name| name != "::");
            first.is_some_and(|name| macro_crates.contains(name))
        }),
        Target::Item(_) => false,
    };
    let imports_macro = |id| {
        graph
            .imports
            .get(&id)
            .is_some_and(|it| it.meanings.iter().all(is_macro))
    };
    let ids = 0..graph.nodes.len();
    ids.map(|id| facts.is_live(id) && !imports_macro(id))
        .collect()
}

fn mark(graph: &Graph, macro_crates: &[Name], cuts: &Cuts, starts: &[NodeId]) -> Facts {
    let mut marker = Marker::new(graph, macro_crates);
    let (facts, mut roots) = (&mut marker.facts, graph.roots());
    facts.barred.clone_from(&cuts.dropped);
    roots.retain(|id| !cuts.emptied.contains(id));
    for (id, node) in graph.nodes.iter().enumerate() {
        if node.is_member() {
            continue;
        } else if matches!(node.item.kind, ItemKind::Trait | ItemKind::Impl) {
            (graph.rules(id).into_iter()).for_each(|(node, clauses)| facts.watch(node, clauses));
        } else if node.item.kind == ItemKind::InnerAttribute
            || is_unnamed(node.item) && roots.binary_search(&id).is_err()
        {
            facts.watch(id, vec![vec![Fact::Live(node.module)]]);
        }
    }
    facts.mark_all(starts.iter().copied());
    for root in roots {
        marker.facts.watch(root, graph.preconditions(root));
        if graph.kind(root) == ItemKind::MacroCall {
            marker.opaque.insert(graph.nodes[root].module);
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
