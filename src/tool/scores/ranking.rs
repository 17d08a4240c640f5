//! Which scores and which runs are better, given the objective.
//!
//! A case's *relative score* is its share of the best score of any run on that case, in percent,
//! as AtCoder ranks. A failure gets 0. A run's is the mean over its cases, so that large and small
//! cases count alike. Two runs are compared on the cases that they share.

use std::cmp::Ordering;

use super::interval::Interval;
use super::run::{CaseId, CaseResult, Run};
use crate::judge::score::{Objective, Score};

pub struct Ranking {
    pub objective: Objective,
    /// By `CaseId`.
    bests: Vec<Option<Score>>,
}

/// One case in a run, and in the run that this is compared with.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub new: &'a CaseResult,
    pub old: &'a CaseResult,
}

impl Ranking {
    pub fn new(objective: Objective, runs: &[Run]) -> Ranking {
        let mut bests: Vec<Option<Score>> = Vec::new();
        for result in runs.iter().flat_map(|run| &run.results) {
            bests.resize(bests.len().max(result.case.0 + 1), None);
            let best = &mut bests[result.case.0];
            if let Some(score) = result.ranked_score(objective) {
                if best.map_or(true, |best| objective.prefers(score, best)) {
                    *best = Some(score);
                }
            }
        }
        Ranking { objective, bests }
    }

    pub fn best_score(&self, case: CaseId) -> Option<Score> {
        *self.bests.get(case.0)?
    }

    /// From 0 to 100.
    pub fn relative_score(&self, result: &CaseResult) -> f64 {
        let score = result.ranked_score(self.objective);
        match (score, self.best_score(result.case)) {
            (Some(score), Some(best)) if self.objective.prefers(best, score) => {
                // The smaller over the larger serves either objective, and negative scores too.
                let (score, best) = (score.as_f64(), best.as_f64());
                let ratio = (score / best).min(best / score);
                if ratio > 0.0 {
                    100.0 * ratio
                } else {
                    0.0
                }
            }
            (Some(_), _) => 100.0,
            (None, _) => 0.0,
        }
    }

    pub fn mean_relative_score(&self, run: &Run) -> f64 {
        let each = run.results.iter().map(|it| self.relative_score(it));
        each.sum::<f64>() / run.results.len().max(1) as f64
    }

    /// In points of relative score.
    pub fn gain(&self, pair: Pair) -> f64 {
        self.relative_score(pair.new) - self.relative_score(pair.old)
    }

    /// `Greater` for a gain. It is exact, where `gain` may round to 0.
    pub fn direction(&self, pair: Pair) -> Ordering {
        let scores = [pair.new, pair.old].map(|result| result.ranked_score(self.objective));
        match scores {
            [Some(new), Some(old)] if self.objective.prefers(new, old) => Ordering::Greater,
            [Some(new), Some(old)] if self.objective.prefers(old, new) => Ordering::Less,
            [new, old] => new.is_some().cmp(&old.is_some()),
        }
    }

    pub fn mean_gain(&self, pairs: &[Pair]) -> Option<Interval> {
        let gains: Vec<f64> = pairs.iter().map(|&pair| self.gain(pair)).collect();
        Interval::of(&gains)
    }

    /// The best of those that share a case with `latest`, which leaves out runs on inputs that
    /// have been replaced. Each challenges the best before it, so `runs` has the oldest first.
    pub fn best_run<'a>(&self, runs: &'a [Run], latest: &Run) -> Option<&'a Run> {
        let mut is_current = vec![false; self.bests.len()];
        for result in &latest.results {
            is_current[result.case.0] = true;
        }
        let competes = |run: &&Run| {
            let has_score = |it: &CaseResult| it.ranked_score(self.objective).is_some();
            run.results.iter().any(has_score) && run.results.iter().any(|it| is_current[it.case.0])
        };
        let better = |best, run| if self.beats(run, best) { run } else { best };
        runs.iter().filter(competes).reduce(better)
    }

    /// Luck is easier to have on few cases, so the run that has fewer must win beyond noise.
    fn beats(&self, new: &Run, old: &Run) -> bool {
        let pairs = pairs(new, old);
        match new.results.len().cmp(&old.results.len()) {
            Ordering::Less => self.mean_gain(&pairs).is_some_and(|gain| gain.low() > 0.0),
            Ordering::Greater => self
                .mean_gain(&pairs)
                .map_or(true, |gain| gain.high() >= 0.0),
            Ordering::Equal => {
                let gain: f64 = pairs.iter().map(|&pair| self.gain(pair)).sum();
                // Relative scores tie where large scores differ in their last digits.
                let balance: i64 = pairs.iter().map(|&it| self.direction(it) as i64).sum();
                gain > 0.0 || (gain == 0.0 && balance > 0)
            }
        }
    }
}

