//! `onefile scores`: looks back at the runs that `onefile test` has kept.

use std::path::Path;

use super::comparison::Comparison;
use super::listing::Listing;
use super::page;
use super::ranking::Ranking;
use super::run::{assignments, Run};
use super::store::{History, Store};
use super::summary::SET_OBJECTIVE;
use crate::cli::args::{Args, Syntax};
use crate::cli::program::{note, print, report_error, Answer, Failure};
use crate::cli::terminal::{printable, short_path};
use crate::judge::problem::{Options, Problem};

const SYNTAX: Syntax = Syntax {
    command: "onefile scores",
    help: "\
Lists the runs of a problem that has scores. A RUN is its number, `best` or `last`.

Usage: onefile scores [PROBLEM] [OPTIONS]
       onefile scores --dir DIR [OPTIONS]

Options:
  --submission RUN      Print what that run judged, to send it again
  --compare RUN,RUN     Show how the second differs from the first, and on which cases most
  --html FILE           Write a page with the scores over time, and that comparison
                        [default: the last run against the best other one]
  --objective min|max   Whether lower or higher is better [default: the problem's]
  -d, --dir DIR         The runs of `onefile test --command` on the cases in DIR
  --json                Print one JSON object a run
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Examples:
  onefile scores a --html scores.html
  onefile scores a --submission best > main.rs
",
    flags: &["--json"],
    options: &[
        "--submission",
        "--compare",
        "--html",
        "--objective",
        "--dir -d",
        "--manifest-path",
    ],
};

const CLASHES: [(&str, &str); 5] = [
    ("--submission", "--compare"),
    ("--submission", "--html"),
    ("--submission", "--json"),
    ("--json", "--compare"),
    ("--json", "--html"),
];

pub fn run_scores(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    args.allow_positional(1)?;
    if let Some((one, other)) = CLASHES.iter().find(|it| args.has(it.0) && args.has(it.1)) {
        return Err(args.misuse(format!("{one} does not go with {other}")));
    }
    let problem = chosen_problem(&args)?;
    let title = (problem.name()).map_or_else(|| short_path(&problem.folder), printable);
    let mut store = Store::of(&problem);
    let History { runs, mut faults } = store.history();
    let last_fault = faults.pop();
    if !runs.is_empty() {
        let remembered = runs.iter().rev().find_map(|run| run.objective);
        let ranking = (problem.objective.or(remembered)).map(|it| Ranking::new(it, &runs));
        let listing = Listing::new(&runs, &store.cases, ranking.as_ref());
        show(&args, &title, &listing, &store)?;
    } else if last_fault.is_none() {
        let advice = "`onefile test` keeps one whenever a case gets a score";
        return Err(format!("`{title}` has no run yet; {advice}").into());
    }
    faults.iter().for_each(report_error);
    last_fault.map_or(Ok(Answer::Success), Err)
}

fn chosen_problem(args: &Args) -> Result<Problem, Failure> {
    let options = Options::read(args)?;
    match args.positional.is_empty() && args.has("--dir") {
        true => Problem::new(&options, None),
        false => Problem::one(&options, &args.positional),
    }
}

fn show(args: &Args, title: &str, listing: &Listing, store: &Store) -> Result<(), Failure> {
    if let Some(name) = args.value("--submission") {
        return print_submission(find(name, listing)?, store);
    }
    let names = args.converted("--compare", "two runs, as in 3,last", |text| {
        let (old, new) = text.split_once(',')?;
        Some((old.trim().to_owned(), new.trim().to_owned()))
    })?;
    let compare = |(old, new): (String, String)| -> Result<Comparison, Failure> {
        Ok(Comparison::new(
            find(&new, listing)?,
            find(&old, listing)?,
            listing,
        ))
    };
    match (args.value("--html"), names.map(compare).transpose()?) {
        (Some(file), comparison) => {
            let comparison = comparison.or_else(|| Comparison::of_last_run(listing));
            page::save(Path::new(file), title, listing, comparison.as_ref())
        }
        (None, Some(comparison)) => print(comparison.text()),
        (None, None) if args.has("--json") => print(listing.json_lines()),
        (None, None) => {
            print(listing.text() + "\n")?;
            if listing.ranking.is_none() {
                note(format_args!("note: {SET_OBJECTIVE}"));
            }
            Ok(())
        }
    }
}

fn find<'a>(name: &str, listing: &Listing<'a>) -> Result<&'a Run, Failure> {
    let (runs, last) = (listing.runs, listing.runs.last());
    let found = match name {
        "best" if listing.ranking.is_none() => {
            return Err(
                "no run is the best without an objective; give --objective min or max".into(),
            )
        }
        "best" => {
            return listing
                .best
                .ok_or("no run has a score on the last run's cases".into())
        }
        "last" => last,
        _ => runs.iter().find(|run| name.parse() == Ok(run.number)),
    };
    found.ok_or_else(|| {
        let (name, last) = (printable(name), last.map_or(0, |run| run.number));
        format!("there is no run `{name}`; give `best`, `last` or a listed number up to {last}")
            .into()
    })
}

fn print_submission(run: &Run, store: &Store) -> Result<(), Failure> {
    print(store.submission(run.number)?)?;
    if !run.environment.is_empty() {
        note(format_args!(
            "warning: run {} had {}, which the judge will not set; write that into the code",
            run.number,
            printable(&assignments(&run.environment))
        ));
    }
    Ok(())
}
