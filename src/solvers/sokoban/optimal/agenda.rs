//! The pushes that the best-first search has yet to try, and the order in which it tries them.
//!
//! Once the allowance is high enough, millions of positions fit within it and any solution
//! among them is a best one. So the order is free, and is chosen to find one soon. Pushes are
//! sorted into lanes by how far the packing has come. Half of the turns go to the farthest lane,
//! and the rest go round, so a dead end does not hold up the search. A lane works depth first.
//! Now and then it takes an early task instead, to get out from under a wrong choice made long ago.

use crate::kit::Random;
use crate::sokoban::engine::{board::walk::Push, table::Id};
use std::{collections::BTreeMap, mem::size_of};

/// One task in this many is an early one.
const JUMP_ODDS: usize = 32;

#[derive(Clone, Copy)]
pub struct Lane(u16);

impl Lane {
    /// The lane for so many boxes on plan. The goal room is tidy if it holds no others.
    pub fn of(planned: usize, is_tidy: bool) -> Lane {
        Lane(2 * planned as u16 + u16::from(is_tidy))
    }

    pub fn is_tidy(self) -> bool {
        self.0 % 2 == 1
    }
}

#[derive(Clone, Copy)]
pub struct Task {
    pub parent: Id,
    pub push: Push,
    pub lane: Lane,
}

pub struct Agenda {
    /// No solution wastes fewer pushes than this, and only tasks that may be within it are due.
    pub allowance: u32,
    lanes: Vec<Vec<Task>>,
    turn: usize,
    /// Seeded alike every time, so a level always gets the same answer.
    random: Random,
    /// By the allowance that they need.
    later: BTreeMap<u32, Vec<Task>>,
    /// How many tasks the lists have room for.
    room: usize,
}

impl Agenda {
    pub fn new(boxes: usize) -> Agenda {
        Agenda {
            allowance: 0,
            lanes: vec![Vec::new(); 2 * boxes + 2],
            turn: 0,
            random: Random::new(0),
            later: BTreeMap::new(),
            room: 0,
        }
    }

    /// Adds a task that leads to no solution with less waste than `waste`.
    pub fn add(&mut self, task: Task, waste: u32) {
        let list = if waste <= self.allowance {
            &mut self.lanes[usize::from(task.lane.0)]
        } else {
            self.later.entry(possible_waste(waste)).or_default()
        };
        self.room -= list.capacity();
        list.push(task);
        self.room += list.capacity();
    }

    /// The next task. When none is due, it raises the allowance.
    pub fn take(&mut self) -> Option<Task> {
        let farthest = loop {
            if let Some(index) = self.lanes.iter().rposition(|lane| !lane.is_empty()) {
                break index;
            }
            let (allowance, tasks) = self.later.pop_first()?;
            self.allowance = allowance;
            self.room -= tasks.capacity();
            tasks.into_iter().for_each(|task| self.add(task, allowance));
        };
        let mut index = farthest;
        if self.random.chance(50) {
            let mut round = (self.turn + 1..=farthest).chain(0..farthest);
            self.turn = round
                .find(|&next| !self.lanes[next].is_empty())
                .unwrap_or(farthest);
            index = self.turn;
        }
        let lane = &mut self.lanes[index];
        if self.random.below(JUMP_ODDS) != 0 {
            return lane.pop();
        }
        // Every order of magnitude is as likely, which favours the earliest tasks.
        let magnitude = self.random.below(1 + lane.len().ilog2() as usize);
        Some(lane.swap_remove(self.random.below(1 << magnitude)))
    }

    /// With room for the next allowance's tasks to be copied into the lanes.
    pub fn bytes(&self) -> usize {
        let next = self.later.values().next().map_or(0, Vec::len);
        (self.room + next) * size_of::<Task>()
    }
}

/// Every push moves a box to the other colour of a chessboard, so all solutions have the parity
/// of the cheapest matching, and waste an even number of pushes (Virkkala, "Solving Sokoban",
/// 2011, section 4.2.2).
pub fn possible_waste(at_least: u32) -> u32 {
    at_least + at_least % 2
}
