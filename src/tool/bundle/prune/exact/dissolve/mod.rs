//! Moves the items of the libraries' modules into their parents, if room is short. Most imports then
//! go, and paths get shorter, which saves about a twentieth.
//!
//! Like tidying, this is a guess that only the proof makes safe: more traits come into scope.

mod homes;
mod paths;

use std::cmp::Reverse;
use std::collections::HashMap;

use super::configuration::Configuration;
use super::proof::{Obstacle, Proof, Reached};
use super::tidy::with_imports_merged;
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Graph, NodeId, ROOT};
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::layout::is_legal;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, Body, Name, Token, Tokens};
use paths::Paths;

pub struct Dissolved {
    pub code: Body,
    /// The modules of the libraries that it was done to.
    pub libraries: Vec<Name>,
    pub reached: Reached,
}

pub fn libraries_of(code: &Body) -> Vec<Name> {
    let libraries = items(&code.tokens).filter(|item| item.is_library());
    libraries.map(|item| item.name()).collect()
}

/// `None` if no library stays the same program.
pub fn as_far_as_proved(
    code: &Body,
    all: &[Configuration],
    proof: &Proof,
) -> Result<Option<Dissolved>, Obstacle> {
    let (names, mut best) = (libraries_of(code), None::<Dissolved>);
    // All at once, or else one by one.
    for more in [&names[..]].into_iter().chain(names.chunks(1)) {
        let so_far = best.as_ref().map_or(&[][..], |it| &it.libraries);
        if so_far == names {
            break;
        }
        let libraries = [so_far, more].concat();
        let code = dissolved(code, &libraries, all);
        if let Ok(reached) = proof.compare(&code)? {
            best = Some(Dissolved {
                code,
                libraries,
                reached,
            });
        }
    }
    Ok(best)
}

pub fn dissolved(code: &Body, libraries: &[Name], all: &[Configuration]) -> Body {
    let graph = &Graph::of_bundle(&code.tokens);
    let goes = homes::dissolvable(graph, libraries);
    if !goes.contains(&true) {
        return code.clone();
    }
    let paths = Paths { graph, goes };
    let imports = imports(&paths);
    let edit = |id: NodeId, tokens: &mut Vec<Token>| match graph.kind(id) {
        _ if graph.library(id).is_none() => {}
        ItemKind::Module if paths.goes[id] => *tokens = content(tokens),
        ItemKind::Module => inherit_notices(id, tokens, &paths),
        ItemKind::Use => {
            let lines = graph.nodes[id]
                .children
                .iter()
                .flat_map(|it| imports.get(it));
            *tokens = snippet(String::from_iter(lines.cloned()), tokens[0].origin);
        }
        ItemKind::Impl | ItemKind::Trait | ItemKind::ExternBlock => {
            let members = tokens.pop();
            paths.respell_all(graph.nodes[id].module, tokens);
            tokens.extend(members);
        }
        _ => paths.respell_all(graph.nodes[id].module, tokens),
    };
    let live = vec![true; graph.nodes.len()];
    with_imports_merged(&rebuild(code, ROOT, graph, &live, &edit), all)
}

fn content(module: &[Token]) -> Vec<Token> {
    let mut tokens = module.inner_at(module.len() - 1).to_vec();
    // It may have opened its file.
    if let Some(first) = tokens.first_mut() {
        first.lead = keep(["\n", first.lead].concat());
    }
    tokens
}

/// Adds the licence notices of the modules that dissolve in this one to its opening comments, where
/// no later step takes them out with an item.
fn inherit_notices(id: NodeId, module: &mut [Token], paths: &Paths) {
    let nodes = paths.graph.nodes.iter().enumerate();
    let inner = nodes.filter(|&(inner, _)| paths.goes[inner] && paths.home(inner) == id);
    let heads = inner.filter_map(|(_, node)| Some(node.item.tokens.last()?.body.as_ref()?.head));
    let notices = Vec::from_iter(heads.filter(|head| is_legal(head)));
    let braces = module.last_mut().filter(|_| !notices.is_empty());
    if let Some(body) = braces.and_then(|it| it.body.as_mut()) {
        body.head = keep([&[body.head], &notices[..]].concat().join("\n\n"));
    }
}

/// The line of each leaf of the libraries' imports that is still needed.
fn imports(paths: &Paths) -> HashMap<NodeId, String> {
    let (graph, mut chosen) = (paths.graph, HashMap::new());
    for (id, node) in graph.nodes.iter().enumerate() {
        let Some(leaf) = node.leaf().filter(|_| graph.library(id).is_some()) else {
            continue;
        };
        let meanings = &graph.imports[&id].meanings;
        let is_gone = meanings
            .iter()
            .all(|it| it.node().is_some_and(|it| paths.goes[it]));
        let (through, last) = leaf
            .path
            .split_at(leaf.path.len() - usize::from(leaf.name.is_some()));
        let mut path = paths.respelled(node.module, through);
        let is_at_home = path.is_empty() && !through.is_empty();
        if is_gone && leaf.name.is_some() || is_at_home && leaf.name == last.first().copied() {
            continue;
        }
        path.extend(is_at_home.then_some("self"));
        let path = [&path, last].concat().join("::").replace("::::", "::");
        let tree = match leaf.name {
            None => format!("{path}::*"),
            Some(name) if last == [name] => path,
            Some(name) => format!("{path} as {name}"),
        };
        let attributes = node.item.tokens[..attribute::skip_outer(node.item.tokens, 0)].spelled();
        let visibility = match node.item.tokens.before(node.item.keyword) {
            "pub" => "pub ",
            "(" => "pub(crate) ",
            _ => "",
        };
        // Of those that bind one name, the most public stays, and then the most direct.
        let bound = leaf
            .name
            .filter(|&it| it != "_")
            .map_or(tree.clone(), String::from);
        let rank = (
            visibility == "pub ",
            node.item.is_public,
            Reverse(meanings[0].via.len()),
        );
        let line = (rank, id, format!("\n{attributes}{visibility}use {tree};"));
        let best = chosen
            .entry((paths.home(node.module), bound, attributes))
            .or_insert(line.clone());
        *best = line.max(best.clone());
    }
    chosen
        .into_values()
        .map(|(_, id, line)| (id, line))
        .collect()
}
