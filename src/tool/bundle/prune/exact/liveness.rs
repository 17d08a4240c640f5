//! Pruning by name, with all of the binary's own code and under each configuration.

use std::collections::HashSet;
use std::mem;

use super::configuration::{distinct, Configuration};
use crate::bundle::prune::mark::{Cuts, Rules};
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Found, Graph, NodeId, ROOT};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::predicates;
use crate::bundle::syntax::token::Body;

pub struct Liveness<'a> {
    pub code: &'a Body,
    pub graph: Graph<'a>,
    pub rules: Rules,
    /// The binary's own items, and what its imports lead to.
    pub starts: Vec<NodeId>,
}

impl<'a> Liveness<'a> {
    pub fn of(code: &'a Body) -> Self {
        let graph = Graph::of_bundle(&code.tokens);
        let own = (0..graph.nodes.len()).filter(|&id| graph.library(id).is_none());
        Liveness {
            code,
            rules: Rules::of(&graph, &[]),
            starts: own
                .flat_map(|id| imported(&graph, id).chain([id]))
                .collect(),
            graph,
        }
    }

    /// Whether each node is live.
    pub fn after(&self, cuts: &Cuts) -> Vec<bool> {
        self.rules.live_nodes(&self.graph, cuts, &self.starts)
    }

    /// One of each set of configurations in which the same items are live, with the same conditions.
    pub fn telling(&self, all: &[Configuration], emptied: &HashSet<NodeId>) -> Vec<Configuration> {
        let own_code = |id: NodeId| match self.graph.nodes[id].item {
            item if emptied.contains(&id) => item.header(),
            item if matches!(
                item.kind,
                ItemKind::Module | ItemKind::Impl | ItemKind::Trait
            ) =>
            {
                item.header()
            }
            item => item.tokens,
        };
        let (mut telling, mut seen) = (distinct(all, &self.code.tokens), HashSet::new());
        if telling.len() > 1 {
            telling.retain(|configuration| {
                let (dropped, emptied) = (self.disabled(configuration), emptied.clone());
                let live = self.after(&Cuts {
                    dropped,
                    emptied,
                    ..Cuts::default()
                });
                let code = (0..live.len()).filter(|&id| live[id]).map(own_code);
                let values = code
                    .flat_map(predicates::all)
                    .map(|it| configuration.value(it));
                seen.insert((Vec::from_iter(values), live))
            });
        }
        telling.into_iter().cloned().collect()
    }

    /// The items of the libraries that a configuration leaves out.
    fn disabled(&self, configuration: &Configuration) -> HashSet<NodeId> {
        let mut disabled = HashSet::new();
        for (id, node) in self.graph.nodes.iter().enumerate() {
            let is_off = configuration.disables(node.item) && self.graph.library(id).is_some();
            if is_off || disabled.contains(&node.parent) {
                disabled.insert(id);
            }
        }
        disabled
    }
}

/// Prunes by name, where a name means only what one configuration has at a time. So what only the
/// code for Linux names does not bring its twin for Windows along.
pub fn prune_in_each(code: &Body, all: &[Configuration]) -> Body {
    let mut liveness = Liveness::of(code);
    let each = distinct(all, &code.tokens).into_iter().map(|it| Cuts {
        dropped: liveness.disabled(it),
        ..Cuts::default()
    });
    let each = Vec::from_iter(each);
    let (mut live, mut unchanged) = (vec![false; liveness.graph.nodes.len()], 0);
    for cuts in each.iter().cycle() {
        unchanged += 1;
        for (id, is_live) in liveness.after(cuts).into_iter().enumerate() {
            // What is kept for one configuration must also compile in the others.
            if is_live && !mem::replace(&mut live[id], true) {
                liveness.starts.push(id);
                if !each.iter().any(|it| it.dropped.contains(&id)) {
                    liveness.starts.extend(imported(&liveness.graph, id));
                }
                unchanged = 1;
            }
        }
        if unchanged == each.len() {
            break;
        }
    }
    rebuild(code, ROOT, &liveness.graph, &live, &|_, _| {})
}

fn imported<'g>(graph: &'g Graph, id: NodeId) -> impl Iterator<Item = NodeId> + 'g {
    let import = graph.imports.get(&id).into_iter();
    import.flat_map(|it| &it.meanings).flat_map(Found::nodes)
}
