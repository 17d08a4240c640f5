//! A* for the best way to move the free boxes among the script's pushes.
//!
//! The solution in hand is one of the ways, so whatever cannot match its cost is dropped. The rest
//! of the pruning is a guess, which is safe: the search claims nothing but what it finds.

use super::lone_boxes::LoneBoxes;
use super::script::Script;
use super::state::{Action, State};
use crate::kit::Random;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::walk::Push;
use crate::sokoban::engine::board::Board;
use crate::sokoban::engine::index::{Hash, Id, Index};
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::optimal::cost::{Cost, Weights};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{size_of, take};

const ROOT: Id = Id(0);
/// By the profile: for each word of a state that is expanded, and for each of its actions.
const WORK_PER_WORD: usize = 5;
const WORK_PER_ACTION: usize = 10;
/// What the index and the heap hold for a node, and what all the lists keep in reserve.
const BYTES_BESIDE_NODE: usize = 96;

/// What one search looks for, and how.
#[derive(Clone, Copy)]
pub struct Aim {
    pub weights: Weights,
    /// The most that a result may cost, the script's pushes included.
    pub most_cost: Cost,
    pub most_free_pushes: u32,
    /// How many free boxes may wait where the solution leaves none. With 0, the search only
    /// changes the order and the routes of runs, and so can take a longer window.
    pub most_strays: usize,
    /// The walk that each push to come is guessed to need, in quarters of a step.
    pub greed: u32,
    /// Whether, all else being equal, a free box goes before the script.
    pub is_eager: bool,
    /// The meter's work at which it gives up.
    pub deadline: u64,
}

pub enum Replanned {
    /// All the window's pushes.
    Found(Vec<Push>),
    Nothing,
    TooHard,
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    state: State<N>,
    cost: Cost,
    free_pushes: u32,
    parent: Id,
    action: Action,
    is_open: bool,
}

struct Replanner<'a, const N: usize> {
    board: &'a Board<N>,
    script: &'a Script<N>,
    lone_boxes: LoneBoxes,
    aim: Aim,
    index: Index,
    nodes: Vec<Node<N>>,
    /// The lowest estimate first, and among equals the newest.
    open: BinaryHeap<(Reverse<Cost>, Id)>,
    /// The actions in the state that is being expanded, each with the walk to it.
    actions: Vec<(Action, u32)>,
}

