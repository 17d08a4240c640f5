//! A run's scores, beside those that the same cases got last time.

use std::collections::hash_map::DefaultHasher;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::cli::json::Json;
use crate::cli::program::note;
use crate::cli::terminal::{counted, short_path};
use crate::judge::build::store;
use crate::judge::cases::Case;
use crate::judge::referee::verdict::{Judgement, Verdict};

pub struct Scores {
    file: PathBuf,
    /// By `key`. A run of some cases leaves the others' scores as they are.
    last: BTreeMap<String, f64>,
    /// The cases that have scored or failed.
    cases: Vec<(Case, Option<f64>)>,
}

impl Scores {
    /// `folder` is the problem's place in the store.
    pub fn recall(folder: &Path) -> Scores {
        let file = folder.join("scores.json");
        let stored = Json::parse(&fs::read_to_string(&file).unwrap_or_default());
        let entry = |(key, score): &(String, Json)| Some((key.clone(), score.as_f64()?));
        let last = stored.iter().flat_map(Json::members).filter_map(entry);
        Scores {
            file,
            last: last.collect(),
            cases: Vec::new(),
        }
    }

    /// Notes the case, and returns the words for its row: `score 12.5 (+2)`.
    pub fn add(&mut self, case: &Case, judgement: &Judgement) -> Option<String> {
        if judgement.score.is_some() || judgement.verdict != Verdict::Accepted {
            self.cases
                .push((case.clone(), judgement.score.map(|it| it.as_f64())));
        }
        let score = judgement.score?.as_f64();
        Some(match self.last.get(&key(case)) {
            Some(&last) if last != score => format!("score {score} ({})", signed(score - last)),
            _ => format!("score {score}"),
        })
    }

    /// Stores the scores, and sums them up. A failed case counts as 0. `None` if none scored.
    pub fn conclude(mut self) -> Option<String> {
        self.cases.iter().find_map(|(_, score)| *score)?;
        let (mut total, mut changes) = (0.0, Vec::new());
        for (case, score) in &self.cases {
            let score = score.unwrap_or(0.0);
            total += score;
            changes.extend(self.last.insert(key(case), score).map(|last| score - last));
        }
        let entries = self.last.iter();
        let json = Json::object(entries.map(|(key, &score)| (key.as_str(), score.into())));
        if let Err(error) = store::put(&self.file, |path| fs::write(path, json.to_string())) {
            let file = short_path(&self.file);
            note(format_args!(
                "warning: cannot keep the scores in {file}: {error}"
            ));
        }
        let against = comparison(&changes, self.cases.len());
        Some(format!("Total score {}{against}", decimal(total)))
    }
}

/// Higher is not always better, so this does not say which run was.
fn comparison(changes: &[f64], cases: usize) -> String {
    let count = |wanted: fn(&&f64) -> bool| changes.iter().filter(wanted).count();
    let (higher, lower) = (
        count(|change| **change > 0.0),
        count(|change| **change < 0.0),
    );
    let scope = match changes.len() {
        0 => return String::new(),
        shared if shared < cases => format!(" on {}", counted(shared, "case")),
        _ => String::new(),
    };
    let (sum, equal) = (signed(changes.iter().sum()), changes.len() - higher - lower);
    format!(", {sum} against the last run{scope}: {higher} higher, {lower} lower, {equal} equal")
}

/// With the 10 decimals of testlib's points, or as many as are no noise from adding up.
fn decimal(number: f64) -> String {
    let whole_digits = format!("{:.0}", number.abs()).len();
    let decimals = 13usize.saturating_sub(whole_digits).clamp(1, 10);
    let text = format!("{number:.decimals$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn signed(number: f64) -> String {
    let sign = if number < 0.0 { '-' } else { '+' };
    format!("{sign}{}", decimal(number.abs()))
}

/// The name and a hash of the input, so that a regenerated case is a new one.
fn key(case: &Case) -> String {
    format!("{} {:x}", case.name, hash_of(&case.input).unwrap_or(0))
}

fn hash_of(path: &Path) -> io::Result<u64> {
    let (mut reader, mut hasher) = (BufReader::new(File::open(path)?), DefaultHasher::new());
    while let length @ 1.. = reader.fill_buf()?.len() {
        hasher.write(reader.buffer());
        reader.consume(length);
    }
    Ok(hasher.finish())
}
