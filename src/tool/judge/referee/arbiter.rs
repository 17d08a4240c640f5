//! A program that gives the verdict, and the protocols that it may speak.
//!
//! |            | testlib (testlib.h 0.9.45)          | Kattis (its problem package format)     |
//! |------------|-------------------------------------|-----------------------------------------|
//! | Checker    | `INPUT OUTPUT ANSWER`               | `INPUT ANSWER FEEDBACK/ FLAGS < OUTPUT` |
//! | Interactor | `INPUT OUTPUT [ANSWER]`             | `INPUT ANSWER FEEDBACK/ FLAGS`          |
//! | Exit code  | 0 AC, 1 WA, 2 PE, 7 points          | 42 AC, 43 WA                            |
//! | Score      | `points N`, `partially correct (N)` | `FEEDBACK/score.txt`                    |
//!
//! cargo-compete's checker gets testlib's three files, and cph's the first two. Both reject an
//! output with any code but 0.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::{env, io};

use super::feedback::Feedback;
use super::ruling::{verdict_of, Ruling};
use super::verdict::{Judgement, Verdict};
use crate::cli::program::Failure;
use crate::judge::cases::Case;
use crate::judge::diff::quote_start;
use crate::judge::problem::package::Protocol;
use crate::judge::process::{self, Limits, Program, Run};
use crate::project::files;

#[derive(Clone)]
pub struct Arbiter {
    pub program: Program,
    pub protocol: Protocol,
    /// What a message calls it: "checker", "interactor" or "validator".
    pub title: &'static str,
}

impl Arbiter {
    /// Asks it as a checker.
    pub fn check(
        &self,
        case: &Case,
        output: &Path,
        scratch: &Path,
        limits: Limits,
    ) -> Result<Judgement, Failure> {
        let answer = answer_or_empty(case, scratch)?;
        let arguments = self.prepare(case, output, Some(&answer), scratch)?;
        let arguments: Vec<&OsStr> = arguments.iter().map(AsRef::as_ref).collect();
        let stdin = (self.protocol == Protocol::Kattis).then_some(output);
        let stdout = scratch.join("checker");
        let run = process::run(&self.program, &arguments, stdin, &stdout, limits)?;
        let judgement = self.ruling(&run, Some(&stdout), case, scratch)?;
        Ok(match judgement.verdict {
            Verdict::Accepted => judgement,
            _ => judgement
                .quoting("output", quote_start(output)?)
                .quoting("expected", quote_start(&answer)?),
        })
    }

    /// Makes the files that the protocol promises, and returns the arguments.
    pub(super) fn prepare(
        &self,
        case: &Case,
        output: &Path,
        answer: Option<&Path>,
        scratch: &Path,
    ) -> Result<Vec<OsString>, Failure> {
        // It may run in another folder.
        let here = env::current_dir()?;
        let whole = |path: &Path| here.join(path).into_os_string();
        if self.protocol != Protocol::Kattis {
            let answer = answer.filter(|_| self.protocol != Protocol::Cph);
            let paths = [case.input.as_path(), output].into_iter().chain(answer);
            return Ok(paths.map(whole).collect());
        }
        let feedback = Feedback::in_scratch(scratch).prepare_for(&case.input)?;
        let paths = [&case.input, &answer_or_empty(case, scratch)?, &feedback];
        let flags = case.terms.flags.iter().map(OsString::from);
        Ok(paths
            .map(|path| whole(path))
            .into_iter()
            .chain(flags)
            .collect())
    }

    pub(super) fn accepts(&self, status: ExitStatus) -> bool {
        verdict_of(self.protocol, status) == Verdict::Accepted
    }

    /// What it has decided, in its own words. An interactor's stdout was for the program.
    pub(super) fn ruling(
        &self,
        run: &Run,
        stdout: Option<&Path>,
        case: &Case,
        scratch: &Path,
    ) -> io::Result<Judgement> {
        let ruling = Ruling {
            protocol: self.protocol,
            title: self.title,
            run,
            stdout,
        };
        ruling.read(&Feedback::in_scratch(scratch), case.terms.worth)
    }
}

fn answer_or_empty(case: &Case, scratch: &Path) -> Result<PathBuf, Failure> {
    if let Some(expected) = &case.expected {
        return Ok(expected.clone());
    }
    let path = scratch.join("no-answer");
    files::write(&path, "")?;
    Ok(path)
}
