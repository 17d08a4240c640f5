//! A solution as a list of pushes, each with the length of the walk before it.

use crate::sokoban::engine::board::{walk::Push, Board};
use crate::sokoban::engine::table::Position;
use crate::sokoban::optimal::cost::{Cost, Weights};
use crate::sokoban::route::Move;
use std::ops::Range;

#[derive(Clone)]
pub struct Solution {
    pub pushes: Vec<Push>,
    walks: Vec<u32>,
}

/// Makes a push, which must be legal.
#[inline]
pub fn make<const N: usize>(board: &Board<N>, position: &mut Position<N>, push: Push) {
    position.boxes.remove(push.from);
    position.boxes.insert(board.ahead(push));
    position.player = push.from;
}

impl Solution {
    /// `route` must be legal on the board.
    pub fn of_route<const N: usize>(board: &Board<N>, route: &[Move]) -> Solution {
        let (mut pushes, mut walks) = (Vec::new(), Vec::new());
        let (mut player, mut walk) = (board.player, 0);
        for step in route {
            player = board.next(player, step.direction);
            if step.pushes {
                pushes.push(Push {
                    from: player,
                    direction: step.direction,
                });
                walks.push(std::mem::take(&mut walk));
            } else {
                walk += 1;
            }
        }
        Solution { pushes, walks }
    }

    pub fn of_pushes<const N: usize>(board: &Board<N>, pushes: &[Push]) -> Solution {
        Solution::of_route(board, &board.route(pushes))
    }

    pub fn cost(&self, weights: Weights) -> Cost {
        self.cost_of(0..self.pushes.len(), weights)
    }

    /// The cost of the pushes in `window`, with the walks before, between and after them.
    pub fn cost_of(&self, window: Range<usize>, weights: Weights) -> Cost {
        let walks = self.walks[window.start..].iter().take(window.len() + 1);
        weights.cost(window.len() as u32, walks.sum())
    }

    /// Where each run of one box's pushes starts, and then where the last one ends.
    pub fn run_bounds<const N: usize>(&self, board: &Board<N>) -> Vec<usize> {
        (0..=self.pushes.len())
            .filter(|&index| self.starts_run(board, index))
            .collect()
    }

    /// Whether `index` is one of the `run_bounds`.
    #[inline]
    pub fn starts_run<const N: usize>(&self, board: &Board<N>, index: usize) -> bool {
        let pushes = &self.pushes;
        index == 0 || index == pushes.len() || pushes[index].from != board.ahead(pushes[index - 1])
    }

    /// The length of the walk before the push at `index`, or 0 after the last.
    #[inline]
    pub fn walk(&self, index: usize) -> u32 {
        self.walks.get(index).copied().unwrap_or(0)
    }

    /// The position after the first `count` pushes.
    pub fn after<const N: usize>(&self, board: &Board<N>, count: usize) -> Position<N> {
        let (boxes, player) = (board.boxes, board.player);
        let mut position = Position { boxes, player };
        for &push in &self.pushes[..count] {
            make(board, &mut position, push);
        }
        position
    }

    /// Puts other `pushes` in the place of those in `window`, with the shortest walks.
    pub fn replace<const N: usize>(
        &mut self,
        board: &Board<N>,
        window: Range<usize>,
        pushes: &[Push],
    ) {
        let mut position = self.after(board, window.start);
        self.pushes.splice(window.clone(), pushes.iter().copied());
        self.walks.splice(window.clone(), pushes.iter().map(|_| 0));
        let legs = self.pushes.iter().zip(&mut self.walks).skip(window.start);
        for (&push, walk) in legs.take(pushes.len() + 1) {
            let open = board.floor - position.boxes;
            let distance = board.distance(position.player, board.behind(push), open);
            *walk = distance.expect("a search gives only legal pushes");
            make(board, &mut position, push);
        }
    }
}
