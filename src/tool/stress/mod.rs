//! `onefile stress`: from a wrong program to a small input that shows it.
//!
//! `setup` writes the helpers that a problem lacks, from a `draft` and the `kit`. `search` runs one
//! `trial` after another, on inputs whose `growth` it steers, or `largest` runs those at the bounds.
//! A failure is a `finding`, which we `shrink`, show and save.

mod batch;
mod draft;
mod finding;
mod growth;
mod kit;
mod largest;
mod programs;
mod recipe;
mod reference;
mod search;
mod setup;
mod shrink;
mod trial;

use self::finding::Finding;
use self::growth::Growth;
use self::programs::Programs;
use self::search::Search;
use self::trial::Trials;
use crate::cli::args::{Args, Syntax};
use crate::cli::interrupt;
use crate::cli::program::{print, Answer, Failure};
use crate::cli::terminal::counted;
use crate::judge::build::Profile;
use crate::judge::problem::{Options, Problem, Role};
use crate::judge::referee::verdict::{Judgement, Verdict};
use crate::judge::report::explain::Explainer;
use crate::judge::report::indented;
use crate::project::rustc::Scratch;

const DEFAULT_CASES: usize = 1000;

const SYNTAX: Syntax = Syntax {
    command: "onefile stress",
    help: "\
Compares a program with a reference on generated inputs, shrinks the first failing input,
and saves it as a new case. If the problem has no generator, it writes generator.rs and
reference.rs in the problem's folder for you to edit. With no reference it looks for
panics, overflows and time-outs.

Usage: onefile stress [PROBLEM] [OPTIONS]
       onefile stress --command CMD --generator CMD [--reference CMD] [OPTIONS]

Options, which override what the problem declares. Each CMD may be a source file.
  -c, --command CMD     The program, in place of the problem's bundle
  --generator CMD       Prints an input, when called as `CMD SEED [SIZE]`
  --reference CMD       Prints a right answer for the input on its stdin
  --max                 Run the program alone on the largest inputs, for time, memory
                        and overflows
  --cases N             How many inputs to try [default: 1000]
  --seed N              The first seed [default: 1]
  -d, --dir DIR         Where to save a failing case [default: the problem's folder, or .]
  -j, --jobs N, --debug, --judge NAME, --lang rust|c, --exclude NAME, --time-limit SECS,
  --memory-limit MB, --stack-limit MB, --output-limit MB, --checker CMD, --exact, --tokens,
  --ignore-case, --tolerance ERROR, --interactor CMD, --manifest-path PATH
                        As for `onefile test`

Examples:
  onefile stress a
  onefile stress --command fast.cpp --generator gen.py --reference slow.py
",
    flags: &["--max", "--debug", "--exact", "--tokens", "--ignore-case"],
    options: &[
        "--command -c",
        "--generator",
        "--reference",
        "--cases",
        "--seed",
        "--jobs -j",
        "--dir -d",
        "--time-limit",
        "--memory-limit",
        "--stack-limit",
        "--judge",
        "--lang",
        "--exclude",
        "--output-limit",
        "--checker",
        "--interactor",
        "--tolerance",
        "--manifest-path",
    ],
};

const CLASHES: [(&str, &str); 3] = [
    ("--debug", "--command"),
    ("--max", "--cases"),
    ("--max", "--jobs"),
];

/// The options that describe the search, and not the problem.
struct Plan {
    profile: Profile,
    only_largest: bool,
    cases: usize,
    first_seed: u64,
    jobs: usize,
}

pub fn run_stress(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    let plan = plan(&args)?;
    let options = Options::read(&args)?;
    interrupt::deferred(|| stress(&options, &args.positional, &plan))
}

fn plan(args: &Args) -> Result<Plan, Failure> {
    if let Some((one, other)) = CLASHES.iter().find(|it| args.has(it.0) && args.has(it.1)) {
        return Err(args.misuse(format!("{one} does not go with {other}")));
    }
    Ok(Plan {
        profile: match args.has("--debug") {
            true => Profile::Debug,
            false => Profile::Judges,
        },
        only_largest: args.has("--max"),
        cases: args.positive("--cases")?.unwrap_or(DEFAULT_CASES),
        first_seed: args.number("--seed")?.unwrap_or(1),
        jobs: args.positive("--jobs")?.unwrap_or(1),
    })
}

fn stress(options: &Options, names: &[String], plan: &Plan) -> Result<Answer, Failure> {
    let (mut problem, scratch) = (Problem::one(options, names)?, Scratch::new()?);
    let cases = problem.cases(&scratch.path).unwrap_or_default();
    if problem.helper(Role::Generator).is_none() {
        setup::write_helpers(&problem, &cases)?;
        problem = Problem::new(options, problem.chosen)?;
    }
    let Some(programs) = Programs::build(&problem, &cases, plan.profile, plan.only_largest)? else {
        return Ok(Answer::Negative);
    };
    let trials = programs.trials(&scratch.path);
    let mut search = Search::from_seed(plan.first_seed);
    let mut found = None;
    if !plan.only_largest {
        found = search.run(&trials, plan.cases, plan.jobs)?;
        if found.is_none() {
            print(search.summary(&trials))?;
        }
    }
    // Small inputs show no time-out, and with no reference nothing keeps the inputs small.
    if found.is_none() && (plan.only_largest || !trials.compares && trials.has_kit) {
        found = largest::run(&trials, plan.first_seed)?;
    }
    let answer = Answer::success_if(found.is_none());
    if let Some(found) = found {
        conclude(&problem, plan, &trials, found, &search.growth)?;
    }
    if let Some(cause) = programs.uncompared.as_ref().filter(|_| !plan.only_largest) {
        print(format!("Answers were not compared: {cause}.\n"))?;
    }
    Ok(answer)
}

/// Shows the first failure at once, and then a smaller one if there is any. Saves the last.
fn conclude(
    problem: &Problem,
    plan: &Plan,
    trials: &Trials,
    first: Finding,
    growth: &Growth,
) -> Result<(), Failure> {
    let is_bundle = plan.profile == Profile::Judges && problem.command.is_none();
    let wants_explanation = is_bundle && !first.needs_checks;
    let mut explainer = wants_explanation.then(|| Explainer::new(problem, trials.referee));
    let mut explain = |finding: &Finding, judgement: &Judgement| match &mut explainer {
        Some(explainer) => explainer.explain(&finding.case, judgement),
        None => Ok(Vec::new()),
    };
    if first.judgement.verdict == Verdict::Fail {
        // Where the reference overflows, the program often does too.
        let suspected = Judgement::new(Verdict::WrongAnswer, "");
        let own = explain(&first, &suspected)?.into_iter().take(1);
        let mut lines = [vec![first.judgement.reason.clone()], first.evidence()].concat();
        lines.extend(own.map(|line| format!("As for the program, {line}")));
        return Err(lines.join("\n").into());
    }
    let trials = &match first.needs_checks {
        true => trials.with_checks_alone(),
        false => *trials,
    };
    let first = first.isolated(trials)?;
    first.show()?;
    let smaller = match plan.only_largest {
        true => None,
        false => shrink::shrink(trials, &first, growth)?,
    };
    let last = smaller.as_ref().unwrap_or(&first);
    let saved = last.save(problem.home());
    if smaller.is_some() {
        let tokens = counted(last.measure.tokens, "token");
        print(format!(
            "\nThe smallest failing input found has {tokens}:\n"
        ))?;
        last.show()?;
    }
    let explanation = explain(last, &last.judgement).unwrap_or_default();
    print(indented(&explanation) + &saved?)
}
