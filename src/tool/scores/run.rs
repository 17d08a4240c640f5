//! One run of a program on some cases, and how a case is recognised from run to run.

use std::collections::{BTreeMap, HashMap};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::cli::terminal::printable;
use crate::judge::cases::Case;
use crate::judge::referee::verdict::{Judgement, Verdict};
use crate::judge::score::{Objective, Score};
use crate::project::files;

/// Variables that the program was given, as names and values.
pub type Environment = Vec<(String, String)>;

#[derive(Default)]
pub struct Run {
    /// From 1 up, in the order in which the runs were kept.
    pub number: u64,
    /// When it ended, in seconds since 1970.
    pub ended: u64,
    pub note: String,
    pub environment: Environment,
    pub objective: Option<Objective>,
    /// The cases that scored or failed.
    pub results: Vec<CaseResult>,
}

#[derive(Clone, Copy)]
pub struct CaseResult {
    pub case: CaseId,
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub milliseconds: Option<u32>,
}

/// A place in a `CaseTable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseId(pub usize);

/// Numbers the cases of all runs. A case's key is its name, a space and a hash of its input, so a
/// regenerated case is a new one.
#[derive(Default)]
pub struct CaseTable {
    ids: HashMap<String, CaseId>,
    keys: Vec<String>,
}

impl Run {
    /// Each case's last result in `runs`, in the order of `CaseId`.
    pub fn of_last_results(runs: &[Run]) -> Run {
        let mut last = BTreeMap::new();
        for result in runs.iter().flat_map(|run| &run.results) {
            last.insert(result.case, *result);
        }
        Run {
            results: last.into_values().collect(),
            ..Run::default()
        }
    }

    pub fn total(&self) -> Score {
        self.results.iter().map(CaseResult::score_or_zero).sum()
    }

    pub fn failures(&self) -> usize {
        let results = self.results.iter();
        results.filter(|result| !result.passed()).count()
    }

    /// The slowest case, and its seconds.
    pub fn slowest(&self) -> Option<(CaseId, f64)> {
        let results = self.results.iter();
        let times = results.filter_map(|result| Some((result.milliseconds?, result.case)));
        let (milliseconds, case) = times.max()?;
        Some((case, f64::from(milliseconds) / 1000.0))
    }

    /// Its variables and its note, safe to print: `T=5 longer cooling`.
    pub fn label(&self) -> String {
        let label = format!("{} {}", assignments(&self.environment), self.note);
        printable(label.trim())
    }
}

impl CaseResult {
    /// `None` if the case has neither scored nor failed.
    pub fn of(case: &Case, judgement: &Judgement, cases: &mut CaseTable) -> Option<CaseResult> {
        (judgement.score.is_some() || judgement.verdict.is_failure()).then(|| CaseResult {
            case: cases.id_of_case(case),
            verdict: judgement.verdict,
            score: judgement.score,
            milliseconds: judgement.usage.time.as_millis().try_into().ok(),
        })
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn score_or_zero(&self) -> Score {
        self.score.unwrap_or(Score::ZERO)
    }

    /// The score that competes with others. A failure's partial points do where more is better,
    /// but a failure must never win by being cheap.
    pub fn ranked_score(&self, objective: Objective) -> Option<Score> {
        let is_partial = |score| objective == Objective::Max && score > Score::ZERO;
        (self.score).filter(|&score| self.passed() || is_partial(score))
    }
}

impl CaseTable {
    fn id_of_case(&mut self, case: &Case) -> CaseId {
        // An input that cannot be read gets its own verdict.
        let hash = files::hash(&case.input).unwrap_or(0);
        self.id_of_key(&format!("{} {hash:x}", printable(&case.name)))
    }

    pub fn id_of_key(&mut self, key: &str) -> CaseId {
        if let Some(&id) = self.ids.get(key) {
            return id;
        }
        let id = CaseId(self.keys.len());
        self.keys.push(key.to_owned());
        self.ids.insert(key.to_owned(), id);
        id
    }

    pub fn key(&self, id: CaseId) -> &str {
        &self.keys[id.0]
    }

    pub fn name(&self, id: CaseId) -> &str {
        let key = self.key(id);
        key.rsplit_once(' ').map_or(key, |(name, _)| name)
    }
}

/// `T=5 K=2`
pub fn assignments(environment: &[(String, String)]) -> String {
    let each = environment.iter();
    let each = each.map(|(name, value)| format!("{name}={value}"));
    each.collect::<Vec<_>>().join(" ")
}

pub fn seconds_since_1970(time: SystemTime) -> u64 {
    let since = time.duration_since(UNIX_EPOCH);
    since.map_or(0, |since| since.as_secs())
}
