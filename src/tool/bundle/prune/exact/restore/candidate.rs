//! How likely a dropped item is to be what an error asks for.

use std::collections::HashSet;

use super::complaint::Complaint;
use crate::bundle::prune::exact::derives::{self, DERIVES};
use crate::bundle::prune::exact::shape::{Scope, Shape};
use crate::bundle::prune::rules::ImplHeader;
use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Name, Tokens};

/// The grounds for bringing something back, from the surest to the widest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    /// The error spells the impl.
    Spelled,
    /// It names a method and its type.
    Member,
    /// It names a method that any type may have.
    GeneralMember,
    /// It names something that a waived bound offers.
    Offered,
    /// It names the trait and the type of an impl that is there, and that asks for this one.
    Condition,
    /// It names the trait and the type, or a method of a type that goes by another name.
    TraitAndType,
    AnyBound,
    /// It has all the types that the item's header has.
    AllTypes,
    OneType,
    Anything,
}

/// A dropped item.
pub struct Candidate {
    pub id: NodeId,
    /// `Trait<Type, …>`, where an inherent impl has no trait's name.
    pub shape: Shape,
    is_impl: bool,
    /// The members that it would bring.
    members: Vec<Name>,
}

impl Candidate {
    /// The one for an item, or for a type, one for each derive that it has lost.
    pub fn all(id: NodeId, graph: &Graph) -> Vec<Candidate> {
        let item = graph.nodes[id].item;
        let names = derives::optional(item);
        let derived = DERIVES.iter().filter(|it| names.contains(&it.0));
        let derived = derived.map(|&(name, methods)| Candidate {
            id,
            shape: Shape::named(name).implemented(Shape::named(item.name())),
            is_impl: true,
            members: methods.split_whitespace().collect(),
        });
        derived
            .chain(names.is_empty().then(|| Candidate::new(id, graph)))
            .collect()
    }

    pub fn new(id: NodeId, graph: &Graph) -> Candidate {
        let node = &graph.nodes[id];
        let item = if node.is_member() { node.parent } else { id };
        let mut members = Vec::from_iter(node.is_member().then(|| node.item.name()));
        let mut header = graph.nodes[item].item.after_keyword();
        match graph.kind(item) {
            ItemKind::Trait => header = &[],
            ItemKind::Impl if item == id => {
                members.extend(graph.trait_members(id).map(|it| it.1));
                members.extend(node.children.iter().map(|&it| graph.nodes[it].item.name()));
            }
            // A `const _` goes by its first impl.
            ItemKind::Constant => header.visit(&mut |list, index| {
                if list.at(index) == "impl" && header.at(0) == "_" {
                    header = &list[index + 1..list.find(index, "{")];
                }
            }),
            _ => {}
        }
        let (header, aliases) = (ImplHeader::new(header), 0);
        let shape = |tokens| {
            Shape::of(
                tokens,
                Some(Scope {
                    graph,
                    item,
                    aliases,
                }),
            )
        };
        Candidate {
            id,
            shape: shape(header.of_trait.unwrap_or_default()).implemented(shape(header.self_type)),
            is_impl: item == id && header.of_trait.is_some(),
            members,
        }
    }

    pub fn has_type(&self, complaint: &Complaint) -> bool {
        let types = self.shape.argument_names();
        types
            .first()
            .map_or(true, |name| complaint.words.contains(name))
    }

    pub fn has_all_types(&self, complaint: &Complaint) -> bool {
        let types = self.shape.argument_names();
        types.iter().all(|name| complaint.words.contains(name))
    }

    /// `conditions` are the traits that the impls that the error may be about ask for.
    pub fn answers(&self, complaint: &Complaint, conditions: &HashSet<Name>) -> Guess {
        let types = self.shape.argument_names();
        let is_quoted = |name: &Name| complaint.words.contains(name);
        let has_type = self.has_type(complaint);
        let has_member = self
            .members
            .iter()
            .any(|it| complaint.headline.contains(it));
        let is_spelled = self.is_impl && complaint.impls.iter().any(|it| it.matches(&self.shape));
        match () {
            _ if is_spelled => Guess::Spelled,
            _ if has_member && types.is_empty() => Guess::GeneralMember,
            _ if has_member && has_type => Guess::Member,
            _ if self.is_impl && has_type && conditions.contains(self.shape.name) => {
                Guess::Condition
            }
            _ if has_member && !self.is_impl || is_quoted(&self.shape.name) && has_type => {
                Guess::TraitAndType
            }
            _ if !types.is_empty() && self.has_all_types(complaint) => Guess::AllTypes,
            _ if types.iter().any(is_quoted) => Guess::OneType,
            _ => Guess::Anything,
        }
    }
}
