//! Traits that pruning has left without members.
//!
//! Such a trait says no more than its supertraits do, yet each of its impls is still there, to
//! satisfy some bound. If it has no supertraits, those bounds go. If it has, one impl serves all:
//!
//! ```text
//! trait Bits: Copy + Not {}        impl<T: ?Sized + Copy + Not> Bits for T {}
//! ```

use std::collections::{HashMap, HashSet};

use super::edited;
use crate::bundle::prune::exact::bounds::remove_bound;
use crate::bundle::prune::exact::configuration::Configuration;
use crate::bundle::prune::exact::flatten::margins::margin;
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Found, Graph, NodeId, ROOT};
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::path::{generic_parameters, path_at};
use crate::bundle::syntax::token::{visit_lists, visit_mut, Body, Token, Tokens};

pub fn without_empty_bounds(code: &Body, _: &[Configuration]) -> Body {
    let graph = &Graph::of_bundle(&code.tokens);
    let is_among = |traits: &HashSet<NodeId>, id: NodeId, tokens: &[Token]| {
        let meanings = graph.resolve(
            graph.nodes[id].module,
            &path_at(tokens, 0).0,
            &mut Vec::new(),
        );
        let is_one = |found: &Found| found.node().is_some_and(|it| traits.contains(&it));
        !meanings.is_empty() && meanings.iter().all(is_one)
    };
    let (markers, mut empty) = (markers(graph), HashSet::new());
    while let Some(&id) = markers.iter().find(|&&id| {
        let mut bounds = parts(graph.nodes[id].item)
            .1
            .split(|token| token.text == "+");
        !empty.contains(&id)
            && bounds.all(|it| matches!(it.at(0), "" | "Sized") || is_among(&empty, id, it))
    }) {
        empty.insert(id);
    }
    edited(code, graph, |id, tokens| {
        visit_lists(tokens, &mut |list| {
            for start in (0..list.len()).rev() {
                let is_bound =
                    matches!(list.before(start), ":" | "+") && is_among(&empty, id, &list[start..]);
                let path = is_bound.then(|| Rule::Path.end(list, start)).flatten();
                // In `<T: Trait<U>>`, its last token also closes something else.
                let is_whole =
                    |&end: &usize| list[start..end].iter().map(Token::angles).sum::<i32>() == 0;
                if let Some(end) = path.filter(is_whole) {
                    remove_bound(list, start..end);
                }
            }
        })
    })
}

pub fn with_blanket_impls(code: &Body, _: &[Configuration]) -> Body {
    let graph = &Graph::of_bundle(&code.tokens);
    let (mut live, mut blankets) = (vec![true; graph.nodes.len()], HashMap::new());
    let impls = (0..live.len()).filter(|&id| graph.trait_name(id).is_some());
    let impls = Vec::from_iter(impls.map(|id| (id, graph.traits_of(id))));
    for marker in markers(graph) {
        let own = Vec::from_iter(
            impls
                .iter()
                .filter(|it| it.1.contains(&marker))
                .map(|it| it.0),
        );
        let size = |id: &NodeId| graph.nodes[*id].item.tokens.spelled().len();
        let can_go = |&id: &NodeId| graph.library(id).is_some() && !graph.nodes[id].is_generated;
        // The compiler may infer a type from a sole impl.
        let blanket = blanket_impl(graph.nodes[marker].item).filter(|it| {
            own.len() > 1
                && own.iter().all(can_go)
                && it.spelled().len() < own.iter().map(size).sum()
        });
        if let Some(blanket) = blanket {
            own.iter().for_each(|&id| live[id] = false);
            blankets.insert(marker, blanket);
        }
    }
    rebuild(code, ROOT, graph, &live, &|id, tokens| {
        tokens.extend(blankets.get(&id).into_iter().flatten().cloned())
    })
}

/// The libraries' traits without members. One that chooses among impls is none of them.
fn markers(graph: &Graph) -> Vec<NodeId> {
    let ids = 0..graph.nodes.len();
    let blankets = ids
        .clone()
        .filter(|&id| graph.trait_name(id).is_some() && graph.is_blanket_impl(id));
    let headers =
        Vec::from_iter(blankets.map(|id| (graph.trait_name(id), graph.nodes[id].item.header())));
    let is_marker = |&id: &NodeId| {
        let item = graph.nodes[id].item;
        let chooses = |(of_trait, header): &(_, &[Token])| {
            *of_trait != Some(item.name()) && header.mentions(item.name())
        };
        item.kind == ItemKind::Trait
            && item.body().is_empty()
            && graph.library(id).is_some()
            && !item.header().mentions("where")
            && !headers.iter().any(chooses)
    };
    ids.filter(is_marker).collect()
}

/// What is between a trait's angle brackets, and its supertraits.
fn parts(item: Item<'_>) -> (&[Token], &[Token]) {
    let header = &item.after_keyword()[1..];
    let end = if header.at(0) == "<" {
        header.after_angles(0)
    } else {
        0
    };
    let parameters = header.get(1..end.saturating_sub(1));
    (
        parameters.unwrap_or_default(),
        header.get(end + 1..).unwrap_or_default(),
    )
}

fn blanket_impl(item: Item) -> Option<Vec<Token>> {
    let (parameters, supertraits) = parts(item);
    let is_plain = item.tokens.at(0) != "#" && item.tokens.before(item.keyword) != "unsafe";
    if !is_plain || supertraits.is_empty() || parameters.mentions("=") || item.tokens.mentions("T")
    {
        return None;
    }
    let mut bounds = supertraits.to_vec();
    visit_mut(&mut bounds, &mut |token| {
        token.text = if token.text == "Self" {
            "T"
        } else {
            token.text
        };
    });
    let names = Vec::from_iter(generic_parameters(&item.tokens[item.keyword..]));
    let (parameters, arguments) = match names.is_empty() {
        true => Default::default(),
        false => (
            parameters.spelled() + ", ",
            format!("<{}>", names.join(", ")),
        ),
    };
    let (name, bounds) = (item.name(), bounds.spelled());
    let relaxed = if supertraits.mentions("Sized") {
        ""
    } else {
        "?Sized + "
    };
    let margin = margin(item.tokens[0].lead).unwrap_or_default();
    let code =
        format!("\n{margin}impl<{parameters}T: {relaxed}{bounds}> {name}{arguments} for T {{}}");
    Some(snippet(code, item.tokens[item.keyword].origin))
}
