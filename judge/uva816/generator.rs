//! Random input for UVa 816: `generator SEED [SIZE]` prints SIZE mazes.
//!
//! Signs scattered at random make short routes or none. So most mazes get the signs of a random
//! walk first, and its end as their goal. Such walks loop, cross themselves and come back
//! through the entrance, which is where solvers go wrong.

#[cfg(not(test))]
#[path = "../support/mod.rs"]
pub mod support;

use crate::support::seeded;
use onefile::kit::Random;
use std::collections::BTreeMap;
use std::process::ExitCode;

/// Clockwise, so that a turn's place in `TURNS`, less one, is added to a heading.
const HEADINGS: [char; 4] = ['N', 'E', 'S', 'W'];
const TURNS: [char; 3] = ['L', 'F', 'R'];

type Crossing = (usize, usize);

struct Maze {
    rows: usize,
    columns: usize,
    /// The turns allowed for each heading at each crossing.
    signs: BTreeMap<Crossing, [String; 4]>,
}

fn main() -> ExitCode {
    seeded::run(generate)
}

pub fn generate(seed: u64, size: usize) -> String {
    let mut random = Random::new(seed);
    let longest_side = seeded::scaled(size, 3, 9);
    let mut input = String::new();
    for number in 1..=size {
        input += &format!("MAZE{number}\n{}0\n", maze(&mut random, longest_side));
    }
    input + "END\n"
}

fn maze(random: &mut Random, longest_side: usize) -> String {
    let mut maze = Maze {
        rows: random.between(longest_side / 3 + 1, longest_side),
        columns: random.between(longest_side / 3 + 1, longest_side),
        signs: BTreeMap::new(),
    };
    let (entrance, heading) = (maze.any_crossing(random), random.below(4));
    let goal = if random.chance(75) {
        maze.sign_a_walk(random, entrance, heading)
    } else {
        maze.any_crossing(random)
    };
    for _ in 0..random.below(maze.rows * maze.columns * 10) {
        let crossing = maze.any_crossing(random);
        maze.allow(crossing, random.below(4), random.below(3));
    }

    let spell = |(row, column): Crossing| format!("{row} {column}");
    let mut text = format!(
        "{} {} {}\n",
        spell(entrance),
        HEADINGS[heading],
        spell(goal)
    );
    for (&crossing, signs) in &maze.signs {
        text += &spell(crossing);
        for (heading, turns) in HEADINGS.iter().zip(signs) {
            if !turns.is_empty() {
                text += &format!(" {heading}{turns}");
            }
        }
        text += " *\n";
    }
    text
}

impl Maze {
    fn any_crossing(&self, random: &mut Random) -> Crossing {
        (
            random.between(1, self.rows),
            random.between(1, self.columns),
        )
    }

    fn allow(&mut self, crossing: Crossing, heading: usize, turn: usize) {
        let turns = &mut self.signs.entry(crossing).or_default()[heading];
        if !turns.contains(TURNS[turn]) {
            turns.push(TURNS[turn]);
        }
    }

    /// Allows each turn of a random walk, and tells where it ends.
    fn sign_a_walk(&mut self, random: &mut Random, entrance: Crossing, first: usize) -> Crossing {
        let Some(mut here) = self.step(entrance, first) else {
            return entrance;
        };
        let mut heading = first;
        for _ in 0..random.between(8, 60) {
            let turn = random.below(3);
            let turned = (heading + turn + 3) % 4;
            if let Some(next) = self.step(here, turned) {
                self.allow(here, heading, turn);
                (here, heading) = (next, turned);
            }
        }
        here
    }

    fn step(&self, (row, column): Crossing, heading: usize) -> Option<Crossing> {
        let (row, column) = match HEADINGS[heading] {
            'N' => (row - 1, column),
            'E' => (row, column + 1),
            'S' => (row + 1, column),
            _ => (row, column - 1),
        };
        let is_inside = (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column);
        is_inside.then_some((row, column))
    }
}
