//! Two runs side by side, with the cases on which they differ most.

use std::cmp::Ordering;

use super::listing::Listing;
use super::ranking::{pairs, Pair};
use super::run::{CaseResult, Run};
use super::summary;
use crate::judge::score::Score;
use crate::project::columns::{self, Align};

const CASES_SHOWN: usize = 20;

pub struct Comparison {
    pub new: u64,
    pub old: u64,
    /// Lines that sum it up.
    pub summary: Vec<String>,
    /// The largest first.
    pub differences: Vec<Difference>,
}

pub struct Difference {
    /// The case, its old and new results, and the change in raw and in relative score.
    pub cells: Vec<String>,
    /// In points of relative score, or with no objective in raw score.
    pub size: f64,
}

impl Comparison {
    pub fn new(new: &Run, old: &Run, listing: &Listing) -> Comparison {
        let mut differing = pairs(new, old);
        let old_name = format!("run {}", old.number);
        let summary = match listing.ranking.filter(|_| !differing.is_empty()) {
            Some(ranking) => summary::ranked_comparison(new, old, &old_name, ranking).join("\n"),
            None => summary::plain_comparison(new, old, &old_name)
                .unwrap_or_else(|| "The runs share no case.".to_owned()),
        };
        differing.retain(|it| it.change() != Score::ZERO || it.new.verdict != it.old.verdict);
        let mut differences: Vec<_> = differing
            .iter()
            .map(|&it| difference(it, listing))
            .collect();
        differences.sort_by(|one, other| other.size.abs().total_cmp(&one.size.abs()));
        differences.truncate(CASES_SHOWN);
        Comparison {
            new: new.number,
            old: old.number,
            summary: summary.lines().map(str::to_owned).collect(),
            differences,
        }
    }

    /// Against the best other run, or with no objective the one before.
    pub fn of_last_run(listing: &Listing) -> Option<Comparison> {
        let (last, others) = listing.runs.split_last()?;
        let best = listing.ranking.and_then(|it| it.best_run(others, last));
        Some(Comparison::new(last, best.or(others.last())?, listing))
    }

    pub fn headings(&self) -> [String; 5] {
        let [old, new] = [self.old, self.new].map(|number| format!("run {number}"));
        ["case".into(), old, new, "change".into(), "relative".into()]
    }

    pub fn text(&self) -> String {
        let headings = self.headings();
        let mut columns: Vec<_> = headings
            .iter()
            .map(|it| (it.as_str(), Align::Right))
            .collect();
        columns[0].1 = Align::Left;
        let rows: Vec<_> = self.differences.iter().map(|it| it.cells.clone()).collect();
        let mut lines = self.summary.clone();
        if !rows.is_empty() {
            lines.extend(columns::lines(&columns, &rows));
        }
        lines.join("\n") + "\n"
    }
}

fn difference(pair: Pair, listing: &Listing) -> Difference {
    let gain = listing.ranking.map(|ranking| ranking.gain(pair));
    let named = match listing.ranking.map(|ranking| ranking.direction(pair)) {
        Some(Ordering::Greater) => "gain",
        Some(Ordering::Less) => "loss",
        _ => "equal",
    };
    let change = pair.new.score.and(pair.old.score).map(|_| pair.change());
    Difference {
        cells: vec![
            listing.cases.name(pair.new.case).to_owned(),
            outcome(pair.old),
            outcome(pair.new),
            change.map(Score::signed).unwrap_or_default(),
            gain.map_or(String::new(), |gain| format!("{gain:+.3} {named}")),
        ],
        size: gain.unwrap_or(pair.change().as_f64()),
    }
}

/// `1250`, `TLE` or `WA 60`.
fn outcome(result: &CaseResult) -> String {
    match result.score {
        Some(score) if result.passed() => score.to_string(),
        Some(score) => format!("{} {score}", result.verdict.code()),
        None => result.verdict.code().to_owned(),
    }
}
