//! A part of a solution with a few boxes set free. The other boxes' pushes are the script.
//!
//! ```text
//! pushes, by box    a a B B B c c c c B a a a D D        B and D are free
//! script            a a | c c c c | a a a |              three runs, and four stages
//! ```
//!
//! The script is played in its old order, a whole run at a time. The free boxes can move in any
//! way at any stage, and must end on the cells that they ended on, in any order. Taking boxes
//! away never hinders the others, so the script can be played without them.
//!
//! Each stage costs a table over the whole floor, and there is seldom a reason to move a free box
//! while the player is far from it. So runs that follow each other far from the free boxes are
//! joined, and a window on a large level can span the time between setting a box aside and
//! bringing it back.

use super::neighbourhood::Neighbourhood;
use super::solution::{make, Solution};
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::bits::{Bits, Cell};
use crate::sokoban::engine::board::{walk::Push, Board};
use crate::sokoban::engine::meter::Meter;
use crate::sokoban::engine::table::Position;
use std::ops::Range;

/// Two runs are joined if no free box is within this many cells of the walk's ends. With 1, levels
/// of corridors gain less.
const NEAR: usize = 3;

/// The time before a run, or after the last.
pub struct Stage<const N: usize> {
    /// The boxes that are not free.
    pub boxes: Bits<N>,
    /// Where the player must get to, or else where the solution ends.
    pub exit: Cell,
    run: Range<usize>,
    /// Whether the run moves more than one box.
    pub is_joined: bool,
    /// The walks within the run, if no free box is in the way.
    run_walks: u32,
    /// The walks from `exit` to the end, if no free box is in the way.
    pub walks_left: u32,
}

pub struct Script<const N: usize> {
    pushes: Vec<Push>,
    pub stages: Vec<Stage<N>>,
    /// The free boxes and the player, at the start.
    pub start: Position<N>,
    pub targets: Bits<N>,
    /// The cells on which the solution leaves a free box, for a while or for good.
    pub stops: Bits<N>,
    /// How often the solution pushes a free box.
    pub free_pushes: u32,
    ends_solution: bool,
}

impl<const N: usize> Script<N> {
    pub fn new(
        board: &Board<N>,
        solution: &Solution,
        part: &Neighbourhood<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let (window, free) = (part.window.clone(), part.free);
        let mut position = solution.after(board, window.start);
        let next = solution.pushes.get(window.end);
        let mut script = Script {
            pushes: Vec::new(),
            stages: Vec::new(),
            start: Position {
                boxes: free,
                ..position
            },
            targets: free,
            stops: Bits::EMPTY,
            free_pushes: 0,
            ends_solution: next.is_none(),
        };
        let mut last_moved = None;
        for &push in &solution.pushes[window] {
            let to = board.ahead(push);
            if script.targets.has(push.from) {
                if last_moved != Some(push.from) {
                    script.stops.insert(push.from);
                }
                script.targets = script.targets.without(push.from).with(to);
                script.free_pushes += 1;
            } else {
                script.add_push(board, position.boxes, last_moved, push);
            }
            make(board, &mut position, push);
            last_moved = Some(to);
        }
        let exit = next.map_or(position.player, |&push| board.behind(push));
        script.add_stage(position.boxes, exit);
        script.stops |= script.targets;
        script.measure_walks(board, meter)?;
        Ok(script)
    }

    /// Adds a push of a box that is not free. `last_moved` is where the push before it ended.
    fn add_push(&mut self, board: &Board<N>, boxes: Bits<N>, last_moved: Option<Cell>, push: Push) {
        let is_far = |cell| {
            let mut free = self.targets.cells();
            free.all(|free| board.grid_distance(free, cell) > NEAR)
        };
        let is_same_box = last_moved == Some(push.from);
        let joins = !is_same_box && last_moved.is_some_and(is_far) && is_far(push.from);
        if !is_same_box && !joins {
            self.add_stage(boxes, board.behind(push));
        }
        self.pushes.push(push);
        let stage = self.stages.last_mut().expect("the first push adds a stage");
        stage.run.end += 1;
        stage.is_joined |= joins;
    }

    fn add_stage(&mut self, all_boxes: Bits<N>, exit: Cell) {
        self.stages.push(Stage {
            boxes: all_boxes - self.targets,
            exit,
            run: self.pushes.len()..self.pushes.len(),
            is_joined: false,
            run_walks: 0,
            walks_left: 0,
        });
    }

    fn measure_walks(&mut self, board: &Board<N>, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for stage in (0..self.last_stage()).rev() {
            let next = &self.stages[stage + 1];
            let played = self.play(board, stage, Bits::EMPTY);
            let (within, player) = played.expect("free boxes only hinder");
            let onward = match self.must_exit(stage + 1) {
                true => board.distance(player, next.exit, board.floor - next.boxes),
                false => Some(0),
            };
            let walks_left = within + onward.expect("free boxes only hinder") + next.walks_left;
            (self.stages[stage].run_walks, self.stages[stage].walks_left) = (within, walks_left);
            meter.spend(self.work_to_play(stage))?;
        }
        Ok(())
    }

    pub fn last_stage(&self) -> usize {
        self.stages.len() - 1
    }

    /// After the solution's last push, the player may be anywhere.
    pub fn must_exit(&self, stage: usize) -> bool {
        !self.ends_solution || stage < self.last_stage()
    }

    pub fn push_count(&self) -> u32 {
        self.pushes.len() as u32
    }

    /// The pushes that follow a stage.
    pub fn run(&self, stage: usize) -> &[Push] {
        &self.pushes[self.stages[stage].run.clone()]
    }

    /// A push or a step of a walk takes about as long as a pass over the words.
    pub fn work_to_play(&self, stage: usize) -> usize {
        (self.run(stage).len() + self.stages[stage].run_walks as usize) * N.div_ceil(2)
    }

    /// Plays a stage's run from its exit, unless the `free` boxes prevent it. Gives the length of
    /// its walks, and where the player ends.
    #[inline]
    pub fn play(&self, board: &Board<N>, stage: usize, free: Bits<N>) -> Option<(u32, Cell)> {
        let mut open = board.floor - self.stages[stage].boxes - free;
        let (mut walks, mut player) = (0, self.stages[stage].exit);
        for &push in self.run(stage) {
            let to = board.ahead(push);
            if !open.has(to) {
                return None;
            }
            walks += board.distance(player, board.behind(push), open)?;
            open.insert(push.from);
            open.remove(to);
            player = push.from;
        }
        Some((walks, player))
    }
}
