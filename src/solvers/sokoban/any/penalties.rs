//! The part of a position's rank that does not depend on what has been tried.
//!
//! Lower is better. The unit is that of staleness, where doubling the counts around one cell is
//! worth 640. The weights were chosen by runs with random settings on the odd-numbered hard levels
//! of the Large Test Suite; halving or doubling any one of them changes little.

use super::game::Game;
use super::plan::Plan;
use crate::sokoban::engine::board::bits::{Bits, Cell};

/// For each box that the plan's next stages would cut off.
const PER_DOOMED_BOX: i32 = 1200;

/// How a front measures what is left to do.
pub struct Packing<const N: usize> {
    /// Without a plan, each box off the targets is a stage.
    pub plan: Option<Plan<N>>,
    pub per_stage: i32,
    /// For each region of floor that the player cannot reach.
    pub per_region: i32,
}

/// The penalty of a position, as it depends on where one lifted box is put down.
pub struct Landing<const N: usize> {
    others: Bits<N>,
    /// The penalty on all cells but the `special` ones.
    pub usual: i32,
    special: Bits<N>,
}

impl<const N: usize> Packing<N> {
    pub fn penalty(&self, game: &Game<N>, boxes: Bits<N>) -> i32 {
        match &self.plan {
            Some(plan) => self.at_stage(plan, plan.unpacked(boxes), boxes),
            None => self.per_stage * (game.targets - boxes).count() as i32,
        }
    }

    fn at_stage(&self, plan: &Plan<N>, unpacked: usize, boxes: Bits<N>) -> i32 {
        let doomed = plan.stage(unpacked).doomed & boxes;
        self.per_stage * unpacked as i32 + PER_DOOMED_BOX * doomed.count() as i32
    }

    /// Prepares for putting one more box among `others`.
    pub fn landing(&self, game: &Game<N>, others: Bits<N>) -> Landing<N> {
        let (usual, special) = match &self.plan {
            Some(plan) => {
                let unpacked = plan.unpacked(others);
                let special = plan.openings(others) | plan.stage(unpacked).doomed;
                (self.at_stage(plan, unpacked, others), special)
            }
            None => (self.penalty(game, others), game.targets),
        };
        Landing {
            others,
            usual,
            special,
        }
    }

    #[inline]
    pub fn penalty_on(&self, game: &Game<N>, landing: &Landing<N>, cell: Cell) -> i32 {
        match landing.special.has(cell) {
            true => self.penalty(game, landing.others.with(cell)),
            false => landing.usual,
        }
    }
}
