//! Large neighbourhood search: sets a few boxes free, plans them again, and repeats.
//!
//! The scheme is that of MAPF-LNS (<https://github.com/Jiaoyang-Li/MAPF-LNS>), with boxes for
//! agents. A result that is no worse is kept. Those that are merely as good matter most: they
//! change which box goes when and where, until some detour is no longer needed.
//!
//! Many more solutions are equal in pushes than in both counts. So for pushes a second solution,
//! the rover, wanders with little regard for walks, and replaces the best when it beats it.
//!
//! The settings were chosen on the XSokoban levels whose first solutions were longest.

use super::lone_boxes::MOST_FREE;
use super::neighbourhood::Neighbourhood;
use super::reorder::reorder;
use super::replan::{replan, Aim, Replanned};
use super::script::Script;
use super::solution::Solution;
use crate::kit::Random;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::Board;
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::optimal::cost::{Metric, Weights};

/// In percent: the steps that are the rover's, and those of them that count its walks. Without
/// the latter its runs would break into ever more pieces.
const ROVER_STEPS: usize = 75;
const ROVER_STEPS_WITH_WALKS: usize = 25;
/// One part in this many of the work goes to exchanging stretches of pushes.
const REORDER_PARTS: u64 = 10;
/// How many boxes are free, at least and at most.
const SIZES_FOR_PUSHES: (usize, usize) = (2, MOST_FREE);
const SIZES_WITH_WALKS: (usize, usize) = (1, 4);
/// The choices for `Aim::most_strays`.
const STRAYS: [usize; 3] = [0, 1, MOST_FREE];
/// The least and the most `Aim::greed`.
const GREEDS: (usize, usize) = (4, 16);
/// In percent: the chance, again and again, that fewer moves may be bought with two more pushes.
const MORE_PUSHES: usize = 35;
/// What a step costs before it has searched at all, mostly in allocations.
const WORK_PER_STEP: usize = 300;
/// The work that one step may do at first, for each cell of floor.
const EFFORT_PER_CELL: f64 = 700.0;
/// The effort grows with the root of all the work done, counted in this unit: about 0.5 s.
const WORK_TO_GROW: f64 = 50e6;
/// A window has this many runs at first, and then adapts, so that a third of the steps give up.
const FIRST_SPAN: f64 = 16.0;
const LEAST_SPAN: f64 = 2.0;
const WIDER: f64 = 1.05;
const NARROWER: f64 = 0.9;

pub struct LocalSearch<'a, const N: usize> {
    board: &'a Board<N>,
    pub first: Metric,
    pub best: Solution,
    rover: Solution,
    work: u64,
    reorder_work: u64,
    /// Seeded alike every time, so the same work always gives the same answer.
    random: Random,
    /// By whether walks count, by the index in `STRAYS`, and by the number of free boxes.
    spans: [[[f64; MOST_FREE + 1]; STRAYS.len()]; 2],
}

impl<'a, const N: usize> LocalSearch<'a, N> {
    /// The solution must have a push.
    pub fn new(board: &'a Board<N>, first: Metric, solution: Solution) -> Self {
        LocalSearch {
            board,
            first,
            rover: solution.clone(),
            best: solution,
            work: 0,
            reorder_work: 0,
            random: Random::new(0),
            spans: [[[FIRST_SPAN; MOST_FREE + 1]; STRAYS.len()]; 2],
        }
    }

    /// Takes a solution that was found elsewhere, if it is better.
    pub fn offer(&mut self, solution: Solution) {
        let weights = Weights::of_both(self.first);
        if solution.cost(weights) < self.best.cost(weights) {
            self.best = solution;
        }
    }

    /// Tries one change. It fails only if it is cancelled.
    pub fn step(&mut self, is_first_proven: bool, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.reorder_or(meter, |local, meter| {
            local.replan_somewhere(is_first_proven, meter)
        })
    }

    /// A `step` that may add any number of moves to the best solution, but no push.
    pub fn step_without_walks(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.reorder_or(meter, |local, meter| local.replan_part(false, false, meter))
    }

    /// Reorders if that is behind with its share of the work, and otherwise calls `replan`.
    fn reorder_or(
        &mut self,
        meter: &mut Meter<'_>,
        replan: impl FnOnce(&mut Self, &mut Meter<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let before = meter.work;
        if self.reorder_work * REORDER_PARTS < self.work {
            reorder(self.board, &mut self.best, &mut self.random, meter)?;
            self.reorder_work += meter.work - before;
        } else {
            replan(self, meter)?;
        }
        self.work += meter.work - before;
        Ok(())
    }

    fn replan_somewhere(
        &mut self,
        is_first_proven: bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let needs_rover = self.first == Metric::Pushes && !is_first_proven;
        if !(needs_rover && self.random.chance(ROVER_STEPS)) {
            return self.replan_part(false, true, meter);
        }
        if self.rover.pushes.len() > self.best.pushes.len() {
            self.rover = self.best.clone();
        }
        let counts_walks = self.random.chance(ROVER_STEPS_WITH_WALKS);
        self.replan_part(true, counts_walks, meter)?;
        self.offer(self.rover.clone());
        Ok(())
    }

    fn replan_part(
        &mut self,
        of_rover: bool,
        counts_walks: bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (board, random) = (self.board, &mut self.random);
        let solution = if of_rover {
            &mut self.rover
        } else {
            &mut self.best
        };
        let (weights, sizes) = match counts_walks {
            true => (Weights::of_both(self.first), SIZES_WITH_WALKS),
            false => (Weights::of(Metric::Pushes), SIZES_FOR_PUSHES),
        };
        let (size, strays) = (random.between(sizes.0, sizes.1), random.below(STRAYS.len()));
        let span = &mut self.spans[usize::from(counts_walks)][strays][size];
        meter.spend(WORK_PER_STEP + board.cell_count() + solution.pushes.len())?;
        let part = Neighbourhood::random(board, solution, *span as usize, size, random);
        let script = Script::new(board, solution, &part, meter)?;
        let mut aim = Aim {
            weights,
            most_cost: solution.cost_of(part.window.clone(), weights),
            most_free_pushes: script.free_pushes,
            most_strays: STRAYS[strays],
            greed: random.between(GREEDS.0, GREEDS.1) as u32,
            is_eager: random.chance(50),
            deadline: meter.work + effort(board, meter.work),
        };
        while self.first == Metric::Moves && random.chance(MORE_PUSHES) {
            aim.most_free_pushes += 2;
        }
        let replanned = replan(board, &script, aim, random, meter)?;
        if matches!(replanned, Replanned::TooHard) {
            *span = LEAST_SPAN.max(*span * NARROWER);
        } else if part.window.len() < solution.pushes.len() {
            *span *= WIDER;
        }
        if let Replanned::Found(pushes) = replanned {
            solution.replace(board, part.window, &pushes);
        }
        Ok(())
    }
}

/// Small steps find the most at first, and larger ones what they leave.
fn effort<const N: usize>(board: &Board<N>, work_done: u64) -> u64 {
    let growth = (1.0 + work_done as f64 / WORK_TO_GROW).sqrt();
    (EFFORT_PER_CELL * board.floor.count() as f64 * growth) as u64
}
