//! What each operation costs, in the meter's units of about ten nanoseconds.
//!
//! `N` is the number of words in a set of cells. The formulas are estimates, good to a factor of
//! two or so. They only divide the time among the searches, so an error costs speed and never
//! an answer.

/// Finding where the player can walk.
pub fn flood<const N: usize>() -> usize {
    4 + 4 * N
}

/// A flood, and a look-up of the position that it gives.
pub fn lookup<const N: usize>() -> usize {
    10 + flood::<N>()
}

/// Choosing among the corrals, and checking each of `steps` for a deadlock.
pub fn expansion<const N: usize>(steps: usize) -> usize {
    5 * flood::<N>() + 8 * steps
}

/// An expansion, and filing each of `steps` in its niche.
pub fn niche_expansion<const N: usize>(steps: usize) -> usize {
    expansion::<N>(steps) + (2 + N) * steps
}

/// Finding the stuck boxes, and a matching that is remembered.
pub fn matching<const N: usize>() -> usize {
    8 * flood::<N>()
}

/// Comparing a position with so many learned deadlocks.
pub fn learned_deadlocks<const N: usize>(count: usize) -> usize {
    1 + count * N / 20
}

/// One step in a corral's proof: two floods and a look-up.
pub fn proof_step<const N: usize>() -> usize {
    2 * lookup::<N>()
}

/// Growing the table of dead sets, for each set that it covers.
pub fn dead_set<const N: usize>() -> usize {
    2 * flood::<N>()
}

/// Finding `moves` of one box among so many others.
pub fn macro_moves<const N: usize>(boxes: usize, moves: usize) -> usize {
    30 + 2 * boxes + moves * (9 + N.min(8))
}

/// Turning so many windows to another position, and summing or counting their views.
pub fn novelty(windows: usize) -> usize {
    20 + windows / 4
}

/// Ranking one child by the windows that it changes.
pub const CHILD: usize = 5;

/// A position of the planner, without its macro moves.
pub fn planned_position<const N: usize>() -> usize {
    4 * lookup::<N>()
}
