//! `onefile watch-step`: what `watch` has a child process do. It is not meant to be typed.

use std::env;
use std::path::Path;

use super::job::RESULT_FILE;
use crate::cli::args::Syntax;
use crate::cli::interrupt;
use crate::cli::json::Json;
use crate::cli::program::{Answer, Failure};
use crate::contest::tested::{self, Tested};
use crate::judge::build::{self, Profile};
use crate::judge::problem::{Options, Problem};
use crate::judge::referee::verdict::Verdict;
use crate::project::files;

const SYNTAX: Syntax = Syntax {
    command: "onefile watch-step",
    help: "\
Judges a problem for `onefile watch`, or with --prepare only builds it.

Usage: onefile watch-step [--prepare] [--manifest-path PATH] PROBLEM

Example:
  onefile watch-step --prepare a
",
    flags: &["--prepare"],
    options: &["--manifest-path"],
};

pub const JUDGE: &[&str] = &["watch-step"];
pub const PREPARE: &[&str] = &["watch-step", "--prepare"];

/// What a round hands back.
pub struct Outcome {
    pub verdict: Verdict,
    pub submission: Option<String>,
}

impl Outcome {
    /// A round that left nothing could not judge.
    pub fn read(text: &str) -> Outcome {
        let json = Json::parse(text).unwrap_or(Json::Null);
        let verdict = json["verdict"].as_str().and_then(Verdict::from_code);
        Outcome {
            verdict: verdict.unwrap_or(Verdict::Fail),
            submission: json["submission"].as_str().map(str::to_owned),
        }
    }
}

pub fn run_watch_step(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    let problem = Problem::one(&Options::read(&args)?, &args.positional)?;
    interrupt::deferred(|| match args.has("--prepare") {
        true => prepare(&problem),
        false => judge(&problem),
    })
}

/// Every verdict needs the judge's build, so that comes first. A failure needs the other too.
fn prepare(problem: &Problem) -> Result<Answer, Failure> {
    build::program(problem, Profile::Judges)?;
    build::program(problem, Profile::Debug)?;
    Ok(Answer::Success)
}

fn judge(problem: &Problem) -> Result<Answer, Failure> {
    let Tested {
        verdict,
        submission,
    } = tested::test(problem)?;
    let outcome = Json::object([
        ("verdict", verdict.code().into()),
        ("submission", submission.map(|built| built.text).into()),
    ]);
    if let Some(file) = env::var_os(RESULT_FILE) {
        files::write(Path::new(&file), outcome.to_string())?;
    }
    Ok(Answer::success_if(!verdict.is_failure()))
}
