//! Whether two functions do the same on every path. Both are followed side by side, from one step
//! that shows to the next. A `Reading` says which steps show, and which of them are the same.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// Functions that need more states than this count as different.
const MAX_STATES: usize = 500_000;

pub enum Step<'a, State> {
    Silent(State),
    /// Its label, and what follows if it returns.
    Action(String, Option<State>),
    /// Its label, and what follows for each value. The last is for `otherwise`.
    Branch(&'a str, Vec<(&'a str, State)>),
    Unreachable,
}

pub trait Reading<'a> {
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;
    fn step(&self, state: &Self::State) -> Step<'a, Self::State>;
    /// The code to blame for the step.
    fn span(&self, state: &Self::State) -> &'a str;
}

struct Side<R, State> {
    reading: R,
    /// The first step that shows, from each state on.
    visible: HashMap<State, State>,
    /// One of the drops that have the same label and go on to the same step.
    drops: HashMap<(String, State), State>,
}

/// The spans of the first steps that differ.
pub fn first_difference<'a, R: Reading<'a>>(readings: [R; 2]) -> Option<[&'a str; 2]> {
    let [mut left, mut right] = readings.map(|reading| Side {
        reading,
        visible: HashMap::new(),
        drops: HashMap::new(),
    });
    let mut pending = vec![(left.reading.start(), right.reading.start())];
    let mut seen = HashSet::new();
    while let Some((one, other)) = pending.pop() {
        let (one, other) = (left.settled(one), right.settled(other));
        if !seen.insert((one.clone(), other.clone())) {
            continue;
        }
        let spans = [left.reading.span(&one), right.reading.span(&other)];
        match (left.reading.step(&one), right.reading.step(&other)) {
            _ if left.is_full() || right.is_full() => return Some(spans),
            // One side has seen that a type has no values, and so the other never gets here.
            (Step::Unreachable, _) | (_, Step::Unreachable) => {}
            // Both spin in a loop in which nothing shows.
            (Step::Silent(_), Step::Silent(_)) => {}
            (Step::Action(this, next), Step::Action(that, other)) if this == that => {
                pending.extend(next.zip(other));
            }
            (Step::Branch(this, these), Step::Branch(that, those)) if this == that => {
                let values = these.iter().chain(&those).map(|(value, _)| value);
                pending.extend(values.map(|value| (target(&these, value), target(&those, value))));
            }
            _ => return Some(spans),
        }
    }
    None
}

/// Where a branch goes for this value.
pub fn target<State: Clone>(targets: &[(&str, State)], value: &str) -> State {
    let found = targets.iter().find(|(own, _)| *own == value);
    let (_, state) = found.or(targets.last()).expect("a branch has a target");
    state.clone()
}

impl<'a, R: Reading<'a>> Side<R, R::State> {
    fn is_full(&self) -> bool {
        self.visible.len() > MAX_STATES
    }

    /// Inside a loop, the first answer may be the loop's start, whose own is known by now.
    fn settled(&mut self, mut state: R::State) -> R::State {
        loop {
            match self.visible_from(&state) {
                next if next == state => return state,
                next => state = next,
            }
        }
    }

    fn visible_from(&mut self, start: &R::State) -> R::State {
        if let Some(known) = self.visible.get(start) {
            return known.clone();
        }
        // A loop comes back here before the answer is known.
        self.visible.insert(start.clone(), start.clone());
        let found = match self.reading.step(start) {
            _ if self.is_full() => None,
            Step::Silent(next) => Some(self.visible_from(&next)),
            // A branch does not show if its arms differ in nothing that does.
            Step::Branch(_, targets) => {
                let arms = targets.iter().map(|(_, arm)| self.visible_from(arm));
                let mut arms: Vec<R::State> = arms.collect();
                arms.retain(|arm| !matches!(self.reading.step(arm), Step::Unreachable));
                arms.dedup();
                arms.pop().filter(|_| arms.is_empty())
            }
            // One side may drop a value in each arm of a branch, and the other after them.
            Step::Action(label, Some(next)) if label.starts_with("drop ") => {
                let key = (label, self.visible_from(&next));
                Some(self.drops.entry(key).or_insert(start.clone()).clone())
            }
            _ => None,
        };
        let found = found.unwrap_or_else(|| start.clone());
        self.visible.insert(start.clone(), found.clone());
        found
    }
}
