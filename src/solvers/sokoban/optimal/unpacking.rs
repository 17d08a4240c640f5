//! What packing the goals must waste, found by pulling the boxes off them.
//!
//! ```text
//! ######
//! #    #######     Whichever goal is filled first, the player must stand on it to fill the
//! #  . #     #     other. So one box goes past its goal and comes back, which wastes 2.
//! # #    $ $@#     A search for conflicts never sees that, since it forgets a box that
//! #  . #     #     touches a goal. Played backward, the detour comes first.
//! ###  #######
//!   ####
//! ```
//!
//! This is Dijkstra's algorithm from the packed goals. A pull costs the reduced cost of the push
//! that it undoes, and each box that can get to any starting cell for free is lifted off. That
//! leaves so few boxes that most goal rooms take at most some hundreds of steps.
//!
//! Only pushes from the cells of a *room* are charged. Conflicts that are counted outside the room
//! then share no push with this bound, and the two add up. That is cost partitioning.

use super::goal_potential::{GoalPotential, DEADLOCK};
use super::lifting::Lifter;
use crate::sokoban::{
    budget::{Budget, Progress, Stop},
    engine::{
        board::bits::{Bits, Cell},
        board::walk::Push,
        board::{Board, Way},
        table::{Id, Position, Table},
    },
    route::Direction,
};
use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    mem::{size_of, size_of_val},
};

/// A position on a cheapest way to an empty board, before its easy boxes are lifted.
#[derive(Clone, Copy)]
pub struct Stage<const N: usize> {
    pub position: Position<N>,
    /// What is paid between here and the packed goals.
    pub cost: u32,
    /// The boxes that do not move between here and the packed goals.
    pub settled: Bits<N>,
}

/// A pull that is yet to be tried. The fields give the order, so smaller cores go first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pull {
    cost: u32,
    boxes: u16,
    core: Id,
    from: Cell,
    direction: u8,
}

/// A stage, with the core that it was pulled from and the one that lifting leaves of it.
struct Link<const N: usize> {
    stage: Stage<N>,
    before: Option<Id>,
    after: Id,
}

pub struct Unpacking<'a, const N: usize> {
    board: &'a Board<N>,
    /// By cell and direction.
    pull_costs: Vec<[u32; 4]>,
    pub lifter: Lifter<'a, N>,
    /// The pulls that it has tried.
    pub steps: usize,
    cores: Table<N>,
    /// By core: its first stage's place in `links`.
    firsts: Vec<usize>,
    links: Vec<Link<N>>,
    queue: BinaryHeap<Reverse<Pull>>,
    /// The core with no box, once it is reached.
    empty: Option<Id>,
}

impl<'a, const N: usize> Unpacking<'a, N> {
    /// Only pushes from `room` are charged.
    pub fn new(
        potential: &GoalPotential<'a, N>,
        room: Bits<N>,
        budget: Budget<'_>,
    ) -> Result<Self, Stop> {
        let (board, pull_costs) = (potential.board, pull_costs(potential, room));
        let is_free = |cell: Cell, direction| pull_costs[cell.index()][direction as usize] == 0;
        let mut search = Unpacking {
            steps: 0,
            board,
            lifter: Lifter::new(board, Way::Pull, board.boxes, is_free),
            pull_costs,
            cores: Table::default(),
            firsts: Vec::new(),
            links: Vec::new(),
            queue: BinaryHeap::new(),
            empty: None,
        };
        for player in board.regions(board.goals) {
            let (boxes, settled) = (board.goals, board.goals);
            let stage = Stage {
                position: Position { boxes, player },
                cost: 0,
                settled,
            };
            budget.check(Progress::default(), search.bytes())?;
            search.visit(stage, None, budget)?;
        }
        Ok(search)
    }

    /// Searches until the board is empty, and gives what every solution pays in the room. If it
    /// stops short, after `most_steps` or at half of the memory, that is still a lower bound.
    pub fn least_cost(&mut self, most_steps: usize, budget: Budget<'_>) -> Result<u32, Stop> {
        while self.empty.is_none() && self.step(DEADLOCK, most_steps, budget)? {}
        let next_cost = self.queue.peek().map_or(DEADLOCK, |pull| pull.0.cost);
        Ok(self
            .empty
            .map_or(next_cost, |core| self.first_stage(core).cost))
    }

