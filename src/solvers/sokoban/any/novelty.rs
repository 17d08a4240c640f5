//! Count-based novelty, with the two ways of playing set against each other.
//!
//! ```text
//! ┌───┐
//! │$  │ $     Every window counts how often each way has shown it each arrangement of
//! │ $$│       boxes. A position's *staleness* for one way is the sum over its windows of
//! └───┘$      log(this way's count) − attraction × log(the other way's count).
//! ```
//!
//! A search that prefers low staleness does two things at once. It tires of a corner that it has
//! shuffled often, however promising that looks, and it is drawn to what the other way has found.
//! No distance to the goals is needed at all.
//!
//! With an attraction of 1, an arrangement that both ways have often shown is no better than one
//! that neither has. On a crowded board the search then keeps disturbing the parts on which the
//! two ways already agree. A little more than 1 leaves those parts alone until it has to move them.
//!
//! Preferring rarely counted features is from Rosa and Lipovetzky, *Count-based Novelty
//! Exploration in Classical Planning* (arXiv 2408.13719). They count for one direction.
//!
//! A window's arrangement is its *view*. The views are those of one position at a time, so
//! turning to a similar position touches only a few of them.

use super::game::Step;
use super::windows::{cover, Window};
use crate::sokoban::engine::board::bits::{Bits, Cell};
use crate::sokoban::engine::board::{Board, Way};
use std::mem::{size_of, size_of_val, take};

/// The cells in a large window and in a small one. The small learn sooner, and the large tell
/// more. Sizes of 12 and 5 solved fewer levels, and larger ones no more.
const LARGE: usize = 14;
const SMALL: usize = 7;
/// In how many windows of each size a cell lies, at least. One and four solved fewer levels.
const OVERLAP: usize = 2;
/// The staleness that doubling the counts of all a cell's windows adds. It sets the unit of rank.
const PER_DOUBLING: usize = 640;
/// What every count starts from. Below 1, so that a view's first visit matters most.
const PRIOR: f32 = 0.3;
/// `logarithm` gives this many binary places.
const PLACES: u32 = 7;
/// A move into a deadlock counts as this many visits to the views around its box.
const VISITS_PER_DEADLOCK: u32 = 4;
/// An attraction of 1.
const EVEN: i64 = 8;
const BYTES_PER_VIEW: usize = size_of::<[u32; 2]>() + size_of::<[i16; 2]>();

pub struct Novelty<const N: usize> {
    /// By cell: each window that holds it, and its bit there.
    memberships: Vec<Vec<(u16, u16)>>,
    boxes: Bits<N>,
    /// By window: where its view of `boxes` is in the tables. The low bits are the view.
    views: Vec<u32>,
    /// By view, then by [`Way`].
    counts: Vec<[u32; 2]>,
    /// The logarithms of `counts`.
    logarithms: Vec<[i16; 2]>,
    /// The staleness that doubling one count adds.
    weight: i64,
    /// The way that is searching, and what the logarithm of each way's count is multiplied by.
    way: Way,
    factors: [i64; 2],
}

impl<const N: usize> Novelty<N> {
    /// The large windows shrink if they would take much more than `bytes`.
    pub fn new(board: &Board<N>, bytes: usize) -> Self {
        let cells = board.live.count();
        let fits = |size: &usize| (BYTES_PER_VIEW << size) * OVERLAP * cells / size < bytes;
        let large = (SMALL..=LARGE).rev().find(fits).unwrap_or(SMALL);
        let mut windows = cover(board, large, OVERLAP);
        windows.extend(cover(board, SMALL, OVERLAP));
        // With the largest first, each window's part of the tables is aligned to its size.
        windows.sort_by_key(|window| std::cmp::Reverse(window.len()));
        let (mut memberships, mut views, mut total) =
            (vec![Vec::new(); board.cell_count()], Vec::new(), 0);
        for (index, window) in windows.iter().enumerate() {
            views.push(total as u32);
            total += 1 << window.len();
            for (bit, cell) in window.iter().enumerate() {
                memberships[cell.index()].push((index as u16, 1 << bit));
            }
        }
        let bits: usize = windows.iter().map(Window::len).sum();
        Novelty {
            memberships,
            boxes: Bits::EMPTY,
            views,
            counts: vec![[0; 2]; total],
            logarithms: vec![[0; 2]; total],
            weight: (PER_DOUBLING * cells / bits.max(1)) as i64,
            way: Way::Push,
            factors: [0; 2],
        }
    }

