//! Every step costs the same, so the first solved position that breadth-first search meets ends
//! a shortest route. The hard part is to remember tens of millions of positions. A hash table
//! is too large, and a bit for each hash value loses those that collide. So each position gets
//! a number of its own, its *rank*, and costs one bit in a table and four bytes in the queue.

mod ranks;
mod room;

use self::ranks::{Rank, Ranks};
use self::room::Room;
use crate::sokoban::budget::{Outcome, Stop};
use crate::sokoban::level::Level;
use crate::sokoban::route::{Direction, Move};
use std::mem::size_of;

/// A route of the fewest moves. Time and memory grow with the positions that can be reached.
pub fn fewest_moves(level: &Level, memory_bytes: usize) -> Outcome {
    let Some(room) = Room::new(level) else {
        return Ok(None);
    };
    let ranks = Ranks::new(&room, memory_bytes.saturating_mul(8)).ok_or(Stop::OutOfMemory)?;
    let mut seen = RankSet::new(ranks.count);
    let capacity = (memory_bytes - ranks.count / 8) / size_of::<Rank>();
    let mut queue = Vec::with_capacity(capacity.min(ranks.count));

    let start = ranks.rank(room.boxes.iter().copied(), room.player);
    let solved = ranks.layout(room.goals.iter().copied());
    seen.insert(start);
    queue.push(start);
    let (mut head, mut layer_end) = (0, 1);
    let mut boxes = room.boxes.clone();
    while head < queue.len() {
        // The positions at one distance may go in any order. Sorted, they sweep the table once.
        if head == layer_end {
            queue[head..].sort_unstable();
            layer_end = queue.len();
        }
        let (layout, player) = ranks.split(queue[head]);
        head += 1;
        if layout == solved {
            return Ok(Some(trace_route(&room, &ranks, &queue[..head])));
        }
        ranks.place_boxes(layout, &mut boxes);
        for direction in Direction::ALL {
            let next = ranks.after(layout, &boxes, player, direction);
            if let Some(next) = next.filter(|&next| seen.insert(next)) {
                if queue.len() >= capacity {
                    return Err(Stop::OutOfMemory);
                }
                queue.push(next);
            }
        }
    }
    Ok(None)
}

/// The route to the queue's last position. No parents are stored, since any earlier position
/// that leads to this one is a step nearer to the start. It cannot be equally near: each step
/// takes the player to the other colour of a chessboard.
fn trace_route(room: &Room, ranks: &Ranks<'_>, queue: &[Rank]) -> Vec<Move> {
    let (mut route, mut boxes) = (Vec::new(), room.boxes.clone());
    let mut child = queue[queue.len() - 1];
    for &rank in queue.iter().rev() {
        let ((layout, player), (child_layout, child_player)) =
            (ranks.split(rank), ranks.split(child));
        for direction in Direction::ALL {
            // Placing the boxes is slow, so the player's cell is looked at first.
            if room.neighbour(player, direction) == Some(child_player) {
                ranks.place_boxes(layout, &mut boxes);
                if ranks.after(layout, &boxes, player, direction) == Some(child) {
                    let pushes = layout != child_layout;
                    route.push(Move { direction, pushes });
                    child = rank;
                }
            }
        }
    }
    route.reverse();
    route
}

/// A raw table, with a bit for each rank.
struct RankSet(Vec<u8>);

impl RankSet {
    fn new(count: usize) -> RankSet {
        RankSet(vec![0; count.div_ceil(8)])
    }

    /// Adds a rank, and tells whether it is new.
    fn insert(&mut self, Rank(rank): Rank) -> bool {
        let (byte, bit) = (&mut self.0[rank as usize / 8], 1 << (rank % 8));
        let is_new = *byte & bit == 0;
        if is_new {
            *byte |= bit;
        }
        is_new
    }
}
