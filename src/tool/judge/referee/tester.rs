//! The scores that heuristic contests give on stderr: a tester's, and a program's own.
//!
//! AtCoder's tester is run as `TESTER PROGRAM < input`. It starts the program and talks to it,
//! prints their dialogue for the visualiser, and ends its stderr with `Score = N`. So it and the
//! program are one process tree, and share the limits.

use std::ffi::OsStr;
use std::path::Path;

use super::rules::Rules;
use super::score_text::{announced, reason_for_zero};
use super::staging;
use super::verdict::{Judgement, Verdict};
use crate::cli::program::Failure;
use crate::cli::terminal::printable;
use crate::judge::cases::Case;
use crate::judge::process::{self, Ending, Limits, Program, Run};

/// How a shell exits if it cannot run or find a command.
const NOT_STARTED: [Option<i32>; 2] = [Some(126), Some(127)];

pub struct Tester<'a> {
    pub program: &'a Program,
    pub rules: &'a Rules,
    pub scratch: &'a Path,
    /// Where its stdout goes.
    pub output: &'a Path,
}

impl Tester<'_> {
    pub fn judge(
        &self,
        solution: &Program,
        case: &Case,
        limits: Limits,
    ) -> Result<(Judgement, Run), Failure> {
        // The tester may run in another folder, and hands its variables on.
        let solution = solution.moved_to(self.scratch, &[])?;
        let solution = solution.command(&[], limits.stack)?;
        let words = [solution.get_program()].into_iter();
        let words: Vec<&OsStr> = words.chain(solution.get_args()).collect();
        let tester = self.program.clone().with_variables(&self.rules.variables);
        let stdin = staging::deliver_input(case, self.rules, self.scratch)?;
        let run = process::run(&tester, &words, stdin.as_deref(), self.output, limits)?;
        Ok((self.ruling(&run), run))
    }

    fn ruling(&self, run: &Run) -> Judgement {
        if let (Ending::Exited(status), Some(fault)) = (run.ending, run.fault()) {
            return match NOT_STARTED.contains(&status.code()) {
                true => Judgement::new(Verdict::Fail, format!("the tester {fault}")),
                false => Judgement::new(
                    Verdict::RuntimeError,
                    format!("the tester {fault}, as it does when the program crashes"),
                ),
            };
        }
        if let Some(broken_limit) = self.rules.own_fault(run) {
            return broken_limit;
        }
        let said = String::from_utf8_lossy(&run.stderr_end);
        let score = announced(&said);
        let judgement = match (score, reason_for_zero(&said)) {
            (None, _) => Judgement::new(Verdict::Fail, "the tester printed no `Score = N`"),
            (_, Some(reason)) => Judgement::new(Verdict::WrongAnswer, printable(reason)),
            (_, None) => Judgement::new(Verdict::Accepted, ""),
        };
        Judgement { score, ..judgement }
    }
}

/// Gives a program that has not failed the score that it printed, unless a checker has given one.
pub fn with_own_score(judgement: Judgement, run: &Run) -> Judgement {
    if judgement.verdict.is_failure() || judgement.score.is_some() {
        return judgement;
    }
    match announced(&String::from_utf8_lossy(&run.stderr_end)) {
        None => Judgement::new(
            Verdict::WrongAnswer,
            "the program printed no `Score = N` at the end of its stderr",
        ),
        score => Judgement {
            score,
            ..Judgement::new(Verdict::Accepted, "")
        },
    }
}
