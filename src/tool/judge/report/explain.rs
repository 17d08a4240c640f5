//! Why a case failed. A judge's build lets a sum wrap round in silence, so we run the case again
//! in the debug build, which panics at the line where it does.

use std::time::Duration;

use crate::cli::interrupt;
use crate::cli::program::Failure;
use crate::cli::terminal::{printable, Progress};
use crate::judge::build::{self, Profile};
use crate::judge::cases::Case;
use crate::judge::problem::Problem;
use crate::judge::process::Program;
use crate::judge::referee::stderr::{first_panic, readable, Panic};
use crate::judge::referee::verdict::{Judgement, Verdict};
use crate::judge::referee::Referee;

const LONGEST_MESSAGE: usize = 200;

pub struct Explainer<'a> {
    problem: &'a Problem,
    referee: Referee<'a>,
    /// Built at the first failure.
    program: Option<Program>,
    /// For all the reruns together, so that many slow failures do not each take it.
    time_left: Duration,
}

impl<'a> Explainer<'a> {
    pub fn new(problem: &'a Problem, referee: Referee<'a>) -> Self {
        Explainer {
            problem,
            referee,
            program: None,
            time_left: referee.rules.relaxed().time_limit,
        }
    }

    /// Lines to go under the verdict. No trouble of its own changes that, or the exit code.
    pub fn explain(&mut self, case: &Case, judgement: &Judgement) -> Result<Vec<String>, Failure> {
        let is_wanted = matches!(
            judgement.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        );
        if !is_wanted || self.time_left.is_zero() {
            return Ok(Vec::new());
        }
        let rerun = self.rerun(case);
        interrupt::check()?;
        let shown = first_panic(&readable(self.referee.program, &judgement.stderr));
        Ok(match rerun {
            Ok(panic) => panic.map_or(Vec::new(), |panic| described(panic, shown)),
            Err(_) => {
                self.time_left = Duration::ZERO;
                vec!["it could not be run with overflow checks; --debug shows why".to_owned()]
            }
        })
    }

    fn rerun(&mut self, case: &Case) -> Result<Option<Panic>, Failure> {
        let program = match &mut self.program {
            Some(program) => program,
            unbuilt => unbuilt.insert(build::program(self.problem, Profile::Debug)?.program?),
        };
        let mut rules = self.referee.rules.relaxed();
        rules.time_limit = self.time_left;
        let mut progress = Progress::stderr();
        progress.show(format_args!("     {} with overflow checks", case.name));
        let referee = Referee {
            program,
            rules: &rules,
            ..self.referee
        };
        let judgement = referee.judge(case)?;
        self.time_left = self.time_left.saturating_sub(judgement.usage.time);
        Ok(first_panic(&judgement.stderr))
    }
}

/// `shown` is the panic of the judge's build. If this is the same one, only its callers are news.
fn described(Panic { places, message }: Panic, shown: Option<Panic>) -> Vec<String> {
    let is_shown =
        shown.is_some_and(|it| it.message == message && it.places.first() == places.first());
    let message = printable(&message.chars().take(LONGEST_MESSAGE).collect::<String>());
    let line = |(depth, place)| match depth {
        0 => format!("with overflow checks it panics at {place}: {message}"),
        _ => format!("  called from {place}"),
    };
    places
        .iter()
        .enumerate()
        .skip(usize::from(is_shown))
        .map(line)
        .collect()
}
