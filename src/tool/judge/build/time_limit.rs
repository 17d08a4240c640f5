//! The time limit of a Kattis package that states none: a multiple of its slowest solution's time.
//!
//! That takes building and running every solution, so the result is kept until they, the cases or
//! the formula change.

use std::path::Path;
use std::time::Duration;

use super::rules::provisional_rules;
use super::source;
use crate::cli::interrupt;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::{short_path, Progress};
use crate::cli::units::duration;
use crate::judge::problem::package::Timing;
use crate::judge::problem::{Origin, Problem, DEFAULT_TIME_LIMIT};
use crate::judge::referee::verdict::Verdict;
use crate::judge::referee::{Referee, Rules};
use crate::project::cache::Key;
use crate::project::files;
use crate::project::rustc::Scratch;

/// A solution that takes longer on one case is taken not to work on this machine.
const LONGEST_RUN: Duration = Duration::from_secs(60);

pub fn rules(problem: &Problem) -> Result<Rules, Failure> {
    let rules = provisional_rules(problem)?;
    Ok(with_derived_time_limit(problem, &rules)?.unwrap_or(rules))
}

/// `None` unless the limit in `rules` is provisional.
pub fn with_derived_time_limit(problem: &Problem, rules: &Rules) -> Result<Option<Rules>, Failure> {
    let timing = problem.package.conventions.timing.as_ref();
    let Some(timing) = timing.filter(|_| problem.time_limit.origin == Origin::Guess) else {
        return Ok(None);
    };
    let mut rules = rules.clone();
    let Some(slowest) = remembered_slowest(problem, timing, &rules)? else {
        rules.time_limit = rules.time_limit.max(DEFAULT_TIME_LIMIT);
        return Ok(Some(rules));
    };
    let steps = (slowest * timing.multiplier / timing.resolution).ceil();
    rules.time_limit = duration(steps.max(1.0) * timing.resolution);
    rules.origins.time = Origin::Solutions;
    Ok(Some(rules))
}

/// In seconds. `None` if no solution passes here.
fn remembered_slowest(
    problem: &Problem,
    timing: &Timing,
    rules: &Rules,
) -> Result<Option<f64>, Failure> {
    let stamp = |file: &Path| {
        file.metadata()
            .map(|it| (it.len(), it.modified().ok()))
            .ok()
    };
    let solutions: Vec<Key> = timing
        .solutions
        .iter()
        .map(|it| source::digest(it))
        .collect();
    let cases: Vec<_> = timing
        .cases
        .iter()
        .map(|it| (&it.input, stamp(&it.input)))
        .collect();
    let key = Key::of((solutions, cases, &problem.package.conventions.constants));
    let file = problem.store().join(format!("slowest-solution-{key}"));
    let known = std::fs::read_to_string(&file).ok();
    if let Some(seconds) = known.and_then(|text| text.parse().ok()) {
        return Ok(Some(seconds));
    }
    let mut slowest = None;
    for solution in &timing.solutions {
        let time = worst_time(problem, solution, timing, rules);
        interrupt::check()?;
        match time {
            Ok(time) => slowest = slowest.max(Some(time)),
            Err(cause) => {
                let (solution, cause) = (short_path(solution), cause.to_string());
                let cause = cause.lines().next().unwrap_or_default();
                note(format_args!(
                    "note: the time limit is derived without {solution}: {cause}"
                ));
            }
        }
    }
    let seconds = slowest.map(|time| time.as_secs_f64());
    if let Some(seconds) = seconds {
        // A figure that cannot be kept costs only time.
        let _ = files::create_folder(&problem.store());
        let _ = files::replace(&file, seconds.to_string());
    }
    Ok(seconds)
}

fn worst_time(
    problem: &Problem,
    solution: &Path,
    timing: &Timing,
    rules: &Rules,
) -> Result<Duration, Failure> {
    let (program, scratch) = (source::build(problem, solution)?, Scratch::new()?);
    let rules = Rules {
        time_limit: LONGEST_RUN,
        ..rules.clone()
    };
    let referee = Referee {
        program: &program,
        rules: &rules,
        scratch: &scratch.path,
    };
    let (mut progress, mut worst) = (Progress::stderr(), Duration::ZERO);
    for case in &timing.cases {
        progress.show(format_args!(
            "Timing {} on {}",
            short_path(solution),
            case.name
        ));
        let judgement = referee.judge(case)?;
        // A wrong output still shows how long the work takes, and an option may be its cause.
        if matches!(
            judgement.verdict,
            Verdict::RuntimeError | Verdict::TimeLimit | Verdict::Fail
        ) {
            return Err(format!("it gets {} on {}", judgement.verdict.code(), case.name).into());
        }
        worst = worst.max(judgement.usage.time);
    }
    Ok(worst)
}