impl Pair<'_> {
    /// In raw score.
    pub fn change(self) -> Score {
        self.new.score_or_zero() - self.old.score_or_zero()
    }

    pub fn both_passed(self) -> bool {
        self.new.passed() && self.old.passed()
    }
}

/// The cases that the runs share, in the order of `new`.
pub fn pairs<'a>(new: &'a Run, old: &'a Run) -> Vec<Pair<'a>> {
    // They are usually in order already, and then this takes one pass.
    let mut sorted: Vec<&CaseResult> = old.results.iter().collect();
    sorted.sort_unstable_by_key(|result| result.case);
    let pair = |new: &'a CaseResult| {
        let place = sorted.binary_search_by_key(&new.case, |old| old.case);
        place.ok().map(|place| Pair {
            new,
            old: sorted[place],
        })
    };
    new.results.iter().filter_map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::referee::verdict::Verdict;
    use crate::scores::run::CaseTable;

    /// Each text is a run's scores, case by case. A score after `x` is that of a failure.
    fn rank(objective: Objective, texts: &[&str]) -> (Ranking, Vec<Run>) {
        let mut cases = CaseTable::default();
        let mut result = |(index, word): (usize, &str)| CaseResult {
            case: cases.id_of_key(&index.to_string()),
            verdict: match word.starts_with('x') {
                true => Verdict::WrongAnswer,
                false => Verdict::Accepted,
            },
            score: Score::parse(word.trim_start_matches('x')),
            milliseconds: None,
        };
        let run = |(number, text): (u64, &&str)| Run {
            number,
            results: text.split(' ').enumerate().map(&mut result).collect(),
            ..Run::default()
        };
        let runs: Vec<Run> = (1..).zip(texts).map(run).collect();
        (Ranking::new(objective, &runs), runs)
    }

    fn relative_scores(objective: Objective, texts: &[&str]) -> Vec<f64> {
        let (ranking, runs) = rank(objective, texts);
        runs.iter()
            .map(|run| ranking.mean_relative_score(run))
            .collect()
    }

    fn best(texts: &[&str]) -> u64 {
        let (ranking, runs) = rank(Objective::Max, texts);
        ranking
            .best_run(&runs, runs.last().unwrap())
            .unwrap()
            .number
    }

    #[test]
    fn a_failure_is_never_the_least_score() {
        let runs = ["10", "40", "x0", "x5", "x"];
        assert_eq!(
            relative_scores(Objective::Min, &runs),
            [100.0, 25.0, 0.0, 0.0, 0.0]
        );
        assert_eq!(
            relative_scores(Objective::Max, &runs),
            [25.0, 100.0, 0.0, 12.5, 0.0]
        );
    }

    #[test]
    fn zero_and_negative_scores_stay_between_0_and_100() {
        assert_eq!(relative_scores(Objective::Min, &["0", "5"]), [100.0, 0.0]);
        assert_eq!(
            relative_scores(Objective::Max, &["-2", "-8"]),
            [100.0, 25.0]
        );
        assert_eq!(
            relative_scores(Objective::Max, &["2", "-8", "0"]),
            [100.0, 0.0, 0.0]
        );
    }

    #[test]
    fn a_run_of_fewer_cases_must_win_beyond_noise() {
        assert_eq!(best(&["50 50 50 50", "60", "70 51"]), 1);
        assert_eq!(best(&["60", "50 50 50 50"]), 2);
        assert_eq!(best(&["50 50 50 50", "60 61 60"]), 2);
        assert_eq!(best(&["60 61 60", "50 50 50 50"]), 1);
        assert_eq!(best(&["1", "x x x"]), 1);
    }

    #[test]
    fn the_last_digit_of_a_large_score_decides() {
        assert_eq!(best(&["9223372036854775806", "9223372036854775807"]), 2);
        assert_eq!(best(&["9223372036854775807", "9223372036854775806"]), 1);
    }
}
