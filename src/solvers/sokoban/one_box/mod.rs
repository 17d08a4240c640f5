//! UVa 589, Pushing Boxes: one box to its target in the fewest pushes, then the fewest moves.
//!
//! The plain search runs over every pair of player and box, 160,000 on a full grid. But a
//! route is a chain of *legs*, each a walk and then a push, and between two legs the player
//! stands next to the box. So it is enough to search the 1,600 possible pushes, and to
//! measure the walks around the box as they are needed. That is O(cells²) at worst, and
//! O(cells) on open floor. The tests compare it with Dijkstra's algorithm over all pairs.

mod input;
mod maze;
mod search;
mod walk;

use self::maze::Maze;
use self::search::Costs;
use crate::kit::{decimal, Failure, Scanner};
use std::io::{self, Read, Write};

/// Answers each maze of the input in turn.
pub fn solve(input: impl Read, output: &mut impl Write) -> Result<(), Failure> {
    let mut scanner = Scanner::new(input);
    let mut costs = Costs::new();
    let mut count = 0;
    while let Some(maze) = input::read_maze(&mut scanner)? {
        count += 1;
        output.write_all(b"Maze #")?;
        output.write_all(decimal(count).as_bytes())?;
        output.write_all(b"\n")?;
        if costs.search(&maze) {
            write_route(output, &maze, &costs)?;
        } else {
            output.write_all(b"Impossible.")?;
        }
        output.write_all(b"\n\n")?;
    }
    Ok(())
}

fn write_route(output: &mut impl Write, maze: &Maze, costs: &Costs) -> io::Result<()> {
    let (mut player, mut box_cell) = (maze.player, maze.box_cell);
    while box_cell != maze.target {
        let leg = costs.best_leg(maze, player, box_cell);
        for step in leg.walk() {
            output.write_all(&[step.letter().to_ascii_lowercase()])?;
        }
        output.write_all(&[leg.push().letter()])?;
        player = box_cell;
        box_cell = box_cell.step(leg.push());
    }
    Ok(())
}