    /// The stages of the cheapest ways, cheapest first. There are none if it stops short of one.
    pub fn stages(&mut self, most_steps: usize, budget: Budget<'_>) -> Result<Vec<Stage<N>>, Stop> {
        let least = self.least_cost(most_steps, budget)?;
        while self.step(least, most_steps, budget)? {}
        // Walking back from the empty board leaves out the dead ends.
        let mut is_on_way: Vec<bool> = (0..self.cores.count() as u32)
            .map(|core| Some(Id(core)) == self.empty)
            .collect();
        for link in self.links.iter().rev() {
            if let Some(before) = link.before {
                is_on_way[before.index()] |= is_on_way[link.after.index()];
            }
        }
        let links = self
            .links
            .iter()
            .filter(|link| is_on_way[link.after.index()]);
        Ok(links.map(|link| link.stage).collect())
    }

    /// Tries the cheapest pull, unless that would pass a limit. Tells whether it did.
    fn step(
        &mut self,
        most_cost: u32,
        most_steps: usize,
        budget: Budget<'_>,
    ) -> Result<bool, Stop> {
        let may_go_on = self.steps < most_steps && self.bytes() < budget.memory_bytes / 2;
        let next = self.queue.peek().map(|pull| pull.0);
        let Some(pull) = next.filter(|pull| may_go_on && pull.cost <= most_cost) else {
            return Ok(false);
        };
        budget.check(Progress::default(), self.bytes())?;
        self.queue.pop();
        self.steps += 1;
        self.pull(pull, budget).map(|()| true)
    }

    fn pull(&mut self, pull: Pull, budget: Budget<'_>) -> Result<(), Stop> {
        let direction = Direction::ALL[usize::from(pull.direction)];
        let others = self.cores.get(pull.core).boxes.without(pull.from);
        let to = self.board.next(pull.from, direction);
        let stage = Stage {
            position: Position {
                boxes: others.with(to),
                player: self.board.next(to, direction),
            },
            cost: pull.cost,
            settled: self.first_stage(pull.core).settled & others,
        };
        self.visit(stage, Some(pull.core), budget)
    }

    fn visit(
        &mut self,
        stage: Stage<N>,
        before: Option<Id>,
        budget: Budget<'_>,
    ) -> Result<(), Stop> {
        let (board, Position { boxes, player }) = (self.board, stage.position);
        let (boxes, reach) = self.lifter.core(boxes, Bits::EMPTY, player, budget)?;
        let (after, is_new) = self.cores.insert(&Position::with_reach(boxes, &reach));
        if is_new {
            self.firsts.push(self.links.len());
            self.queue_pulls(
                after,
                stage.cost,
                board.movable(boxes, reach, board.live - boxes, Way::Pull),
            );
        }
        if is_new || self.first_stage(after).cost == stage.cost {
            self.links.push(Link {
                stage,
                before,
                after,
            });
        }
        if boxes.is_empty() {
            self.empty = Some(after);
        }
        Ok(())
    }

    fn queue_pulls(&mut self, core: Id, paid: u32, movable: [Bits<N>; 4]) {
        let boxes = self.cores.get(core).boxes.count() as u16;
        for (direction, movers) in movable.iter().enumerate() {
            for from in movers.cells() {
                let cost = paid + self.pull_costs[from.index()][direction];
                if cost < DEADLOCK {
                    self.queue.push(Reverse(Pull {
                        cost,
                        boxes,
                        core,
                        from,
                        direction: direction as u8,
                    }));
                }
            }
        }
    }

    fn first_stage(&self, core: Id) -> &Stage<N> {
        &self.links[self.firsts[core.index()]].stage
    }

    fn bytes(&self) -> usize {
        let lists = size_of_val(&self.links[..]) + size_of_val(&self.firsts[..]);
        self.cores.bytes() + lists + self.queue.len() * size_of::<Pull>()
    }
}

/// By cell and direction: the cost of a pull, or `DEADLOCK` if no solution has the push.
fn pull_costs<const N: usize>(potential: &GoalPotential<'_, N>, room: Bits<N>) -> Vec<[u32; 4]> {
    let board = potential.board;
    let mut costs = vec![[DEADLOCK; 4]; board.cell_count()];
    for from in board.box_range(board.boxes, board.floor, Way::Push).cells() {
        for direction in Direction::ALL {
            let push = Push { from, direction };
            let cost = potential.reduced_cost(push);
            if cost < DEADLOCK {
                costs[board.ahead(push).index()][direction.opposite() as usize] =
                    if room.has(from) { cost } else { 0 };
            }
        }
    }
    costs
}
