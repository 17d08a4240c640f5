//! Writes the code again with only its live items.

use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{Body, Token, Tokens};

/// The content of a module, a trait, an impl or a call, with its live children only. Each of
/// those goes through `edit`.
pub fn rebuild(
    old: &Body,
    container: NodeId,
    graph: &Graph,
    live: &[bool],
    edit: &impl Fn(NodeId, &mut Vec<Token>),
) -> Body {
    use ItemKind::{ExternBlock, Impl, MacroCall, Module, Trait, Use};

    let mut out = Rebuilder::default();
    for &id in &graph.nodes[container].children {
        let node = &graph.nodes[id];
        let tokens = node.round().unwrap_or(node.item.tokens);
        let children = node.children.iter().map(|&child| live[child]);
        let has_rounds = || (node.children.iter()).any(|&id| graph.nodes[id].round().is_some());
        let last = tokens.len() - 1;
        let content = match node.item.kind {
            _ if !live[id] => {
                out.remove(tokens[0].lead);
                continue;
            }
            Use if !children.clone().all(|is_live| is_live) => {
                let rest = node.item.with_leaves(children).unwrap_or_default();
                out.replace(tokens[0].lead, rest);
                continue;
            }
            Module | Trait | Impl | ExternBlock if tokens.at(last) == "{" => Some(last),
            MacroCall if has_rounds() => Some(tokens.find(node.item.keyword, "!") + 1),
            _ => None,
        };
        let copy = |(index, token): (usize, &Token)| match &token.body {
            Some(body) if content == Some(index) => {
                token.with_body(rebuild(body, id, graph, live, edit))
            }
            _ => token.clone(),
        };
        let mut tokens: Vec<Token> = tokens.iter().enumerate().map(copy).collect();
        edit(id, &mut tokens);
        out.extend(tokens);
    }
    out.into_body(old)
}
