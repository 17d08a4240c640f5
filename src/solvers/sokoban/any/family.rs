//! A position that has been expanded, and its children that are yet to be tried.
//!
//! A best-first search tries few of the children that it lists. So a child is only a step and a
//! guess at its rank, until it is the best thing left to do:
//!
//! ```text
//! Unexplored ──find the box's macro moves──▶ Guessed ──flood, look up──▶ Known ──▶ expanded
//! ```
//!
//! Each arrow may raise its rank, and it then waits again. The guesses are on the low side.

use super::game::Step;
use super::graph::{Epoch, Seen};
use super::penalties::Packing;
use super::work;
use super::world::World;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::bits::Bits;
use crate::sokoban::engine::board::Way;
use crate::sokoban::engine::table::{Id, Position};

/// A macro move has many cells to end on, so it is guessed to find one this much less stale.
const MACRO_CREDIT: i32 = 800;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Stands for the best macro move of the step's box.
    Unexplored,
    /// Its regions have not been counted.
    Guessed,
    Known,
}

#[derive(Clone, Copy)]
pub struct Child {
    step: Step,
    kind: Kind,
    penalty: i32,
    /// Its staleness less its parent's, when that was last worked out.
    change: i32,
}

impl Child {
    /// Its rank, less its parent's staleness.
    fn rank(&self) -> i32 {
        self.penalty + self.change
    }
}

/// A position of one search.
#[derive(Clone, Copy)]
pub struct Node<const N: usize> {
    pub id: Id,
    pub reach: Bits<N>,
    /// The moves from the start.
    pub depth: i32,
    /// The regions of floor besides `reach`.
    pub corrals: i32,
}

pub struct Family<const N: usize> {
    pub parent: Node<N>,
    /// When the children were checked for deadlocks.
    epoch: Epoch,
    children: Vec<Child>,
}

/// What a family needs of the search that it belongs to.
pub struct Context<'a, 'b, const N: usize> {
    pub world: &'a mut World<'b, N>,
    pub way: Way,
    pub packing: &'a Packing<N>,
    pub seen: &'a mut Seen,
}

impl<const N: usize> Family<N> {
    /// Lists `steps`, and a macro move for each of their boxes. `parent` must be in view.
    pub fn new(context: &mut Context<N>, parent: Node<N>, steps: &mut [Step]) -> Self {
        let (world, way, packing) = (&mut *context.world, context.way, context.packing);
        let (game, novelty) = (&world.games[way as usize], &mut world.novelty);
        let (board, boxes) = (game.board, world.graph.table.get(parent.id).boxes);
        let fences = board.around(board.floor - boxes - parent.reach);
        let mut children = Vec::with_capacity(2 * steps.len());
        steps.sort_unstable_by_key(|step| step.from);
        let mut rest = &steps[..];
        while let Some(&first) = rest.first() {
            let count = rest.iter().take_while(|it| it.from == first.from).count();
            // Moving a box of a fence may open its corral.
            let regions = packing.per_region * (parent.corrals - i32::from(fences.has(first.from)));
            let landing = packing.landing(game, boxes.without(first.from));
            let lift = novelty.change(first.from);
            novelty.flip(first.from);
            children.extend(rest[..count].iter().map(|&step| Child {
                step,
                kind: Kind::Guessed,
                penalty: regions + packing.penalty_on(game, &landing, step.to),
                change: lift + novelty.change(step.to),
            }));
            novelty.flip(first.from);
            // A macro move may well pack its box, so it is credited with half a stage too.
            children.push(Child {
                step: first,
                kind: Kind::Unexplored,
                penalty: regions + landing.usual - packing.per_stage / 2 - MACRO_CREDIT,
                change: lift,
            });
            rest = &rest[count..];
        }
        Family {
            parent,
            epoch: game.epoch(),
            children,
        }
    }

    /// The best child's rank, less the parent's staleness.
    pub fn rank(&self) -> Option<i32> {
        self.best().map(|(rank, _)| rank)
    }

    /// The best child's rank and index. Packing both into one number leaves no branch to miss.
    fn best(&self) -> Option<(i32, usize)> {
        let key = |(child, index): (&Child, u32)| i64::from(child.rank()) << 32 | i64::from(index);
        let best = self.children.iter().zip(0..).map(key).min()?;
        Some(((best >> 32) as i32, best as u32 as usize))
    }

