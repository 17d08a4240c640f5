//! A level packed for searching.
//!
//! Only the floor that the player could ever stand on is kept. Its bounding box is numbered row
//! by row, with a spare column so that a sideways shift never wraps onto floor:
//!
//! ```text
//! #####
//! #@$.#     0  1  2 (3)
//! #  ##     4  5  .  .       stride 4; cell 3 also stands for "off the board"
//! #####
//! ```

pub mod bits;
pub mod sides;
pub mod walk;

use self::bits::{Bits, Cell, NARROW_WORDS};
use crate::sokoban::{
    level::{Level, Point},
    route::Direction,
};

/// Enough words for the largest level.
pub const MAX_WORDS: usize = 258;

/// Whether a search plays the game, or plays it backward from the goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Push,
    Pull,
}

impl Way {
    pub fn reversed(self) -> Way {
        match self {
            Way::Push => Way::Pull,
            Way::Pull => Way::Push,
        }
    }

    /// On which side of a box the player is, before and after moving it in `direction`.
    #[inline]
    pub fn side(self, direction: Direction) -> Direction {
        match self {
            Way::Push => direction.opposite(),
            Way::Pull => direction,
        }
    }
}

/// The part of a level that the player could reach if there were no boxes.
pub struct Interior<'a> {
    level: &'a Level,
    points: Vec<Point>,
    corner: Point,
    stride: usize,
    rows: usize,
}

impl<'a> Interior<'a> {
    pub fn of(level: &'a Level) -> Self {
        let mut seen = vec![false; level.width() * level.height()];
        let mut first_visit =
            |point: &Point| !std::mem::replace(&mut seen[point.y * level.width() + point.x], true);
        let mut points = vec![level.player()];
        first_visit(&level.player());
        let (mut low, mut high) = (level.player(), level.player());
        let mut head = 0;
        while let Some(&point) = points.get(head) {
            head += 1;
            (low.x, low.y) = (low.x.min(point.x), low.y.min(point.y));
            (high.x, high.y) = (high.x.max(point.x), high.y.max(point.y));
            for direction in Direction::ALL {
                points.extend(
                    level
                        .floor_beside(point, direction)
                        .filter(&mut first_visit),
                );
            }
        }
        let width = high.x - low.x + 1;
        Interior {
            level,
            points,
            corner: low,
            // Shifts by a whole number of words are not supported.
            stride: width + if width % 64 == 63 { 2 } else { 1 },
            rows: high.y - low.y + 1,
        }
    }

    /// The least `N` that a [`Board`] of this level can have.
    pub fn words(&self) -> usize {
        let words = (self.stride * self.rows).div_ceil(64);
        words.max(if self.stride > 64 {
            NARROW_WORDS + 1
        } else {
            1
        })
    }

    fn cell(&self, point: Point) -> Cell {
        Cell(((point.y - self.corner.y) * self.stride + point.x - self.corner.x) as u16)
    }
}

/// The room and the starting position.
#[derive(Clone)]
pub struct Board<const N: usize> {
    pub floor: Bits<N>,
    pub goals: Bits<N>,
    /// Floor from which a lone box can be pushed to some goal. The rest are dead squares
    /// (Virkkala, "Solving Sokoban", 2011, section 4.3.1), found by pulling from the goals.
    pub live: Bits<N>,
    pub boxes: Bits<N>,
    pub player: Cell,
    stride: usize,
    neighbours: Vec<[Cell; 4]>,
}

impl<const N: usize> Board<N> {
    /// Packs a level, or gives `None` if it is plainly unsolvable: a box that is off its goal
    /// is sealed in, frozen or on a dead square. Boxes frozen on goals become walls.
    pub fn new(interior: &Interior<'_>) -> Option<Self> {
        assert!(interior.words() <= N);
        let level = interior.level;
        let off_board = Cell(interior.stride as u16 - 1);
        let mut board = Board {
            floor: Bits::EMPTY,
            goals: Bits::EMPTY,
            live: Bits::EMPTY,
            boxes: Bits::EMPTY,
            player: interior.cell(level.player()),
            stride: interior.stride,
            neighbours: vec![[off_board; 4]; interior.stride * interior.rows],
        };
        for &point in &interior.points {
            let (cell, tile) = (interior.cell(point), level.tile(point));
            board.floor.insert(cell);
            if tile.goal {
                board.goals.insert(cell);
            }
            if tile.has_box {
                board.boxes.insert(cell);
            }
            board.neighbours[cell.index()] = Direction::ALL.map(|direction| {
                let next = level.floor_beside(point, direction);
                next.map_or(off_board, |next| interior.cell(next))
            });
        }
        let tiles = level.points().map(|point| level.tile(point));
        let astray = tiles.filter(|tile| tile.has_box && !tile.goal).count();

        board.live = board.box_range(board.goals, board.floor, Way::Pull);
        board.floor = board.reach(board.player, board.floor - board.frozen(board.boxes));
        board.boxes &= board.floor;
        board.goals &= board.floor;
        board.live = board.box_range(board.goals, board.floor, Way::Pull);
        let playable = (board.boxes - board.goals).count() == astray
            && board.boxes.count() == board.goals.count()
            && (board.boxes - board.live).is_empty();
        playable.then_some(board)
    }

