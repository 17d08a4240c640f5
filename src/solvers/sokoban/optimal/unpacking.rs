//! What packing the goals must waste, found by pulling the boxes off them.
//!
//! ```text
//! #######
//! #. .  #     A search for conflicts forgets a box as soon as it touches a goal. So it never
//! #. .  $     sees that the last boxes fit only if an earlier one is parked and fetched
//! #######     back. Played backward, that detour comes first.
//! ```
//!
//! This is Dijkstra's algorithm from the packed goals. A pull costs the reduced cost of the push
//! that it undoes, and each box that can get to any starting cell for free is lifted off. So few
//! boxes are left that most goal rooms take some hundreds of steps.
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

pub struct Unpacking<'a, const N: usize> {
    /// Every solution pays at least this for its pushes from the room.
    pub cost: u32,
    /// Cheapest first. There are none if the search was cut short.
    pub stages: Vec<Stage<N>>,
    pub lifter: Lifter<'a, N>,
    /// The pulls that were tried.
    pub steps: usize,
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

struct Search<'a, const N: usize> {
    board: &'a Board<N>,
    /// By cell and direction.
    pull_costs: Vec<[u32; 4]>,
    lifter: Lifter<'a, N>,
    cores: Table<N>,
    /// By core: its first stage's place in `links`.
    firsts: Vec<usize>,
    links: Vec<Link<N>>,
    queue: BinaryHeap<Reverse<Pull>>,
    /// The core with no box, once it is reached.
    empty: Option<Id>,
}

/// Searches for at most `most_steps`. The cost is a lower bound even if that is too few.
pub fn unpack<'a, const N: usize>(
    potential: &GoalPotential<'a, N>,
    room: Bits<N>,
    most_steps: usize,
    budget: Budget<'_>,
) -> Result<Unpacking<'a, N>, Stop> {
    let mut search = Search::new(potential, room, budget)?;
    let mut steps = 0;
    // It goes on while pulls cost no more than the best, to find every cheapest way.
    while let Some(&Reverse(pull)) = search.queue.peek() {
        if steps == most_steps || search.least_cost().is_some_and(|least| pull.cost > least) {
            break;
        }
        budget.check(Progress::default(), search.bytes())?;
        search.queue.pop();
        search.pull(pull, budget)?;
        steps += 1;
    }
    let next_cost = search.queue.peek().map(|pull| pull.0.cost);
    Ok(Unpacking {
        cost: search.least_cost().or(next_cost).unwrap_or(DEADLOCK),
        stages: search.cheapest_stages(),
        lifter: search.lifter,
        steps,
    })
}

impl<'a, const N: usize> Search<'a, N> {
    fn new(
        potential: &GoalPotential<'a, N>,
        room: Bits<N>,
        budget: Budget<'_>,
    ) -> Result<Self, Stop> {
        let (board, pull_costs) = (potential.board, pull_costs(potential, room));
        let is_free = |cell: Cell, direction| pull_costs[cell.index()][direction as usize] == 0;
        let mut search = Search {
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

    fn least_cost(&self) -> Option<u32> {
        self.empty.map(|core| self.first_stage(core).cost)
    }

    /// Walks back from the empty board, which leaves out the dead ends.
    fn cheapest_stages(&self) -> Vec<Stage<N>> {
        let mut is_on_way = vec![false; self.cores.count()];
        let mut reached = self.empty;
        for link in self.links.iter().rev() {
            if let Some(core) = reached {
                is_on_way[core.index()] = true;
            }
            reached = link.before.filter(|_| is_on_way[link.after.index()]);
        }
        let links = self
            .links
            .iter()
            .filter(|link| is_on_way[link.after.index()]);
        links.map(|link| link.stage).collect()
    }

    fn bytes(&self) -> usize {
        // The stages are copied at the end.
        let lists = 2 * size_of_val(&self.links[..]) + size_of_val(&self.firsts[..]);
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
