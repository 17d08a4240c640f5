//! A greedy best-first search in one direction.
//!
//! A position ranks by its staleness (see `novelty`), by how many regions its boxes cut the floor
//! into, and by how much is left to pack. Its children are every single step, which makes the
//! search complete, and each box's best macro move, which crosses big rooms at once.
//!
//! Staleness changes with every position tried, so a rank in the queue may be out of date. One
//! that has risen is noticed when it comes to the top. One that has fallen is not, so all are
//! renewed now and then. The queue holds whole families, which makes both cheap.

use super::family::{Context, Family, Node};
use super::game::Step;
use super::graph::Seen;
use super::penalties::Packing;
use super::work;
use super::world::World;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::Way;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{size_of, take};

/// A family keeps its turn until it ranks this much worse than the next: about two doublings.
const SLACK: i32 = 1300;
/// For each move from the start. It is small: among positions alike, the nearer goes first.
const PER_MOVE: i32 = 75;
/// All ranks are renewed whenever the families have grown by this many in a hundred. Anything
/// from 10 to 50 does as well, and never renewing them does worse.
const RENEWAL_PERCENT: usize = 25;
const FIRST_RENEWAL: usize = 50;

/// A family's rank and its number. Among equals, the newest goes first.
type Entry = (Reverse<i32>, u32);

pub struct Front<const N: usize> {
    way: Way,
    attraction: i64,
    packing: Packing<N>,
    /// The queue holds exactly those that have a child left.
    families: Vec<Family<N>>,
    queue: BinaryHeap<Entry>,
    next_renewal: usize,
    seen: Seen,
    steps: Vec<Step>,
    bytes: usize,
}

impl<const N: usize> Front<N> {
    pub fn new(
        world: &mut World<N>,
        way: Way,
        attraction: i64,
        packing: Packing<N>,
    ) -> Result<Self, Stop> {
        world.novelty.set_way(way, attraction);
        let mut front = Front {
            way,
            attraction,
            packing,
            families: Vec::new(),
            queue: BinaryHeap::new(),
            next_renewal: FIRST_RENEWAL,
            seen: Seen::default(),
            steps: Vec::new(),
            bytes: 0,
        };
        for id in world.starts(way) {
            let (board, position) = (world.board, world.graph.table.get(id));
            let reach = board.reach_in(position);
            let corrals = board.regions(position.boxes | reach).count() as i32;
            front.seen.insert(id);
            if !world.is_dead(way, id, reach)? {
                let start = Node {
                    id,
                    reach,
                    depth: 0,
                    corrals,
                };
                front.expand(world, start)?;
            }
        }
        Ok(front)
    }

    /// Whether it has tried every position that it can reach, and that is not dead.
    pub fn is_exhausted(&self) -> bool {
        self.queue.is_empty()
    }

    /// Gives the best family a turn, which expands at most one position.
    pub fn advance(&mut self, world: &mut World<N>) -> Result<(), Stop> {
        world.novelty.set_way(self.way, self.attraction);
        if self.families.len() >= self.next_renewal {
            self.renew_ranks(world)?;
        }
        let Some((Reverse(old_rank), number)) = self.queue.pop() else {
            return Ok(());
        };
        let family = &mut self.families[number as usize];
        if world.is_dead(self.way, family.parent.id, family.parent.reach)? {
            return Ok(());
        }
        let base = look_at(world, &family.parent)?;
        let bar = match self.queue.peek() {
            Some(&(Reverse(rival), _)) => rival.max(old_rank) + SLACK - base,
            None => i32::MAX,
        };
        let mut context = Context {
            world,
            way: self.way,
            packing: &self.packing,
            seen: &mut self.seen,
        };
        let child = family.next(&mut context, bar)?;
        self.queue
            .extend(family.rank().map(|rank| (Reverse(base + rank), number)));
        child.map_or(Ok(()), |child| self.expand(world, child))
    }

    fn expand(&mut self, world: &mut World<N>, node: Node<N>) -> Result<(), Stop> {
        let (way, boxes) = (self.way, world.graph.table.get(node.id).boxes);
        let game = &world.games[way as usize];
        game.list_steps(boxes, game.useful_moves(boxes, node.reach), &mut self.steps);
        world.meter.spend(work::expansion::<N>(self.steps.len()))?;
        if self.steps.is_empty() {
            return Ok(());
        }
        world
            .meter
            .spend(work::novelty(world.novelty.window_count()))?;
        world.novelty.look_at(boxes);
        world.novelty.record();
        let base = look_at(world, &node)?;
        let mut context = Context {
            world,
            way,
            packing: &self.packing,
            seen: &mut self.seen,
        };
        let family = Family::new(&mut context, node, &mut self.steps);
        let number = self.families.len() as u32;
        self.queue
            .extend(family.rank().map(|rank| (Reverse(base + rank), number)));
        self.bytes += family.bytes() + size_of::<Entry>();
        world.meter.bytes += family.bytes();
        self.families.push(family);
        Ok(())
    }

    fn renew_ranks(&mut self, world: &mut World<N>) -> Result<(), Stop> {
        self.next_renewal = self.families.len() * (100 + RENEWAL_PERCENT) / 100;
        let mut entries = take(&mut self.queue).into_vec();
        // Families that were made one after another differ in few boxes.
        entries.sort_unstable_by_key(|entry| entry.1);
        for (rank, number) in &mut entries {
            let family = &self.families[*number as usize];
            let base = look_at(world, &family.parent)?;
            *rank = Reverse(base + family.rank().unwrap_or(0));
        }
        self.queue = entries.into();
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.bytes + self.seen.bytes()
    }
}

/// Puts a position in view, and gives the part of their ranks that its children share.
fn look_at<const N: usize>(world: &mut World<N>, node: &Node<N>) -> Result<i32, Stop> {
    world
        .meter
        .spend(work::novelty(world.novelty.window_count()))?;
    world.novelty.look_at(world.graph.table.get(node.id).boxes);
    Ok(world.novelty.staleness() + PER_MOVE * node.depth)
}
