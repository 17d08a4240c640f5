//! One attempt: a search from each end, whose fronts steer toward each other.
//!
//! ```text
//! start ──▶ ░░░▒▒▓      ▓▒▒░░░ ◀── goals
//!               ╰──▶ ◀──╯
//! ```
//!
//! The steering is in the novelty counts that both fronts write and read, and the meeting is in
//! the graph. All that is left to do here is to share out the work.

use super::front::Front;
use super::penalties::Packing;
use super::world::World;
use crate::sokoban::budget::Stop;
use crate::sokoban::engine::board::Way;

/// What differs from one attempt to the next.
pub struct Settings<const N: usize> {
    /// The way that gets `lead` times the work of the other.
    pub way: Way,
    pub lead: u64,
    /// How strongly each front is drawn to what the other has found, in eighths (see `novelty`).
    pub attraction: i64,
    /// For the leading front, then for the other.
    pub packings: [Packing<N>; 2],
}

pub struct Rendezvous<const N: usize> {
    lead: u64,
    /// The leading front first, and so in `work`.
    fronts: [Front<N>; 2],
    work: [u64; 2],
}

impl<const N: usize> Rendezvous<N> {
    pub fn new(world: &mut World<N>, settings: Settings<N>) -> Result<Self, Stop> {
        let (way, [leading, other]) = (settings.way, settings.packings);
        Ok(Rendezvous {
            lead: settings.lead,
            fronts: [
                Front::new(world, way, settings.attraction, leading)?,
                Front::new(world, way.reversed(), settings.attraction, other)?,
            ],
            work: [0; 2],
        })
    }

    /// Whether either front has run out of positions.
    pub fn is_exhausted(&self) -> bool {
        self.fronts.iter().any(Front::is_exhausted)
    }

    /// Advances the front that is behind with its share.
    pub fn advance(&mut self, world: &mut World<N>) -> Result<(), Stop> {
        let behind = usize::from(self.work[0] > self.lead * self.work[1]);
        let before = world.meter.work;
        self.fronts[behind].advance(world)?;
        self.work[behind] += world.meter.work - before;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.fronts.iter().map(Front::bytes).sum()
    }
}
