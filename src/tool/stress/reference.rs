//! Gets the right answer to an input from the reference.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::cli::program::Failure;
use crate::judge::cases::Case;
use crate::judge::compare::Wishes;
use crate::judge::referee::verdict::{Judgement, Verdict};
use crate::judge::referee::{Comparison, Referee, Rules};
use crate::project::judges::Matching;

/// What Rust, C++ and Python say when a table or a recursion has outgrown the machine.
const EXHAUSTION: [&str; 7] = [
    "stack overflow",
    "capacity overflow",
    "memory allocation of",
    "bad_alloc",
    "length_error",
    "MemoryError",
    "RecursionError",
];

pub enum Reply {
    Answered,
    /// The input is too much for a brute force, which is no fault.
    Outgrown,
    Failed(Judgement),
}

/// Writes `answer`. After a dialogue, that is what the interactor wrote. Without `patience`, the
/// reference must answer.
pub fn solve(
    reference: Referee,
    case: &Case,
    answer: &Path,
    patience: Option<Duration>,
) -> Result<Reply, Failure> {
    let mut rules = reference.rules.clone();
    rules.time_limit = patience.map_or(rules.time_limit, |it| it.min(rules.time_limit));
    let rules = &rules;
    let judgement = run_uncompared(Referee { rules, ..reference }, case)?;
    if patience.is_some() && is_exhausted(&judgement) {
        return Ok(Reply::Outgrown);
    } else if judgement.verdict.is_failure() {
        return Ok(Reply::Failed(judgement));
    }
    let printed = match rules.interactor {
        Some(_) => reference.interactor_output(),
        None => reference.output(),
    };
    // Some file systems flush a file that is renamed over another, which is slow.
    let _ = fs::remove_file(answer);
    fs::rename(printed, answer)?;
    Ok(Reply::Answered)
}

fn is_exhausted(judgement: &Judgement) -> bool {
    match judgement.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => true,
        Verdict::RuntimeError => {
            let said = judgement.reason.clone() + &String::from_utf8_lossy(&judgement.stderr);
            EXHAUSTION.iter().any(|words| said.contains(words))
        }
        _ => false,
    }
}

/// Runs a program with no checker. It cannot do without its interactor or its tester.
pub fn run_uncompared(referee: Referee, case: &Case) -> Result<Judgement, Failure> {
    let mut judgement = if referee.rules.interactor.is_none() && referee.rules.tester.is_none() {
        referee.run(case)?
    } else {
        let comparison = Comparison::Text {
            wishes: Wishes::default(),
            habit: Matching::default(),
        };
        let rules = &Rules {
            comparison,
            ..referee.rules.clone()
        };
        Referee { rules, ..referee }.judge(case)?
    };
    if judgement.verdict == Verdict::Accepted {
        judgement.verdict = Verdict::NotCompared;
    }
    Ok(judgement)
}