    /// Counts and measures for `way` from here on, with an `attraction` in eighths.
    pub fn set_way(&mut self, way: Way, attraction: i64) {
        self.way = way;
        self.factors[way as usize] = EVEN * self.weight;
        self.factors[way.reversed() as usize] = -attraction * self.weight;
    }

    /// Sets every count back to zero.
    pub fn forget(&mut self) {
        // New tables cost nothing until they are touched, and most of a large one never is.
        let views = self.counts.len();
        drop((take(&mut self.counts), take(&mut self.logarithms)));
        (self.counts, self.logarithms) = (vec![[0; 2]; views], vec![[0; 2]; views]);
    }

    pub fn look_at(&mut self, boxes: Bits<N>) {
        for cell in ((self.boxes - boxes) | (boxes - self.boxes)).cells() {
            self.flip(cell);
        }
        self.boxes = boxes;
    }

    /// Adds or removes a box for a moment. The caller flips it back.
    #[inline]
    pub fn flip(&mut self, cell: Cell) {
        for &(window, bit) in &self.memberships[cell.index()] {
            self.views[usize::from(window)] ^= u32::from(bit);
        }
    }

    /// How much the views look like what this way has tried, and unlike the other way.
    pub fn staleness(&self) -> i32 {
        self.weigh(self.views.iter().map(|&view| self.logarithms_of(view)))
    }

    /// What flipping `cell` would add to the staleness.
    #[inline]
    pub fn change(&self, cell: Cell) -> i32 {
        let change = |&(window, bit): &(u16, u16)| {
            let view = self.views[usize::from(window)];
            let (old, new) = (
                self.logarithms_of(view),
                self.logarithms_of(view ^ u32::from(bit)),
            );
            [new[0] - old[0], new[1] - old[1]]
        };
        self.weigh(self.memberships[cell.index()].iter().map(change))
    }

    /// Counts the views as tried.
    pub fn record(&mut self) {
        for window in 0..self.views.len() {
            self.count(self.views[window], 1);
        }
    }

    /// Counts the views around the box that `step` moves into a deadlock. Many positions with
    /// those views are dead for the same reason, though no rule may be able to tell.
    pub fn record_deadlock(&mut self, step: Step) {
        self.flip(step.from);
        for index in 0..self.memberships[step.to.index()].len() {
            let (window, bit) = self.memberships[step.to.index()][index];
            self.count(
                self.views[usize::from(window)] | u32::from(bit),
                VISITS_PER_DEADLOCK,
            );
        }
        self.flip(step.from);
    }

    #[inline]
    fn count(&mut self, view: u32, visits: u32) {
        let count = &mut self.counts[view as usize][self.way as usize];
        *count = count.saturating_add(visits);
        self.logarithms[view as usize][self.way as usize] =
            (logarithm(*count) - logarithm(0)) as i16;
    }

    #[inline]
    fn logarithms_of(&self, view: u32) -> [i32; 2] {
        self.logarithms[view as usize].map(i32::from)
    }

    /// The staleness that pairs of logarithms add up to.
    #[inline]
    fn weigh(&self, pairs: impl Iterator<Item = [i32; 2]>) -> i32 {
        let [pushed, pulled] = pairs.fold([0; 2], |sum, pair| [sum[0] + pair[0], sum[1] + pair[1]]);
        let sum = self.factors[0] * i64::from(pushed) + self.factors[1] * i64::from(pulled);
        (sum / (EVEN << PLACES)) as i32
    }

    pub fn window_count(&self) -> usize {
        self.views.len()
    }

    pub fn bytes(&self) -> usize {
        self.counts.len() * BYTES_PER_VIEW + size_of_val(&self.memberships[..])
    }
}

/// A constant plus about `log2(count + PRIOR)`: the exponent and first digits of a float.
#[inline]
fn logarithm(count: u32) -> i32 {
    ((count as f32 + PRIOR).to_bits() >> (f32::MANTISSA_DIGITS - 1 - PLACES)) as i32
}
