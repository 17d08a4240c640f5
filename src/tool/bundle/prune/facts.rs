//! What is known of live code, and the rules that wait for more. Each fact is handled once.

use crate::bundle::resolve::{Found, Map, NodeId, Set};
use crate::bundle::syntax::token::Name;

/// Something that live code shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Live(NodeId),
    /// `.name(…)`
    Called(Name),
    /// `Type::name`
    OnType(NodeId, Name),
    /// `…::name`, where the type is not known.
    OnAnyType(Name),
    /// Any of the last three, also on a type from outside.
    Mentioned(Name),
}

/// A node becomes live once each of its clauses has a fact that holds.
pub type Clauses = Vec<Vec<Fact>>;

#[derive(Default)]
pub struct Facts {
    /// The nodes that never become live.
    pub barred: Set<NodeId>,
    known: Set<Fact>,
    pending: Vec<Fact>,
    /// The clauses that each fact would satisfy, as indices into `clauses`.
    watchers: Map<Fact, Vec<usize>>,
    /// The rule of each clause that is not satisfied yet, as an index into `rules`.
    clauses: Vec<Option<usize>>,
    /// Each rule's node, and how many of its clauses are not satisfied yet.
    rules: Vec<(NodeId, usize)>,
}

impl Facts {
    /// All rules must be watched before the first call of `next_live`.
    pub fn watch<'c>(
        &mut self,
        node: NodeId,
        clauses: impl Iterator<Item = &'c Vec<Fact>> + Clone,
    ) {
        let count = clauses.clone().count();
        if count == 0 {
            self.learn(Fact::Live(node));
        }
        self.rules.push((node, count));
        for clause in clauses {
            for &fact in clause {
                let watchers = self.watchers.entry(fact).or_default();
                watchers.push(self.clauses.len());
            }
            self.clauses.push(Some(self.rules.len() - 1));
        }
    }

    pub fn learn(&mut self, fact: Fact) {
        let is_barred = matches!(fact, Fact::Live(id) if self.barred.contains(&id));
        if !is_barred && self.known.insert(fact) {
            self.pending.push(fact);
        }
    }

    pub fn mark_all(&mut self, nodes: impl IntoIterator<Item = NodeId>) {
        nodes.into_iter().for_each(|id| self.learn(Fact::Live(id)));
    }

    pub fn mark_found(&mut self, meanings: &[Found]) {
        self.mark_all(meanings.iter().flat_map(Found::nodes));
    }

    pub fn is_live(&self, id: NodeId) -> bool {
        self.known.contains(&Fact::Live(id))
    }

    /// Applies the rules until they reach a live node that has not been returned yet.
    pub fn next_live(&mut self) -> Option<NodeId> {
        loop {
            let fact = self.pending.pop()?;
            for clause in self.watchers.remove(&fact).unwrap_or_default() {
                let Some(rule) = self.clauses[clause].take() else {
                    continue;
                };
                self.rules[rule].1 -= 1;
                if let (node, 0) = self.rules[rule] {
                    self.learn(Fact::Live(node));
                }
            }
            if let Fact::Live(id) = fact {
                return Some(id);
            }
        }
    }
}
