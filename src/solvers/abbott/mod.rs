//! The signs at a crossing say which turns you may take, and that depends on the heading you
//! arrived with. So a route may have to pass one crossing several times, and "where am I?" is
//! not a crossing but a *state*: a crossing and a heading. There are only 9 × 9 × 4 of those
//! and every step costs the same, so breadth-first search over states finds a shortest route.

mod maze;
mod reader;

use self::maze::{Crossing, Maze, State, FORWARD, LEFT, RIGHT, STATES};
use crate::kit::{Attempt, Scanner};
use std::io::{self, Read, Write};

/// Answers each maze of UVa 816, Abbott's Revenge, in turn.
pub fn solve(input: impl Read, output: &mut impl Write) -> Attempt<()> {
    let mut scanner = Scanner::new(input);
    let (mut name, mut route) = (Vec::new(), Vec::new());
    scanner.next_line()?;
    while let Some(maze) = reader::read_maze(&mut scanner, &mut name)? {
        search(&maze, &mut route);
        write_answer(output, &name, &route)?;
    }
    Ok(())
}

/// Leaves a shortest route in `route`, or nothing if there is none. States leave the queue in
/// order of distance and then of their turns, so ties go left before forward before right.
fn search(maze: &Maze, route: &mut Vec<Crossing>) {
    let mut queue = [State::default(); STATES];
    let mut came_from = [State::default(); STATES];
    let mut seen = [false; STATES];

    // The search starts after the forced step. Standing at the entrance is not a state: a
    // route may come back there with any heading, and must if that is the goal.
    let first = maze.start.after(FORWARD);
    seen[first.index()] = true;
    queue[0] = first;
    let (mut head, mut tail) = (0, 1);
    route.clear();
    while head < tail {
        let mut state = queue[head];
        head += 1;
        if state.crossing == maze.goal {
            while state != first {
                route.push(state.crossing);
                state = came_from[state.index()];
            }
            route.extend([first.crossing, maze.start.crossing]);
            return route.reverse();
        }
        for turn in [LEFT, FORWARD, RIGHT] {
            let next = state.after(turn);
            if maze.signs[state.index()] & (1 << turn) != 0 && !seen[next.index()] {
                seen[next.index()] = true;
                came_from[next.index()] = state;
                queue[tail] = next;
                tail += 1;
            }
        }
    }
}

/// The name, and then lines of ten crossings such as `  (3,1) (2,1) (1,1)`.
fn write_answer(output: &mut impl Write, name: &[u8], route: &[Crossing]) -> io::Result<()> {
    output.write_all(name)?;
    if route.is_empty() {
        output.write_all(b"\n  No Solution Possible")?;
    }
    for line in route.chunks(10) {
        // Half of the indent. The other half is the space that each crossing brings.
        output.write_all(b"\n ")?;
        for (row, column) in line {
            output.write_all(&[b' ', b'(', b'0' + row, b',', b'0' + column, b')'])?;
        }
    }
    output.write_all(b"\n")
}
