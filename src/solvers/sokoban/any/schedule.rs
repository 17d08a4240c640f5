//! Who works when: four lanes take turns, and each runs one [`Rendezvous`] after another.
//!
//! ```text
//! no plan, pushing leads     |────|─────|──────|───────|────────|───────
//! strict plan, pushing leads |──────────────|─────────────────|─────────
//! no plan, pulling leads     |────|─────|──────|───────|────────|───────
//! loose plan, either leads   |──────────────|─────────────────|─────────
//! ```
//!
//! An attempt that is going to succeed mostly does so early, and which one that is cannot be
//! told in advance. So attempts are cut off, and the next in the lane has another plan or other
//! settings, and knows all that the others have learned.
//!
//! The novelty counts help each next attempt, but they can also settle on a place to meet that
//! neither way can get to. So the lanes run in rounds, and each round begins with no counts. Rounds
//! and the attempts in them grow ever longer, so every lane in the end runs a search to completion.
//!
//! The numbers were chosen on the odd-numbered hard levels of the Large Test Suite, and the
//! strict plans' on XSokoban. All amounts of work are in the meter's units.

use super::niches::search_niches;
use super::penalties::Packing;
use super::planner::{find_plan, Style};
use super::rendezvous::{Rendezvous, Settings};
use super::sweep::sweep;
use super::world::World;
use crate::kit::Random;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::{Board, Way};
use crate::sokoban::engine::table::Position;

/// The work in one turn.
const TURN: u64 = 50_000;
/// Most small levels fall to the first lane before another would have made its plan.
const HEAD_START: u64 = 100_000;
/// A lane without a plan gets this many times the work of one with a plan.
const FREE_SHARE: u64 = 3;
/// Each attempt lives longer than the last in its lane by this part of the round's work.
const LIFE_STEPS_PER_ROUND: u64 = 53;
/// The first attempt lives as long as if so many had gone before.
const FIRST_LIFE_STEPS: u64 = 3;
/// About a second. Round `r` does `1 + r² / ROUND_GROWTH` times this work.
const FIRST_ROUND: u64 = 80_000_000;
const ROUND_GROWTH: u64 = 5;
/// After a round, the search of niches gets this part of its work, and these radii in turn.
const NICHE_SHARE: u64 = 3;
const NICHE_RADII: [usize; 3] = [2, 3, 4];
/// Making a plan may take this part of an attempt's life: one in three.
const PLANNING_SHARE: u64 = 3;
/// Dead sets are grown when that costs no more than this, plus a part of the work so far.
const FREE_DEAD_SETS: u64 = 100_000;
const DEAD_SETS_SHARE: u64 = 10;
/// A board of more words than this gets a greedy sweep first.
const MOST_WORDS_UNSWEPT: usize = 8;

/// What an attempt picks from. A lane's very first attempt takes the first of each three.
const LEADS: [u64; 3] = [3, 1, 5];
const PLANNED_LEADS: [u64; 3] = [5, 2, 8];
/// In eighths. The more boxes there are, the more of them are better left alone.
const ATTRACTIONS: [i64; 3] = [9, 8, 10];
const CROWDED_ATTRACTIONS: [i64; 3] = [10, 11, 10];
const CROWDED_BOXES: usize = 20;
/// The penalties, in units of staleness.
const PER_REGION: [i32; 3] = [2100, 900, 3000];
const PER_BOX_ASTRAY: [i32; 3] = [400, 1000, 100];
/// Levels with a goal room want a plan followed strictly, and those with scattered goals loosely.
const PER_STRICT_STAGE: [i32; 3] = [3000, 1500, 8000];
const PER_LOOSE_STAGE: [i32; 3] = [1000, 400, 3000];
const NEAR_PERCENTS: [usize; 3] = [50, 0, 90];
const NOISES: [usize; 3] = [0, 3, 20];

/// How many lanes there are.
pub const LANES: usize = 4;

pub enum Verdict<const N: usize> {
    /// Positions from the start to the goals, each at most a macro move from the last.
    Solved(Vec<Position<N>>),
    /// A complete search ran out of positions.
    Unsolvable,
}

#[derive(Default)]
struct Lane<const N: usize> {
    index: usize,
    round: u64,
    search: Option<Rendezvous<N>>,
    attempts: u64,
    /// The lane's work so far, and how much that will be when this attempt is cut off.
    work: u64,
    deadline: u64,
}

impl<const N: usize> Lane<N> {
    fn is_planned(&self) -> bool {
        self.index & 1 == 1
    }

    /// The lane for which this is least goes next.
    fn time(&self) -> u64 {
        let share = if self.is_planned() { 1 } else { FREE_SHARE };
        self.work / share + HEAD_START * self.index as u64
    }

