//! Which modules can give their items to their parents without a clash of names.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::bundle::resolve::{Found, Graph, NodeId, Target};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Name, Tokens};
use crate::bundle::syntax::{attribute, is_among, is_standard_crate};

/// What code means by these names without an import, so that a neighbour's item would hide it.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default Drop Eq Err Extend Fn FnMut FnOnce From \
    Into IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some \
    String Sync ToOwned ToString TryFrom TryInto Vec alloc core drop std";

/// What each name that a module binds or uses stands for. One from the prelude stands for nothing.
type Meanings = HashMap<Name, BTreeSet<String>>;

/// For each node of the graph, whether it is a module of these libraries that can go.
pub fn dissolvable(graph: &Graph, libraries: &[Name]) -> Vec<bool> {
    let mut own_words = HashSet::new();
    for (id, node) in graph.nodes.iter().enumerate() {
        if graph.library(id).is_none() && node.item.kind != ItemKind::Module {
            (node.item.tokens).visit(&mut |list, index| {
                let is_in_path = list.at(index + 1) == "::" || node.item.kind == ItemKind::Use;
                own_words.extend(is_in_path.then(|| list[index].name()));
            });
        }
    }
    let (mut goes, mut all) = (vec![false; graph.nodes.len()], HashMap::new());
    // A module comes before all that is in it, so this goes from the inside out.
    for (id, node) in graph.nodes.iter().enumerate().rev() {
        let library = graph.library(id).filter(|&it| it != id);
        let is_chosen = library.is_some_and(|it| libraries.contains(&graph.nodes[it].item.name()));
        if !is_chosen || node.item.kind != ItemKind::Module || node.is_generated {
            continue;
        }
        let inner = all.remove(&id).unwrap_or_else(|| meanings(graph, id));
        let outer = (all.entry(node.module)).or_insert_with(|| meanings(graph, node.module));
        let is_plain =
            node.item.tokens.at(0) != "#" && attribute::skip_inner(node.item.body()) == 0;
        let agrees = |(name, meaning)| outer.get(name).map_or(true, |it| it == meaning);
        goes[id] = is_plain && !own_words.contains(node.item.name()) && inner.iter().all(agrees);
        match goes[id] {
            true => outer.extend(inner),
            false => _ = (outer.entry(node.item.name()).or_default()).insert(id.to_string()),
        }
    }
    goes
}

/// The libraries' modules are left out, since it is not known yet which of them stay.
fn meanings(graph: &Graph, module: NodeId) -> Meanings {
    let mut words = HashSet::new();
    for &id in &graph.nodes[module].children {
        let item = graph.nodes[id].item;
        let code = if item.kind == ItemKind::Module {
            &[]
        } else {
            item.tokens
        };
        code.visit(&mut |list, index| {
            let is_first = list[index].is_segment() && !matches!(list.before(index), "::" | ".");
            words.extend(is_first.then(|| list[index].name()));
        });
    }
    let bound = graph.bindings.keys().filter(|key| key.0 == module);
    words.extend(bound.map(|key| key.1));
    words.retain(|&word| !is_among(word, "_ self super crate"));
    let meaning = |word: Name| {
        let found = graph.lookup(module, word, module).into_iter();
        let meaning: BTreeSet<String> = found.filter_map(|it| identity(graph, &it)).collect();
        (!meaning.is_empty() || is_among(word, PRELUDE)).then_some((word, meaning))
    };
    words.into_iter().filter_map(meaning).collect()
}

/// The same for each way to one item.
fn identity(graph: &Graph, found: &Found) -> Option<String> {
    match found.target {
        Target::Item(id) => (graph.kind(id) != ItemKind::Module).then(|| id.to_string()),
        Target::Outside(import) => {
            let path = graph.nodes[import].leaf()?.path.iter().copied();
            let path = path.skip_while(|&it| it == "::" || is_standard_crate(it));
            Some(Vec::from_iter(path).join("::"))
        }
    }
}
