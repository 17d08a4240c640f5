//! Proves corrals dead by a small search, and remembers why.
//!
//! ```text
//! #######        #######
//! #  $  #        #  $  #      Only the boxes that fence off floor are kept. If even
//! # $  $    →    # $          then no pushes open the corral or finish it, the whole
//! ##  $ @        ##    @      position is dead, since other boxes only hinder.
//! ```
//!
//! A dead corral is cut down to the fewest boxes that are still dead, and the game learns it.
//! A search that grows too large proves nothing, and the position is taken to be alive.
//!
//! Most corrals are met once, so none is searched at first. Each time that one has been met four
//! times as often, it gets a search four times as large. That bounds the cost by a constant for
//! each position, and puts no bound on a proof. Festival also searches again as a corral recurs
//! (joriswit/Festival, `corral_deadlock.cpp`).

use super::game::{Game, Step};
use super::work;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::bits::Bits;
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::engine::table::{Id, Position, Table};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::size_of_val;

/// How many positions a proof may have for each time that its corral has been met. Six solved
/// fewer levels.
const POSITIONS_PER_SIGHTING: usize = 25;
/// The limit for a proof with one box fewer is twice the size of the whole proof, plus this.
const SPARE_POSITIONS: usize = 20;
/// In the order of a proof, a box counts as this many fenced cells.
const PER_BOX: usize = 64;

#[derive(Default)]
pub struct Prover<const N: usize> {
    corrals: Table<N>,
    /// By the number in `corrals`: how often it has been met.
    sightings: Vec<u32>,
    visited: Table<N>,
    /// Those with the fewest boxes and the least fenced floor first: they are nearest to open.
    queue: BinaryHeap<(Reverse<usize>, Id)>,
    steps: Vec<Step>,
}

impl<const N: usize> Prover<N> {
    /// Whether some corral is dead for a player on `reach`. If so, `game` has learned it.
    pub fn finds_dead_corral(
        &mut self,
        game: &mut Game<N>,
        boxes: Bits<N>,
        reach: Bits<N>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let board = game.board;
        debug_assert!(board.is_region(reach, boxes));
        let unreached = board.floor - reach;
        let mut fenced = unreached - boxes;
        while let Some(seed) = fenced.first() {
            meter.spend(2 * work::lookup::<N>())?;
            // The fenced floor, with every box that leans on its fence.
            let cluster = board.reach(seed, unreached);
            fenced -= cluster;
            let fence = cluster & boxes;
            let corral = Position::with_reach(fence, &board.flood(reach, board.floor - fence));
            if let Some(limit) = self.sight(&corral) {
                if self.is_dead(game, &corral, limit, meter)? {
                    let core = self.shrink(game, corral, meter)?;
                    game.learn(&core);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Counts a sighting. If a search is due, gives the positions that it may have.
    fn sight(&mut self, corral: &Position<N>) -> Option<usize> {
        let (id, _) = self.corrals.insert(corral);
        self.sightings.resize(self.corrals.count(), 0);
        self.sightings[id.index()] += 1;
        let count = self.sightings[id.index()];
        let is_power_of_four = count.is_power_of_two() && count.trailing_zeros() & 1 == 0;
        (count > 1 && is_power_of_four).then_some(POSITIONS_PER_SIGHTING * count as usize)
    }

    /// Takes away each box that the corral which was just proved dead can do without.
    fn shrink(
        &mut self,
        game: &Game<N>,
        mut corral: Position<N>,
        meter: &mut Meter,
    ) -> Result<Position<N>, Stop> {
        let limit = 2 * self.visited.count() + SPARE_POSITIONS;
        for cell in corral.boxes.cells() {
            let smaller = game
                .board
                .position_of(corral.boxes.without(cell), corral.player);
            if self.is_dead(game, &smaller, limit, meter)? {
                corral = smaller;
            }
        }
        Ok(corral)
    }

    /// Whether a search of at most `limit` positions proves the corral dead.
    fn is_dead(
        &mut self,
        game: &Game<N>,
        corral: &Position<N>,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        if (corral.boxes - game.targets).is_empty() {
            return Ok(false);
        }
        let board = game.board;
        // A proof that outgrows the memory is given up, not the level.
        let limit = limit.min(meter.spare().memory_bytes / (8 * size_of_val(corral)));
        self.visited.clear();
        self.queue.clear();
        self.queue.push((Reverse(0), self.visited.insert(corral).0));
        while let Some((_, id)) = self.queue.pop() {
            let position = *self.visited.get(id);
            let moves = game.all_moves(position.boxes, board.reach_in(&position));
            game.list_steps(position.boxes, moves, &mut self.steps);
            for step in &self.steps {
                meter.spend(work::proof_step::<N>())?;
                let moved = step.apply(position.boxes);
                let unreached = board.floor - board.reach(step.player, board.floor - moved);
                let kept = board.flood(unreached - moved, unreached);
                let next = Position::with_reach(moved & kept, &(board.floor - kept));
                if (next.boxes - game.targets).is_empty() || self.visited.count() > limit {
                    return Ok(false);
                }
                if let (id, true) = self.visited.insert(&next) {
                    let rank = PER_BOX * next.boxes.count() + kept.count();
                    self.queue.push((Reverse(rank), id));
                }
            }
        }
        Ok(true)
    }

    pub fn bytes(&self) -> usize {
        self.corrals.bytes() + size_of_val(&self.sightings[..]) + self.visited.bytes()
    }
}
