//! A problem after `onefile test` on default settings, as `submit` and `watch` need it.

use crate::cli::interrupt;
use crate::cli::program::{note, report_error, Failure};
use crate::judge::build::{self, Built, Profile};
use crate::judge::problem::Problem;
use crate::judge::referee::verdict::Verdict;
use crate::judge::report::Report;
use crate::judge::trial::{Plan, Trial};
use crate::scores::{self, RunOptions};

pub struct Tested {
    /// The first failure, or else `Accepted`. `Fail` if the problem could not be judged.
    pub verdict: Verdict,
    /// The very submission that was judged, if it compiles.
    pub submission: Option<Built>,
}

/// Prints the usual report, and also what kept the problem from being judged.
pub fn test(problem: &Problem) -> Result<Tested, Failure> {
    let (verdict, built) = match Trial::prepare(problem, &Plan::default()) {
        Ok(trial) => (or_fail(report(&trial))?, Some(trial.built)),
        // With no cases or no interactor, there is still a file that the user may want to send.
        Err(cause) => (or_fail(Err(cause))?, built_alone(problem)),
    };
    let submission = built.filter(|built| built.program.is_ok());
    Ok(Tested {
        verdict,
        submission,
    })
}

fn report(trial: &Trial) -> Result<Verdict, Failure> {
    let mut report = Report::new(false);
    scores::judge(&RunOptions::default(), trial, &mut report)?;
    let verdict = report.verdict();
    report.close().map(|_| verdict)
}

fn built_alone(problem: &Problem) -> Option<Built> {
    let built = build::program(problem, Profile::Judges).ok()?;
    built.warn();
    if let Err(errors) = &built.program {
        note(errors);
    }
    Some(built)
}

fn or_fail(verdict: Result<Verdict, Failure>) -> Result<Verdict, Failure> {
    interrupt::check()?;
    match verdict {
        Err(Failure::Message(cause)) => {
            report_error(cause);
            Ok(Verdict::Fail)
        }
        other => other,
    }
}
