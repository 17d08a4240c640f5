//! `onefile run`: runs a problem on our own terminal, with no limits and no expected output.

mod debugger;
mod start;

use std::fs;
use std::path::Path;

use self::debugger::Debugger;
use self::start::Start;
use crate::cli::args::{Args, Syntax};
use crate::cli::program::{note, print, Answer, Failure};
use crate::cli::{interrupt, units};
use crate::judge::build::{self, Built, Profile};
use crate::judge::cases::{self, Case};
use crate::judge::problem::{Options, Problem};
use crate::judge::process::{self, Usage};
use crate::judge::referee::staging;
use crate::project::rustc::Scratch;

const SYNTAX: Syntax = Syntax {
    command: "onefile run",
    help: "\
Runs a problem on the terminal, on a piped input or on a case, with overflow checks and with
no limits. The exit code is 1 if it fails or does not compile.

Usage: onefile run [PROBLEM] [OPTIONS]

PROBLEM is a name, a letter or the path of a source file [default: the one saved last].

Options:
  --case NAME           Read this case's input, and tell the time and memory
  --release             Run the judge's build, and tell the time and memory
  --debugger            Start gdb or lldb, stopped at `main` and at any panic
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Examples:
  echo 3 4 | onefile run a
  onefile run --case sample-2 --debugger
",
    flags: &["--release", "--debugger"],
    options: &["--case", "--manifest-path"],
};

pub fn run_run(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    args.allow_positional(1)?;
    if args.has("--debugger") && args.has("--release") {
        return Err(args.misuse("--debugger does not go with --release"));
    }
    let mut problem = Problem::one(&Options::read(&args)?, &args.positional)?;
    // The program runs alone, so it needs no checker or interactor.
    problem.helpers.clear();
    problem.interactive = false;
    interrupt::deferred(|| run(&problem, &args))
}

fn run(problem: &Problem, args: &Args) -> Result<Answer, Failure> {
    let scratch = Scratch::new()?;
    let case = args
        .value("--case")
        .map(|name| one_case(problem, name, &scratch.path));
    let case = case.transpose()?;
    let debugger = args.has("--debugger").then(Debugger::find).transpose()?;
    let built = build(problem, args)?;
    built.warn();
    let program = match built.program {
        Ok(program) => program,
        Err(errors) => {
            note(errors);
            return Ok(Answer::Negative);
        }
    };
    let start = Start::new(problem, program, case.as_ref(), &scratch.path)?;
    let name = problem.name().unwrap_or_default();
    if let Some(debugger) = debugger {
        return debugger.start(&start, name);
    }

    let (status, usage) = process::run_attached(start.command_with_stdin()?)?;
    if let Some(file) = problem.output_file.as_ref().filter(|_| case.is_some()) {
        let output = scratch.path.join("output");
        match staging::collect_output(file, &scratch.path, &output)? {
            Some(_) => print(fs::read(output)?)?,
            None => note(format_args!("`{name}` did not write {file}")),
        }
    }
    if !status.success() {
        note(format_args!("`{name}` ended with {status}"));
    }
    if case.is_some() || args.has("--release") {
        note(measures(usage, args.has("--release")));
    }
    Ok(Answer::success_if(status.success()))
}

fn build(problem: &Problem, args: &Args) -> Result<Built, Failure> {
    match (args.has("--debugger"), args.has("--release")) {
        (true, _) => build::for_debugger(problem),
        (_, true) => build::program(problem, Profile::Judges),
        _ => build::program(problem, Profile::Debug),
    }
}

fn one_case(problem: &Problem, name: &str, scratch: &Path) -> Result<Case, Failure> {
    let mut cases = cases::selected(problem.cases(scratch)?, &[name.to_owned()])?;
    match cases.len() {
        1 => Ok(cases.remove(0)),
        count => Err(format!("`{name}` names {count} cases; `run` takes one").into()),
    }
}

/// It is the processor's time, since the program may have waited for someone to type.
fn measures(usage: Usage, is_release: bool) -> String {
    let memory = usage
        .memory
        .map(|bytes| format!(" and {:.1} MB", units::megabytes(bytes)));
    let build = if is_release {
        "the judge's build"
    } else {
        "the debug build; --release runs the judge's"
    };
    format!(
        "It took {:.3} s{} in {build}.",
        usage.time.as_secs_f64(),
        memory.unwrap_or_default()
    )
}
