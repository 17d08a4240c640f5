//! The items that have an effect although nothing names them.
//!
//! An impl needs a trait or a type of its own crate, so it has none until that crate is used.

use std::collections::HashSet;

use super::facts::{Clauses, Fact};
use crate::bundle::macros::{called_macros, CallGraph};
use crate::bundle::resolve::{Graph, Node, NodeId, ROOT};
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::token::{Name, Token, Tokens};
use crate::bundle::syntax::{attribute, is_among, is_standard_macro};

/// With one of these, an item holds outside of the block that declares it.
const EXPORTS: [&str; 4] = [
    "macro_export",
    "no_mangle",
    "export_name",
    "global_allocator",
];

/// The linker or the runtime finds an item with one of these.
const ANCHORS: &str =
    "no_mangle export_name link_section link used global_allocator panic_handler ctor";

impl Graph<'_> {
    pub fn roots(&self) -> Vec<NodeId> {
        let written = self.nodes[ROOT].children.iter().map(|&id| &self.nodes[id]);
        let is_definition = |node: &&Node| node.item.kind == ItemKind::MacroDefinition;
        let generated = self
            .nodes
            .iter()
            .filter(|node| node.is_generated)
            .filter(is_definition);
        let calls = CallGraph::new(written.chain(generated).map(|node| node.item.tokens));
        let implementing = calls.leading_to(calls.defined_with(reaches_out));
        (1..self.nodes.len())
            .filter(|&id| self.is_root(id, &implementing))
            .collect()
    }

    fn is_root(&self, id: NodeId, implementing: &HashSet<Name>) -> bool {
        let node = &self.nodes[id];
        let item = node.item;
        let has_effect = || {
            let mut calls = false;
            called_macros(item.tokens, &mut |name| {
                calls |= implementing.contains(name) || is_unnamed(item) && !is_standard_macro(name)
            });
            calls || reaches_out(&item.tokens[item.keyword..])
        };
        match item.kind {
            ItemKind::Function | ItemKind::Constant => is_anchored(item) || has_effect(),
            _ if node.is_member() || node.round().is_some() => false,
            // The length of an array is code too.
            ItemKind::Struct | ItemKind::Enum | ItemKind::Alias => has_effect(),
            ItemKind::ExternBlock => is_anchored(item),
            ItemKind::ExternCrate => item.has_attribute("macro_use"),
            ItemKind::Use => {
                node.leaf().is_none() && node.children.is_empty() && !item.tokens.mentions("{")
            }
            ItemKind::MacroCall => !self.is_understood(id),
            ItemKind::Unknown => true,
            _ => false,
        }
    }

    /// What must be live before a root matters.
    pub fn preconditions(&self, id: NodeId) -> Clauses {
        let node = &self.nodes[id];
        let exports = EXPORTS.iter().any(|word| node.item.tokens.mentions(word));
        if exports || is_anchored(node.item) && node.item.kind != ItemKind::ExternBlock {
            return Clauses::new();
        }
        let mut clauses = Vec::from_iter(self.library(id).map(|it| vec![Fact::Live(it)]));
        // Derives put their impls in such a block, which is needed only for the types that get one.
        let mut calls_macro = false;
        called_macros(node.item.tokens, &mut |it| {
            calls_macro |= !is_standard_macro(it)
        });
        if is_unnamed(node.item) && !calls_macro {
            let impls = outward_impls(node.item.tokens).into_iter();
            let types = impls.map(|header| self.implementor(header, node.module).clause());
            clauses.extend(types.collect::<Option<Vec<_>>>().map(|it| it.concat()));
        }
        clauses
    }

    /// The module of the library that holds the node, unless that is the binary's own.
    pub fn library(&self, id: NodeId) -> Option<NodeId> {
        let outermost = self.ancestors(id).take_while(|&id| id != ROOT).last();
        outermost.filter(|&id| self.nodes[id].item.is_library())
    }

    /// Whether the graph holds what this macro call declares.
    pub fn is_understood(&self, call: NodeId) -> bool {
        let node = &self.nodes[call];
        let macros = self.macros_called(call);
        match node.expanded[..] {
            [] => macros.is_empty() && node.item.call().0.last() == Some(&"thread_local"),
            _ => node.expanded.iter().all(|id| macros.contains(id)),
        }
    }
}

fn is_anchored(item: Item) -> bool {
    attribute::contents(&item.tokens[..item.keyword]).any(|content| {
        content.at(0) != "cfg" && ANCHORS.split(' ').any(|anchor| content.mentions(anchor))
    })
}

pub fn is_unnamed(item: Item) -> bool {
    item.kind == ItemKind::Constant && item.name() == "_"
}

/// Whether the groups among `tokens` declare something that holds outside them.
fn reaches_out(tokens: &[Token]) -> bool {
    let is_exported = |word| tokens.iter().any(|group| group.inner().mentions(word));
    EXPORTS.into_iter().any(is_exported) || !outward_impls(tokens).is_empty()
}

/// The headers of the impls in the groups among `tokens` that involve none of their own types.
fn outward_impls(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut own, mut impls) = (Vec::new(), Vec::new());
    for group in tokens {
        group
            .inner()
            .visit(&mut |list, index| match list.at(index) {
                "struct" | "enum" | "union" | "trait" => {
                    own.push(list.at(index + 1 + usize::from(list.at(index + 1) == "$")))
                }
                // After these it is a type, as in `-> impl Iterator`.
                "impl" if !is_among(list.before(index), "-> : & mut < , =") => {
                    let item = Item::first(&list[index..]);
                    let is_whole = item.tokens.before(item.tokens.len()) == "{";
                    impls.extend((is_whole || item.tokens.mentions("for")).then(|| item.header()));
                }
                // A macro may be given the `impl` apart from the rest.
                "Drop" if list.at(index + 1) == "for" => {
                    impls.push(&list[index..list.find(index, "{")])
                }
                _ => {}
            });
    }
    impls.retain(|header| !own.iter().any(|name| header.mentions(name)));
    impls
}
