//! Sets of boxes that are known to be in each other's way, and what that costs.
//!
//! The sets lie in a trie, each spelled in rising cell order. A look-up follows only the branches
//! on which the position has a box, so it sees few of the sets that do not apply. Each branch also
//! knows which boxes all its sets share, so most of the rest are left at their first cell.

use super::goal_potential::DEADLOCK;
use crate::sokoban::engine::board::bits::{Bits, Cell};
use std::{
    cmp::Reverse,
    mem::{size_of_val, take},
    ops::Range,
};

/// How many of the dearest conflicts are each tried as the start of a sum.
const SUMS_TRIED: usize = 8;
const NO_FACT: u32 = u32::MAX;

/// A proof that `boxes` must pay at least `cost` in reduced costs, whatever the other boxes do.
#[derive(Clone, Copy)]
pub struct Conflict<const N: usize> {
    pub boxes: Bits<N>,
    pub cost: u32,
}

impl<const N: usize> Conflict<N> {
    const NONE: Self = Conflict {
        boxes: Bits::EMPTY,
        cost: 0,
    };

    /// Each push is paid for by one box, so conflicts that share no box add up.
    pub fn plus(self, other: Self) -> Self {
        debug_assert!((self.boxes & other.boxes).is_empty());
        Conflict {
            boxes: self.boxes | other.boxes,
            cost: DEADLOCK.min(self.cost + other.cost),
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    /// The children lie side by side, with room for the next power of two.
    child_count: u16,
    first_child: u32,
    /// The head of a list, for the set that ends here.
    fact: u32,
    /// The bits that the signatures of all the sets from here on have in common.
    shared: u64,
}

impl Node {
    fn leaf(cell: Cell) -> Node {
        Node {
            cell,
            child_count: 0,
            first_child: 0,
            fact: NO_FACT,
            shared: u64::MAX,
        }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

/// What a set costs while the player is in `region`.
struct Fact<const N: usize> {
    region: Bits<N>,
    cost: u32,
    next: u32,
}

pub struct Patterns<const N: usize> {
    nodes: Vec<Node>,
    facts: Vec<Fact<N>>,
    /// The last look-up's conflicts, each with its number of boxes.
    found: Vec<(Conflict<N>, u32)>,
}

impl<const N: usize> Patterns<N> {
    pub fn new() -> Self {
        Patterns {
            nodes: vec![Node::leaf(Cell(0))],
            facts: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Records a conflict that holds while the player is in `region`.
    pub fn insert(&mut self, Conflict { boxes, cost }: Conflict<N>, region: Bits<N>) {
        let mut node = 0;
        for cell in boxes.cells() {
            node = self.child(node, cell);
            self.nodes[node].shared &= signature(&boxes);
        }
        let next = self.nodes[node].fact;
        match region.first().and_then(|player| self.fact(next, player)) {
            Some(fact) => self.facts[fact].cost = cost.max(self.facts[fact].cost),
            None => {
                self.nodes[node].fact = self.facts.len() as u32;
                self.facts.push(Fact { region, cost, next });
            }
        }
    }

    /// Finds or adds a branch.
    fn child(&mut self, parent: usize, cell: Cell) -> usize {
        let children = self.nodes[parent].children();
        if let Some(child) = children.clone().find(|&at| self.nodes[at].cell == cell) {
            return child;
        }
        if children.is_empty() || children.len().is_power_of_two() {
            let (first, room) = (self.nodes.len(), 1.max(2 * children.len()));
            self.nodes.extend_from_within(children);
            self.nodes.resize(first + room, Node::leaf(cell));
            self.nodes[parent].first_child = first as u32;
        }
        let child = self.nodes[parent].children().end;
        self.nodes[parent].child_count += 1;
        self.nodes[child] = Node::leaf(cell);
        child
    }

    /// The fact of a list that applies to `player`. A set's regions never overlap.
    #[inline]
    fn fact(&self, mut number: u32, player: Cell) -> Option<usize> {
        loop {
            let fact = self.facts.get(number as usize)?;
            if fact.region.has(player) {
                return Some(number as usize);
            }
            number = fact.next;
        }
    }

    /// A sum of known conflicts among `boxes`, chosen greedily: a small one that is above
    /// `slack`, or else the dearest.
    pub fn dearest(&mut self, boxes: &Bits<N>, player: Cell, slack: u32) -> Conflict<N> {
        let mut found = take(&mut self.found);
        found.clear();
        self.collect(
            self.nodes[0],
            (&Bits::EMPTY, 0),
            (boxes, player),
            &mut found,
        );
        found.sort_by_key(|(conflict, size)| (Reverse(conflict.cost.min(slack + 1)), *size));
        let mut best = Conflict::NONE;
        for &(mut sum, _) in found.iter().take(SUMS_TRIED) {
            for (other, _) in &found {
                if sum.cost <= slack && (sum.boxes & other.boxes).is_empty() {
                    sum = sum.plus(*other);
                }
            }
            if sum.cost > best.cost && best.cost <= slack {
                best = sum;
            }
        }
        self.found = found;
        best
    }

    fn collect(
        &self,
        node: Node,
        (spelled, size): (&Bits<N>, u32),
        (boxes, player): (&Bits<N>, Cell),
        found: &mut Vec<(Conflict<N>, u32)>,
    ) {
        if let Some(fact) = self.fact(node.fact, player) {
            let (boxes, cost) = (*spelled, self.facts[fact].cost);
            found.push((Conflict { boxes, cost }, size));
        }
        let absent = !signature(boxes);
        for &child in &self.nodes[node.children()] {
            if child.shared & absent == 0 && boxes.has(child.cell) {
                let longer = (&spelled.with(child.cell), size + 1);
                self.collect(child, longer, (boxes, player), found);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.facts[..])
    }
}

/// The set's words laid on top of each other. A subset's signature has no bit that this lacks.
#[inline]
fn signature<const N: usize>(boxes: &Bits<N>) -> u64 {
    boxes.0.iter().fold(0, |all, word| all | word)
}
