//! Why a case failed. A judge's build lets a sum wrap round in silence, so we run the case again
//! in the debug build, which panics at the line where it does.

use std::time::Duration;

use crate::cli::interrupt;
use crate::cli::program::Failure;
use crate::cli::terminal::{printable, Progress};
use crate::judge::build::debug;
use crate::judge::cases::Case;
use crate::judge::problem::Setup;
use crate::judge::process::Program;
use crate::judge::referee::stderr::{first_panic, Panic};
use crate::judge::referee::verdict::Verdict;
use crate::judge::referee::Referee;

const LONGEST_MESSAGE: usize = 200;

pub struct Explainer<'a> {
    setup: &'a Setup<'a>,
    referee: Referee<'a>,
    /// Built at the first failure.
    program: Option<Program>,
    /// For all the reruns together, so that many slow failures do not each take it.
    time_left: Duration,
}

impl<'a> Explainer<'a> {
    pub fn new(setup: &'a Setup, referee: Referee<'a>) -> Self {
        Explainer {
            setup,
            referee,
            program: None,
            time_left: debug::relaxed(referee.rules).time_limit,
        }
    }

    /// Lines to go under the verdict. No trouble of its own changes that, or the exit code.
    pub fn explain(&mut self, case: &Case, verdict: Verdict) -> Result<Vec<String>, Failure> {
        let is_wanted = matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        if !is_wanted || self.time_left.is_zero() {
            return Ok(Vec::new());
        }
        let rerun = self.rerun(case);
        interrupt::check()?;
        Ok(match rerun {
            Ok(panic) => panic.map_or(Vec::new(), described),
            Err(_) => {
                self.time_left = Duration::ZERO;
                vec!["it could not be run with overflow checks; --debug shows why".to_owned()]
            }
        })
    }

    fn rerun(&mut self, case: &Case) -> Result<Option<Panic>, Failure> {
        let program = match &mut self.program {
            Some(program) => program,
            unbuilt => unbuilt.insert(self.setup.program_with_checks()?.program?),
        };
        let mut rules = debug::relaxed(self.referee.rules);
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

fn described(Panic { places, message }: Panic) -> Vec<String> {
    let message = printable(&message.chars().take(LONGEST_MESSAGE).collect::<String>());
    let line = |(depth, place)| match depth {
        0 => format!("with overflow checks it panics at {place}: {message}"),
        _ => format!("  called from {place}"),
    };
    places.iter().enumerate().map(line).collect()
}