/// Fails only if it is cancelled. Too little memory is `TooHard`.
pub fn replan<const N: usize>(
    board: &Board<N>,
    script: &Script<N>,
    aim: Aim,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Result<Replanned, Stop> {
    let held = meter.bytes;
    let replanned = LoneBoxes::new(board, script, meter).and_then(|lone_boxes| {
        let mut replanner = Replanner {
            board,
            script,
            lone_boxes,
            aim,
            index: Index::default(),
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            actions: Vec::new(),
        };
        replanner.run(random, meter)
    });
    meter.bytes = held;
    match replanned {
        Err(Stop::OutOfMemory) => Ok(Replanned::TooHard),
        replanned => replanned,
    }
}

impl<const N: usize> Replanner<'_, N> {
    fn run(&mut self, random: &mut Random, meter: &mut Meter<'_>) -> Result<Replanned, Stop> {
        let (script, held) = (self.script, meter.bytes);
        self.add(Node {
            state: State {
                free: script.start.boxes,
                player: script.start.player,
                stage: 0,
            },
            cost: self.aim.weights.cost(script.push_count(), 0),
            free_pushes: 0,
            parent: ROOT,
            action: Action::Script,
            is_open: true,
        });
        // Each action's bound is a matching over the subsets of the targets.
        let work_per_action = WORK_PER_ACTION + (1 << script.targets.count()) / 2;
        while let Some((_, id)) = self.open.pop() {
            let stage = self.nodes[id.index()].state.stage as usize;
            if !take(&mut self.nodes[id.index()].is_open) {
                continue;
            } else if stage == script.stages.len() {
                return Ok(Replanned::Found(self.pushes_to(id)));
            } else if meter.work > self.aim.deadline {
                return Ok(Replanned::TooHard);
            }
            self.expand(id, random);
            meter.bytes = held + self.nodes.len() * (size_of::<Node<N>>() + BYTES_BESIDE_NODE);
            let work = WORK_PER_WORD * N + work_per_action * self.actions.len();
            // Measuring the walks takes a pass over the words for each step of the longest.
            let longest = self.actions.iter().map(|&(_, walk)| walk).max();
            meter.spend(longest.unwrap_or(0) as usize * N.div_ceil(2))?;
            meter.spend(work + script.work_to_play(stage))?;
        }
        Ok(Replanned::Nothing)
    }

    fn expand(&mut self, id: Id, random: &mut Random) {
        let (node, is_eager) = (self.nodes[id.index()], self.aim.is_eager);
        let moved = match node.action {
            Action::Push(push) => Some(self.board.ahead(push)),
            Action::Script => None,
        };
        let must_go_on = (node.state.free - self.script.stops).count() > self.aim.most_strays;
        let (board, script, only) = (self.board, self.script, moved.filter(|_| must_go_on));
        node.state
            .list_actions(board, script, only, &mut self.actions);
        if !self.aim.weights.is_walking_free() {
            node.state.measure_walks(board, script, &mut self.actions);
        }
        // The last to be added is tried first. Chance breaks ties, so that equal results differ.
        random.shuffle(&mut self.actions);
        self.actions.sort_by_key(|&(action, _)| match action {
            Action::Push(push) => (Some(push.from) == moved, is_eager),
            Action::Script => (false, !is_eager),
        });
        for index in 0..self.actions.len() {
            let (action, walk) = self.actions[index];
            let pushes = u32::from(matches!(action, Action::Push(_)));
            if let Some((state, walks)) = node.state.after(board, script, action) {
                self.add(Node {
                    state,
                    cost: node.cost + self.aim.weights.cost(pushes, walk + walks),
                    free_pushes: node.free_pushes + pushes,
                    parent: id,
                    action,
                    is_open: true,
                });
            }
        }
    }

    fn add(&mut self, mut node: Node<N>) {
        let Some(estimate) = self.estimate(&node) else {
            return;
        };
        let (board, state) = (self.board, &mut node.state);
        let stage = self.script.stages.get(state.stage as usize);
        if let Some(stage) = stage.filter(|_| self.aim.weights.is_walking_free()) {
            let reach = board.reach(state.player, board.floor - stage.boxes - state.free);
            state.player = reach.first().unwrap_or(state.player);
        }
        let (state, nodes) = (node.state, &mut self.nodes);
        let hash = Hash::of(
            &state.free.0,
            u64::from(state.stage) << 16 | u64::from(state.player.0),
        );
        let (id, is_new) = self
            .index
            .insert(hash, |id| nodes[id.index()].state == state);
        if is_new {
            nodes.push(node);
        } else if node.cost < nodes[id.index()].cost {
            nodes[id.index()] = node;
        } else {
            return;
        }
        self.open.push((Reverse(estimate), id));
    }

    /// A guess at the cost of a result through `node`, unless a lower bound rules it out.
    fn estimate(&self, node: &Node<N>) -> Option<Cost> {
        let (
            State {
                free,
                player,
                stage,
            },
            aim,
        ) = (node.state, self.aim);
        let (stage, mut pushes, mut walks) = (stage as usize, 0, 0);
        if let Some(now) = self.script.stages.get(stage) {
            pushes = self.lone_boxes.bound(self.board, stage, free, player)?;
            walks = self.lone_boxes.walk_to_exit(stage, player) + now.walks_left;
        }
        let with_walks = |walks| node.cost + aim.weights.cost(pushes, walks);
        // At best, each push takes the place of a step that the player had to walk anyway.
        let is_within = with_walks(walks.saturating_sub(pushes)) <= aim.most_cost
            && node.free_pushes + pushes <= aim.most_free_pushes;
        is_within.then(|| with_walks(walks + pushes * aim.greed / 4))
    }

    fn pushes_to(&self, mut id: Id) -> Vec<Push> {
        let mut pushes = Vec::new();
        while id != ROOT {
            let node = &self.nodes[id.index()];
            match node.action {
                Action::Push(push) => pushes.push(push),
                Action::Script => {
                    pushes.extend(self.script.run(node.state.stage as usize - 1).iter().rev())
                }
            }
            id = node.parent;
        }
        pushes.reverse();
        pushes
    }
}
