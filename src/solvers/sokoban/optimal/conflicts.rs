//! Proves that boxes are in each other's way, and learns which ones.
//!
//! ```text
//! #########
//! #       #     Either box alone could go straight to a goal. Together, one must
//! #@$$  ..#     first step aside and come back: a conflict of two boxes that
//! #       #     costs 2, whatever else is in the room.
//! #########
//! ```
//!
//! The question is whether some boxes can all get home, to any goal or into the goal room, for at
//! most `slack` in reduced costs. Taking boxes away never hinders the others, so the search lifts
//! off each box that could get home for free, and a "no" for some boxes is a "no" for all.
//!
//! The proof is kept small in the way that a SAT solver keeps a learned clause small. It starts
//! with one box involved and tries only the pushes of the involved boxes. The boxes that refute
//! or block such a push become involved too. When no push is left, the involved boxes are a
//! conflict even with the rest taken away, and it is filed for every later position.
//!
//! Each question tries only the pushes that PI-corral pruning leaves (Virkkala, "Solving
//! Sokoban", 2011, section 4.4.1). Even so it can take exponential time, so its effort is capped.
//! Only a "no" is a proof: giving up at any point is safe, and just prunes less.

use super::{
    goal_potential::{GoalPotential, DEADLOCK},
    lifting::Lifter,
    patterns::{Conflict, Patterns},
};
use crate::sokoban::{
    budget::{Budget, Progress, Stop},
    engine::{
        board::bits::{Bits, Cell},
        board::walk::Push,
        board::{Board, Way},
        table::{Position, Table},
    },
    route::Direction,
};
use std::mem::size_of_val;

/// How many nested questions one question may always ask.
const LEAST_EFFORT: usize = 2000;
/// It may ask one more for every so many that the whole search has asked.
const QUESTIONS_PER_EXTRA_EFFORT: usize = 16;
/// Boxes that can only go round in circles have a conflict beyond every slack. Without a limit
/// the allowance would rise for ever, and their level would never be proved unsolvable.
const MOST_SLACK: u32 = 128;

/// Can these boxes get home for at most `slack`?
#[derive(Clone, Copy)]
pub struct Question<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Cell,
    pub slack: u32,
    /// The box that was pushed last, which is the likeliest to be in a new conflict.
    pub moved: Cell,
}

/// A conflict that costs more than the slack, if one was found.
type Verdict<const N: usize> = Result<Option<Conflict<N>>, Stop>;

pub struct Conflicts<'a, const N: usize> {
    pub potential: GoalPotential<'a, N>,
    pub lifter: Lifter<'a, N>,
    /// The questions that it has considered, nested ones included.
    pub questions: usize,
    patterns: Patterns<N>,
    /// Positions that could not be refuted, and the least slack at which that was so.
    passed: Table<N>,
    passed_slacks: Vec<u32>,
    depth: usize,
    /// The count of questions at which it gives up.
    deadline: usize,
}

/// What to do next about the involved boxes' untried pushes.
enum Next {
    Try(Push),
    /// Find the boxes that prevent this push.
    Explain(Push),
    /// All cost more than the slack, and the cheapest costs this.
    Close(u32),
}

impl<'a, const N: usize> Conflicts<'a, N> {
    /// Keeps the recursion within a few hundred kilobytes of stack.
    const MAX_DEPTH: usize = 1024 / (N + 1);

