//! A* for the fewest pushes.
//!
//! A solution's waste is how many pushes it has beyond the cheapest matching at the start. The
//! search tries every push that may keep the waste within an allowance, and raises that only
//! when none is left, so the first solution is a best one.
//!
//! The bounds on the waste never overestimate, but they may drop from one position to the next.
//! So a position that is reached again in fewer pushes is searched again.

use super::{
    agenda::{possible_waste, Agenda, Lane, Task},
    goal_potential::{GoalPotential, DEADLOCK},
    packing::Packing,
    search::{Search, Status},
    waste::{Spent, Visit, Waste},
};
use crate::sokoban::{
    budget::{Budget, Progress, Stop},
    engine::{
        board::bits::{Bits, Cell},
        board::walk::Push,
        board::Board,
        table::{Id, Position, Table},
    },
    route::Direction,
};
use std::{cmp::Reverse, iter::once, mem::size_of_val};

/// How many positions of the two-way search take as long as one lifting of the easy boxes.
const WORK_PER_LIFT: usize = 4;
/// Unpacking is tried with ever more steps, so that a small level is not kept waiting for it.
const UNPACKING_STEPS: [usize; 5] = [1 << 8, 1 << 10, 1 << 12, 1 << 14, 1 << 16];

/// The best way known to a position.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    /// The last push, and the position that it was made in.
    origin: Option<(Id, Push)>,
    spent: Spent,
    /// The boxes that were on plan when they came to rest.
    planned: Bits<N>,
}

pub struct BestFirst<'a, const N: usize> {
    board: &'a Board<N>,
    waste: Waste<'a, N>,
    /// `prepare` finds it before the search opens.
    packing: Option<Packing<'a, N>>,
    unpacking_tries: usize,
    /// What the start owes for the packing.
    start: Spent,
    table: Table<N>,
    /// By the position's number.
    nodes: Vec<Node<N>>,
    agenda: Agenda,
    /// The work on tasks, and on unpackings that were given up.
    other_work: usize,
}

impl<const N: usize> Search for BestFirst<'_, N> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<Status, Stop> {
        budget.check(Progress::default(), self.bytes())?;
        if self.nodes.is_empty() {
            return self.prepare(budget);
        }
        self.other_work += 1;
        match self.agenda.take() {
            Some(task) => self.visit(task, budget),
            None => Ok(Status::Unsolvable),
        }
    }

    fn progress(&self) -> Progress {
        Progress {
            positions: self.nodes.len(),
            lower_bound: Some(self.waste.potential().base + self.agenda.allowance),
        }
    }

    fn work(&self) -> usize {
        let lifts = self.packing.as_ref().map_or(0, |packing| packing.lifts);
        WORK_PER_LIFT * (self.waste.questions() + lifts) + self.other_work
    }

    fn bytes(&self) -> usize {
        let positions = self.table.bytes() + size_of_val(&self.nodes[..]);
        let packing = self.packing.as_ref().map_or(0, Packing::bytes);
        positions + packing + self.agenda.bytes() + self.waste.bytes()
    }
}

impl<'a, const N: usize> BestFirst<'a, N> {
    /// `None` if the boxes cannot be matched to the goals.
    pub fn new(board: &'a Board<N>, budget: Budget<'_>) -> Result<Option<Self>, Stop> {
        Ok(
            GoalPotential::new(board, budget)?.map(|potential| BestFirst {
                board,
                waste: Waste::new(potential),
                packing: None,
                unpacking_tries: 0,
                start: Spent::default(),
                table: Table::default(),
                nodes: Vec::new(),
                agenda: Agenda::new(board.boxes.count()),
                other_work: 0,
            }),
        )
    }

    /// Raises the allowance to the start's bound, finds the packing, and opens the search.
    fn prepare(&mut self, budget: Budget<'_>) -> Result<Status, Stop> {
        let (board, boxes, player) = (self.board, self.board.boxes, self.board.player);
        let visit = Visit {
            position: Position { boxes, player },
            moved: player,
            spent: self.start,
        };
        let waste = self.least_waste(visit, budget)?;
        if waste >= DEADLOCK {
            return Ok(Status::Unsolvable);
        } else if waste > self.agenda.allowance {
            self.agenda.allowance = possible_waste(waste);
        } else if self.packing.is_none() {
            self.try_unpacking(budget)?;
        } else {
            let reach = board.reach(player, board.floor - boxes);
            let node = Node {
                origin: None,
                spent: self.start,
                planned: Bits::EMPTY,
            };
            let id = self.store(&Position::with_reach(boxes, &reach), node);
            self.expand(id, reach, player, [Lane::of(0, false); 2], budget)?;
        }
        Ok(Status::Searching)
    }

    fn try_unpacking(&mut self, budget: Budget<'_>) -> Result<(), Stop> {
        let steps = UNPACKING_STEPS[self.unpacking_tries];
        let packing = Packing::new(self.waste.potential(), steps, budget.without(self.bytes()))?;
        self.unpacking_tries += 1;
        if packing.is_final || self.unpacking_tries == UNPACKING_STEPS.len() {
            self.start = self.waste.charge_for(packing.charge);
            self.packing = Some(packing);
        } else {
            self.other_work += WORK_PER_LIFT * packing.lifts;
        }
        Ok(())
    }

