//! The table of runs, for the terminal, the page and JSON.

use std::time::SystemTime;

use super::interval::Interval;
use super::ranking::{pairs, Ranking};
use super::run::{seconds_since_1970, CaseTable, Run};
use super::summary::{finding, percentage};
use crate::cli::json::Json;
use crate::project::columns::{self, Align};

pub const COLUMNS: [(&str, Align); 9] = [
    ("run", Align::Right),
    ("age", Align::Right),
    ("cases", Align::Right),
    ("total", Align::Right),
    ("relative", Align::Right),
    ("failed", Align::Right),
    ("slowest", Align::Left),
    ("against the best (95%)", Align::Left),
    ("note", Align::Left),
];

pub struct Listing<'a> {
    /// The oldest first.
    pub runs: &'a [Run],
    pub rows: Vec<Row<'a>>,
    pub best: Option<&'a Run>,
    pub cases: &'a CaseTable,
    /// `None` with no objective.
    pub ranking: Option<&'a Ranking>,
}

pub struct Row<'a> {
    pub run: &'a Run,
    pub relative: Option<f64>,
    pub is_best: bool,
    /// Its mean gain over the best run, in points of relative score.
    pub gain: Option<Interval>,
}

impl<'a> Listing<'a> {
    pub fn new(runs: &'a [Run], cases: &'a CaseTable, ranking: Option<&'a Ranking>) -> Self {
        let best = ranking.and_then(|ranking| ranking.best_run(runs, runs.last()?));
        let row = |run: &'a Run| {
            let is_best = best.is_some_and(|best| std::ptr::eq(best, run));
            let against = ranking.zip(best).filter(|_| !is_best);
            Row {
                run,
                relative: ranking.map(|ranking| ranking.mean_relative_score(run)),
                is_best,
                gain: against.and_then(|(ranking, best)| ranking.mean_gain(&pairs(run, best))),
            }
        };
        Listing {
            runs,
            rows: runs.iter().map(row).collect(),
            best,
            cases,
            ranking,
        }
    }

    /// Puts the best first, or with no objective the highest total.
    pub fn sort_by_rank(&mut self) {
        let merit = |row: &Row| {
            let merit = row.relative.unwrap_or_else(|| row.run.total().as_f64());
            (row.is_best, merit)
        };
        self.rows.sort_by(|one, other| {
            let (one, other) = (merit(one), merit(other));
            other.0.cmp(&one.0).then(other.1.total_cmp(&one.1))
        });
    }

    pub fn text(&self) -> String {
        let rows: Vec<_> = self.rows.iter().map(|row| self.cells(row)).collect();
        columns::lines(&COLUMNS, &rows).join("\n")
    }

    /// One for each of `COLUMNS`.
    pub fn cells(&self, row: &Row) -> Vec<String> {
        let run = row.run;
        let slowest = |(case, seconds)| format!("{seconds:.3} s {}", self.cases.name(case));
        let against = match row.gain {
            Some(gain) => format!("{} {}", gain.brief(), finding(gain)),
            None if row.is_best => "best".to_owned(),
            None => String::new(),
        };
        vec![
            run.number.to_string(),
            age(seconds_since_1970(SystemTime::now()).saturating_sub(run.ended)),
            run.results.len().to_string(),
            run.total().to_string(),
            row.relative.map(percentage).unwrap_or_default(),
            run.failures().to_string(),
            run.slowest().map(slowest).unwrap_or_default(),
            against,
            run.label(),
        ]
    }

    pub fn json_lines(&self) -> String {
        let lines = self
            .rows
            .iter()
            .map(|row| self.json(row).to_string() + "\n");
        lines.collect()
    }

    fn json(&self, row: &Row) -> Json {
        let (run, slowest) = (row.run, row.run.slowest());
        let interval = |gain: Interval| {
            Json::object([
                ("mean", gain.mean.into()),
                ("low", gain.low().into()),
                ("high", gain.high().into()),
                ("within_noise", gain.is_within_noise().into()),
            ])
        };
        Json::object([
            ("run", run.number.into()),
            ("ended", run.ended.into()),
            ("note", run.note.as_str().into()),
            ("environment", Json::from_pairs(&run.environment)),
            ("cases", run.results.len().into()),
            ("total", run.total().into()),
            ("relative", row.relative.into()),
            ("failed", run.failures().into()),
            (
                "slowest_case",
                slowest.map(|it| self.cases.name(it.0)).into(),
            ),
            ("slowest_seconds", slowest.map(|it| it.1).into()),
            ("best", row.is_best.into()),
            ("against_best", row.gain.map(interval).into()),
        ])
    }
}

/// An age needs no time zone, which `std` does not know.
fn age(seconds: u64) -> String {
    match seconds / 60 {
        minutes @ 0..=119 => format!("{minutes} min"),
        minutes @ 120..=2879 => format!("{} h", minutes / 60),
        minutes => format!("{} d", minutes / (24 * 60)),
    }
}
