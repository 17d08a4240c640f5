//! `sokoban optimize`: shortens solutions.

use std::time::Duration;

use onefile::sokoban::optimal::Metric;

use crate::cli::args::Syntax;
use crate::cli::program::{Answer, Failure};
use crate::collection::{Entry, Selection};
use crate::solutions::Inputs;
use crate::solve::{metric_named, output_path, run_all, Goal, Limits};

const SYNTAX: Syntax = Syntax {
    command: "sokoban optimize",
    help: "\
Shortens solutions, until they are proven shortest or the time is up. None gets worse.

Usage: sokoban optimize FILE [SOLUTION] [OPTIONS]

SOLUTION is moves in LURD, a file that holds them, a .sok file, or the output of `solve`.
Without it, each level's best solution in FILE is taken. A file named - is standard input.
Ctrl-C prints and saves the best so far.

Options:
      --for moves|pushes  What to have fewer of. The other breaks ties. [default: moves]
      --level N|A-B       Only this level or range, counted from 1
      --time-limit SECS   For each level [default: 10]
      --memory-limit MB   For the whole run [default: half of what is free, at most 4096]
      --jobs N            Work on N levels side by side [default: 1]
      --json              Print a line of JSON for each level
  -o, --output FILE.sok   Also add the levels and their solutions to that file, which may be FILE
  -h, --help              Print this help
  -V, --version           Print the version

Exit code: 0, or 1 if a level has only wrong solutions, or 2 for bad input.

Example:
  sokoban optimize solved.sok --for pushes -o solved.sok
  sokoban solve levels.xsb | sokoban optimize levels.xsb - --time-limit 1
",
    flags: &["--json"],
    options: &[
        "--for",
        "--level",
        "--time-limit",
        "--memory-limit",
        "--jobs -j",
        "--output -o",
    ],
};

/// A large level is never proven, so some limit is needed.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

pub fn run(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    let first = args.converted("--for", "`moves` or `pushes`", metric_named)?;
    let selection = Selection::from_args(&args)?;
    let mut limits = Limits::from_args(&args)?;
    limits.time.get_or_insert(DEFAULT_TIME);
    let output = output_path(&args)?;
    let inputs = Inputs::read(&args)?;
    let entries = inputs.chosen(selection)?;
    let needs_none = |entry: &Entry| entry.level().map_or(true, |level| level.is_solved());
    let has_none = |entry: &Entry| entry.solutions.is_empty() && !needs_none(entry);
    if inputs.given.is_none() && entries.iter().all(has_none) {
        return Err(inputs.lack_of_solutions(&args));
    }
    let goal = Goal::Shorter(first.unwrap_or(Metric::Moves), &inputs);
    let as_json = args.has("--json");
    run_all(&inputs.collection, entries, goal, limits, output, as_json)
}