    fn visit(&mut self, task: Task, budget: Budget<'_>) -> Result<Status, Stop> {
        let (board, Task { parent, push, .. }) = (self.board, task);
        let (player, moved) = (push.from, board.ahead(push));
        let boxes = self.table.get(parent).boxes.without(player).with(moved);
        let reach = board.reach(player, board.floor - boxes);
        let key = Position::with_reach(boxes, &reach);
        let spent = self.waste.after(self.nodes[parent.index()].spent, push);
        let known = self.table.find(&key);
        if known.is_some_and(|id| self.nodes[id.index()].spent.pushes <= spent.pushes) {
            return Ok(Status::Searching);
        }
        let visit = Visit {
            position: Position { boxes, player },
            moved,
            spent,
        };
        let waste = self.least_waste(visit, budget)?;
        if waste > self.agenda.allowance {
            self.schedule(task, waste);
            return Ok(Status::Searching);
        }
        let mut node = Node {
            origin: Some((parent, push)),
            spent,
            planned: self.nodes[parent.index()].planned.without(player),
        };
        let lane = self.lane(visit, &mut node.planned, budget)?;
        let id = self.store(&key, node);
        if boxes == board.goals {
            return Ok(Status::Solved(self.pushes_to(id)));
        }
        // A box that is only passing over the goals stays in the lane that it came in.
        let lanes = [lane, if lane.is_tidy() { lane } else { task.lane }];
        self.expand(id, reach, moved, lanes, budget)?;
        Ok(Status::Searching)
    }

    fn least_waste(&mut self, visit: Visit<N>, budget: Budget<'_>) -> Result<u32, Stop> {
        let budget = budget.without(self.bytes() - self.waste.bytes());
        let frozen = self.board.frozen(visit.position.boxes);
        self.waste
            .at_least(visit, frozen, self.agenda.allowance, budget)
    }

    /// Brings the `planned` boxes up to date after a push, and gives the position's lane.
    fn lane(
        &mut self,
        visit: Visit<N>,
        planned: &mut Bits<N>,
        budget: Budget<'_>,
    ) -> Result<Lane, Stop> {
        let budget = budget.without(self.bytes() - self.waste.bytes());
        let packing = self.packing.as_mut().expect("the search is open");
        let waste = &mut self.waste;
        let inside = visit.position.boxes & packing.goal_room;
        // Boxes may wait in the goal room while another is taken past them to its place.
        let more = planned.with(visit.moved);
        let has_overtaken = inside.has(visit.moved) && more != inside;
        for boxes in once(inside).chain(has_overtaken.then_some(more)) {
            let Some(stage) = packing.stage_of(boxes, visit.position.player, budget)? else {
                continue;
            };
            let ending = (stage.settled & boxes, stage.cost);
            if waste.seems_within(visit, ending, self.agenda.allowance, budget)? {
                *planned = boxes;
                return Ok(Lane::of(boxes.count(), boxes == inside));
            }
        }
        Ok(Lane::of(planned.count(), false))
    }

    /// Schedules a position's pushes, in `lanes[1]` for the box on `moved`. That box's free
    /// pushes will be tried first, then those of boxes with a clear way home, then the cheapest.
    fn expand(
        &mut self,
        parent: Id,
        reach: Bits<N>,
        moved: Cell,
        lanes: [Lane; 2],
        budget: Budget<'_>,
    ) -> Result<(), Stop> {
        let (board, boxes) = (self.board, self.table.get(parent).boxes);
        // Corral pruning keeps the fewest pushes, if every goal needs a box.
        debug_assert_eq!(boxes.count(), board.goals.count());
        let (pushes, conflicts) = (board.useful_pushes(boxes, reach), &mut self.waste.conflicts);
        let mut ranked = Vec::new();
        for direction in Direction::ALL {
            for from in pushes[direction as usize].cells() {
                let push = Push { from, direction };
                let cost = conflicts.potential.reduced_cost(push);
                let slides = cost == 0
                    && !board.goals.has(from)
                    && conflicts.lifter.slides_home(&boxes, from, &reach, budget)?;
                ranked.push(((from == moved && cost == 0, slides, Reverse(cost)), push));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        for (_, push) in ranked {
            let lane = lanes[usize::from(push.from == moved)];
            let spent = self.waste.after(self.nodes[parent.index()].spent, push);
            self.schedule(Task { parent, push, lane }, spent.due());
        }
        Ok(())
    }

    fn schedule(&mut self, task: Task, waste: u32) {
        if waste < DEADLOCK {
            self.agenda.add(task, waste);
        }
    }

    fn store(&mut self, position: &Position<N>, node: Node<N>) -> Id {
        let (id, _) = self.table.insert(position);
        self.nodes.resize(self.table.count(), node);
        self.nodes[id.index()] = node;
        id
    }

    fn pushes_to(&self, mut id: Id) -> Vec<Push> {
        let mut pushes = Vec::new();
        while let Some((parent, push)) = self.nodes[id.index()].origin {
            pushes.push(push);
            id = parent;
        }
        pushes.reverse();
        pushes
    }
}
