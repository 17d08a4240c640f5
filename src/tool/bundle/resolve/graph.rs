//! Every item as a node, and the names that each module binds.

use std::collections::HashMap;

use super::tables::{Map, Set};
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::token::{Name, Token};
use crate::bundle::syntax::use_tree::Leaf;

pub type NodeId = usize;

/// The root of a bundle, or the module that holds the roots of several crates.
pub const ROOT: NodeId = 0;

/// One of several crates that are resolved together.
#[derive(Default)]
pub struct Unit<'a> {
    pub tokens: &'a [Token],
    /// What `$crate` is called once its macro has been expanded.
    pub anchor: Name,
    /// The anchor of each crate that it can name.
    pub externs: HashMap<Name, Name>,
    /// Whether its imports start at its root, as in edition 2015.
    pub imports_from_root: bool,
}

pub struct Node<'a> {
    pub item: Item<'a>,
    /// The module or block that it lies in.
    pub module: NodeId,
    /// Its module, trait or impl, its `use` item, or the macro call that declared it.
    pub parent: NodeId,
    pub crate_root: NodeId,
    /// The module outside which it is private.
    pub reach: NodeId,
    pub children: Vec<NodeId>,
    pub role: Role<'a>,
    pub is_generated: bool,
    /// For a macro call whose items are its children, each macro that it may mean.
    pub expanded: Vec<NodeId>,
}

pub enum Role<'a> {
    /// An item of a module or a block.
    Item,
    /// An item of a trait or an impl.
    Member,
    /// One name or glob of its parent, a `use` item.
    Leaf(Leaf),
    /// Those arguments of its parent, a macro call, that declare items apart from the others.
    Round(&'a [Token]),
    /// A nameless module, whose code also sees the names around it.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Item(NodeId),
    /// Something that the graph does not hold, and the import that brought it in.
    Outside(NodeId),
}

/// One meaning of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub target: Target,
    /// The imports that lead to it.
    pub via: Vec<NodeId>,
}

#[derive(Default, PartialEq, Eq)]
pub struct Import {
    pub meanings: Vec<Found>,
    /// What its path goes through.
    pub prefix: Vec<NodeId>,
}

#[derive(Default)]
pub struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    /// What each module declares or imports under each name.
    pub bindings: Map<(NodeId, Name), Vec<NodeId>>,
    /// Each `macro_rules!`, under the outermost module that its scope reaches.
    pub textual: Map<(NodeId, Name), Vec<NodeId>>,
    /// The same nodes, wherever they are.
    pub by_name: Map<Name, Vec<NodeId>>,
    /// The words in the bodies of enums, which a glob may bring in as variants.
    pub variants: Set<Name>,
    pub globs: Map<NodeId, Vec<NodeId>>,
    /// Each module's traits and named imports.
    pub possible_traits: Map<NodeId, Vec<NodeId>>,
    pub imports: Map<NodeId, Import>,
    /// Each crate, by its root. A bundle has none.
    pub units: Map<NodeId, Unit<'a>>,
    /// The root of each crate, by its anchor.
    pub anchors: Map<Name, NodeId>,
    /// Each module and block, by the address of its first token.
    pub scopes: Map<*const Token, NodeId>,
}

impl Node<'_> {
    pub fn leaf(&self) -> Option<&Leaf> {
        match &self.role {
            Role::Leaf(leaf) => Some(leaf),
            _ => None,
        }
    }

    pub fn is_member(&self) -> bool {
        matches!(self.role, Role::Member)
    }

    pub fn round(&self) -> Option<&[Token]> {
        match self.role {
            Role::Round(arguments) => Some(arguments),
            _ => None,
        }
    }
}

impl Found {
    pub fn item(id: NodeId) -> Found {
        Found {
            target: Target::Item(id),
            via: Vec::new(),
        }
    }

    pub fn node(&self) -> Option<NodeId> {
        match self.target {
            Target::Item(id) => Some(id),
            Target::Outside(_) => None,
        }
    }

    /// The nodes that must stay for the path to keep this meaning.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.via.iter().copied().chain(self.node())
    }

    pub(super) fn behind(&self, imports: &[NodeId]) -> Found {
        Found {
            target: self.target,
            via: [imports, &self.via].concat(),
        }
    }
}

impl Graph<'_> {
    pub fn kind(&self, id: NodeId) -> ItemKind {
        self.nodes[id].item.kind
    }

    /// The module and those around it, innermost first.
    pub fn ancestors(&self, module: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let outer = |&module: &NodeId| (module != ROOT).then(|| self.nodes[module].module);
        std::iter::successors(Some(module), outer)
    }

    /// The same without blocks: what `self`, `super` and so on mean.
    pub fn named_ancestors(&self, scope: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.ancestors(scope).filter(|&id| !self.is_block(id))
    }

    /// The scopes whose names code in `scope` sees: its blocks, and then its module.
    pub fn lexical_scopes(&self, scope: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let outer = |&scope: &NodeId| self.is_block(scope).then(|| self.nodes[scope].module);
        std::iter::successors(Some(scope), outer)
    }

    pub fn is_block(&self, id: NodeId) -> bool {
        matches!(self.nodes[id].role, Role::Block)
    }

    /// The node, and the `use` item or macro calls that it is part of.
    pub fn declarers(&self, id: NodeId) -> impl Iterator<Item = Item<'_>> + '_ {
        let module = self.nodes[id].module;
        let parent = move |&id: &NodeId| Some(self.nodes[id].parent).filter(|&up| up != module);
        std::iter::successors(Some(id), parent).map(|id| self.nodes[id].item)
    }

    /// Whether the judge may leave the node out of its module.
    pub fn is_conditional(&self, id: NodeId) -> bool {
        self.declarers(id).any(|item| item.has_attribute("cfg"))
    }

    /// The conditions under which a path has this meaning, as code.
    pub fn conditions(&self, found: &Found) -> Vec<String> {
        let items = found.nodes().flat_map(|id| self.declarers(id));
        items
            .flat_map(|item| attribute::conditions(item.tokens))
            .collect()
    }

    pub fn is(&self, found: &Found, kind: ItemKind) -> bool {
        found.node().is_some_and(|id| self.kind(id) == kind)
    }

    /// Whether `::` can follow it.
    pub fn can_qualify(&self, found: &Found) -> bool {
        use ItemKind::{Alias, Enum, ExternCrate, Module, Struct, Trait};
        let kind = found.node().map(|id| self.kind(id));
        matches!(
            kind,
            None | Some(Module | Struct | Enum | Alias | Trait | ExternCrate)
        )
    }
}
