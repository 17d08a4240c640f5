//! When impls and their members become live, which no path names directly.

use super::facts::{Clauses, Fact};
use crate::bundle::resolve::{Found, Graph, NodeId};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::path::path_at;
use crate::bundle::syntax::token::{Kind, Name, Token, Tokens};

/// How many aliases are followed, so that a cycle of them ends.
const MAX_ALIASES: usize = 16;

/// The outermost name of a type, as `Map` in `&Map<K, V>`.
pub enum Head {
    /// It is one of these types or traits of the bundle.
    Declared(Vec<NodeId>),
    Other,
}

pub struct ImplHeader<'a> {
    generics: &'a [Token],
    pub of_trait: Option<&'a [Token]>,
    pub self_type: &'a [Token],
}

impl<'a> ImplHeader<'a> {
    /// `header` is what lies between `impl` and the braces.
    pub fn new(header: &'a [Token]) -> Self {
        let start = if header.at(0) == "<" {
            header.after_angles(0)
        } else {
            0
        };
        let (generics, rest) = header.split_at(start);
        let rest = &rest[..rest.find(0, "where")];
        let split =
            (1..rest.len()).find(|&index| rest.at(index) == "for" && rest.at(index + 1) != "<");
        ImplHeader {
            generics,
            of_trait: split.map(|split| &rest[..split]),
            self_type: &rest[split.map_or(0, |split| split + 1)..],
        }
    }
}

