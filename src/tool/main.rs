//! `onefile`: bundles a crate into the one file that an online judge accepts, and judges it.

mod bundle;
mod c_output;
#[path = "../cli/mod.rs"]
mod cli;
mod contest;
mod judge;
mod project;
mod scores;
mod stress;
mod test_command;
mod verify;

use std::process::ExitCode;

use cli::args::Syntax;
use cli::commands::{dispatch, Command};
use cli::program;

const COMMANDS: &[(&str, Command)] = &[
    ("bundle", bundle::command::run_bundle),
    ("judges", project::judges::table::run_judges),
    ("init", contest::run_init),
    ("watch", contest::run_watch),
    ("watch-step", contest::run_watch_step),
    ("submit", contest::run_submit),
    ("listen", contest::run_listen),
    ("new", contest::run_new),
    ("test", test_command::run_test),
    ("run", contest::run_run),
    ("stress", stress::run_stress),
    ("scores", scores::run_scores),
    ("verify", verify::run_verify),
];

const SYNTAX: Syntax = Syntax {
    command: "onefile",
    help: "\
Turns ordinary, tested Rust into the one file that an online judge accepts.

Usage: onefile COMMAND [OPTIONS]

Commands:
  init     Prepare this crate for contests, or make one
  watch    Add the problems that you click, judge each save, and submit with a key
  submit   Test a problem, and hand it to the browser
  listen   Only add the problems that you click in the browser
  new      Add problems by name
  test     Judge a problem's bundle, or any program, on its cases
  run      Run a problem on the terminal, with overflow checks
  stress   Compare a program with a reference on random inputs
  scores   List and compare the runs of a heuristic problem
  verify   Judge a library's programs on Library Checker's problems
  bundle   Write a binary and the code that it uses as one file
  judges   List the judges, with their compilers and limits

Options:
  -h, --help     Print this help; after a command, that command's
  -V, --version  Print the version

Example:
  onefile init --judge atcoder
  onefile watch
",
    flags: &[],
    options: &[],
};

fn main() -> ExitCode {
    program::run(|words| dispatch(&SYNTAX, COMMANDS, words))
}