    /// Takes out a child that is new, alive, and ranks no worse than `bar`, if there is one.
    /// The parent must be in view.
    pub fn next(&mut self, context: &mut Context<N>, bar: i32) -> Result<Option<Node<N>>, Stop> {
        while let Some((_, index)) = self.best().filter(|&(rank, _)| rank <= bar) {
            context.world.meter.spend(work::CHILD)?;
            let mut child = self.children.swap_remove(index);
            if child.kind == Kind::Unexplored {
                let best = self.best_macro_move(context, child.step)?;
                self.children.extend(best);
                continue;
            }
            let novelty = &mut context.world.novelty;
            child.change = novelty.change(child.step.from);
            novelty.flip(child.step.from);
            child.change += novelty.change(child.step.to);
            novelty.flip(child.step.from);
            if child.rank() > bar {
                self.children.push(child);
            } else if let Some(node) = self.try_child(context, child, bar)? {
                return Ok(Some(node));
            } else if context.world.graph.is_solved() {
                break;
            }
        }
        Ok(None)
    }

    /// Makes the child's position. If it proves worse than `bar`, the child goes back.
    fn try_child(
        &mut self,
        context: &mut Context<N>,
        mut child: Child,
        bar: i32,
    ) -> Result<Option<Node<N>>, Stop> {
        let (world, way, parent) = (&mut *context.world, context.way, self.parent);
        world.meter.spend(work::lookup::<N>())?;
        let (board, graph) = (world.board, &mut world.graph);
        let boxes = child.step.apply(graph.table.get(parent.id).boxes);
        let reach = board.reach(child.step.player, board.floor - boxes);
        let id = graph.add(
            &Position::with_reach(boxes, &reach),
            way,
            Some(parent.id),
            self.epoch,
        );
        if graph.is_solved() || context.seen.has(id) {
            return Ok(None);
        }
        world.meter.spend(work::flood::<N>())?;
        let corrals = board.regions(boxes | reach).count() as i32;
        if child.kind == Kind::Guessed {
            let (packing, game) = (context.packing, &world.games[way as usize]);
            child.kind = Kind::Known;
            child.penalty = packing.per_region * corrals + packing.penalty(game, boxes);
            if child.rank() > bar {
                self.children.push(child);
                return Ok(None);
            }
        }
        context.seen.insert(id);
        if world.is_dead(way, id, reach)? {
            world.novelty.record_deadlock(child.step);
            return Ok(None);
        }
        Ok(Some(Node {
            id,
            reach,
            depth: parent.depth + 1,
            corrals,
        }))
    }

    /// The best macro move of the box that `first` moves, leaving out single steps. Keeping the
    /// best three solved no more levels.
    fn best_macro_move(
        &self,
        context: &mut Context<N>,
        first: Step,
    ) -> Result<Option<Child>, Stop> {
        let (world, way, packing) = (&mut *context.world, context.way, context.packing);
        let (game, novelty) = (&world.games[way as usize], &mut world.novelty);
        let (parent, from) = (&self.parent, first.from);
        let others = world.graph.table.get(parent.id).boxes.without(from);
        let work = world.macro_moves.find(game, &others, from, &parent.reach);
        world.meter.spend(work)?;
        let (landing, lift) = (packing.landing(game, others), novelty.change(from));
        novelty.flip(from);
        let moves = world.macro_moves.found.iter().filter(|it| it.length > 1);
        let children = moves.map(|it| Child {
            step: it.step,
            kind: Kind::Guessed,
            penalty: packing.per_region * (parent.corrals + i32::from(it.extra_regions))
                + packing.penalty_on(game, &landing, it.step.to),
            change: lift + novelty.change(it.step.to),
        });
        let best = children.min_by_key(Child::rank);
        novelty.flip(from);
        Ok(best)
    }

    pub fn bytes(&self) -> usize {
        /// What the allocator keeps beside a block.
        const HEADER: usize = 16;
        std::mem::size_of::<Self>()
            + HEADER
            + self.children.capacity() * std::mem::size_of::<Child>()
    }
}
