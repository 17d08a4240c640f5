//! `onefile run`: runs a problem's debug build on our own stdin and stdout.

use std::path::Path;

use crate::cli::args::Syntax;
use crate::cli::program::{note, Answer, Failure};
use crate::judge::build;
use crate::judge::problem::choice::{self, Chosen};
use crate::judge::problem::usual_stack;

const SYNTAX: Syntax = Syntax {
    command: "onefile run",
    help: "\
Runs a problem on the terminal or on a piped input, with overflow checks and debug
assertions, and with no expected output. The exit code is 1 if it fails or does not compile.

Usage: onefile run [PROBLEM] [OPTIONS]

PROBLEM is a name or the path of a source file. It is optional if the crate has one problem.

Options:
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Examples:
  onefile run a
  echo 3 4 | onefile run src/bin/a.rs
",
    flags: &[],
    options: &["--manifest-path"],
};

pub fn run_run(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    let manifest = args.value("--manifest-path").map(Path::new);
    let chosen = choice::chosen(manifest, &args.positional)?;
    let [Chosen { project, problem }] = &chosen[..] else {
        return Err(args.misuse("name one problem"));
    };
    let judge = project.judge_of(&problem.name);
    let built = build::with_checks(project, project.binary(Some(&problem.name))?, judge)?;
    built.warn();
    let program = match built.program {
        Ok(program) => program,
        Err(errors) => {
            note(errors);
            return Ok(Answer::Negative);
        }
    };
    let command = program.command(&[], usual_stack(Some(problem), judge, None));
    let status = command.and_then(|mut command| command.status());
    let status = status.map_err(|error| format!("cannot run `{program}`: {error}"))?;
    if !status.success() {
        note(format_args!("`{}` ended with {status}", problem.name));
    }
    Ok(Answer::success_if(status.success()))
}
