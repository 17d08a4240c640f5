//! The potential of a search that only goes forward, and what each push wastes by it.
//!
//! A box's potential is the least, over the goals, of its distance plus the goal's price in the
//! cheapest matching: the dual solution of the Hungarian method
//! (<https://cp-algorithms.com/graph/hungarian-algorithm.html>). A push lowers it by at most 1,
//! and the push's reduced cost is whatever it falls short of that:
//!
//! ```text
//! potential  4 3 2 1 0
//!             . $ . . goal     pushing right is free, pushing left costs 2
//! ```
//!
//! So every solution has at least `base` pushes, the matching's cost, plus its reduced costs.
//! Those belong to single pushes, whichever goal a box ends on. That is what lets a fact about a
//! few boxes be learned once, used in any position, and added to facts about others.
//!
//! Setting it up takes one matching, and O(goals) for each spot.

use crate::sokoban::{
    budget::{Budget, Progress, Stop},
    engine::{
        board::bits::{Bits, Cell},
        board::walk::Push,
        board::{Board, Way},
        bound::distances::{Distances, Spot, UNREACHABLE},
        bound::matching::Matching,
    },
    route::Direction,
};
use std::mem::size_of_val;

/// The reduced cost of a push after which the box can reach no goal. No real cost comes near it.
pub const DEADLOCK: u32 = 1 << 30;
const SPOTS_PER_REPORT: u32 = 256;

#[derive(Clone)]
pub struct GoalPotential<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub base: u32,
    reduced_costs: Vec<[u32; 4]>,
    potentials: Vec<i32>,
}

impl<'a, const N: usize> GoalPotential<'a, N> {
    /// `None` if the boxes cannot be matched to the goals.
    pub fn new(board: &'a Board<N>, budget: Budget<'_>) -> Result<Option<Self>, Stop> {
        let floor = (board.floor, board.player);
        let distances = Distances::new(board, floor, board.goals, Way::Push, budget)?;
        let spot = |cell, player| distances.spot(board, cell, player);
        let spots = board.boxes.cells().map(|cell| spot(cell, board.player));
        let mut matching = Matching::default();
        let Some(base) = matching.solve_within(&distances, spots, budget)? else {
            return Ok(None);
        };
        let potentials = potentials(&distances, &matching, budget)?;
        let mut potential = GoalPotential {
            board,
            base,
            reduced_costs: vec![[DEADLOCK; 4]; board.cell_count()],
            potentials: vec![0; board.cell_count()],
        };
        let movable = board.movable(board.live, board.floor, board.live, Way::Push);
        for direction in Direction::ALL {
            for from in movable[direction as usize].cells() {
                let before = potentials[spot(from, board.next(from, direction.opposite())).index()];
                let after = potentials[spot(board.next(from, direction), from).index()];
                if let (Some(before), Some(after)) = (before, after) {
                    debug_assert!(after >= before - 1, "no push gains more than it costs");
                    potential.reduced_costs[from.index()][direction as usize] =
                        (1 + after - before) as u32;
                    potential.potentials[from.index()] = before;
                }
            }
        }
        Ok(Some(potential))
    }

    #[inline]
    pub fn reduced_cost(&self, Push { from, direction }: Push) -> u32 {
        self.reduced_costs[from.index()][direction as usize]
    }

    pub fn lowest(&self, boxes: Bits<N>) -> Option<Cell> {
        boxes
            .cells()
            .min_by_key(|cell| self.potentials[cell.index()])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.reduced_costs[..]) + size_of_val(&self.potentials[..])
    }
}

/// By spot; `None` where a box can reach no goal.
fn potentials(
    distances: &Distances,
    matching: &Matching,
    budget: Budget<'_>,
) -> Result<Vec<Option<i32>>, Stop> {
    let potential = |spot| {
        if spot % SPOTS_PER_REPORT == SPOTS_PER_REPORT - 1 {
            budget.check(Progress::default(), distances.bytes())?;
        }
        let row = distances.row(Spot(spot)).iter().zip(matching.prices());
        let usable = row.filter(|&(&distance, _)| distance != UNREACHABLE);
        Ok(usable
            .map(|(&distance, price)| i32::from(distance) + price)
            .min())
    };
    (0..distances.spot_count() as u32).map(potential).collect()
}
