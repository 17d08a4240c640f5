//! `onefile test`: judges a program on the cases in a folder.

use std::path::Path;

use crate::cli::args::{suggestion, Args, Syntax};
use crate::cli::interrupt;
use crate::cli::program::{note, report_error, Answer, Failure};
use crate::cli::terminal::short_path;
use crate::contest::{clipboard, watcher};
use crate::judge::build::debug;
use crate::judge::build::Built;
use crate::judge::cases::Case;
use crate::judge::diff::quoted_lines;
use crate::judge::problem::Setup;
use crate::judge::process::Program;
use crate::judge::referee::batch::Batch;
use crate::judge::referee::stderr;
use crate::judge::referee::verdict::{labelled, Verdict};
use crate::judge::referee::Referee;
use crate::judge::report::explain::Explainer;
use crate::judge::report::Report;
use crate::project::rustc::Scratch;
use crate::scores::Scores;

const SYNTAX: Syntax = Syntax {
    command: "onefile test",
    help: "\
Judges a problem's bundle, or any program, on its cases. With no name it judges every
problem. PROBLEM may be the path of its source. The exit code is 0 only if every case is
accepted. After a WA or RE it tells where the case panics with overflow checks on.

Usage: onefile test [PROBLEM]... [OPTIONS]
       onefile test --command CMD --dir DIR [OPTIONS]

Options, which override what a problem declares:
  -c, --command CMD     The program, in place of the problem's bundle
  -d, --dir DIR         The cases, or a Kattis package [default: the problem's folder, or .]
  --case NAME           Run only this case, such as 1 or 1.in; may be repeated
  --judge NAME          Bundle, run and compare as this judge does; see `onefile judges`
  --lang rust|c, --exclude NAME
                        As for `onefile bundle`
  --time-limit SECS     [default: 2]
  --memory-limit MB     [default: 1024]
  --stack-limit MB      [default: the judge's, or else the memory limit]
  --output-limit MB     [default: 64, or twice the expected output]
  --exact               Mind all whitespace and letter case [default, with no judge]
  --tokens              Ignore how tokens are spaced
  --ignore-case         Take `Yes` for `YES`
  --tolerance ERROR     Also allow this absolute or relative error in decimals
  --checker CMD         Let `CMD INPUT OUTPUT ANSWER` decide, by testlib's exit codes
  --interactor CMD      Join the program to `CMD INPUT OUTPUT [ANSWER]`, which decides
  -j, --jobs N          Run N cases side by side [default: 1]
  --save-output DIR     Keep each output as DIR/NAME.out
  --debug               Judge a build with overflow checks, with ten times the time limit
  --show-stderr         Show all of stderr, for accepted cases too
  --watch               Test again on each save
  --copy                Put the submission on the clipboard once every case passes
  --json                Print one JSON object a case
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Verdicts: AC accepted, WA wrong answer, PE only whitespace differs, TLE time limit,
MLE memory limit, OLE output limit, RE runtime error, CE compile error, and FAIL for a
case that cannot be judged.

Examples:
  onefile test sum --watch --copy
  onefile test --command 'python3 sum.py' --dir test --tolerance 1e-6
",
    flags: &[
        "--exact",
        "--tokens",
        "--ignore-case",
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
        "--jobs -j",
        "--save-output",
        "--manifest-path",
    ],
};

/// Only a submission that has passed every case is copied.
const CLASHES: [(&str, &str); 4] = [
    ("--debug", "--command"),
    ("--copy", "--command"),
    ("--copy", "--debug"),
    ("--copy", "--case"),
];

pub fn run_test(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    for (one, other) in CLASHES {
        if args.has(one) && args.has(other) {
            return Err(args.misuse(format!("{one} does not go with {other}")));
        }
    }
    interrupt::deferred(|| match args.has("--watch") {
        true => watcher::repeat(&args, || test(&args)),
        false => test(&args),
    })
}

fn test(args: &Args) -> Result<Answer, Failure> {
    let setups = Setup::all(args)?;
    let for_one = ["--save-output", "--copy"]
        .into_iter()
        .find(|option| args.has(option));
    if let (2.., Some(option)) = (setups.len(), for_one) {
        return Err(args.misuse(format!("{option} is for one problem; name just one")));
    }
    let mut report = Report::new(args.has("--json"));
    let mut submission = String::new();
    for setup in &setups {
        match (judge_problem(setup, args, &mut report), setup.name()) {
            // One broken problem does not keep the others from their verdicts.
            (Err(Failure::Message(message)), Some(name)) if setups.len() > 1 => {
                interrupt::check()?;
                report_error(format_args!("{name}: {message}"));
                report.skip(name);
            }
            (result, _) => submission = result?,
        }
    }
    let answer = report.close()?;
    if args.has("--copy") {
        match (answer == Answer::Success).then(|| clipboard::copy(&submission)) {
            Some(Ok(())) => note("Copied the submission to the clipboard."),
            Some(Err(cause)) => note(format_args!("warning: nothing was copied: {cause}")),
            None => note("Nothing was copied."),
        }
    }
    Ok(answer)
}

/// Returns the text of the submission, if there is one.
fn judge_problem(setup: &Setup, args: &Args, report: &mut Report) -> Result<String, Failure> {
    let (batch, scratch) = (Batch::from_options(args)?, Scratch::new()?);
    let suite = setup.suite()?;
    let mut rules = setup.rules(&suite)?;
    rules.quotes_stderr = !args.has("--show-stderr");
    if args.has("--debug") {
        rules = debug::relaxed(&rules);
    }
    let cases = chosen(suite.cases(&scratch.path)?, &args.values("--case"))?;
    warn_of_unpasted_sample(&cases);
    let Some((program, submission)) = build(setup, args, &cases, report)? else {
        return Ok(String::new());
    };
    let referee = Referee {
        program: &program,
        rules: &rules,
        scratch: &scratch.path,
    };
    let is_bundle = !args.has("--debug") && !args.has("--command");
    let mut explainer = is_bundle.then(|| Explainer::new(setup, referee));
    let mut scores = Scores::recall(&setup.store());
    batch.judge(referee, &cases, |case, judgement| {
        report.add(case, &judgement, scores.add(case, &judgement))?;
        if args.has("--show-stderr") {
            let lines = quoted_lines(&stderr::readable(&program, &judgement.stderr));
            report.remark(case, &labelled("stderr", lines).collect::<Vec<_>>())?;
        }
        match &mut explainer {
            Some(explainer) => report.remark(case, &explainer.explain(case, judgement.verdict)?),
            None => Ok(()),
        }
    })?;
    if let Some(total) = scores.conclude() {
        report.say(&total)?;
    }
    Ok(submission)
}

/// Opens the problem's part of the report. With no program, that is also all of it.
fn build(
    setup: &Setup,
    args: &Args,
    cases: &[Case],
    report: &mut Report,
) -> Result<Option<(Program, String)>, Failure> {
    let built = match args.has("--debug") {
        true => setup.program_with_checks(),
        false => setup.program(),
    };
    interrupt::check()?;
    built.iter().for_each(Built::warn);
    let file = built.as_ref().ok().and_then(|built| built.file.as_deref());
    report.open(setup.name(), file, cases)?;
    match built.map(|built| (built.program, built.text)) {
        Ok((Ok(program), text)) => Ok(Some((program, text))),
        Ok((Err(errors), _)) => {
            note(errors);
            report
                .add_unbuilt(Verdict::CompileError, cases)
                .map(|()| None)
        }
        Err(failure) => report.add_unbuilt(Verdict::Fail, cases).and(Err(failure)),
    }
}

fn chosen(mut cases: Vec<Case>, names: &[&str]) -> Result<Vec<Case>, Failure> {
    let is_named = |case: &Case, name: &str| {
        case.name == name || (name.contains('.') && case.input.ends_with(name))
    };
    let is_unknown = |name: &&&str| !cases.iter().any(|case| is_named(case, name));
    if let Some(name) = names.iter().find(is_unknown) {
        let known = cases.iter().map(|case| case.name.as_str());
        return Err(format!("there is no case `{name}`{}", suggestion(name, known)).into());
    }
    cases.retain(|case| names.is_empty() || names.iter().any(|name| is_named(case, name)));
    Ok(cases)
}

/// `onefile new` leaves it empty, and then any program that reads to the end of its input passes.
fn warn_of_unpasted_sample(cases: &[Case]) {
    let is_empty = |file: &Path| file.metadata().is_ok_and(|file| file.len() == 0);
    for case in cases.iter().filter(|case| case.name == "sample") {
        if is_empty(&case.input) && case.expected.as_deref().is_some_and(is_empty) {
            let input = short_path(&case.input);
            note(format_args!(
                "warning: {input} and its answer are empty; paste the statement's sample there"
            ));
        }
    }
}
