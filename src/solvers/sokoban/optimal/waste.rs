//! Lower bounds on a solution's waste: its pushes beyond the cheapest matching at the start.
//!
//! A solution through a position wastes at least each of these:
//!
//! - the pushes made, plus the cheapest matching around the frozen boxes, less that at the start;
//! - the reduced costs paid, plus a conflict among the boxes;
//! - the reduced costs paid, plus what packing must yet cost in its room, plus a conflict that is
//!   settled outside the room.
//!
//! The last two see different things. One prices a box that is in the way inside the room, and
//! the other keeps the search from spending early what it will need at the end.

use super::{
    conflicts::{Conflicts, Question},
    goal_potential::{GoalPotential, DEADLOCK},
    packing::Charge,
};
use crate::sokoban::{
    budget::{Budget, Stop},
    engine::{
        board::bits::{Bits, Cell},
        board::walk::Push,
        board::Way,
        deadlock::walls::Walls,
        table::Position,
    },
};

/// What the way to a position has cost.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub pushes: u32,
    /// The sum of the pushes' reduced costs.
    pub paid: u32,
    /// What is left of the cost of packing, after the reduced costs that were paid in its room.
    pub owed: u32,
}

impl Spent {
    /// The least waste, whatever the position.
    pub fn due(self) -> u32 {
        self.paid + self.owed
    }
}

/// A position as the search comes to it.
#[derive(Clone, Copy)]
pub struct Visit<const N: usize> {
    pub position: Position<N>,
    /// The box that was pushed last.
    pub moved: Cell,
    pub spent: Spent,
}

pub struct Waste<'a, const N: usize> {
    pub conflicts: Conflicts<'a, N>,
    /// Where packing is paid for.
    room: Bits<N>,
    /// The conflicts of boxes that need only get to a wide room. The goal room needs none of its
    /// own, since a box from outside is home before it is pushed there.
    outer_conflicts: Option<Conflicts<'a, N>>,
    walls: Walls<N>,
}

impl<'a, const N: usize> Waste<'a, N> {
    pub fn new(potential: GoalPotential<'a, N>) -> Self {
        let goals = potential.board.goals;
        Waste {
            conflicts: Conflicts::new(potential, goals),
            room: goals,
            outer_conflicts: None,
            walls: Walls::new(Way::Push),
        }
    }

    pub fn potential(&self) -> &GoalPotential<'a, N> {
        &self.conflicts.potential
    }

    /// Adds the cost of packing to the bounds, and gives the account that the start opens with.
    pub fn charge_for(&mut self, charge: Charge<N>) -> Spent {
        self.room = charge.room;
        if charge.is_wide {
            self.outer_conflicts = Some(Conflicts::new(self.potential().clone(), self.room));
        }
        Spent {
            owed: charge.cost,
            ..Spent::default()
        }
    }

    pub fn after(&self, spent: Spent, push: Push) -> Spent {
        let cost = self.potential().reduced_cost(push);
        let repaid = if self.room.has(push.from) { cost } else { 0 };
        Spent {
            pushes: spent.pushes + 1,
            paid: spent.paid + cost,
            owed: spent.owed.saturating_sub(repaid),
        }
    }

    /// The least waste if the boxes on `fixed` never move again. It is only made as tight as is
    /// needed to tell whether it is within the `allowance`.
    pub fn at_least(
        &mut self,
        visit: Visit<N>,
        fixed: Bits<N>,
        allowance: u32,
        budget: Budget<'_>,
    ) -> Result<u32, Stop> {
        let matched = self.by_matching(visit, fixed, budget)?;
        let waste = matched.max(visit.spent.due());
        if waste > allowance {
            return Ok(waste);
        }
        let Spent { paid, owed, .. } = visit.spent;
        if owed > 0 {
            if let Some(cost) = self.conflict(visit, true, allowance - paid - owed, budget)? {
                return Ok(paid + owed + cost);
            }
        }
        let conflict = self.conflict(visit, false, allowance - paid, budget)?;
        Ok(conflict.map_or(waste, |cost| paid + cost))
    }

    /// A guess, not a bound: whether the allowance holds if the boxes on `fixed` never move again
    /// and packing the others costs `packing`.
    pub fn seems_within(
        &mut self,
        visit: Visit<N>,
        (fixed, packing): (Bits<N>, u32),
        allowance: u32,
        budget: Budget<'_>,
    ) -> Result<bool, Stop> {
        let mut waste = visit.spent.paid + packing;
        // `at_least` has made the matching around the frozen boxes.
        if !(fixed - self.potential().board.frozen(visit.position.boxes)).is_empty() {
            waste = waste.max(self.by_matching(visit, fixed, budget)?);
        }
        Ok(match allowance.checked_sub(waste) {
            None => false,
            // It has also looked for a conflict beyond this slack.
            Some(_) if waste <= visit.spent.due() => true,
            Some(slack) => self.conflict(visit, packing > 0, slack, budget)?.is_none(),
        })
    }

    fn by_matching(
        &mut self,
        visit: Visit<N>,
        fixed: Bits<N>,
        budget: Budget<'_>,
    ) -> Result<u32, Stop> {
        let budget = budget.without(self.bytes() - self.walls.peak_bytes);
        let (board, base) = (self.potential().board, self.potential().base);
        let left = self.walls.bound(board, visit.position, fixed, budget)?;
        Ok(left.map_or(DEADLOCK, |left| {
            (visit.spent.pushes + left).saturating_sub(base)
        }))
    }

    /// The cost of a conflict beyond `slack`, if one is found. An outer one lies outside the room.
    fn conflict(
        &mut self,
        visit: Visit<N>,
        is_outer: bool,
        slack: u32,
        budget: Budget<'_>,
    ) -> Result<Option<u32>, Stop> {
        let held = self.bytes();
        let conflicts = match &mut self.outer_conflicts {
            Some(outer) if is_outer => outer,
            _ => &mut self.conflicts,
        };
        let left_out = if is_outer { self.room } else { Bits::EMPTY };
        let question = Question {
            boxes: visit.position.boxes - left_out,
            player: visit.position.player,
            slack,
            moved: visit.moved,
        };
        let conflict = conflicts.refute(question, budget.without(held - conflicts.bytes()))?;
        Ok(conflict.map(|conflict| conflict.cost))
    }

    pub fn questions(&self) -> usize {
        self.all_conflicts().map(|it| it.questions).sum()
    }

    pub fn bytes(&self) -> usize {
        self.all_conflicts().map(Conflicts::bytes).sum::<usize>() + self.walls.peak_bytes
    }

    fn all_conflicts(&self) -> impl Iterator<Item = &Conflicts<'a, N>> {
        self.outer_conflicts.iter().chain([&self.conflicts])
    }
}
