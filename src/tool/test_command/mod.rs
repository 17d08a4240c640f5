//! `onefile test`: judges a program on the cases in a folder.

use std::path::PathBuf;

use crate::cli::args::{Args, Syntax};
use crate::cli::interrupt;
use crate::cli::program::{note, report_error, Answer, Failure};
use crate::contest::{clipboard, watcher};
use crate::judge::build::Profile;
use crate::judge::problem::{Options, Problem};
use crate::judge::report::Report;
use crate::judge::trial::{Plan, Trial};
use crate::scores::{self, RunOptions};

const SYNTAX: Syntax = Syntax {
    command: "onefile test",
    help: "\
Judges a problem's bundle, or any program, on its cases. With no name it judges every
problem. PROBLEM may be the path of its source. The exit code is 0 only if some case is
accepted and none fails. After a WA or RE it tells where the case panics with overflow checks.

Usage: onefile test [PROBLEM]... [OPTIONS]
       onefile test --command CMD --dir DIR [OPTIONS]

Options, which override what a problem declares:
  -c, --command CMD     A command or a source file, in place of the problem's bundle
  -d, --dir DIR         The cases, or a package [default: the problem's folder, or .]
  --case NAME           Run only this case, such as 1 or 1.in, or a range 1..9; may be repeated
  --judge NAME          Bundle, run and compare as this judge does; see `onefile judges`
  --lang rust|c, --exclude NAME
                        As for `onefile bundle`
  --time-limit SECS     [default: the package's, or 2]
  --memory-limit MB     [default: the package's or the judge's, or 1024]
  --stack-limit MB      [default: the judge's, or else the memory limit]
  --output-limit MB     [default: likewise, or 64, or twice the expected output]
  --exact               Mind all whitespace and letter case [default, with no judge]
  --tokens              Ignore how tokens are spaced
  --ignore-case         Take `Yes` for `YES`
  --tolerance ERROR     Also allow this absolute or relative error in decimals
  --checker CMD         Let `CMD INPUT OUTPUT ANSWER` decide, by testlib's exit codes
  --interactor CMD      Join the program to `CMD INPUT OUTPUT [ANSWER]`, which decides
  --tester CMD          Run `CMD PROGRAM < INPUT`, AtCoder's tester, which gives the score
  --self-scored         Take the program's own `Score = N` from its stderr
  --objective min|max   Set each score against the best so far; see `onefile scores`
  --note TEXT           Label this run of a problem with scores
  --vary NAME=A,B       Run with each value of an environment variable; may be repeated
  -j, --jobs N          Run N cases side by side [default: 1]
  --save-output DIR     Keep each output as DIR/NAME.out
  --debug               Judge a build with overflow checks, with ten times the time limit
  --show-stderr         Show the last 64 KB of stderr, for accepted cases too
  --watch               Test again on each save
  --copy                Put the submission on the clipboard once every case passes
  --json                Print one JSON object a case
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

A checker or an interactor may be a .rs, .c, .cpp or .py file. One in the problem's folder
is found by its name, such as checker.py.

Verdicts: AC accepted, WA wrong answer, PE only whitespace differs, TLE time limit,
MLE memory limit, OLE output limit, RE runtime error, CE compile error, RAN for a case
with nothing to compare, and FAIL for one that cannot be judged.

Examples:
  onefile test sum --watch --copy
  onefile test --command 'python3 sum.py' --dir test --tolerance 1e-6
",
    flags: &[
        "--exact",
        "--tokens",
        "--ignore-case",
        "--self-scored",
        "--debug",
        "--show-stderr",
        "--watch",
        "--copy",
        "--json",
    ],
    options: &[
        "--command -c",
        "--dir -d",
        "--case",
        "--time-limit",
        "--memory-limit",
        "--stack-limit",
        "--judge",
        "--lang",
        "--exclude",
        "--output-limit",
        "--tolerance",
        "--checker",
        "--interactor",
        "--tester",
        "--objective",
        "--note",
        "--vary",
        "--jobs -j",
        "--save-output",
        "--manifest-path",
    ],
};

/// Only a submission that has passed every case is copied.
const CLASHES: [(&str, &str); 6] = [
    ("--debug", "--command"),
    ("--copy", "--command"),
    ("--copy", "--debug"),
    ("--copy", "--case"),
    ("--copy", "--vary"),
    ("--save-output", "--vary"),
];

pub fn run_test(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    for (one, other) in CLASHES {
        if args.has(one) && args.has(other) {
            return Err(args.misuse(format!("{one} does not go with {other}")));
        }
    }
    interrupt::deferred(|| match args.has("--watch") {
        true => watcher::repeat(&Options::read(&args)?, &args.positional, || test(&args)),
        false => test(&args),
    })
}

fn test(args: &Args) -> Result<Answer, Failure> {
    let (options, plan) = (Options::read(args)?, plan(args)?);
    let runs = RunOptions::read(args)?;
    let all = Problem::choose(&options, &args.positional)?;
    let are_several = all.len() > 1;
    let mut for_one = ["--save-output", "--copy"].into_iter();
    if let Some(option) = for_one.find(|option| are_several && args.has(option)) {
        return Err(args.misuse(format!("{option} is for one problem; name just one")));
    }
    let mut report = Report::new(args.has("--json"));
    let mut submission = String::new();
    for chosen in all {
        let name = chosen.as_ref().map(|chosen| chosen.keys.name.clone());
        let problem = Problem::new(&options, chosen);
        match (
            problem.and_then(|it| judge(&it, &plan, &runs, &mut report)),
            name,
        ) {
            // One broken problem does not keep the others from their verdicts.
            (Err(Failure::Message(message)), Some(name)) if are_several => {
                interrupt::check()?;
                report_error(format_args!("{name}: {message}"));
                report.add_trouble(format!("{name} was not judged"));
            }
            (result, _) => submission = result?,
        }
    }
    let answer = report.close()?;
    match answer {
        _ if !args.has("--copy") => {}
        Answer::Success => {
            clipboard::copy(&submission).map_err(|cause| format!("nothing was copied: {cause}"))?;
            note("Copied the submission to the clipboard.");
        }
        Answer::Negative => note("Nothing was copied."),
    }
    Ok(answer)
}

fn plan(args: &Args) -> Result<Plan, Failure> {
    let folder = |text: &str| (!text.is_empty()).then(|| PathBuf::from(text));
    Ok(Plan {
        profile: match args.has("--debug") {
            true => Profile::Debug,
            false => Profile::Judges,
        },
        cases: args.values("--case").into_iter().map(Into::into).collect(),
        jobs: args.positive("--jobs")?.unwrap_or(1),
        outputs: args.converted("--save-output", "a folder", folder)?,
        shows_stderr: args.has("--show-stderr"),
    })
}

/// Returns the text of the submission, if there is one.
fn judge(
    problem: &Problem,
    plan: &Plan,
    runs: &RunOptions,
    report: &mut Report,
) -> Result<String, Failure> {
    let trial = Trial::prepare(problem, plan)?;
    scores::judge(runs, &trial, report)?;
    Ok(trial.built.text)
}
