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
use std::{env, fs, io};

use super::crash::has_crashed;
use super::score_text::{announced, in_feedback, leading_number, reason_for_zero};
use super::verdict::{Judgement, Verdict};
use crate::cli::files;
use crate::cli::program::Failure;
use crate::cli::terminal::printable;
use crate::judge::cases::{Case, Worth};
use crate::judge::diff::{quote_end, quote_start, read_end};
use crate::judge::package::Protocol;
use crate::judge::process::{self, Ending, Limits, Program, Run};
use crate::judge::score::Score;

const TESTLIB_POINTS: i32 = 7;
/// Only with `ENABLE_UNEXPECTED_EOF`; it is a presentation error otherwise too.
const TESTLIB_UNEXPECTED_END: i32 = 8;
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_WRONG: i32 = 43;
/// A higher code is a shell's way to say that a program was not found or was killed.
const LAST_OWN_CODE: i32 = 125;
const FEEDBACK_FILES: [&str; 3] = ["teammessage.txt", "judgemessage.txt", "judgeerror.txt"];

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
        let feedback = feedback_folder(scratch);
        // A validator keeps its state there between the passes of one case.
        if case.input != later_input(scratch) {
            let _ = fs::remove_dir_all(&feedback);
        }
        files::create_folder(&feedback)?;
        let paths = [&case.input, &answer_or_empty(case, scratch)?, &feedback];
        let flags = case.terms.flags.iter().map(OsString::from);
        Ok(paths
            .map(|path| whole(path))
            .into_iter()
            .chain(flags)
            .collect())
    }

    pub(super) fn accepts(&self, status: ExitStatus) -> bool {
        self.verdict_of(status) == Verdict::Accepted
    }

    /// What it has decided, in its own words. An interactor's stdout was for the program.
    pub(super) fn ruling(
        &self,
        run: &Run,
        stdout: Option<&Path>,
        case: &Case,
        scratch: &Path,
    ) -> io::Result<Judgement> {
        let (feedback, in_dialogue) = (feedback_folder(scratch), stdout.is_none());
        let mut lines = Vec::new();
        for name in FEEDBACK_FILES
            .iter()
            .filter(|_| self.protocol == Protocol::Kattis)
        {
            lines.extend(quote_end(
                &read_end(&feedback.join(name)).unwrap_or_default(),
            ));
        }
        lines.extend(stdout.map_or(Ok(Vec::new()), quote_start)?);
        lines.extend(quote_end(&run.stderr_end));
        let worded = |verdict| self.worded(verdict, run, lines.clone(), in_dialogue);
        let Ending::Exited(status) = run.ending else {
            return Ok(worded(Verdict::Fail));
        };
        let (verdict, title) = (self.verdict_of(status), self.title);
        if self.protocol == Protocol::Kattis {
            // Only the last pass scores.
            let scores = verdict != Verdict::Fail && requested_input(scratch).is_none();
            let worth = if scores {
                case.terms.worth
            } else {
                Worth::Nothing
            };
            return Ok(match in_feedback(&feedback, self.accepts(status), worth) {
                Ok(score) => Judgement {
                    score,
                    ..worded(verdict)
                },
                Err(fault) => Judgement::new(Verdict::Fail, format!("the {title} {fault}")),
            });
        }
        if verdict != Verdict::Accepted && has_crashed(&run.stderr_end, in_dialogue) {
            let mut judgement = worded(Verdict::Fail);
            judgement.reason = format!("the {title} crashed: {}", lines.pop().unwrap_or_default());
            return Ok(judgement);
        }
        let printed = stdout.map_or(Ok(Vec::new()), read_end)?;
        let streams = [&printed, &run.stderr_end].map(|said| String::from_utf8_lossy(said));
        let reason = streams.iter().find_map(|said| reason_for_zero(said));
        if let Some(reason) = reason.filter(|_| status.success()) {
            return Ok(Judgement::new(Verdict::WrongAnswer, printable(reason)));
        }
        let (verdict, score) = self.scored(status, &streams.join("\n"));
        Ok(Judgement {
            score,
            ..worded(verdict)
        })
    }

    fn verdict_of(&self, status: ExitStatus) -> Verdict {
        match (self.protocol, status.code().unwrap_or(-1)) {
            (Protocol::Testlib, 0 | TESTLIB_POINTS) => Verdict::Accepted,
            (Protocol::Testlib, 1) => Verdict::WrongAnswer,
            (Protocol::Testlib, 2 | TESTLIB_UNEXPECTED_END) => Verdict::PresentationError,
            (Protocol::Kattis, KATTIS_ACCEPTED) => Verdict::Accepted,
            (Protocol::Kattis, KATTIS_WRONG) => Verdict::WrongAnswer,
            (Protocol::CargoCompete | Protocol::Cph, 0) => Verdict::Accepted,
            (Protocol::CargoCompete | Protocol::Cph, 1..=LAST_OWN_CODE) => Verdict::WrongAnswer,
            _ => Verdict::Fail,
        }
    }

    fn scored(&self, status: ExitStatus, said: &str) -> (Verdict, Option<Score>) {
        let after = |label| said.lines().rev().find_map(|line| line.strip_prefix(label));
        // `_pc(n)` exits with `n`, which may look like any other verdict.
        if let Some(points) = after("partially correct (").and_then(leading_number) {
            return (Verdict::WrongAnswer, Some(points));
        }
        match (self.verdict_of(status), status.code()) {
            (Verdict::Accepted, Some(TESTLIB_POINTS)) => {
                match (after("points "), announced(said)) {
                    (None, None) => (Verdict::Fail, None),
                    // `quitpi` gives a text in place of the number.
                    (points, score) => {
                        (Verdict::Accepted, points.and_then(leading_number).or(score))
                    }
                }
            }
            (Verdict::Accepted, _) => (Verdict::Accepted, announced(said)),
            (verdict, _) => (verdict, None),
        }
    }

    /// In a dialogue, its title stands beside what it said to the program.
    fn worded(
        &self,
        verdict: Verdict,
        run: &Run,
        mut lines: Vec<String>,
        in_dialogue: bool,
    ) -> Judgement {
        let title = self.title;
        let reason = match (verdict, lines.len()) {
            (Verdict::Accepted, _) => return Judgement::new(verdict, ""),
            (Verdict::Fail, _) => {
                let fault = run.fault();
                let fault = fault
                    .as_deref()
                    .unwrap_or("exited with code 0, not 42 or 43");
                let last = lines
                    .pop()
                    .map_or(String::new(), |line| format!(": {line}"));
                format!("the {title} {fault}{last}")
            }
            (_, 1) => lines.remove(0),
            _ => format!("the {title} rejects the output"),
        };
        Judgement::new(verdict, reason)
            .quoting(if in_dialogue { "its reason" } else { title }, lines)
    }
}

/// The empty part ends the path with a separator, as Kattis demands.
fn feedback_folder(scratch: &Path) -> PathBuf {
    scratch.join("feedback").join("")
}

/// The input that a validator has left for another pass.
pub(super) fn requested_input(scratch: &Path) -> Option<PathBuf> {
    Some(feedback_folder(scratch).join("nextpass.in")).filter(|file| file.exists())
}

/// Where that input is while its pass runs.
pub(super) fn later_input(scratch: &Path) -> PathBuf {
    scratch.join("later-pass")
}

fn answer_or_empty(case: &Case, scratch: &Path) -> Result<PathBuf, Failure> {
    if let Some(expected) = &case.expected {
        return Ok(expected.clone());
    }
    let path = scratch.join("no-answer");
    files::write(&path, "")?;
    Ok(path)
}
