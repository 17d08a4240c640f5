//! The command line of `onefile verify`, and its jobs.

use std::path::Path;

use super::check::Check;
use super::checkout::Checkout;
use super::outcome::{self, Outcome};
use super::task::{self, Task};
use crate::cli::args::{Args, Syntax};
use crate::cli::interrupt;
use crate::cli::json::Json;
use crate::cli::program::{note, print, Answer, Failure};
use crate::cli::terminal::{printable, Progress};
use crate::judge::process;
use crate::judge::referee::verdict::Verdict;
use crate::project::rustc::Rustc;
use crate::project::workspace::Workspace;

const SYNTAX: Syntax = Syntax {
    command: "onefile verify",
    help: "\
Judges the bundle of each binary and example in the workspace that has the comment
`verification-helper: PROBLEM URL` or `competitive-verifier: PROBLEM URL`. One that has
passed is skipped until its bundle, cases or compiler change. The exit code is 1 if any
fails. A problem of another site than Library Checker needs local cases.

Usage: onefile verify [PROGRAM|PROBLEM]... [OPTIONS]

Options:
  --problems DIR        A checkout of yosupo06/library-checker-problems
                        [default: the key `library-checker`]
  -j, --jobs N          Verify N programs side by side [default: 1]
  --json                Print one JSON object a program
  --manifest-path PATH  Any Cargo.toml of the workspace [default: the nearest]

Example:
  onefile verify --problems ../library-checker-problems --jobs 4
",
    flags: &["--json"],
    options: &["--problems", "--jobs -j", "--manifest-path"],
};

pub fn run_verify(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    interrupt::deferred(|| verify(&args))
}

fn verify(args: &Args) -> Result<Answer, Failure> {
    let (jobs, is_json) = (args.positive("--jobs")?.unwrap_or(1), args.has("--json"));
    let workspace = Workspace::load(args.value("--manifest-path").map(Path::new))?;
    let tasks = task::find(&workspace, &args.positional)?;
    let checkout = task::checkout_for(&tasks, &workspace, args.value("--problems").map(Path::new))?;

    // The jobs inherit this answer, where each would ask for its own.
    Rustc::of_cargo()?;

    let work = |_job, index: usize| {
        let name = &tasks[index].binary.name;
        let title = format!("Verifying {} of {}: {name}", index + 1, tasks.len());
        let outcome = outcome_of(&tasks[index], &workspace, checkout.as_ref(), title);
        outcome.pack().to_string()
    };
    let mut outcomes: Vec<Option<Outcome>> = tasks.iter().map(|_| None).collect();
    let mut printed = 0;
    process::side_by_side(tasks.len(), jobs, &work, &mut |index, reply| {
        let outcome = Outcome::unpack(&Json::parse(&reply)?);
        // Drawing a line of our own erases that of another job as well.
        Progress::stderr().show("");
        tell_of_failure(&tasks[index], &outcome);
        outcomes[index] = Some(outcome);
        while let (true, Some(Some(next))) = (is_json, outcomes.get(printed)) {
            print(format!("{}\n", next.json(&tasks[printed])))?;
            printed += 1;
        }
        Ok(())
    })?;
    let outcomes: Vec<Outcome> = outcomes.into_iter().flatten().collect();
    if !is_json {
        print(outcome::table(&tasks, &outcomes))?;
    }
    Ok(outcome::answer(&outcomes))
}

/// One broken task does not keep the others from their verdicts.
fn outcome_of(
    task: &Task,
    workspace: &Workspace,
    checkout: Option<&Checkout>,
    title: String,
) -> Outcome {
    if task.is_ignored {
        return Outcome::not_verified("it is marked IGNORE");
    }
    let checked = Check::new(task, workspace, checkout, title).and_then(|check| check.run());
    checked.unwrap_or_else(|failure| Outcome::failed(Verdict::Fail, &failure.to_string()))
}

/// The table may be minutes away, and has no room for the details.
fn tell_of_failure(task: &Task, outcome: &Outcome) {
    if let Some(verdict) = outcome.verdict.filter(|verdict| verdict.is_failure()) {
        let (code, name) = (verdict.code(), printable(&task.binary.name));
        let text = format!("{code:4} {name}: {}\n{}", outcome.remark(), outcome.details);
        note(text.trim_end());
    }
}
