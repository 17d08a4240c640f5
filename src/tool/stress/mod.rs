//! `onefile stress`: compares a program with a reference on generated inputs.

mod finding;
mod shrink;
mod trial;
mod variety;

use self::finding::Finding;
use self::trial::{Recipe, Trials};
use self::variety::Variety;
use crate::cli::args::{Args, Syntax};
use crate::cli::interrupt;
use crate::cli::program::{note, print, Answer, Failure};
use crate::cli::terminal::{counted, Color, Palette, Progress};
use crate::judge::problem::{Role, Setup};
use crate::judge::referee::verdict::Verdict;
use crate::judge::referee::{Comparison, Referee};
use crate::judge::report::unbuilt_row;
use crate::project::rustc::Scratch;

const DEFAULT_CASES: usize = 1000;
const LEAST_SHRINK_PATIENCE: usize = 100;

const SYNTAX: Syntax = Syntax {
    command: "onefile stress",
    help: "\
Compares a program with a reference on generated inputs. At the first failure it looks
for a smaller failing input, and saves that as a new case.

Usage: onefile stress PROBLEM [OPTIONS]
       onefile stress --command CMD --generator CMD --reference CMD [OPTIONS]

Options, which override what the problem declares:
  --command CMD         The program, in place of the problem's bundle
  --generator CMD       Prints an input, when called as `CMD SEED [SIZE]`
  --reference CMD       Prints a right answer for the input on its stdin; optional
                        with a checker or an interactor
  --cases N             How many inputs to try [default: 1000]
  --seed N              The first seed [default: 1]
  --dir DIR             Where to save a failing case [default: the problem's folder, or .]
  --judge NAME, --lang rust|c, --exclude NAME, --time-limit SECS, --memory-limit MB,
  --stack-limit MB, --output-limit MB, --checker CMD, --exact, --tokens, --ignore-case,
  --tolerance ERROR, --interactor CMD, --manifest-path PATH
                        As for `onefile test`

Example:
  onefile stress --command ./fast --generator 'python3 gen.py' --reference ./slow
",
    flags: &["--exact", "--tokens", "--ignore-case"],
    options: &[
        "--command -c",
        "--generator",
        "--reference",
        "--cases",
        "--seed",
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

pub fn run_stress(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    interrupt::deferred(|| stress(&args))
}

fn stress(args: &Args) -> Result<Answer, Failure> {
    let cases = args.positive("--cases")?.unwrap_or(DEFAULT_CASES);
    let first_seed: u64 = args.number("--seed")?.unwrap_or(1);
    let setup = Setup::one(args)?;
    let generator = setup.required(Role::Generator)?;
    let suite = setup.suite()?;
    let (rules, home) = (setup.rules(&suite)?, suite.home()?);
    let reference = match (&rules.comparison, &rules.interactor) {
        (Comparison::Text { .. }, None) => Some(setup.required(Role::Reference)?),
        _ => setup.helper(Role::Reference)?,
    };
    let program = match setup.program()?.program {
        Ok(program) => program,
        Err(errors) => {
            note(errors.trim_end());
            print(unbuilt_row(Verdict::CompileError, Palette::stdout()))?;
            return Ok(Answer::Negative);
        }
    };
    let scratch = Scratch::new()?;
    let referee = Referee {
        program: &program,
        rules: &rules,
        scratch: &scratch.path,
    };
    let trials = Trials {
        generator: &generator,
        reference: reference.as_ref(),
        terms: &home.terms,
        referee,
    };

    let Some(found) = search(&trials, first_seed, cases)? else {
        return Ok(Answer::Success);
    };
    let (verdict, size) = (
        found.judgement.verdict.code(),
        counted(found.bytes as usize, "byte"),
    );
    note(format_args!(
        "{verdict} on {}, an input of {size}. Looking for a smaller one.",
        found.recipe
    ));
    let smallest = shrink::shrink(
        &trials,
        found,
        cases.saturating_mul(3).max(LEAST_SHRINK_PATIENCE),
    )?;
    smallest.conclude(&trials.kept(), &home)?;
    Ok(Answer::Negative)
}

/// If nothing fails, it says so.
fn search(trials: &Trials, first_seed: u64, cases: usize) -> Result<Option<Finding>, Failure> {
    let mut progress = Progress::stderr();
    let mut variety = Variety::new(trials.referee.scratch);
    for passed in 0..cases {
        let recipe = Recipe {
            seed: first_seed.wrapping_add(passed as u64),
            size: None,
        };
        progress.show(format_args!("{passed} of {cases} passed; trying {recipe}"));
        let bytes = trials.generate(recipe)?;
        variety.see(&trials.input())?;
        let judgement = trials.judge(recipe)?;
        if judgement.verdict != Verdict::Accepted {
            return Ok(Some(Finding {
                recipe,
                bytes,
                judgement,
            }));
        }
    }
    progress.clear();
    let last_seed = first_seed.wrapping_add(cases as u64 - 1);
    let (color, caveat) = match variety.complaint() {
        None => (Color::Green, String::new()),
        Some((complaint, advice)) => {
            note(format_args!(
                "warning: {complaint}, so this shows little; the generator must {advice}"
            ));
            (Color::Yellow, format!(", but {complaint}"))
        }
    };
    let passed = Palette::stdout().paint(color, counted(cases, "case") + " passed");
    print(format!(
        "{passed}, from seed {first_seed} to {last_seed}{caveat}\n"
    ))?;
    Ok(None)
}
