//! A search from both ends for levels that start nearly solved.
//!
//! ```text
//! #  * * * *  #      The two ways see almost the same arrangements here, so their novelty counts
//! # $ * * * . #      say little. The solution passes a gap from box to box, and at any time
//! #  * * * *  #      only a few boxes are off their targets.
//! ```
//!
//! Steps are sorted into *niches*: the same step among the same nearby boxes, with the same floor
//! in reach and the same penalty. The niche with the least sum of penalty and visits goes next.
//! Doing a step again after some distant change is therefore no news, and waits until all that is
//! new has been tried. There are no macro moves and no counts to keep, so a position is cheap.

use super::game::Step;
use super::graph::Seen;
use super::work;
use super::world::World;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::bits::Bits;
use crate::sokoban::engine::board::Way;
use crate::sokoban::engine::index::{Hash, Index};
use crate::sokoban::engine::table::{Id, Position};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{size_of, size_of_val};

/// Searches for about this much `work`, and leaves a solution in the world's graph if it finds
/// one. What is nearby is within `radius` steps of the moved box.
pub fn search_niches<const N: usize>(
    world: &mut World<N>,
    radius: usize,
    work: u64,
) -> Result<(), Stop> {
    let (board, end) = (world.board, world.meter.work + work);
    let table_bytes = board.cell_count() * size_of::<Bits<N>>();
    // The other searches may still fit where this one does not.
    let most_bytes = world.meter.spare().memory_bytes / 2;
    if table_bytes > most_bytes {
        return Ok(());
    }
    let mut nearby = vec![Bits::EMPTY; board.cell_count()];
    for cell in board.live.cells() {
        let rings = board.rings(cell, board.floor).take(radius + 1);
        nearby[cell.index()] = rings.fold(Bits::EMPTY, |near, ring| near | ring);
        world.meter.spend(work::flood::<N>())?;
    }
    let mut searches = [
        Niches::new(world, Way::Push, &nearby)?,
        Niches::new(world, Way::Pull, &nearby)?,
    ];
    while world.meter.work < end && !world.graph.is_solved() {
        let bytes = table_bytes + searches.iter().map(Niches::bytes).sum::<usize>();
        if bytes > most_bytes || searches.iter().any(|search| search.queue.is_empty()) {
            break;
        }
        world.meter.bytes = world.bytes() + bytes;
        world.meter.progress.positions = world.graph.table.count();
        for search in &mut searches {
            search.advance(world)?;
        }
    }
    Ok(())
}

struct Niche {
    /// The boxes off the targets and the regions out of reach, plus the visits so far.
    rank: u32,
    /// The newest of its steps that are yet to be tried, as an index in `waiting`.
    newest: Option<u32>,
}

#[derive(Clone, Copy)]
struct Waiting {
    parent: Id,
    step: Step,
    /// The step that was the niche's newest before this.
    older: Option<u32>,
}

/// The search of one way.
struct Niches<'a, const N: usize> {
    way: Way,
    nearby: &'a [Bits<N>],
    /// Niches are told apart by their hashes alone. A collision only delays some steps.
    index: Index,
    niches: Vec<Niche>,
    waiting: Vec<Waiting>,
    /// The niches that have a step waiting. Among equals, the newest goes first.
    queue: BinaryHeap<(Reverse<u32>, Id)>,
    seen: Seen,
    steps: Vec<Step>,
}

impl<'a, const N: usize> Niches<'a, N> {
    fn new(world: &mut World<N>, way: Way, nearby: &'a [Bits<N>]) -> Result<Self, Stop> {
        let mut search = Niches {
            way,
            nearby,
            index: Index::default(),
            niches: Vec::new(),
            waiting: Vec::new(),
            queue: BinaryHeap::new(),
            seen: Seen::default(),
            steps: Vec::new(),
        };
        for id in world.starts(way) {
            search.seen.insert(id);
            search.expand(world, id, world.board.reach_in(world.graph.table.get(id)))?;
        }
        Ok(search)
    }

    /// Expands the newest step of the best niche that leads to a new position, and a live one.
    fn advance(&mut self, world: &mut World<N>) -> Result<(), Stop> {
        let Some((_, number)) = self.queue.pop() else {
            return Ok(());
        };
        let (board, niche) = (world.board, &mut self.niches[number.index()]);
        let mut found = None;
        while let (Some(newest), None) = (niche.newest, found) {
            let Waiting {
                parent,
                step,
                older,
            } = self.waiting[newest as usize];
            niche.newest = older;
            world.meter.spend(work::lookup::<N>())?;
            let boxes = step.apply(world.graph.table.get(parent).boxes);
            let reach = board.reach(step.player, board.floor - boxes);
            let epoch = world.graph.links[parent.index()].epoch;
            let position = Position::with_reach(boxes, &reach);
            let id = world.graph.add(&position, self.way, Some(parent), epoch);
            if world.graph.is_solved() {
                return Ok(());
            }
            if !self.seen.has(id) && !world.is_dead(self.way, id, reach)? {
                found = Some((id, reach));
            }
            self.seen.insert(id);
        }
        niche.rank += 1;
        if niche.newest.is_some() {
            self.queue.push((Reverse(niche.rank), number));
        }
        found.map_or(Ok(()), |(id, reach)| self.expand(world, id, reach))
    }

    /// Files each step from the position in its niche.
    fn expand(&mut self, world: &mut World<N>, parent: Id, reach: Bits<N>) -> Result<(), Stop> {
        let (game, boxes) = (
            &world.games[self.way as usize],
            world.graph.table.get(parent).boxes,
        );
        game.list_steps(boxes, game.useful_moves(boxes, reach), &mut self.steps);
        world
            .meter
            .spend(work::niche_expansion::<N>(self.steps.len()))?;
        let corrals = game.board.regions(boxes | reach).count();
        for &step in &self.steps {
            let rank = (corrals + (game.targets - step.apply(boxes)).count()) as u32;
            let near = self.nearby[step.to.index()];
            let label = u64::from(rank) << 32 | u64::from(step.from.0) << 16 | u64::from(step.to.0);
            let hash = Hash::of(&(boxes & near).0, label).and(&(reach & near).0);
            let (number, is_new) = self.index.insert(hash, |_| true);
            if is_new {
                self.niches.push(Niche { rank, newest: None });
            }
            let niche = &mut self.niches[number.index()];
            let older = niche.newest.replace(self.waiting.len() as u32);
            self.waiting.push(Waiting {
                parent,
                step,
                older,
            });
            if older.is_none() {
                self.queue.push((Reverse(niche.rank), number));
            }
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        // A list may have twice the room that it needs. The queue is no larger than `niches`.
        let lists = 2 * size_of_val(&self.niches[..]) + size_of_val(&self.waiting[..]);
        2 * lists + self.index.bytes_to_grow() + self.seen.bytes()
    }
}
