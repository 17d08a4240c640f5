//! What a checker or an interactor has decided, from how it ended and what it said.

use std::io;
use std::path::Path;
use std::process::ExitStatus;

use super::crash::has_crashed;
use super::feedback::Feedback;
use super::score_text::{announced, leading_number, reason_for_zero};
use super::verdict::{Judgement, Verdict};
use crate::cli::terminal::printable;
use crate::judge::cases::Worth;
use crate::judge::diff::{quote_end, quote_start, read_end};
use crate::judge::problem::package::Protocol;
use crate::judge::process::{Ending, Run};
use crate::judge::score::Score;

const TESTLIB_POINTS: i32 = 7;
/// Only with `ENABLE_UNEXPECTED_EOF`; it is a presentation error otherwise too.
const TESTLIB_UNEXPECTED_END: i32 = 8;
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_WRONG: i32 = 43;
/// A higher code is a shell's way to say that a program was not found or was killed.
const LAST_OWN_CODE: i32 = 125;

pub struct Ruling<'a> {
    pub protocol: Protocol,
    pub title: &'static str,
    pub run: &'a Run,
    /// An interactor has none, since that was for the program.
    pub stdout: Option<&'a Path>,
}

impl Ruling<'_> {
    pub fn read(&self, feedback: &Feedback, worth: Worth) -> io::Result<Judgement> {
        let is_kattis = self.protocol == Protocol::Kattis;
        let mut lines = if is_kattis {
            feedback.messages()
        } else {
            Vec::new()
        };
        lines.extend(self.stdout.map_or(Ok(Vec::new()), quote_start)?);
        lines.extend(quote_end(&self.run.stderr_end));
        match self.run.ending {
            Ending::Exited(status) if is_kattis => {
                Ok(self.of_validator(status, feedback, worth, lines))
            }
            Ending::Exited(status) => self.of_checker(status, lines),
            _ => Ok(self.worded(Verdict::Fail, None, lines)),
        }
    }

    fn of_validator(
        &self,
        status: ExitStatus,
        feedback: &Feedback,
        worth: Worth,
        lines: Vec<String>,
    ) -> Judgement {
        let verdict = verdict_of(self.protocol, status);
        match feedback.score(verdict == Verdict::Accepted, worth) {
            _ if verdict == Verdict::Fail => self.worded(verdict, None, lines),
            Ok(score) => self.worded(verdict, score, lines),
            Err(fault) => Judgement::new(Verdict::Fail, format!("the {} {fault}", self.title)),
        }
    }

    fn of_checker(&self, status: ExitStatus, lines: Vec<String>) -> io::Result<Judgement> {
        let (verdict, stderr) = (verdict_of(self.protocol, status), &self.run.stderr_end);
        if verdict != Verdict::Accepted && has_crashed(stderr, self.stdout.is_none()) {
            let last = lines.last().map_or("", String::as_str);
            return Ok(Judgement {
                reason: format!("the {} crashed: {last}", self.title),
                ..self.worded(Verdict::Fail, None, lines)
            });
        }
        let printed = self.stdout.map_or(Ok(Vec::new()), read_end)?;
        let streams = [&printed, stderr].map(|said| String::from_utf8_lossy(said));
        // The reason may be on the other stream than the score.
        let [out, err] = &streams;
        let orders = [format!("{err}\n{out}"), format!("{out}\n{err}")];
        let reason = orders.iter().find_map(|said| reason_for_zero(said));
        if let Some(reason) = reason.filter(|_| status.success()) {
            return Ok(Judgement::new(Verdict::WrongAnswer, printable(reason)));
        }
        let (verdict, score) = scored(verdict, status, &streams.join("\n"));
        Ok(self.worded(verdict, score, lines))
    }

    /// A single line is the reason, and more are the evidence.
    fn worded(&self, verdict: Verdict, score: Option<Score>, mut lines: Vec<String>) -> Judgement {
        let title = self.title;
        let reason = match (verdict, lines.len()) {
            (Verdict::Accepted, _) => {
                lines.clear();
                String::new()
            }
            (Verdict::Fail, _) => {
                let fault = self.run.fault();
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
        // In a dialogue, its title already stands beside what it said to the program.
        let label = self.stdout.map_or("its reason", |_| title);
        Judgement {
            score,
            ..Judgement::new(verdict, reason).quoting(label, lines)
        }
    }
}

pub fn verdict_of(protocol: Protocol, status: ExitStatus) -> Verdict {
    match (protocol, status.code().unwrap_or(-1)) {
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

/// `verdict` is what the exit code alone would mean.
fn scored(verdict: Verdict, status: ExitStatus, said: &str) -> (Verdict, Option<Score>) {
    let after = |label| said.lines().rev().find_map(|line| line.strip_prefix(label));
    // `_pc(n)` exits with `n`, which may look like any other verdict.
    if let Some(points) = after("partially correct (").and_then(leading_number) {
        return (Verdict::WrongAnswer, Some(points));
    }
    match (verdict, status.code()) {
        (Verdict::Accepted, Some(TESTLIB_POINTS)) => match (after("points "), announced(said)) {
            (None, None) => (Verdict::Fail, None),
            // `quitpi` gives a text in place of the number.
            (points, score) => (verdict, points.and_then(leading_number).or(score)),
        },
        (Verdict::Accepted, _) => (verdict, announced(said)),
        _ => (verdict, None),
    }
}