    /// A box is done with once it is on one of the `homes`, which must include the goals.
    pub fn new(potential: GoalPotential<'a, N>, homes: Bits<N>) -> Self {
        debug_assert!((potential.board.goals - homes).is_empty());
        let is_free = |from, direction| potential.reduced_cost(Push { from, direction }) == 0;
        Conflicts {
            lifter: Lifter::new(potential.board, Way::Push, homes, is_free),
            potential,
            questions: 0,
            patterns: Patterns::new(),
            passed: Table::default(),
            passed_slacks: Vec::new(),
            depth: 0,
            deadline: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        let passed = self.passed.bytes() + size_of_val(&self.passed_slacks[..]);
        self.potential.bytes() + self.patterns.bytes() + passed
    }

    /// Looks for a conflict, with an effort that grows as the search goes on.
    pub fn refute(&mut self, question: Question<N>, budget: Budget<'_>) -> Verdict<N> {
        if question.slack > MOST_SLACK {
            return Ok(None);
        }
        let effort = LEAST_EFFORT + self.questions / QUESTIONS_PER_EXTRA_EFFORT;
        self.deadline = self.questions + effort;
        self.consider(question, budget)
    }

    fn consider(&mut self, question: Question<N>, budget: Budget<'_>) -> Verdict<N> {
        self.questions += 1;
        budget.check(Progress::default(), self.bytes())?;
        let Question { player, slack, .. } = question;
        let (boxes, reach) = self
            .lifter
            .core(question.boxes, Bits::EMPTY, player, budget)?;
        if boxes.is_empty() {
            return Ok(None);
        }
        let player = reach.first().unwrap_or(player);
        let position = Position { boxes, player };
        let passed = self.passed.find(&position);
        if passed.is_some_and(|id| self.passed_slacks[id.index()] <= slack) {
            return Ok(None);
        }
        let known = self.patterns.dearest(&boxes, player, slack);
        if known.cost > slack {
            return Ok(Some(known));
        }
        if self.questions > self.deadline || self.depth == Self::MAX_DEPTH {
            return Ok(None);
        }
        self.depth += 1;
        let question = Question { boxes, ..question };
        let verdict = match self.beside(known, question, budget)? {
            None => self.search(question, reach, known, budget)?,
            found => found,
        };
        self.depth -= 1;
        if verdict.is_none() && self.questions <= self.deadline {
            let (id, _) = self.passed.insert(&position);
            self.passed_slacks.resize(self.passed.count(), 0);
            self.passed_slacks[id.index()] = slack;
        }
        Ok(verdict)
    }

    /// Tries to top up a known conflict with one among the other boxes.
    fn beside(
        &mut self,
        known: Conflict<N>,
        question: Question<N>,
        budget: Budget<'_>,
    ) -> Verdict<N> {
        if known.cost == 0 {
            return Ok(None);
        }
        let rest = Question {
            boxes: question.boxes - known.boxes,
            slack: question.slack - known.cost,
            ..question
        };
        Ok(self.consider(rest, budget)?.map(|other| known.plus(other)))
    }

    fn search(
        &mut self,
        question: Question<N>,
        reach: Bits<N>,
        known: Conflict<N>,
        budget: Budget<'_>,
    ) -> Verdict<N> {
        let (board, Question { boxes, moved, .. }) = (self.potential.board, question);
        let mut involved = match self.potential.lowest(boxes) {
            _ if known.cost > 0 => known.boxes,
            Some(lowest) if !boxes.has(moved) => Bits::of(lowest),
            _ => Bits::of(moved),
        };
        let possible = board.movable(boxes, reach, board.live - boxes, Way::Push);
        let (mut tried, mut least) = ([Bits::<N>::EMPTY; 4], DEADLOCK);
        // The player's region and the useful pushes change only when a box gets involved.
        let (mut surveyed, mut region, mut pushes) = (Bits::EMPTY, reach, [Bits::EMPTY; 4]);
        loop {
            if surveyed != involved {
                // Corral pruning takes an empty goal in a corral as a reason to open it, but a few
                // boxes need not fill that goal. With none on a goal, every fence must move anyway.
                debug_assert!((involved & board.goals).is_empty());
                region = board.flood(reach, board.floor - involved);
                (surveyed, pushes) = (involved, board.useful_pushes(involved, region));
            }
            let untried = std::array::from_fn(|index| pushes[index] - tried[index]);
            match self.choose(&untried, &possible, &question) {
                Next::Try(push) => {
                    let Some(conflict) = self.after(push, question, budget)? else {
                        return Ok(None);
                    };
                    // A conflict that the push had no part in was there before it.
                    if !conflict.boxes.has(push.from) && conflict.cost > question.slack {
                        return Ok(Some(conflict));
                    }
                    involved |= conflict.boxes;
                    tried[push.direction as usize].insert(push.from);
                    least = least.min(conflict.cost + self.potential.reduced_cost(push));
                }
                Next::Explain(push) => {
                    budget.check(Progress::default(), self.bytes())?;
                    involved |= blockers(board, boxes, reach, involved, push);
                }
                Next::Close(reduced_cost) => {
                    let (boxes, cost) = (involved, least.min(reduced_cost));
                    self.patterns.insert(Conflict { boxes, cost }, region);
                    return Ok(Some(Conflict { boxes, cost }));
                }
            }
        }
    }

    /// Cheap pushes go first, and of those the ones that keep the same box moving.
    fn choose(
        &self,
        untried: &[Bits<N>; 4],
        possible: &[Bits<N>; 4],
        question: &Question<N>,
    ) -> Next {
        let (mut best, mut blocked, mut too_dear) = (None, None, DEADLOCK);
        for direction in Direction::ALL {
            for from in untried[direction as usize].cells() {
                let push = Push { from, direction };
                let reduced_cost = self.potential.reduced_cost(push);
                let rank = (reduced_cost, from != question.moved);
                if reduced_cost > question.slack {
                    too_dear = too_dear.min(reduced_cost);
                } else if !possible[direction as usize].has(from) {
                    blocked = Some(Next::Explain(push));
                } else if best.map_or(true, |(least, _)| rank < least) {
                    best = Some((rank, push));
                }
            }
        }
        let possible = best.map(|(_, push)| Next::Try(push));
        possible.or(blocked).unwrap_or(Next::Close(too_dear))
    }

    /// The conflict after a push, with the pushed box put back where it was.
    fn after(&mut self, push: Push, question: Question<N>, budget: Budget<'_>) -> Verdict<N> {
        let to = self.potential.board.ahead(push);
        let next = Question {
            boxes: question.boxes.without(push.from).with(to),
            player: push.from,
            slack: question.slack - self.potential.reduced_cost(push),
            moved: to,
        };
        Ok(self.consider(next, budget)?.map(|mut conflict| {
            if conflict.boxes.has(to) {
                conflict.boxes = conflict.boxes.without(to).with(push.from);
            }
            conflict
        }))
    }
}

/// Boxes that, with the `involved` ones, are enough to prevent a push: one that stands in line
/// with it, or else the smaller of two fences that keep the player from getting behind it.
fn blockers<const N: usize>(
    board: &Board<N>,
    boxes: Bits<N>,
    reach: Bits<N>,
    involved: Bits<N>,
    push: Push,
) -> Bits<N> {
    let behind = board.behind(push);
    for cell in [board.ahead(push), behind] {
        if boxes.has(cell) {
            return Bits::of(cell);
        }
    }
    let cut = |near: Bits<N>, far: Bits<N>| {
        let fence = (board.around(near) & boxes) - involved;
        fence & board.around(board.flood(far, board.floor - fence - involved))
    };
    let beyond = board.reach(behind, board.floor - boxes);
    std::cmp::min_by_key(cut(beyond, reach), cut(reach, beyond), Bits::count)
}