impl Graph<'_> {
    /// The rules for a trait's or an impl's members, and for the impl itself.
    pub fn rules(&self, id: NodeId) -> Vec<(NodeId, Clauses)> {
        let node = &self.nodes[id];
        let mut rules = Vec::new();
        let mut keeps_all = false;
        if node.item.kind == ItemKind::Impl {
            let header = ImplHeader::new(node.item.after_keyword());
            let head = |tokens| self.head(tokens, header.generics, node.module, 0);
            let Some(of_trait) = header.of_trait else {
                let head = head(header.self_type);
                let rule = |&member: &NodeId| Some((member, self.inherent_clauses(member, &head)?));
                return node.children.iter().filter_map(rule).collect();
            };
            keeps_all = matches!(head(of_trait), Head::Other);
            let mut heads = vec![head(of_trait), head(header.self_type)];
            // The compiler can infer a trait's argument from a sole impl, so a type that no code
            // names may still be used. But `From` never has a sole impl, and an outside trait for
            // an outside type is there for the types that it mentions.
            if keeps_all && of_trait.at(0) == "From" {
                heads.push(head(of_trait.get(2..).unwrap_or_default()));
            } else if heads.iter().all(|head| matches!(head, Head::Other)) {
                for part in [of_trait, header.self_type] {
                    let starts = (1..part.len()).filter(|&at| matches!(part.before(at), "<" | ","));
                    heads.extend(starts.map(|start| head(&part[start..])));
                }
            }
            let library = self.library(id).map(|library| vec![Fact::Live(library)]);
            let clauses = heads.iter().filter_map(Head::clause).chain(library);
            rules.push((id, clauses.collect()));
        }
        for &member in &node.children {
            let item = self.nodes[member].item;
            let mut clauses = vec![vec![Fact::Live(id)]];
            if !keeps_all
                && matches!(
                    item.kind,
                    ItemKind::Function | ItemKind::Constant | ItemKind::Alias
                )
            {
                clauses.push(vec![Fact::Mentioned(item.name())]);
            }
            rules.push((member, clauses));
        }
        rules
    }

    fn inherent_clauses(&self, member: NodeId, head: &Head) -> Option<Clauses> {
        let item = self.nodes[member].item;
        let name = item.name();
        let uses = match (item.kind, head) {
            (ItemKind::InnerAttribute, _) => {
                return Some(vec![vec![Fact::Live(self.nodes[member].parent)]])
            }
            (ItemKind::Function | ItemKind::Constant, Head::Declared(types)) => {
                let is_method = item
                    .header()
                    .iter()
                    .any(|token| token.inner().mentions("self"));
                let on_types = types.iter().map(|&id| Fact::OnType(id, name));
                let called = is_method.then_some(Fact::Called(name));
                Some(
                    on_types
                        .chain(called)
                        .chain([Fact::OnAnyType(name)])
                        .collect(),
                )
            }
            (ItemKind::Function | ItemKind::Constant, Head::Other) => {
                Some(vec![Fact::Mentioned(name)])
            }
            _ => None,
        };
        Some(head.clause().into_iter().chain(uses).collect())
    }

    /// The last segment of the trait, if the node is an impl of one.
    pub fn trait_name(&self, id: NodeId) -> Option<Name> {
        let item = Some(self.nodes[id].item).filter(|item| item.kind == ItemKind::Impl)?;
        let path = ImplHeader::new(item.after_keyword()).of_trait?;
        path_at(path, usize::from(path.at(0) == "::")).0.pop()
    }

    /// Those of the bundle's traits that an impl may be of.
    pub fn traits_of(&self, id: NodeId) -> Vec<NodeId> {
        let node = &self.nodes[id];
        let path = ImplHeader::new(node.item.after_keyword()).of_trait;
        match self.head(path.unwrap_or_default(), &[], node.module, 0) {
            Head::Declared(ids) => ids,
            Head::Other => Vec::new(),
        }
    }

    /// The head of an impl's `Self`.
    pub fn self_head(&self, id: NodeId) -> Head {
        let node = &self.nodes[id];
        self.implementor(node.item.header(), node.module)
    }

    /// The same for an impl's header, which is written in `module`.
    pub fn implementor(&self, header: &[Token], module: NodeId) -> Head {
        let header = ImplHeader::new(header.get(header.find(0, "impl") + 1..).unwrap_or(header));
        self.head(header.self_type, header.generics, module, 0)
    }

    /// The head of the type that `tokens` start with.
    fn head(&self, tokens: &[Token], generics: &[Token], module: NodeId, aliases: usize) -> Head {
        let is_prefix = |token: &Token| {
            token.kind == Kind::Lifetime || matches!(token.text, "&" | "mut" | "dyn" | "!")
        };
        let tokens = &tokens[tokens.iter().take_while(|token| is_prefix(token)).count()..];
        let (path, end) = path_at(tokens, 0);
        let is_parameter = |name| {
            (1..generics.len())
                .any(|at| generics.at(at) == name && matches!(generics.before(at), "<" | ","))
        };
        if path.is_empty() || is_parameter(path[0]) || tokens.at(end) == "!" {
            return Head::Other;
        }
        self.head_of(&self.resolve(module, &path, &mut Vec::new()), aliases)
    }

    pub fn head_of(&self, meanings: &[Found], aliases: usize) -> Head {
        let mut types = Vec::new();
        for found in meanings.iter().filter(|found| self.can_qualify(found)) {
            let Some((id, node)) = found.node().map(|id| (id, &self.nodes[id])) else {
                return Head::Other;
            };
            match node.item.kind {
                ItemKind::Struct | ItemKind::Enum | ItemKind::Trait => types.push(id),
                ItemKind::Alias if aliases < MAX_ALIASES => {
                    let header =
                        &node.item.after_keyword()[1.min(node.item.after_keyword().len())..];
                    let end = if header.at(0) == "<" {
                        header.after_angles(0)
                    } else {
                        0
                    };
                    let value = header.get(header.find(end, "=") + 1..).unwrap_or_default();
                    match self.head(value, &header[..end], node.module, aliases + 1) {
                        Head::Declared(more) => types.extend(more),
                        Head::Other => return Head::Other,
                    }
                }
                _ => return Head::Other,
            }
        }
        if types.is_empty() {
            Head::Other
        } else {
            Head::Declared(types)
        }
    }
}

impl Head {
    pub fn clause(&self) -> Option<Vec<Fact>> {
        match self {
            Head::Declared(types) => Some(types.iter().map(|&id| Fact::Live(id)).collect()),
            Head::Other => None,
        }
    }
}
