//! Finds the dropped items that the compiler's errors ask for.
//!
//! Errors are written for people, so this is guessing, from the surest kind of guess to the widest.
//! A wrong guess costs only bytes and one more round, and the widest brings back everything.

mod candidate;
mod complaint;

use std::collections::{HashMap, HashSet};

use super::bounds::{demanded_names, waivable, Bound, Offer};
use super::probe::Errors;
use super::selection::Selection;
use crate::bundle::prune::mark::Cuts;
use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::syntax::item::ItemKind;
use candidate::{Candidate, Guess};
use complaint::Complaint;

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
        let candidates = Vec::from_iter(
            dropped
                .iter()
                .flat_map(|&id| Candidate::all(id, self.graph)),
        );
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
        for (_, remedies, _) in cures.into_iter().filter(|it| Some(it.0) <= widest) {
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
        // Of the dozens of impls of one operator, those with no other types are tried first.
        let items = candidates.iter().map(|it| {
            let guess = it.answers(complaint, &conditions);
            let is_far = guess != Guess::Spelled && !it.has_all_types(complaint);
            ((guess, is_far), Remedy::Restore(it.id))
        });
        let bounds = waived.iter().map(|&bound| {
            let Offer { names, types } = &self.waivable[&bound];
            let has_types = types.iter().all(|name| complaint.words.contains(name));
            match has_types && !names.is_disjoint(&complaint.words) {
                true => ((Guess::Offered, false), Remedy::Demand(bound)),
                false => ((Guess::AnyBound, false), Remedy::Demand(bound)),
            }
        });
        let guesses = Vec::from_iter(items.chain(bounds));
        let surest = guesses.iter().map(|it| it.0).min()?;
        let remedies = guesses.iter().filter(|it| it.0 == surest).map(|it| it.1);
        Some((surest.0, remedies.collect()))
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

/// What was dropped although the program `names` it, but for the members that come and go with a
/// trait or an impl.
pub fn candidates(cuts: &Cuts, live: &[bool], names: &[bool], graph: &Graph) -> Vec<NodeId> {
    let is_candidate = |&id: &NodeId| {
        let parent = graph.nodes[id].parent;
        match graph.trait_name(parent) {
            _ if !names[id] => false,
            Some(_) => live[parent] && graph.traits_of(parent).is_empty(),
            None => live[parent] || graph.kind(parent) != ItemKind::Trait,
        }
    };
    cuts.dropped.iter().copied().filter(is_candidate).collect()
}
