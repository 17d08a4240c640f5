//! The bounds in the headers of traits and impls.
//!
//! A trait such as `Integer` demands dozens of impls of each type, and a program uses few of them.
//! So a bound that asks for a dropped impl is *waived* first, and comes back only if code needs it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::shape::{Scope, Shape};
use crate::bundle::resolve::{Found, Graph, NodeId};
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::path::{generic_parameters, path_at};
use crate::bundle::syntax::token::{Name, Origin, Token, Tokens};

/// A bound's line and first word. All the expansions of one macro share them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bound {
    pub origin: Origin,
    pub word: Name,
}

/// What code may need a bound for.
#[derive(Default)]
pub struct Offer {
    /// The trait, its supertraits, and the members of those.
    pub names: HashSet<Name>,
    /// The names in the type that it is about. A supertrait is about any.
    pub types: Vec<Name>,
}

/// Where a bound is in a header.
struct Place {
    bound: Bound,
    /// Where its predicate starts, if it is in a `where` clause.
    predicate: Option<usize>,
    path: Range<usize>,
}

/// The supertraits, and the bounds on types other than parameters. Those on parameters choose among
/// impls, and cost nothing by themselves.
fn places(header: &[Token]) -> Vec<Place> {
    let keyword = Item::first(header).keyword;
    let parameters = Vec::from_iter(generic_parameters(&header[keyword..]));
    let (mut places, mut depth, mut predicate) = (Vec::new(), 0, None);
    for (start, token) in header.iter().enumerate().skip(keyword) {
        if depth == 0 && matches!(header.before(start), "where" | ",") {
            predicate = Some(start);
        }
        let is_waivable = predicate.map_or(header.at(keyword) == "trait", |at| {
            header[at].is_segment() && !parameters.contains(&header.at(at))
        });
        if is_waivable
            && depth == 0
            && matches!(header.before(start), ":" | "+")
            && token.is_segment()
        {
            let bound = Bound {
                origin: token.origin,
                word: token.text,
            };
            let path = Rule::Path.end(header, start).map(|end| start..end);
            places.extend(path.map(|path| Place {
                bound,
                predicate,
                path,
            }));
        }
        depth += token.angles();
    }
    places
}

/// Each such bound of the libraries.
pub fn waivable(graph: &Graph) -> HashMap<Bound, Offer> {
    let mut all: HashMap<Bound, Offer> = HashMap::new();
    for item in (0..graph.nodes.len()).filter(|&id| has_bounds(graph, id)) {
        let tokens = graph.nodes[item].item.tokens;
        for place in places(tokens) {
            let offer = all.entry(place.bound).or_default();
            add_names(graph, item, place.path.start, &mut offer.names);
            if let Some(start) = place.predicate {
                let scope = Scope {
                    graph,
                    item,
                    aliases: 0,
                };
                offer.types = Shape::of(&tokens[start..], Some(scope)).names();
            }
        }
    }
    all
}

/// The traits in all the bounds of an impl, with their supertraits and members.
pub fn demanded_names(graph: &Graph, id: NodeId) -> HashSet<Name> {
    let (header, mut names) = (graph.nodes[id].item.header(), HashSet::new());
    for start in 0..header.len() {
        if matches!(header.before(start), ":" | "+") && header[start].is_segment() {
            add_names(graph, id, start, &mut names);
        }
    }
    names
}

pub fn has_bounds(graph: &Graph, id: NodeId) -> bool {
    matches!(graph.kind(id), ItemKind::Trait | ItemKind::Impl) && graph.library(id).is_some()
}

fn add_names(graph: &Graph, id: NodeId, start: usize, names: &mut HashSet<Name>) {
    let (node, (path, _)) = (
        &graph.nodes[id],
        path_at(graph.nodes[id].item.tokens, start),
    );
    if !names.insert(path[path.len() - 1]) {
        return;
    }
    let meanings = graph.resolve(node.module, &path, &mut Vec::new());
    for id in meanings.iter().filter_map(Found::node) {
        let node = &graph.nodes[id];
        if node.item.kind == ItemKind::Trait {
            names.extend(node.children.iter().map(|&it| graph.nodes[it].item.name()));
            for place in places(node.item.tokens) {
                add_names(graph, id, place.path.start, names);
            }
        }
    }
}

/// Takes the `waived` bounds out of the tokens of a trait or an impl.
pub fn waive(tokens: &mut Vec<Token>, waived: &HashSet<Bound>) {
    while let Some(place) = places(tokens)
        .into_iter()
        .rfind(|it| waived.contains(&it.bound))
    {
        remove_bound(tokens, place.path);
    }
}

/// Takes out the bound that has this range, and the sign or the `where` that it leaves over.
pub fn remove_bound(tokens: &mut Vec<Token>, Range { start, end }: Range<usize>) {
    let range = match (
        tokens.before(start),
        tokens.at(end),
        predicate_start(tokens, start),
    ) {
        ("+", ..) => start - 1..end,
        (_, "+", _) => start..end + 1,
        (_, _, None) => start - 1..end,
        // A predicate goes with its last bound, so that its types can go too.
        (_, after, Some(first)) => first..end + usize::from(after == ","),
    };
    let first = range.start;
    tokens.drain(range);
    if tokens.before(first) == "where" && matches!(tokens.at(first), "" | "{" | ";") {
        tokens.remove(first - 1);
    }
}

/// Where the predicate of the bound at `index` starts, if that is in a `where` clause.
fn predicate_start(tokens: &[Token], index: usize) -> Option<usize> {
    let (mut depth, mut start) = (0, None);
    for at in (0..index).rev() {
        depth += tokens[at].angles();
        match tokens.at(at) {
            _ if depth < 0 => {}
            "where" => return start.or(Some(at + 1)),
            "," => start = start.or(Some(at + 1)),
            text if depth > 0 || matches!(text, "{" | ";") => break,
            _ => {}
        }
    }
    None
}
