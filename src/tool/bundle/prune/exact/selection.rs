//! Which items of the libraries stay, given the functions that the program instantiates.
//!
//! | What | Stays when | Otherwise |
//! |---|---|---|
//! | A function's body | it is instantiated, or the compiler evaluates or looks into it | `unreachable!()` |
//! | An inherent method, a trait impl, a `const _` | a function in it is instantiated | it goes |
//! | A method of a trait | it is instantiated, there or in any impl | it goes |
//! | A method of an impl | it is instantiated, or its trait requires it | it goes |
//! | The derives of a type | one of them is instantiated | they go |
//!
//! What the type checker then asks for is *restored*, without its bodies. All else is left to
//! pruning by name.

use std::collections::{HashMap, HashSet};

use super::bounds::Bound;
use super::derives;
use crate::bundle::prune::mark::Cuts;
use crate::bundle::prune::roots::is_unnamed;
use crate::bundle::prune::rules::ImplHeader;
use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::syntax::grammar::signature;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::path::generic_parameters;
use crate::bundle::syntax::token::{Name, Tokens};

/// These change what code means although it calls nothing of theirs.
const ALWAYS_NEEDED: &str = "Copy Drop";

/// The methods that an impl of one of the standard traits may leave out.
const PROVIDED: &str = "all any cause clone_from collect count description find find_map fold \
    for_each ge gt hash_slice last le len lt max min ne nth nth_back position read_exact rfold \
    size_hint source write_all write_char write_i128 write_i16 write_i32 write_i64 write_i8 \
    write_isize write_u128 write_u16 write_u32 write_u64 write_u8 write_usize";

#[derive(Default)]
pub struct Selection {
    pub instantiated: HashSet<NodeId>,
    pub restored: HashSet<NodeId>,
    pub waived: HashSet<Bound>,
    /// The ways of tidying that are used, by their place in `tidy::STEPS`.
    pub tidyings: Vec<usize>,
    /// The libraries whose modules are dissolved.
    pub dissolved: Vec<Name>,
    pub drops_assertions: bool,
}

impl Selection {
    pub fn drops_derives(&self, graph: &Graph, id: NodeId) -> bool {
        let is_wanted = self.instantiated.contains(&id) || self.restored.contains(&id);
        !is_wanted
            && !derives::optional(graph.nodes[id].item).is_empty()
            && graph.library(id).is_some()
    }

    pub fn cuts(&self, graph: &Graph) -> Cuts {
        let mut wanted = self.restored.clone();
        for &id in &self.instantiated {
            wanted.extend([id, graph.nodes[id].parent]);
        }
        let mut declarations = HashMap::new();
        for (id, _) in graph.nodes.iter().enumerate().filter(|it| it.1.is_member()) {
            let declared = graph.declarations(id);
            // The binary's own impls are never cut, so their traits must keep up with them.
            if wanted.contains(&id) || graph.library(id).is_none() {
                wanted.extend(declared.iter().flatten());
            }
            declarations.insert(id, declared);
        }
        let mut cuts = Cuts::default();
        for (id, node) in graph.nodes.iter().enumerate() {
            if node.is_generated || graph.library(id).is_none() || self.instantiated.contains(&id) {
                continue;
            }
            let is_required = |&declared: &NodeId| {
                let has_default = graph.nodes[declared]
                    .item
                    .tokens
                    .last()
                    .is_some_and(|it| it.text == "{");
                (wanted.contains(&declared) || graph.library(declared).is_none()) && !has_default
            };
            let stays = match (node.item.kind, declarations.get(&id)) {
                _ if wanted.contains(&id) => true,
                (ItemKind::Function, Some(Some(declared))) => match declared[..] {
                    [] => !is_among(node.item.name(), PROVIDED),
                    _ => declared.iter().any(is_required),
                },
                (ItemKind::Function, Some(None)) => false,
                (ItemKind::Impl, _) => {
                    let is_blanket = || graph.is_bare_impl(id) && graph.is_blanket_impl(id);
                    graph
                        .trait_name(id)
                        .map_or(true, |it| is_among(it, ALWAYS_NEEDED) || is_blanket())
                }
                _ => !is_unnamed(node.item),
            };
            if !stays {
                cuts.dropped.insert(id);
            }
            if can_be_emptied(node.item) {
                cuts.emptied.insert(id);
            }
        }
        cuts
    }
}

pub fn can_be_emptied(item: Item) -> bool {
    let is_function = item.kind == ItemKind::Function && !item.body().is_empty();
    // The body decides which type an `impl Trait` is.
    let is_opaque = || {
        let found = signature(item.tokens, item.keyword);
        found.map_or(true, |it| item.tokens[it.returned].mentions("impl"))
    };
    let mut qualifiers = item.tokens[..item.keyword].iter();
    is_function && !qualifiers.any(|it| is_among(it.text, "const async")) && !is_opaque()
}

impl Graph<'_> {
    /// Whether it is an impl with no function, of which no instantiation can tell.
    pub fn is_bare_impl(&self, id: NodeId) -> bool {
        let mut members = self.nodes[id].children.iter();
        self.kind(id) == ItemKind::Impl && members.all(|&it| self.kind(it) != ItemKind::Function)
    }

    pub fn is_blanket_impl(&self, id: NodeId) -> bool {
        let item = self.nodes[id].item;
        let implementor = ImplHeader::new(item.after_keyword()).self_type;
        generic_parameters(&item.tokens[item.keyword..]).any(|name| name == implementor.at(0))
    }

    /// For a member of a trait impl, those of the bundle's traits that it may implement.
    pub fn declarations(&self, member: NodeId) -> Option<Vec<NodeId>> {
        let (node, name) = (&self.nodes[member], self.nodes[member].item.name());
        self.trait_name(node.parent)?;
        let members = self.trait_members(node.parent);
        Some(members.filter(|it| it.1 == name).map(|it| it.0).collect())
    }

    /// The members of the trait of an impl, if that is one of the bundle's.
    pub fn trait_members(&self, id: NodeId) -> impl Iterator<Item = (NodeId, Name)> + '_ {
        let traits = self.traits_of(id).into_iter();
        let members = traits.flat_map(|id| &self.nodes[id].children);
        members.map(|&id| (id, self.nodes[id].item.name()))
    }
}
