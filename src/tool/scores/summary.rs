//! The words for a score, and for how one run compares with another.

use std::cmp::Ordering;

use super::interval::Interval;
use super::ranking::{pairs, Pair, Ranking};
use super::run::{CaseResult, Run};
use crate::cli::terminal::counted;
use crate::judge::score::Score;

pub const SET_OBJECTIVE: &str = "set `objective` to \"min\" or \"max\" to rank the runs";
const WITHIN_NOISE: &str = "within noise";

/// `score 980 (99.490%, loss 5)`, against the best score before this one.
pub fn against_best(result: &CaseResult, ranking: &Ranking) -> Option<String> {
    let score = result.score?;
    let ranked = result.ranked_score(ranking.objective);
    let Some(best) = ranked.and(ranking.best_score(result.case)) else {
        return Some(format!("score {score}"));
    };
    let distance = if score < best {
        best - score
    } else {
        score - best
    };
    Some(if ranking.objective.prefers(score, best) {
        format!("score {score} (new best, gain {distance})")
    } else if score == best {
        format!("score {score} (100%)")
    } else {
        let relative = percentage(ranking.relative_score(result));
        format!("score {score} ({relative}, loss {distance})")
    })
}

/// `score 980 (-5)`
pub fn against_last(result: &CaseResult, last: Option<&CaseResult>) -> Option<String> {
    let score = result.score?;
    Some(match last.map(CaseResult::score_or_zero) {
        Some(last) if last != score => format!("score {score} ({})", (score - last).signed()),
        _ => format!("score {score}"),
    })
}

/// Only the best shows as 100%.
pub fn percentage(relative: f64) -> String {
    let shown = if relative < 100.0 {
        relative.min(99.999)
    } else {
        100.0
    };
    format!("{shown:.3}%")
}

/// Lines that count the gains and losses, and say whether they add up to more than noise.
/// `old_name` follows "Against".
pub fn ranked_comparison(new: &Run, old: &Run, old_name: &str, ranking: &Ranking) -> Vec<String> {
    let pairs = pairs(new, old);
    let [gains, losses, equal] = tally(&pairs, |pair| ranking.direction(pair));
    let (scope, gains) = (scope(new, &pairs), counted(gains, "gain"));
    let losses = format!("{losses} {}", if losses == 1 { "loss" } else { "losses" });
    let mut lines = vec![format!(
        "Against {old_name}{scope}: {gains}, {losses}, {equal} equal"
    )];
    if let Some(gain) = ranking.mean_gain(&pairs) {
        let finding = finding(gain);
        lines.push(format!("  mean relative score {gain}: {finding}"));
    }
    // Some contests rank by the plain total. A failure has no score to take a difference of.
    let passed: Vec<Pair> = pairs
        .iter()
        .copied()
        .filter(|it| it.both_passed())
        .collect();
    if let Some(change) = mean_change(&passed) {
        let scope = if passed.len() < pairs.len() {
            " where both passed"
        } else {
            ""
        };
        lines.push(format!("  mean score{scope} {change}"));
    }
    lines
}

/// The same with no objective, where nothing tells which run is better. `None` if they share no
/// case. A failure counts as 0.
pub fn plain_comparison(new: &Run, old: &Run, old_name: &str) -> Option<String> {
    let pairs = Some(pairs(new, old)).filter(|pairs| !pairs.is_empty())?;
    let sign = |pair: Pair| pair.change().partial_cmp(&Score::ZERO);
    let [higher, lower, equal] = tally(&pairs, |pair| sign(pair).unwrap_or(Ordering::Equal));
    let sum = pairs
        .iter()
        .map(|pair| pair.change())
        .sum::<Score>()
        .signed();
    let scope = scope(new, &pairs);
    let mut text =
        format!("{sum} against {old_name}{scope}: {higher} higher, {lower} lower, {equal} equal");
    if let Some(change) = mean_change(&pairs) {
        let finding = if change.is_within_noise() {
            WITHIN_NOISE
        } else {
            "a real change"
        };
        text += &format!("\n  mean score {change}: {finding}");
    }
    Some(text)
}

pub fn finding(gain: Interval) -> &'static str {
    match (gain.is_within_noise(), gain.mean > 0.0) {
        (true, _) => WITHIN_NOISE,
        (false, true) => "a real gain",
        (false, false) => "a real loss",
    }
}

fn mean_change(pairs: &[Pair]) -> Option<Interval> {
    let changes: Vec<f64> = pairs.iter().map(|pair| pair.change().as_f64()).collect();
    Interval::of(&changes)
}

/// How many are greater, less and equal.
fn tally(pairs: &[Pair], direction: impl Fn(Pair) -> Ordering) -> [usize; 3] {
    [Ordering::Greater, Ordering::Less, Ordering::Equal].map(|wanted| {
        pairs
            .iter()
            .filter(|&&pair| direction(pair) == wanted)
            .count()
    })
}

fn scope(new: &Run, pairs: &[Pair]) -> String {
    match pairs.len() {
        shared if shared < new.results.len() => format!(" on {}", counted(shared, "case")),
        _ => String::new(),
    }
}
