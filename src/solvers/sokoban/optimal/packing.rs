//! The goal room: what filling it must waste, and in which orders it can be filled for that.
//!
//! ```text
//! ######
//! #    #####       The goal room is the goals, and the live cells (x) that a box gets to
//! # x. #           only by way of a goal. The search for conflicts never gets that far,
//! # #    $ $       so it loses nothing by leaving the pushes from there to `unpacking`.
//! # x. #
//! ###  #####
//! ```
//!
//! Boxes in the goal room are *on plan* if the cheapest unpacking has a stage from which all other
//! boxes can be pulled out around them. Read forward, that completes the packing at a known cost.
//! The plan only orders the search, so it need not be right.

use super::goal_potential::{GoalPotential, DEADLOCK};
use super::lifting::Lifter;
use super::unpacking::{Stage, Unpacking};
use crate::sokoban::{
    budget::{Budget, Stop},
    engine::{
        board::bits::{Bits, Cell},
        board::walk::Push,
        board::Board,
        table::{Position, Table},
    },
    route::Direction,
};
use std::mem::size_of_val;

/// How many of the stages that hold a set of boxes are tried for it.
const STAGES_TRIED: usize = 200;

/// Every solution pays at least `cost` for its pushes from `room`.
#[derive(Clone, Copy)]
pub struct Charge<const N: usize> {
    pub room: Bits<N>,
    pub cost: u32,
    /// Whether the room holds more than the goal room.
    pub is_wide: bool,
}

pub struct Packing<'a, const N: usize> {
    board: &'a Board<N>,
    pub goal_room: Bits<N>,
    pub charge: Charge<N>,
    stages: Vec<Stage<N>>,
    lifter: Lifter<'a, N>,
    /// Whether more steps would change nothing.
    pub is_final: bool,
    /// How often it has lifted boxes, in the unpacking and since.
    pub lifts: usize,
    /// The sets of boxes that were asked about, and for each the number of its stage.
    sets: Table<N>,
    answers: Vec<Option<u32>>,
}

impl<'a, const N: usize> Packing<'a, N> {
    /// Each of its three searches takes at most `most_steps`.
    pub fn new(
        potential: &GoalPotential<'a, N>,
        most_steps: usize,
        budget: Budget<'_>,
    ) -> Result<Self, Stop> {
        let (board, goal_room) = (potential.board, goal_room(potential));
        let mut steps = Vec::new();
        let mut cost_in = |room| {
            let mut unpacking = Unpacking::new(potential, room, budget)?;
            let cost = unpacking.least_cost(most_steps, budget)?;
            steps.push(unpacking.steps);
            Ok(cost)
        };
        let narrow_cost = cost_in(goal_room)?;
        // Boxes are also parked just outside. Charging for that here takes those cells from the
        // conflicts, so it has to gain something.
        let wide_room = goal_room | (board.around(board.goals) & board.live);
        let cost = narrow_cost.max(cost_in(wide_room)?);
        let is_wide = cost > narrow_cost;
        let room = if is_wide { wide_room } else { goal_room };
        // With every push charged, boxes leave by the ways that they would really come.
        let mut plan = Unpacking::new(potential, board.floor, budget)?;
        let stages = plan.stages(most_steps, budget)?;
        steps.push(plan.steps);
        Ok(Packing {
            board,
            goal_room,
            charge: Charge {
                room,
                cost,
                is_wide,
            },
            stages,
            lifter: plan.lifter,
            is_final: !steps.contains(&most_steps),
            lifts: steps.iter().sum(),
            sets: Table::default(),
            answers: Vec::new(),
        })
    }

    /// The cheapest stage from which `boxes` are on plan, if there is one.
    pub fn stage_of(
        &mut self,
        boxes: Bits<N>,
        player: Cell,
        budget: Budget<'_>,
    ) -> Result<Option<Stage<N>>, Stop> {
        let reach = self.board.reach(player, self.board.floor - boxes);
        let (id, is_new) = self.sets.insert(&Position::with_reach(boxes, &reach));
        if is_new {
            let answer = self.find_stage(boxes, reach, budget)?;
            self.answers.push(answer);
        }
        Ok(self.answers[id.index()].map(|number| self.stages[number as usize]))
    }

    fn find_stage(
        &mut self,
        boxes: Bits<N>,
        reach: Bits<N>,
        budget: Budget<'_>,
    ) -> Result<Option<u32>, Stop> {
        let (stages, lifter) = (&self.stages, &mut self.lifter);
        let positions = stages.iter().map(|stage| stage.position).zip(0..);
        let holders = positions.filter(|(position, _)| (boxes - position.boxes).is_empty());
        for (position, number) in holders.take(STAGES_TRIED) {
            self.lifts += 1;
            if lifter.core(position.boxes, boxes, position.player, budget)? == (boxes, reach) {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stages[..]) + self.sets.bytes() + size_of_val(&self.answers[..])
    }
}

/// The live cells that no box gets to without touching a goal.
fn goal_room<const N: usize>(potential: &GoalPotential<'_, N>) -> Bits<N> {
    let board = potential.board;
    let mut room = board.live - (board.boxes - board.goals);
    let mut unexplored: Vec<Cell> = (board.boxes - board.goals).cells().collect();
    while let Some(from) = unexplored.pop() {
        for direction in Direction::ALL {
            let push = Push { from, direction };
            let to = board.ahead(push);
            if potential.reduced_cost(push) < DEADLOCK && room.has(to) && !board.goals.has(to) {
                room.remove(to);
                unexplored.push(to);
            }
        }
    }
    room
}