    /// How long an array indexed by cell must be.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.neighbours.len()
    }

    /// How far apart the numbers of a cell and the one below it are.
    #[inline]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The cell one step away. It may be a wall, and from a wall every step leads to a wall.
    #[inline]
    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        self.neighbours[cell.index()][direction as usize]
    }

    /// Every cell moved one step, walls included.
    #[inline]
    pub fn shift(&self, cells: Bits<N>, direction: Direction) -> Bits<N> {
        Bits::from_words(|word| match direction {
            Direction::Left => cells.lowered_word(word, 1),
            Direction::Up => cells.lowered_word(word, self.stride),
            Direction::Right => cells.raised_word(word, 1),
            Direction::Down => cells.raised_word(word, self.stride),
        })
    }

    /// Everything one step from `cells`, walls included.
    #[inline]
    pub fn around(&self, cells: Bits<N>) -> Bits<N> {
        Bits::from_words(|word| self.around_word(&cells, word))
    }

    #[inline]
    fn around_word(&self, cells: &Bits<N>, word: usize) -> u64 {
        cells.lowered_word(word, 1)
            | cells.raised_word(word, 1)
            | cells.lowered_word(word, self.stride)
            | cells.raised_word(word, self.stride)
    }

    /// Where a player at `from` can walk over `open` floor.
    #[inline]
    pub fn reach(&self, from: Cell, open: Bits<N>) -> Bits<N> {
        self.flood(Bits::of(from), open)
    }

    /// The lowest cell of each region into which `boxes` cut the floor.
    pub fn regions(&self, boxes: Bits<N>) -> impl Iterator<Item = Cell> + '_ {
        let mut open = self.floor - boxes;
        std::iter::from_fn(move || {
            let first = open.first()?;
            open -= self.reach(first, open);
            Some(first)
        })
    }

    /// `region` and all the `open` floor that is joined to it.
    #[inline]
    pub fn flood(&self, mut region: Bits<N>, open: Bits<N>) -> Bits<N> {
        if N > 3 {
            // Sweeping down and then up carries the flood across many words in one pass.
            while self.sweep(&mut region, &open, 0..N)
                | self.sweep(&mut region, &open, (0..N).rev())
            {}
            return region;
        }
        loop {
            let grown = Bits::from_words(|word| {
                let seeds = (region.0[word] | self.around_word(&region, word)) & open.0[word];
                region.0[word] | fill_rightward(seeds, open.0[word])
            });
            if (grown - region).is_empty() {
                return region;
            }
            region = grown;
        }
    }

    #[inline]
    fn sweep(
        &self,
        region: &mut Bits<N>,
        open: &Bits<N>,
        words: impl Iterator<Item = usize>,
    ) -> bool {
        let mut grew = false;
        let row = if self.stride < 64 { self.stride } else { 1 };
        for word in words {
            let mut room = open.0[word] & !region.0[word];
            let mut fresh = self.around_word(region, word) & room;
            while fresh != 0 {
                grew = true;
                fresh = fill_rightward(fresh, room);
                region.0[word] |= fresh;
                room ^= fresh;
                fresh = (fresh >> 1 | fresh << row | fresh >> row) & room;
            }
        }
        grew
    }

    /// The boxes that a player who can walk on `reach` can move one step onto `open` floor.
    #[inline]
    pub fn movable(&self, boxes: Bits<N>, reach: Bits<N>, open: Bits<N>, way: Way) -> [Bits<N>; 4] {
        [
            boxes & self.origins(reach, open, way, Direction::Left),
            boxes & self.origins(reach, open, way, Direction::Up),
            boxes & self.origins(reach, open, way, Direction::Right),
            boxes & self.origins(reach, open, way, Direction::Down),
        ]
    }

    /// Where a box could be moved from in `direction`. Inlined, each shift is a fixed one.
    #[inline(always)]
    fn origins(&self, reach: Bits<N>, open: Bits<N>, way: Way, direction: Direction) -> Bits<N> {
        let back = direction.opposite();
        match way {
            Way::Push => self.shift(reach, direction) & self.shift(open, back),
            Way::Pull => self.shift(reach & open & self.shift(reach, back), back),
        }
    }

    /// Where lone boxes that start on `range` can get to over `open` floor, if the player could
    /// jump to any side of them. It costs O(cells).
    pub fn box_range(&self, mut range: Bits<N>, open: Bits<N>, way: Way) -> Bits<N> {
        // Cell by cell, since a large winding level would take thousands of passes over words.
        let mut unexplored: Vec<Cell> = range.cells().collect();
        while let Some(from) = unexplored.pop() {
            for direction in Direction::ALL {
                let to = self.next(from, direction);
                let beside = if way == Way::Push { from } else { to };
                let player = self.next(beside, way.side(direction));
                if open.has(to) && open.has(player) && !range.has(to) {
                    range.insert(to);
                    unexplored.push(to);
                }
            }
        }
        range
    }
}

/// Extends `seeds`, which lie in `open`, to the right end of their runs: adding them to `open`
/// sends a carry along each run.
#[inline]
fn fill_rightward(seeds: u64, open: u64) -> u64 {
    seeds | (open & !open.wrapping_add(seeds))
}
