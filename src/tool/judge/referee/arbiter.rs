//! A program that gives the verdict, and the two protocols that it may speak.
//!
//! |            | testlib (testlib.h 0.9.45)          | Kattis (its problem package format)     |
//! |------------|-------------------------------------|-----------------------------------------|
//! | Checker    | `INPUT OUTPUT ANSWER`               | `INPUT ANSWER FEEDBACK/ FLAGS < OUTPUT` |
//! | Interactor | `INPUT OUTPUT [ANSWER]`             | `INPUT ANSWER FEEDBACK/ FLAGS`          |
//! | Exit code  | 0 AC, 1 WA, 2 PE, 7 points          | 42 AC, 43 WA                            |
//! | Score      | `points N`, `partially correct (N)` | `FEEDBACK/score.txt`                    |

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::{env, fs, io};

use crate::cli::files;
use crate::cli::program::Failure;
use crate::judge::cases::Case;
use crate::judge::compare::finite_number;
use crate::judge::diff::{quote_end, quote_start, read_end};
use crate::judge::process::{self, Ending, Limits, Program, Run};
use crate::judge::referee::verdict::{Judgement, Verdict};

const TESTLIB_POINTS: i32 = 7;
/// Only with `ENABLE_UNEXPECTED_EOF`; it is a presentation error otherwise too.
const TESTLIB_UNEXPECTED_END: i32 = 8;
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_WRONG: i32 = 43;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
}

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
        let judgement = self.ruling(&run, Some(&stdout), scratch)?;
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
        if self.protocol == Protocol::Testlib {
            let paths = [case.input.as_path(), output].into_iter().chain(answer);
            return Ok(paths.map(whole).collect());
        }
        let feedback = feedback_folder(scratch);
        let _ = fs::remove_dir_all(&feedback);
        fs::create_dir(&feedback).map_err(|error| Failure::file("create", &feedback, error))?;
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
        scratch: &Path,
    ) -> io::Result<Judgement> {
        let feedback = feedback_folder(scratch);
        let files = ["teammessage.txt", "judgemessage.txt", "judgeerror.txt"];
        let mut lines = Vec::new();
        for file in files.map(|name| feedback.join(name)) {
            lines.extend(quote_end(&read_end(&file).unwrap_or_default()));
        }
        lines.extend(stdout.map_or(Ok(Vec::new()), quote_start)?);
        lines.extend(quote_end(&run.stderr_end));
        let (verdict, score) = match (run.ending, self.protocol) {
            (Ending::Exited(status), Protocol::Testlib) => {
                let printed = stdout.map_or(Ok(Vec::new()), read_end)?;
                let said = [&printed[..], &run.stderr_end].join(&b'\n');
                self.testlib_result(status, &String::from_utf8_lossy(&said))
            }
            (Ending::Exited(status), Protocol::Kattis) => match kattis_score(&feedback) {
                Ok(score) => (
                    self.verdict_of(status),
                    score.filter(|_| self.accepts(status)),
                ),
                Err(file) => {
                    let reason = format!("the {} wrote no number in {file}", self.title);
                    return Ok(Judgement::new(Verdict::Fail, reason));
                }
            },
            _ => (Verdict::Fail, None),
        };
        Ok(Judgement {
            score,
            ..self.worded(verdict, run, lines, stdout.is_none())
        })
    }

    fn verdict_of(&self, status: ExitStatus) -> Verdict {
        match (self.protocol, status.code().unwrap_or(-1)) {
            (Protocol::Testlib, 0 | TESTLIB_POINTS) => Verdict::Accepted,
            (Protocol::Testlib, 1) => Verdict::WrongAnswer,
            (Protocol::Testlib, 2 | TESTLIB_UNEXPECTED_END) => Verdict::PresentationError,
            (Protocol::Kattis, KATTIS_ACCEPTED) => Verdict::Accepted,
            (Protocol::Kattis, KATTIS_WRONG) => Verdict::WrongAnswer,
            _ => Verdict::Fail,
        }
    }

    fn testlib_result(&self, status: ExitStatus, said: &str) -> (Verdict, Option<f64>) {
        let after = |label| said.lines().rev().find_map(|line| line.strip_prefix(label));
        // `_pc(n)` exits with `n`, which may look like any other verdict.
        if let Some(points) = after("partially correct (").and_then(leading_number) {
            return (Verdict::WrongAnswer, Some(points));
        }
        match (self.verdict_of(status), status.code()) {
            (_, Some(TESTLIB_POINTS)) => match (after("points "), announced_score(said)) {
                (None, None) => (Verdict::Fail, None),
                // `quitpi` gives a text in place of the number.
                (points, score) => (Verdict::Accepted, points.and_then(leading_number).or(score)),
            },
            (Verdict::Accepted, _) => (Verdict::Accepted, announced_score(said)),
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

fn answer_or_empty(case: &Case, scratch: &Path) -> Result<PathBuf, Failure> {
    if let Some(expected) = &case.expected {
        return Ok(expected.clone());
    }
    let path = scratch.join("no-answer");
    files::write(&path, "")?;
    Ok(path)
}

/// The error names the file that holds no number.
fn kattis_score(feedback: &Path) -> Result<Option<f64>, &'static str> {
    let written = ["score.txt", "score_multiplier.txt"]
        .into_iter()
        .find_map(|name| Some((name, fs::read(feedback.join(name)).ok()?)));
    let read = |(name, bytes): (_, Vec<u8>)| {
        finite_number(String::from_utf8_lossy(&bytes).trim()).ok_or(name)
    };
    written.map(read).transpose()
}

/// The last `Score = N`, which is how the tools of AtCoder's heuristic contests give one.
fn announced_score(said: &str) -> Option<f64> {
    let mut labels = said.rmatch_indices("Score =");
    labels.find_map(|(start, label)| leading_number(&said[start + label.len()..]))
}

fn leading_number(text: &str) -> Option<f64> {
    let word = text.split_whitespace().next()?;
    finite_number(word.trim_end_matches([')', ',', ';']))
}
