//! The scores' part in `onefile test`: shows each score beside the earlier ones, keeps the run,
//! and says how it compares.

use std::time::SystemTime;

use super::listing::Listing;
use super::ranking::Ranking;
use super::run::{assignments, seconds_since_1970, CaseResult, Environment, Run};
use super::store::{History, Store, Submission};
use super::summary::{self, SET_OBJECTIVE};
use super::vary;
use crate::cli::args::Args;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::printable;
use crate::judge::report::Report;
use crate::judge::score::Objective;
use crate::judge::trial::Trial;

/// What `--note` and `--vary` ask for.
pub struct RunOptions {
    note: String,
    environments: Vec<Environment>,
}

/// What a case's score is shown against. The earlier runs themselves are not held while cases
/// run, since a program's peak memory starts from ours.
enum Baseline {
    Best(Ranking),
    /// Each case's last result, in the order of `CaseId`.
    Last(Run),
}

impl Default for RunOptions {
    fn default() -> RunOptions {
        RunOptions {
            note: String::new(),
            environments: vec![Environment::new()],
        }
    }
}

impl RunOptions {
    pub fn read(args: &Args) -> Result<RunOptions, Failure> {
        let environments = vary::environments(&args.values("--vary"));
        Ok(RunOptions {
            note: args.value("--note").unwrap_or_default().to_owned(),
            environments: environments.map_err(|cause| args.misuse(cause))?,
        })
    }
}

impl Baseline {
    /// What a case's row says of its score.
    fn label(&self, result: &CaseResult) -> Option<String> {
        match self {
            Baseline::Best(ranking) => summary::against_best(result, ranking),
            Baseline::Last(last) => {
                let place = last
                    .results
                    .binary_search_by_key(&result.case, |it| it.case);
                summary::against_last(result, place.ok().map(|place| &last.results[place]))
            }
        }
    }
}

/// Judges the cases once in each environment, and keeps each run that has to do with scores.
pub fn judge(options: &RunOptions, trial: &Trial, report: &mut Report) -> Result<(), Failure> {
    let (mut store, objective) = (Store::of(trial.problem), trial.problem.objective);
    let (baseline, has_history) = recall(&mut store, objective);
    let (mut runs, mut is_graded) = (Vec::new(), false);
    for environment in &options.environments {
        report.set_variables(environment);
        if !environment.is_empty() {
            report.say(&format!("With {}", printable(&assignments(environment))))?;
        }
        let mut results = Vec::new();
        let grade = trial.report(report, environment, |case, judgement| {
            let result = CaseResult::of(case, judgement, &mut store.cases)?;
            results.push(result);
            baseline.label(&result)
        })?;
        if trial.built.program.is_err() {
            break;
        }
        is_graded = grade.is_some();
        // A run whose every case crashed has no score, and belongs in the list all the same.
        let has_score = results.iter().any(|result| result.score.is_some());
        let is_broken = results.len() == trial.cases.len() && (has_history || objective.is_some());
        if !has_score && !is_broken {
            continue;
        }
        let run = Run {
            number: 0,
            ended: seconds_since_1970(SystemTime::now()),
            note: options.note.clone(),
            environment: environment.clone(),
            objective,
            results,
        };
        runs.push(keep(run, trial, &store));
    }
    match &runs[..] {
        [] => Ok(()),
        // The package's groups have made its total, which is no plain sum.
        [_] if is_graded => Ok(()),
        [_] => report.say(&conclusion(runs.remove(0), &baseline, &mut store)),
        _ => report.say(&ranked_table(runs, &mut store)),
    }
}

/// Also tells whether there is any earlier run.
fn recall(store: &mut Store, objective: Option<Objective>) -> (Baseline, bool) {
    let History { runs, faults } = store.history();
    for fault in faults {
        note(format_args!("warning: {fault}"));
    }
    let baseline = match objective {
        Some(objective) => Baseline::Best(Ranking::new(objective, &runs)),
        None => Baseline::Last(Run::of_last_results(&runs)),
    };
    (baseline, !runs.is_empty())
}

/// Gives the run its number. One that cannot be kept has 0, and still has its verdicts.
fn keep(run: Run, trial: &Trial, store: &Store) -> Run {
    let text = &trial.built.text;
    let submission = (trial.built.file.as_deref()).map(|file| Submission { file, text });
    let number = store.add(&run, submission).unwrap_or_else(|fault| {
        note(format_args!("warning: this run is not kept: {fault}"));
        0
    });
    Run { number, ..run }
}

/// Every other run, with those that have ended meanwhile, and then `own`.
fn with_history(own: Vec<Run>, store: &mut Store) -> Vec<Run> {
    let mut runs = store.history().runs;
    runs.retain(|run| own.iter().all(|own| own.number != run.number));
    runs.extend(own);
    runs
}

fn conclusion(run: Run, baseline: &Baseline, store: &mut Store) -> String {
    let (number, total) = (run.number, format!("Total score {}", run.total()));
    let mut lines = Vec::new();
    match baseline {
        Baseline::Last(last) => {
            let comparison = summary::plain_comparison(&run, last, "the last run");
            lines.push(comparison.map_or(total.clone(), |text| format!("{total}, {text}")));
        }
        Baseline::Best(before) => {
            let runs = with_history(vec![run], store);
            let (run, others) = runs.split_last().expect("it ends with this run");
            let ranking = Ranking::new(before.objective, &runs);
            let relative = summary::percentage(ranking.mean_relative_score(run));
            lines.push(format!("{total}, relative score {relative}"));
            if let Some(best) = ranking.best_run(others, run) {
                let name = format!("the best other run, {}", best.number);
                lines.extend(summary::ranked_comparison(run, best, &name, &ranking));
            }
        }
    }
    lines.extend(match (number, baseline) {
        (0, _) => None,
        (_, Baseline::Best(_)) => Some(format!("Kept as run {number}")),
        (_, Baseline::Last(_)) => Some(format!("Kept as run {number}; {SET_OBJECTIVE}")),
    });
    lines.join("\n")
}

/// The runs of `--vary`, each against the best of them.
fn ranked_table(own: Vec<Run>, store: &mut Store) -> String {
    let (count, objective) = (own.len(), own[0].objective);
    let runs = with_history(own, store);
    let ranking = objective.map(|objective| Ranking::new(objective, &runs));
    let mut listing = Listing::new(&runs[runs.len() - count..], &store.cases, ranking.as_ref());
    listing.sort_by_rank();
    match objective {
        Some(_) => listing.text(),
        None => format!(
            "{}\nThe highest total is first; {SET_OBJECTIVE}",
            listing.text()
        ),
    }
}
