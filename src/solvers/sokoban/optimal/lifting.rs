//! Takes the easy boxes off the board, so that a search has only the hard ones to think about.
//!
//! ```text
//! #########        #########
//! # $   . #        #     . #      The upper box can be pushed home for free, so it is lifted
//! #@$$  ..#   →    #@$$  ..#      off. The others block each other: they are the *core*.
//! #########        #########
//! ```
//!
//! Taking a box away never hinders the others, so a lower bound for the core holds for the whole
//! position. Lifting works either [`Way`], and a home takes any number of boxes.

use crate::sokoban::{
    budget::{Budget, Progress, Stop},
    engine::{
        board::bits::{Bits, Cell, NARROW_WORDS},
        board::{Board, Way},
    },
    route::Direction,
};

pub struct Lifter<'a, const N: usize> {
    board: &'a Board<N>,
    way: Way,
    /// A box that gets to one of these cells leaves the board.
    homes: Bits<N>,
    /// By direction: the cells from which that step is free.
    free: [Bits<N>; 4],
    /// Steps of one box, each from a cell in a direction.
    unexplored: Vec<(Cell, Direction)>,
}

impl<'a, const N: usize> Lifter<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        way: Way,
        homes: Bits<N>,
        is_free: impl Fn(Cell, Direction) -> bool,
    ) -> Self {
        let free_cells = |direction| {
            let cells = board.live.cells().filter(|&cell| is_free(cell, direction));
            cells.fold(Bits::EMPTY, Bits::with)
        };
        Lifter {
            board,
            way,
            homes,
            free: Direction::ALL.map(free_cells),
            unexplored: Vec::new(),
        }
    }

    /// What is left once every box that can get home for free has been lifted off, and where the
    /// player can then walk. Only the `kept` boxes stay in any case, even on a home.
    pub fn core(
        &mut self,
        boxes: Bits<N>,
        kept: Bits<N>,
        player: Cell,
        budget: Budget<'_>,
    ) -> Result<(Bits<N>, Bits<N>), Stop> {
        let board = self.board;
        let (mut boxes, mut reach) = ((boxes - self.homes) | kept, Bits::of(player));
        loop {
            reach = board.flood(reach, board.floor - boxes);
            let before = boxes;
            let movable = board.movable(boxes - kept, reach, board.floor - boxes, self.way);
            let add = |all, index: usize| all | (movable[index] & self.free[index]);
            for cell in (0..4).fold(Bits::EMPTY, add).cells() {
                if self.slides_home(&boxes, cell, &reach, budget)? {
                    boxes.remove(cell);
                }
            }
            if boxes == before {
                return Ok((boxes, reach));
            }
        }
    }

    /// Whether the box on `start` can get home by free steps while the others stay.
    pub fn slides_home(
        &mut self,
        boxes: &Bits<N>,
        start: Cell,
        reach: &Bits<N>,
        budget: Budget<'_>,
    ) -> Result<bool, Stop> {
        let (board, way, free) = (self.board, self.way, &self.free);
        let open = board.floor - boxes.without(start);
        let player_beside = |cell, direction| board.next(cell, way.side(direction));
        let is_free = |cell: Cell, direction: Direction| {
            let to = board.next(cell, direction);
            let outer = if way == Way::Push { cell } else { to };
            free[direction as usize].has(cell)
                && open.has(to)
                && open.has(player_beside(outer, direction))
        };
        self.unexplored.clear();
        for direction in Direction::ALL {
            if is_free(start, direction) && reach.has(player_beside(start, direction)) {
                self.unexplored.push((start, direction));
            }
        }
        let mut tried = [Bits::<N>::EMPTY; 4];
        while let Some((from, direction)) = self.unexplored.pop() {
            if N > NARROW_WORDS {
                budget.check(Progress::default(), 0)?;
            }
            let cell = board.next(from, direction);
            if self.homes.has(cell) {
                return Ok(true);
            }
            let (player, mut around) = (player_beside(cell, direction), None);
            for turn in [direction.turned(), direction.turned().opposite(), direction] {
                if tried[turn as usize].has(cell) || !is_free(cell, turn) {
                    continue;
                }
                // Most turns need only a step round the box's corner.
                let can_stand = turn == direction
                    || open.has(player_beside(player, turn))
                    || around
                        .get_or_insert_with(|| board.reach(player, open.without(cell)))
                        .has(player_beside(cell, turn));
                if can_stand {
                    tried[turn as usize].insert(cell);
                    self.unexplored.push((cell, turn));
                }
            }
        }
        Ok(false)
    }
}
