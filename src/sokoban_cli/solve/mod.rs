//! `sokoban solve`: solves each level of a collection. `optimize` runs its levels the same way.

mod attempt;
mod memory;
mod outcome;
mod pool;
mod relay;
mod report;
mod wording;

use crate::archive::Archive;
use crate::cli::args::{Args, Syntax};
use crate::cli::program::{Answer, Failure};
use crate::collection::{Collection, Entry, Selection};
use pool::Pool;
use report::Report;

pub use outcome::{metric_named, Goal};
pub use pool::Limits;

const SYNTAX: Syntax = Syntax {
    command: "sokoban solve",
    help: "\
Solves each level of a collection (.xsb, .sok, .txt or .slc), and prints the results in order.

Usage: sokoban solve [FILE] [OPTIONS]

Without FILE, or with -, it reads standard input. Ctrl-C prints and saves all that is solved.

Options:
      --optimal COUNTS        Prove the fewest `moves` or `pushes`, or both in order:
                              `moves,pushes` or `pushes,moves` [default: a short solution]
      --no-optimize           Print the first solution found, without up to 0.2 s of shortening
      --level N|A-B           Only this level or range, counted from 1
      --time-limit SECS       For each level [default: none]
      --memory-limit MB       For the whole run [default: half of what is free, at most 4096]
      --jobs N                Solve N levels side by side; spare threads share a level [default: 1]
      --json                  Print a line of JSON for each level
  -o, --output FILE.sok       Also add the levels and their solutions to that file
  -h, --help                  Print this help
  -V, --version               Print the version

Exit code: 0 if every level is solved, 1 if one is not, 2 if one is invalid.

Example:
  sokoban solve levels.xsb --optimal pushes --time-limit 10 -o solved.sok
",
    flags: &["--json", "--no-optimize"],
    options: &[
        "--optimal",
        "--level",
        "--time-limit",
        "--memory-limit",
        "--jobs -j",
        "--output -o",
    ],
};

pub fn run(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    let expected = "`moves` or `pushes`, or both as `moves,pushes` or `pushes,moves`";
    let goal = args
        .converted("--optimal", expected, goal_named)?
        .unwrap_or(if args.has("--no-optimize") {
            Goal::Any
        } else {
            Goal::Short
        });
    let selection = Selection::from_args(&args)?;
    let limits = Limits::from_args(&args)?;
    let (input, output) = (input_path(&args)?, output_path(&args)?);
    let collection = Collection::load(input)?;
    let entries = selection.of(&collection)?;
    run_all(
        &collection,
        entries,
        goal,
        limits,
        output,
        args.has("--json"),
    )
}

/// Works on each of `entries`, and saves and prints the results.
pub fn run_all(
    collection: &Collection,
    entries: &[Entry],
    goal: Goal,
    limits: Limits,
    output: Option<&str>,
    as_json: bool,
) -> Result<Answer, Failure> {
    let archive = output.map(|path| Archive::open(path, collection, entries));
    let archive = archive.transpose()?;
    let mut report = Report::new(collection, entries, goal, as_json);
    let pool = Pool::new(entries, goal, limits);
    pool.run(|results| relay::run(&pool, results, archive, &mut report))?;
    Ok(report.answer())
}

fn goal_named(text: &str) -> Option<Goal<'static>> {
    let Some((first, second)) = text.split_once(',') else {
        return metric_named(text).map(Goal::Fewest);
    };
    let first = metric_named(first)?;
    (first != metric_named(second)?).then_some(Goal::FewestOfBoth(first))
}

fn input_path(args: &Args) -> Result<&str, Failure> {
    match &args.positional[..] {
        [] => Ok("-"),
        [file] => Ok(file),
        [_, extra, ..] => Err(args.misuse(format!("one FILE at a time; `{extra}` is a second"))),
    }
}

pub fn output_path(args: &Args) -> Result<Option<&str>, Failure> {
    match args.value("--output") {
        Some("-" | "") => Err(args.misuse("-o needs the name of a file")),
        output => Ok(output),
    }
}