    fn take_turn(&mut self, world: &mut World<N>) -> Result<Option<Verdict<N>>, Stop> {
        let before = world.meter.work;
        let search = self.search.take().filter(|_| self.work < self.deadline);
        let mut search = match search {
            Some(search) => search,
            None => self.start_attempt(world)?,
        };
        while world.meter.work < before + TURN && !world.graph.is_solved() {
            if search.is_exhausted() {
                return Ok(Some(Verdict::Unsolvable));
            }
            search.advance(world)?;
        }
        self.search = Some(search);
        self.work += world.meter.work - before;
        Ok(world.graph.solution().map(Verdict::Solved))
    }

    fn start_attempt(&mut self, world: &mut World<N>) -> Result<Rendezvous<N>, Stop> {
        let attempt = self.attempts;
        self.attempts += 1;
        let life_step = work_of_round(self.round) / LIFE_STEPS_PER_ROUND;
        let life = life_step * (FIRST_LIFE_STEPS + self.attempts);
        self.deadline = self.work + life;
        let mut random =
            Random::new((self.round << 32) + LANES as u64 * attempt + self.index as u64);
        let mut pick = || random.below(if attempt + self.round == 0 { 1 } else { 3 });
        let pulls = self.index == 2 || self.index == 3 && attempt & 1 == 0;
        let is_crowded = world.board.boxes.count() >= CROWDED_BOXES;
        let attractions = if is_crowded {
            CROWDED_ATTRACTIONS
        } else {
            ATTRACTIONS
        };
        let (per_stage, per_region) = (PER_BOX_ASTRAY[pick()], PER_REGION[pick()]);
        let packing = |plan, per_stage| Packing {
            plan,
            per_stage,
            per_region,
        };
        let mut settings = Settings {
            way: if pulls { Way::Pull } else { Way::Push },
            lead: LEADS[pick()],
            attraction: attractions[pick()],
            packings: [packing(None, per_stage), packing(None, per_stage)],
        };
        if self.is_planned() {
            settings.lead = PLANNED_LEADS[pick()];
            let per_stage = [PER_STRICT_STAGE, PER_LOOSE_STAGE][self.index / 2][pick()];
            let style = Style {
                near_percent: NEAR_PERCENTS[pick()],
                noise: NOISES[pick()],
                random,
            };
            let plan = find_plan(world, settings.way, style, life / PLANNING_SHARE)?;
            settings.packings[0] = packing(Some(plan), per_stage);
        }
        Rendezvous::new(world, settings)
    }
}

/// Runs the lanes that have these `indexes`, of which there must be one, until one has a verdict.
pub fn run<const N: usize>(
    world: &mut World<N>,
    indexes: impl Iterator<Item = usize>,
) -> Result<Verdict<N>, Stop> {
    if N > MOST_WORDS_UNSWEPT {
        sweep(world)?;
    }
    if let Some(chain) = world.graph.solution() {
        return Ok(Verdict::Solved(chain));
    }
    let indexes: Vec<usize> = indexes.collect();
    let mut round = 0;
    loop {
        if let Some(verdict) = run_round(world, &indexes, round)? {
            return Ok(verdict);
        }
        if indexes.contains(&0) && starts_nearly_solved(world.board) {
            world.meter.bytes = world.bytes();
            let radius = NICHE_RADII[round as usize % NICHE_RADII.len()];
            search_niches(world, radius, work_of_round(round) / NICHE_SHARE)?;
        }
        if let Some(chain) = world.graph.solution() {
            return Ok(Verdict::Solved(chain));
        }
        world.novelty.forget();
        round += 1;
    }
}

fn work_of_round(round: u64) -> u64 {
    FIRST_ROUND * (1 + round * round / ROUND_GROWTH)
}

/// Whether two boxes in three start on goals.
fn starts_nearly_solved<const N: usize>(board: &Board<N>) -> bool {
    3 * (board.boxes - board.goals).count() <= board.boxes.count()
}

/// Runs new lanes until one has a verdict, or the round is over.
fn run_round<const N: usize>(
    world: &mut World<N>,
    indexes: &[usize],
    round: u64,
) -> Result<Option<Verdict<N>>, Stop> {
    let lane = |&index| Lane {
        index,
        round,
        ..Lane::default()
    };
    let mut lanes: Vec<Lane<N>> = indexes.iter().map(lane).collect();
    let end = world.meter.work + work_of_round(round);
    while world.meter.work < end {
        world.grow_dead_sets(FREE_DEAD_SETS + world.meter.work / DEAD_SETS_SHARE)?;
        let searches = lanes.iter().flat_map(|lane| &lane.search);
        world.meter.bytes = world.bytes() + searches.map(Rendezvous::bytes).sum::<usize>();
        world.meter.progress.positions = world.graph.table.count();
        let next = lanes.iter_mut().min_by_key(|lane| lane.time());
        if let Some(verdict) = next.expect("there is a lane").take_turn(world)? {
            return Ok(Some(verdict));
        }
    }
    Ok(None)
}
