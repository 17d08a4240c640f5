//! The arguments `FILE [SOLUTION]`, which `optimize`, `verify` and `show` share.

mod results;

use std::collections::HashMap;
use std::path::Path;

use onefile::kit::InputError;
use onefile::sokoban::level::Level;
use onefile::sokoban::optimal::Metric;

use crate::cli::args::Args;
use crate::cli::program::Failure;
use crate::cli::terminal::printable;
use crate::collection::{
    name_of, read_file, without_labels, Collection, Entry, Selection, StoredSolution,
};
use crate::game::Game;
use crate::replay::{Length, Replay};

pub struct Inputs {
    pub collection: Collection,
    /// The moves, if SOLUTION gives nothing else.
    pub given: Option<Game>,
    /// The file that the levels' stored solutions stand in.
    pub solutions_file: String,
}

impl Inputs {
    pub fn read(args: &Args) -> Result<Inputs, Failure> {
        let (file, solution) = match &args.positional[..] {
            [] => return Err(args.misuse("no FILE given")),
            [file, solution] if file == "-" && solution == "-" => {
                return Err(args.misuse("FILE and SOLUTION cannot both be standard input"));
            }
            [file] => (file, None),
            [file, solution] => (file, Some(solution)),
            _ => return Err(args.misuse("too many arguments; quote moves that hold spaces")),
        };
        let mut inputs = Inputs {
            collection: Collection::load(file)?,
            given: None,
            solutions_file: name_of(file),
        };
        count_finished_games(&mut inputs.collection);
        match solution {
            Some(path) if names_a_file(path) => inputs.read_solution_file(path)?,
            Some(moves) => inputs.given = Some(read_argument(moves)?),
            None => {}
        }
        Ok(inputs)
    }

    /// The levels to work on. Moves that are given bare can be meant for only one.
    pub fn chosen(&self, selection: Selection) -> Result<&[Entry], Failure> {
        match self.given {
            Some(_) => selection
                .one_of(&self.collection, "a solution")
                .map(std::slice::from_ref),
            None => selection.of(&self.collection),
        }
    }

    /// The error for a run that finds nothing to work on.
    pub fn lack_of_solutions(&self, args: &Args) -> Failure {
        let scope = if args.has("--level") {
            " for that level"
        } else {
            ""
        };
        args.misuse(format!(
            "{} stores no solution{scope}; give one",
            self.solutions_file
        ))
    }

    /// The shortest of a level's games that solves it, or else the first.
    pub fn best_of(
        &self,
        entry: &Entry,
        level: &Level,
        first: Metric,
    ) -> Result<Option<Replay>, InputError> {
        if let Some(game) = &self.given {
            return Ok(Some(Replay::new(level, game)));
        }
        let rank = |replay: &Replay| match (Length::of(&replay.route), first) {
            _ if !replay.solves() => (usize::MAX, 0),
            (Length { moves, pushes }, Metric::Moves) => (moves, pushes),
            (Length { moves, pushes }, Metric::Pushes) => (pushes, moves),
        };
        let mut best = None;
        for stored in &entry.solutions {
            let replay = Replay::new(level, &read_stored(stored)?);
            best = best.into_iter().chain([replay]).min_by_key(rank);
        }
        Ok(best)
    }

    pub fn game_of(&self, entry: &Entry, solution: &StoredSolution) -> Result<Game, String> {
        read_stored(solution).map_err(|error| self.locate(entry, &error))
    }

    /// The message for an error in a stored solution.
    pub fn locate(&self, entry: &Entry, error: &InputError) -> String {
        format!("{}: {}", self.solutions_file, entry.locate(error))
    }

    fn read_solution_file(&mut self, path: &str) -> Result<(), Failure> {
        let text = read_file(path)?.text;
        let mut other = Collection::parse(path, &text);
        count_finished_games(&mut other);
        self.solutions_file = name_of(path);
        let read = if !other.entries.is_empty() {
            self.adopt_solutions(other);
            Ok(())
        } else if results::recognises(&text) {
            results::read(&text).and_then(|solved| self.adopt_results(solved))
        } else {
            Game::read(&without_labels(&text)).map(|moves| self.given = Some(moves))
        };
        read.map_err(|InputError { line, cause }| {
            format!("{}: line {line}: {cause}", self.solutions_file).into()
        })
    }

    fn adopt_results(&mut self, solved: Vec<results::Solved>) -> Result<(), InputError> {
        let Collection { name, entries, .. } = &mut self.collection;
        entries.iter_mut().for_each(|entry| entry.solutions.clear());
        for (number, solution) in solved {
            let entry = entries.get_mut(number.wrapping_sub(1));
            let entry = entry.ok_or_else(|| InputError {
                line: solution.first_line,
                cause: format!("{name} has no level {number}"),
            })?;
            entry.solutions.push(solution);
        }
        Ok(())
    }

    /// Gives each level the solutions that `other` has for the same board.
    fn adopt_solutions(&mut self, other: Collection) {
        let solved = other.entries.into_iter();
        let solved = solved.filter(|entry| !entry.solutions.is_empty());
        let by_board: HashMap<_, _> = solved
            .map(|entry| (entry.board(), entry.solutions))
            .collect();
        for entry in &mut self.collection.entries {
            entry.solutions = by_board.get(&entry.board()).cloned().unwrap_or_default();
        }
    }
}

fn read_stored(solution: &StoredSolution) -> Result<Game, InputError> {
    Game::read(&solution.lurd).map_err(|mut error| {
        error.line += solution.first_line - 1;
        error
    })
}

/// A saved game that solves its level is a solution. Any other is no wrong one.
fn count_finished_games(collection: &mut Collection) {
    for entry in &mut collection.entries {
        for game in &entry.saved_games {
            if let (Ok(level), Ok(moves)) = (entry.level(), Game::read(&game.lurd)) {
                if Replay::new(&level, &moves).solves() {
                    entry.solutions.push(game.clone());
                }
            }
        }
        entry.solutions.sort_by_key(|solution| solution.first_line);
    }
}

fn names_a_file(argument: &str) -> bool {
    let exists = Path::new(argument)
        .metadata()
        .is_ok_and(|about| !about.is_dir());
    exists || argument == "-" || argument.contains(['.', '/', '\\'])
}

fn read_argument(moves: &str) -> Result<Game, String> {
    Game::read(moves).map_err(|error| {
        let start: String = printable(moves).chars().take(40).collect();
        format!(
            "`{start}` is neither a file nor a solution: {}",
            error.cause
        )
    })
}
