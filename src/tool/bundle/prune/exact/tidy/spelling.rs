//! Shorter ways to write the same code, which read as well.

use std::collections::HashMap;

use super::edited;
use crate::bundle::prune::exact::configuration::Configuration;
use crate::bundle::prune::rules::{Head, ImplHeader};
use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::syntax::is_standard_macro;
use crate::bundle::syntax::item::{statement_items, ItemKind};
use crate::bundle::syntax::token::{Body, Kind, Token, Tokens};

const SELF: &str = "Self";

/// Writes `Self` for the type of an impl, in its members and in its trait's arguments.
pub fn with_self(code: &Body, _: &[Configuration]) -> Body {
    let graph = &Graph::of_bundle(&code.tokens);
    let impls = (0..graph.nodes.len()).filter(|&id| graph.kind(id) == ItemKind::Impl);
    let types: HashMap<NodeId, &[Token]> =
        (impls.filter_map(|id| Some((id, long_type(graph, id)?)))).collect();
    edited(code, graph, |id, tokens| {
        let node = &graph.nodes[id];
        if let Some(written) = types.get(&node.parent) {
            replace(tokens, written);
        } else if let (Some(written), Some(_)) = (types.get(&id), graph.trait_name(id)) {
            let start = match tokens.at(node.item.keyword + 1) {
                "<" => tokens.after_angles(node.item.keyword + 1),
                _ => node.item.keyword + 1,
            };
            let end = tokens.find(start, "for");
            let mut of_trait = tokens[start..end].to_vec();
            replace(&mut of_trait, written);
            tokens.splice(start..end, of_trait);
        }
    })
}

/// The type of an impl, if it is a named one that is longer than `Self`. Each elided lifetime is
/// another.
fn long_type<'a>(graph: &Graph<'a>, id: NodeId) -> Option<&'a [Token]> {
    let written = ImplHeader::new(graph.nodes[id].item.after_keyword()).self_type;
    let is_named =
        written.first()?.is_segment() && matches!(graph.self_head(id), Head::Declared(_));
    let is_plain = written
        .iter()
        .all(|it| it.body.is_none() && !matches!(it.text, "'_" | "&"));
    (is_named && is_plain && written.spelled().len() > SELF.len()).then_some(written)
}

fn replace(tokens: &mut Vec<Token>, written: &[Token]) {
    for index in (0..tokens.len()).rev() {
        let end = index + written.len();
        let spells_it =
            (written.iter().zip(index..)).all(|(token, at)| token.text == tokens.at(at));
        // With defaults, the name alone and the name with arguments are different types.
        let goes_on = tokens.at(end) == "<" || tokens.at(end) == "::" && tokens.at(end + 1) == "<";
        if spells_it && !goes_on && !matches!(tokens.before(index), "::" | "." | "$") {
            let word = Token::new(Kind::Word, SELF, tokens[index].origin);
            tokens.splice(index..end, [word.with_lead(tokens[index].lead)]);
        } else if !is_for_macro(tokens, index) && !declares_items(&tokens[index]) {
            if let Some(body) = &mut tokens[index].body {
                replace(&mut body.tokens, written);
            }
        }
    }
}

/// An item in a block has no `Self`, or another one.
fn declares_items(group: &Token) -> bool {
    let mut items = statement_items(group.inner()).filter(|_| group.text == "{");
    items.any(|(_, item)| item.kind != ItemKind::MacroCall)
}

/// Whether the group at `index` is read by a macro that may tell one spelling from another.
fn is_for_macro(tokens: &[Token], index: usize) -> bool {
    index >= 2 && tokens.is_call(index - 2) && !is_standard_macro(tokens.at(index - 2))
        || index >= 3 && tokens.is_macro_definition(index - 3)
}

/// Drops the comma that ends a list of several lines.
pub fn without_last_commas(code: &Body, _: &[Configuration]) -> Body {
    edited(code, &Graph::of_bundle(&code.tokens), |_, tokens| {
        // That of a `where` comes before the item's braces, which a header lacks.
        let end = tokens.len() - usize::from(tokens.before(tokens.len()) == "{");
        if tokens.before(end) == "," {
            tokens.remove(end - 1);
        }
        drop_last_commas(tokens);
    })
}

fn drop_last_commas(tokens: &mut [Token]) {
    for index in 0..tokens.len() {
        let follows_name =
            tokens.is(index.wrapping_sub(1), Kind::Word) || tokens.before(index) == ">";
        let commas = tokens.inner_at(index).iter().filter(|it| it.text == ",");
        let may_be_tuple = tokens.at(index) == "(" && !follows_name && commas.count() == 1;
        let is_code = !is_for_macro(tokens, index);
        if let Some(body) = tokens[index].body.as_mut().filter(|_| is_code) {
            let has_comma = body.tokens.before(body.tokens.len()) == ",";
            if has_comma && body.tail.contains('\n') && !may_be_tuple {
                body.tokens.pop();
            }
            drop_last_commas(&mut body.tokens);
        }
    }
}
