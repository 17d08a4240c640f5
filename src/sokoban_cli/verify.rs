//! `sokoban verify`: replays solutions.

use crate::cli::args::Syntax;
use crate::cli::program::{print, report_error, Answer, Failure};
use crate::cli::terminal::{counted, Color, Palette};
use crate::collection::{Entry, Selection};
use crate::game::Game;
use crate::replay::Replay;
use crate::solutions::Inputs;

const SYNTAX: Syntax = Syntax {
    command: "sokoban verify",
    help: "\
Replays solutions, and names the first illegal move.

Usage: sokoban verify FILE [SOLUTION] [OPTIONS]

SOLUTION is moves in LURD, a file that holds them, a .sok file, or the output of `solve`.
Without it, every solution that is stored in FILE is replayed. A file named - is standard input.

Options:
      --level N|A-B  Only this level or range, counted from 1
  -h, --help         Print this help
  -V, --version      Print the version

Exit code: 0 if every solution solves its level, 1 if one does not, 2 for bad input.

Example:
  sokoban verify levels.xsb --level 3 'ull3Rd'
  sokoban verify solved.sok
",
    flags: &[],
    options: &["--level"],
};

#[derive(Default)]
struct Tally {
    right: usize,
    wrong: usize,
    without_solution: usize,
    errors: usize,
}

pub fn run(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    let selection = Selection::from_args(&args)?;
    let inputs = Inputs::read(&args)?;
    let entries = inputs.chosen(selection)?;
    let mut tally = Tally::default();
    for entry in entries {
        verify(&inputs, entry, &mut tally)?;
    }
    let replayed = tally.right + tally.wrong;
    if replayed + tally.errors == 0 {
        return Err(inputs.lack_of_solutions(&args));
    }
    if entries.len() > 1 {
        let mut summary = format!("{} of {} right", tally.right, counted(replayed, "solution"));
        if tally.without_solution > 0 {
            summary += &format!(", {} without one", counted(tally.without_solution, "level"));
        }
        print(summary + "\n")?;
    }
    Ok(if tally.errors > 0 {
        crate::exit_after_bad_input()
    } else {
        Answer::success_if(tally.wrong == 0)
    })
}

fn verify(inputs: &Inputs, entry: &Entry, tally: &mut Tally) -> Result<(), Failure> {
    let level = match entry.level() {
        Ok(level) => level,
        Err(error) => {
            report_error(inputs.collection.locate(entry, &error));
            tally.errors += 1;
            return Ok(());
        }
    };
    let mut replay = |moves: Result<&Game, &String>| match moves {
        Ok(moves) => {
            let replay = Replay::new(&level, moves);
            let (color, count) = match replay.solves() {
                true => (Color::Green, &mut tally.right),
                false => (Color::Red, &mut tally.wrong),
            };
            *count += 1;
            let verdict = Palette::stdout().paint(color, replay);
            print(format!("{}: {verdict}\n", entry.heading()))
        }
        Err(message) => {
            report_error(message);
            tally.errors += 1;
            Ok(())
        }
    };
    match (&inputs.given, &entry.solutions[..]) {
        (Some(moves), _) => replay(Ok(moves)),
        (None, []) if level.is_solved() => replay(Ok(&Game::default())),
        (None, []) => {
            tally.without_solution += 1;
            Ok(())
        }
        (None, stored) => stored
            .iter()
            .try_for_each(|solution| replay(inputs.game_of(entry, solution).as_ref())),
    }
}
