//! Finds the dropped items that the compiler's errors ask for.
//!
//! Errors are written for people, so this is guessing, from the surest kind of guess to the widest.
//! A wrong guess costs only bytes and one more round, and the widest brings back everything.

use std::collections::{HashMap, HashSet};

use super::bounds::{demanded_names, waivable, Bound, Offer};
use super::complaint::Complaint;
use super::probe::Errors;
use super::selection::Selection;
use super::shape::{Scope, Shape};
use crate::bundle::prune::mark::Cuts;
use crate::bundle::prune::rules::ImplHeader;
use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Name, Tokens};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guess {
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

#[derive(Clone, Copy)]
enum Remedy {
    Restore(NodeId),
    Demand(Bound),
}

pub struct Restorer<'a> {
    graph: &'a Graph<'a>,
    /// A bound leaves this once it has been waived in vain.
    waivable: HashMap<Bound, Offer>,
}

/// A dropped item.
struct Candidate {
    id: NodeId,
    /// `Trait<Type, …>`, with an empty name for the members of an inherent impl.
    shape: Shape,
    is_impl: bool,
    /// The members that it would bring.
    members: Vec<Name>,
}

impl<'a> Restorer<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        let waivable = waivable(graph);
        Restorer { graph, waivable }
    }

    /// Applies the likeliest cure for `errors`, and returns whether there was any.
    pub fn answer(
        &mut self,
        errors: &Errors,
        dropped: &[NodeId],
        live: &[bool],
        selection: &mut Selection,
    ) -> bool {
        let candidates = Vec::from_iter(dropped.iter().map(|&id| Candidate::new(id, self.graph)));
        let kept = (0..live.len()).filter(|&id| live[id] && self.graph.trait_name(id).is_some());
        let kept = Vec::from_iter(kept.map(|id| Candidate::new(id, self.graph)));
        let complaints = errors
            .diagnostics
            .iter()
            .map(|it| Complaint::new(it, &errors.listing));
        let mut cures = Vec::from_iter(complaints.filter_map(|complaint| {
            let (guess, remedies) = self.cure(&complaint, &candidates, &kept, &selection.waived)?;
            Some((guess, remedies, complaint))
        }));
        let is_curable = !cures.is_empty();
        // One bound can cause many errors, and not all of them point at it.
        let waivers = Vec::from_iter(cures.iter().filter_map(|(guess, remedies, complaint)| {
            Some((
                self.waiver(complaint, *guess, remedies, &selection.waived)?,
                complaint.missing_trait(),
            ))
        }));
        cures.retain(|cure| waivers.iter().all(|it| it.1 != cure.2.missing_trait()));
        selection.waived.extend(waivers.iter().map(|it| it.0));
        // An error that has no sure cure may only follow from one that has.
        let surest = cures
            .iter()
            .map(|it| it.0)
            .min()
            .filter(|_| waivers.is_empty());
        let widest = surest.max(Some(Guess::TraitAndType));
        for (guess, remedies, _) in cures.into_iter().filter(|it| Some(it.0) <= widest) {
            for remedy in remedies {
                match remedy {
                    Remedy::Restore(id) => selection.restored.insert(id),
                    Remedy::Demand(bound) => {
                        self.waivable.remove(&bound);
                        selection.waived.remove(&bound)
                    }
                };
            }
        }
        is_curable
    }

    fn cure(
        &self,
        complaint: &Complaint,
        candidates: &[Candidate],
        kept: &[Candidate],
        waived: &HashSet<Bound>,
    ) -> Option<(Guess, Vec<Remedy>)> {
        let mut conditions = HashSet::new();
        let is_meant =
            |it: &&Candidate| complaint.words.contains(it.shape.name) && it.has_type(complaint);
        for kept in kept.iter().filter(is_meant) {
            conditions.extend(demanded_names(self.graph, kept.id));
        }
        let items = candidates
            .iter()
            .map(|it| (it.answers(complaint, &conditions), Remedy::Restore(it.id)));
        let bounds = waived.iter().map(|&bound| {
            let Offer { names, types } = &self.waivable[&bound];
            let has_types = types.iter().all(|name| complaint.words.contains(name));
            match has_types && !names.is_disjoint(&complaint.words) {
                true => (Guess::Offered, Remedy::Demand(bound)),
                false => (Guess::AnyBound, Remedy::Demand(bound)),
            }
        });
        let guesses = Vec::from_iter(items.chain(bounds));
        let surest = guesses.iter().map(|it| it.0).min()?;
        let remedies = guesses.iter().filter(|it| it.0 == surest).map(|it| it.1);
        Some((surest, remedies.collect()))
    }

    /// The bound to waive in the place of these remedies.
    fn waiver(
        &self,
        complaint: &Complaint,
        guess: Guess,
        remedies: &[Remedy],
        waived: &HashSet<Bound>,
    ) -> Option<Bound> {
        let bound = complaint
            .bound
            .filter(|it| self.waivable.contains_key(it) && !waived.contains(it))?;
        let missing = complaint.missing_trait()?;
        let is_direct = bound.word == missing || (bound.word, missing) == ("Into", "From");
        // An impl with no function is small, and is likely there for what its trait offers.
        let is_bare =
            |it: &Remedy| matches!(*it, Remedy::Restore(id) if self.graph.is_bare_impl(id));
        let offers_more = self.waivable[&bound].names.len() > 1;
        let is_better = guess == Guess::Spelled && offers_more && remedies.iter().any(is_bare);
        (is_direct && !is_better).then_some(bound)
    }

    /// Brings back what may have changed the program without an error, and returns whether there
    /// was any. Every function that it calls is still there, so the first suspects are the impls
    /// that have none.
    pub fn widen(&mut self, dropped: &[NodeId], selection: &mut Selection) -> bool {
        let bare = Vec::from_iter(dropped.iter().filter(|&&id| self.graph.is_bare_impl(id)));
        if !bare.is_empty() {
            selection.restored.extend(bare);
            return true;
        }
        let is_wider = !dropped.is_empty() || !selection.waived.is_empty();
        selection.restored.extend(dropped);
        selection.waived.clear();
        self.waivable.clear();
        is_wider
    }
}

/// What was dropped, but for the members that come and go with a trait or an impl.
pub fn candidates(cuts: &Cuts, live: &[bool], graph: &Graph) -> Vec<NodeId> {
    let is_candidate = |&id: &NodeId| {
        let parent = graph.nodes[id].parent;
        match graph.trait_name(parent) {
            Some(_) => live[parent] && graph.traits_of(parent).is_empty(),
            None => live[parent] || graph.kind(parent) != ItemKind::Trait,
        }
    };
    cuts.dropped.iter().copied().filter(is_candidate).collect()
}

impl Candidate {
    fn new(id: NodeId, graph: &Graph) -> Candidate {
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

    fn has_type(&self, complaint: &Complaint) -> bool {
        let types = self.shape.argument_names();
        types
            .first()
            .map_or(true, |name| complaint.words.contains(name))
    }

    /// `conditions` are the traits that the impls that the error may be about ask for.
    fn answers(&self, complaint: &Complaint, conditions: &HashSet<Name>) -> Guess {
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
            _ if !types.is_empty() && types.iter().all(is_quoted) => Guess::AllTypes,
            _ if types.iter().any(is_quoted) => Guess::OneType,
            _ => Guess::Anything,
        }
    }
}
