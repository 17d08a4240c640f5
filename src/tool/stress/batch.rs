//! Runs some trials, one by one or in jobs side by side.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::finding::Finding;
use super::growth::Growth;
use super::recipe::Recipe;
use super::trial::{Outcome, Trials};
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::judge::process;
use crate::judge::referee::batch::{pack, unpack};
use crate::project::files;

pub struct Step {
    pub recipe: Recipe,
    /// How long the reference may take, if the input can be skipped.
    pub patience: Option<Duration>,
}

/// A trial that did not fail.
pub struct Passage {
    /// An index into the steps.
    pub step: usize,
    pub time: Duration,
    pub is_answered: bool,
    pub tokens: usize,
    pub hash: u64,
}

/// What one job has done, and the step at which it failed.
type Report = (Vec<Passage>, Option<(usize, Outcome)>);

/// Returns the trials that passed, and the earliest failure. Some steps may be left out.
pub fn run(
    trials: &Trials,
    steps: &[Step],
    jobs: usize,
    growth: &Growth,
) -> Result<(Vec<Passage>, Option<Finding>), Failure> {
    let keep = |trials: &Trials, failure: Option<(usize, Outcome)>| {
        let finding =
            |(step, outcome): (usize, _)| Finding::of(trials, &steps[step].recipe, outcome);
        failure.map(finding).transpose()
    };
    if steps.len() == 1 {
        let (passages, failure) = run_job(trials, steps, 0..1, growth)?;
        return Ok((passages, keep(trials, failure)?));
    }
    let share = steps.len().div_ceil(jobs);
    let folder = |job: usize| trials.referee.scratch.join(format!("job-{job}"));
    let work = |_, job: usize| {
        let (folder, own) = (folder(job), job * share..steps.len().min((job + 1) * share));
        let report = files::create_folder(&folder)
            .and_then(|()| run_job(&trials.in_folder(&folder), steps, own, growth));
        to_json(report).to_string()
    };
    let mut replies = BTreeMap::new();
    process::side_by_side(
        steps.len().div_ceil(share),
        jobs,
        &work,
        &mut |job, reply| {
            replies.insert(job, reply);
            Ok(())
        },
    )?;
    let mut all = Vec::new();
    for (job, reply) in replies {
        let (passages, failure) = from_json(&Json::parse(&reply)?)?;
        all.extend(passages);
        if failure.is_some() {
            return Ok((all, keep(&trials.in_folder(&folder(job)), failure)?));
        }
    }
    Ok((all, None))
}

/// It stops after a slow trial of a kit's generator, since the plan must then change.
fn run_job(
    trials: &Trials,
    steps: &[Step],
    own: Range<usize>,
    growth: &Growth,
) -> Result<Report, Failure> {
    let mut passages = Vec::new();
    for step in own {
        let (Step { recipe, patience }, started) = (&steps[step], Instant::now());
        let used_before = process::children_time();
        let Ok(measure) = trials.generate(recipe)? else {
            continue;
        };
        let outcome = trials.judge(recipe, *patience)?;
        if outcome.judgement.verdict.is_failure() {
            return Ok((passages, Some((step, outcome))));
        }
        // On a busy machine, the clock would make every reference seem slow.
        let used = process::children_time().zip(used_before);
        let time = used.map_or(started.elapsed(), |(now, before)| now - before);
        passages.push(Passage {
            step,
            time,
            is_answered: !outcome.is_unanswered,
            tokens: measure.tokens,
            hash: measure.hash,
        });
        if trials.has_kit && (outcome.is_unanswered || growth.is_slow(time)) {
            break;
        }
    }
    Ok((passages, None))
}

/// A job may be another process, so its report travels as text.
fn to_json(report: Result<Report, Failure>) -> Json {
    let (passages, failure) = match report {
        Ok(report) => report,
        Err(failure) => return Json::object([("judgement", pack(Err(failure)))]),
    };
    let numbers = passages.iter().map(|it| {
        let (time, is_answered) = (it.time.as_micros(), u8::from(it.is_answered));
        format!(
            "{} {time} {is_answered} {} {} ",
            it.step, it.tokens, it.hash
        )
    });
    let mut members = vec![("passages", numbers.collect::<String>().into())];
    if let Some((step, outcome)) = failure {
        members.extend([
            ("step", (step as u64).into()),
            ("is_unanswered", outcome.is_unanswered.into()),
            ("needs_checks", outcome.needs_checks.into()),
            ("judgement", pack(Ok(outcome.judgement))),
        ]);
    }
    Json::object(members)
}

fn from_json(reply: &Json) -> Result<Report, Failure> {
    let words = reply["passages"].as_str().unwrap_or_default().split(' ');
    let numbers: Vec<u64> = words.flat_map(str::parse).collect();
    let passages = numbers.chunks_exact(5).map(|numbers| Passage {
        step: numbers[0] as usize,
        time: Duration::from_micros(numbers[1]),
        is_answered: numbers[2] == 1,
        tokens: numbers[3] as usize,
        hash: numbers[4],
    });
    if reply["judgement"].is_null() {
        return Ok((passages.collect(), None));
    }
    let outcome = Outcome {
        judgement: unpack(&reply["judgement"])?,
        is_unanswered: reply["is_unanswered"].as_bool() == Some(true),
        needs_checks: reply["needs_checks"].as_bool() == Some(true),
    };
    let step = reply["step"].as_f64().unwrap_or_default() as usize;
    Ok((passages.collect(), Some((step, outcome))))
}
