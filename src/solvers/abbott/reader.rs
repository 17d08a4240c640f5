//! Reads a maze.
//!
//! ```text
//! SAMPLE             the name, or END
//! 3 1 N 3 3          the entrance, the heading out of it, the goal
//! 1 2 WLF NR *       at (1,2): heading west, go left or forward; heading north, right
//! 0                  no more signs
//! ```

use super::maze::{Heading, Maze, State, STATES};
use crate::kit::{alphabet, Alphabet, Attempt, Scanner};
use std::io::Read;

const HEADINGS: Alphabet = alphabet(b"NESW");
const TURNS: Alphabet = alphabet(b"LFR");
const STAR: Alphabet = alphabet(b"*");
const ROW: &str = "a row from 1 to 9";
const COLUMN: &str = "a column from 1 to 9";
const SIGN: &str = "a sign such as WLF, or * to end the line";

/// The next maze, if there is one. Its name is left in `name`, whose space is reused.
pub fn read_maze(input: &mut Scanner<impl Read>, name: &mut Vec<u8>) -> Attempt<Option<Maze>> {
    input.rest_of_line().clone_into(name);
    if input.is_finished() || name == b"END" {
        return Ok(None);
    }
    input.next_line()?;
    // "End" or "END of input" could be a maze's name, but not if nothing follows it.
    let first_word = name.split(u8::is_ascii_whitespace).next().unwrap_or(name);
    if input.is_finished() && first_word.eq_ignore_ascii_case(b"END") {
        return Ok(None);
    }
    let crossing = (input.number(1..=9, ROW)?, input.number(1..=9, COLUMN)?);
    let heading = input.word("a heading (N, E, S or W)", |word| word.letter(&HEADINGS))?;
    let goal = (input.number(1..=9, ROW)?, input.number(1..=9, COLUMN)?);
    let (start, mut signs) = (State { crossing, heading }, [0; STATES]);
    loop {
        input.next_line()?;
        let row = input.number(0..=9, "a row from 1 to 9, or 0 to end the maze")?;
        if row == 0 {
            input.next_line()?;
            return Ok(Some(Maze { start, goal, signs }));
        }
        let crossing = (row, input.number(1..=9, COLUMN)?);
        while input.letter(&STAR).is_none() {
            let (heading, turns) = input.word(SIGN, read_sign)?;
            signs[State { crossing, heading }.index()] |= turns;
        }
        input.skip_blanks();
    }
}

/// A heading, and a bit for each of one or more turns.
fn read_sign(word: &mut Scanner<impl Read>) -> Option<(Heading, u8)> {
    let heading = word.letter(&HEADINGS)?;
    let mut turns = 1 << word.letter(&TURNS)?;
    while let Some(turn) = word.letter(&TURNS) {
        turns |= 1 << turn;
    }
    Some((heading, turns))
}
