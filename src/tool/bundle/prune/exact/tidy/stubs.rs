//! Moves the stubs of a trait's method from its impls into the trait, which needs only one.

use std::collections::HashSet;

use crate::bundle::prune::exact::configuration::Configuration;
use crate::bundle::prune::exact::pruner::{empty, is_stub, STUB};
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Graph, ROOT};
use crate::bundle::syntax::item::Item;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Token, Tokens};

pub fn as_defaults(code: &Body, _: &[Configuration]) -> Body {
    let graph = &Graph::of_bundle(&code.tokens);
    let (mut live, mut provided) = (vec![true; graph.nodes.len()], HashSet::new());
    for (id, node) in graph.nodes.iter().enumerate().filter(|it| it.1.is_member()) {
        let declared = graph.declarations(id).filter(|_| is_stub(node.item));
        if let Some(&[declared]) = declared.as_deref() {
            let is_ours = graph.library(id).and(graph.library(declared)).is_some();
            if is_ours && graph.nodes[declared].item.body().is_empty() {
                live[id] = false;
                provided.insert(declared);
            }
        }
    }
    rebuild(code, ROOT, graph, &live, &|id, tokens| {
        if provided.contains(&id) {
            if !is_sized(graph.nodes[graph.nodes[id].parent].item) {
                require_size(tokens);
            }
            empty(tokens, STUB);
        }
    })
}

fn is_sized(of_trait: Item) -> bool {
    let header = of_trait.header();
    (0..header.len()).any(|at| header.at(at) == "Sized" && header.before(at) != "?")
}

/// A body needs to know the size of what it takes or returns by value.
fn require_size(declaration: &mut Vec<Token>) {
    let mut is_by_value = false;
    declaration.visit(&mut |list, index| {
        is_by_value |= matches!(list.at(index), "self" | "Self")
            && matches!(list.before(index), "" | ":" | "->" | "(" | ",")
            && list.at(index + 1) != "::";
    });
    let (clause, last) = (declaration.find(0, "where"), declaration.len() - 1);
    let (at, code) = match clause < last {
        true => (clause + 1, " Self: Sized,"),
        false => (last, " where Self: Sized"),
    };
    if is_by_value {
        let bound = snippet(code, declaration[last].origin);
        declaration.splice(at..at, bound);
    }
}
