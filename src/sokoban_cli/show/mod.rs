//! `sokoban show`: a level or its solution as text, as an animation or as an SVG.

mod boards;
mod svg;

use std::fs;
use std::path::Path;
use std::time::Duration;

use onefile::sokoban::level::Level;
use onefile::sokoban::optimal::Metric;

use crate::cli::args::Syntax;
use crate::cli::program::{note, print, report_error, Answer, Failure};
use crate::cli::terminal::Palette;
use crate::collection::{Collection, Entry, Selection};
use crate::replay::Replay;
use crate::solutions::Inputs;

const SYNTAX: Syntax = Syntax {
    command: "sokoban show",
    help: "\
Prints a solution board by board, animates it on a terminal, or writes it as an SVG.

Usage: sokoban show FILE [SOLUTION] [OPTIONS]

SOLUTION is moves in LURD, a file that holds them, a .sok file, or the output of `solve`.
Without it, the level's shortest stored solution is shown, or else its board alone. Several
levels are shown as boards alone. A file named - is standard input.

Options:
      --level N|A-B  Only this level or range, counted from 1
      --svg FILE     Write an animated SVG, which needs no script
      --speed N      Animate N moves a second [default: 8, or more to end within a minute]
  -h, --help         Print this help
  -V, --version      Print the version

Exit code: 0, or 1 if the moves do not solve the level, or 2 for bad input.

Example:
  sokoban show solved.sok --level 3
  sokoban solve levels.xsb --level 3 | sokoban show levels.xsb -
  sokoban show levels.xsb --level 3 'ull3Rd' --svg three.svg
",
    flags: &[],
    options: &["--level", "--svg", "--speed"],
};

pub fn run(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    let selection = Selection::from_args(&args)?;
    let speed = args.converted("--speed", "a number from 0.1 to 1000", |text| {
        text.parse()
            .ok()
            .filter(|speed| (0.1..=1000.0).contains(speed))
    })?;
    let inputs = Inputs::read(&args)?;
    let collection = &inputs.collection;
    let chosen = selection.of(collection)?;
    let solved = chosen.iter().filter(|entry| !entry.solutions.is_empty());
    let names_solutions = args.positional.len() > 1 && inputs.given.is_none();
    let entry = match (chosen, &solved.collect::<Vec<_>>()[..]) {
        ([entry], _) => entry,
        (_, [entry]) if names_solutions => entry,
        _ if args.has("--svg") => selection.one_of(collection, "--svg")?,
        _ if args.positional.len() > 1 => selection.one_of(collection, "a solution")?,
        _ => return list(collection, chosen),
    };
    let level = entry
        .level()
        .map_err(|error| collection.locate(entry, &error))?;
    let replay = inputs.best_of(entry, &level, Metric::Moves);
    let replay = replay.map_err(|error| inputs.locate(entry, &error))?;
    if replay.is_none() && args.positional.len() > 1 {
        return Err(format!(
            "{} stores no solution for that level",
            inputs.solutions_file
        )
        .into());
    }
    let route = replay.as_ref().map_or(&[][..], |replay| &replay.route);
    let step = step_time(speed, route.len());
    let caption = match &replay {
        Some(replay) => format!("{}: {replay}", entry.heading()),
        None => entry.heading(),
    };

    if let Some(path) = args.value("--svg") {
        write_svg(path, &svg::draw(&level, route, &caption, step)?)?;
        let still = ": the board alone, since no solution is given or stored";
        note(caption + if replay.is_none() { still } else { "" });
    } else if replay.is_some() {
        boards::play(&level, route, step)?;
        print(caption + "\n")?;
    } else {
        print_board(entry, &level)?;
    }
    Ok(Answer::success_if(replay.iter().all(Replay::solves)))
}

fn step_time(moves_per_second: Option<f64>, moves: usize) -> Duration {
    let within_a_minute = (moves as f64 / 60.0).max(8.0);
    Duration::from_secs_f64(1.0 / moves_per_second.unwrap_or(within_a_minute))
}

/// Replaces nothing but an earlier picture of ours.
fn write_svg(path: &str, picture: &str) -> Result<(), Failure> {
    if path == "-" {
        return print(picture);
    }
    let path = Path::new(path);
    let has_content = fs::metadata(path).is_ok_and(|about| about.is_file() && about.len() > 0);
    if has_content && !fs::read_to_string(path).is_ok_and(|text| svg::is_ours(&text)) {
        let cause = "sokoban did not write it; delete it, or give --svg another file";
        return Err(Failure::file("replace", path, cause));
    }
    fs::write(path, picture).map_err(|cause| Failure::file("write", path, cause))
}

fn print_board(entry: &Entry, level: &Level) -> Result<(), Failure> {
    let board = boards::painted(level, Palette::stdout());
    print(format!("{}\n{board}", entry.heading()))
}

fn list(collection: &Collection, entries: &[Entry]) -> Result<Answer, Failure> {
    let mut all_valid = true;
    for entry in entries {
        match entry.level() {
            Ok(level) => print_board(entry, &level).and_then(|()| print("\n"))?,
            Err(error) => {
                report_error(collection.locate(entry, &error));
                all_valid = false;
            }
        }
    }
    if !all_valid {
        crate::exit_after_bad_input();
    }
    Ok(Answer::Success)
}
