//! `sokoban`: solves levels, and shortens, checks and shows solutions.

mod archive;
#[path = "../cli/mod.rs"]
mod cli;
mod collection;
mod game;
mod optimize;
mod replay;
mod show;
mod solutions;
mod solve;
mod verify;

use std::process::ExitCode;

use cli::args::Syntax;
use cli::commands::{dispatch, Command};
use cli::program;

const COMMANDS: [(&str, Command); 4] = [
    ("solve", solve::run),
    ("optimize", optimize::run),
    ("verify", verify::run),
    ("show", show::run),
];

const SYNTAX: Syntax = Syntax {
    command: "sokoban",
    help: "\
Solves Sokoban levels, and shortens, checks and shows solutions.

Usage: sokoban COMMAND [OPTIONS]

Commands:
  solve     Solve each level of a collection, in the fewest moves or pushes if you ask
  optimize  Shorten solutions
  verify    Replay solutions, and name the first illegal move
  show      Print or animate a solution, or write it as an SVG

Options:
  -h, --help     Print this help; after a command, that command's
  -V, --version  Print the version

Example:
  sokoban solve levels.xsb -o solved.sok
  sokoban optimize solved.sok -o solved.sok
  sokoban verify solved.sok
  sokoban show solved.sok --level 1
",
    flags: &[],
    options: &[],
};

fn main() -> ExitCode {
    program::run(|words| dispatch(&SYNTAX, &COMMANDS, words))
}

/// Ends a command that has reported its bad input as it went, and done the rest of its work.
fn exit_after_bad_input() -> ! {
    std::process::exit(2)
}
