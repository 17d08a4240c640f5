//! A run as text: one line of JSON, and then a line for each case, with tabs between its fields.
//!
//! ```text
//! {"ended":1798690845,"note":"longer cooling","environment":{"T":"5"},"objective":"max"}
//! 0000 9f3a5c0e71d2b846    AC     1250    1902
//! 0001 5be0c2d94a7f1e33    TLE    -       2001
//! ```
//!
//! The fields are the case's key, verdict, score and milliseconds. They are not JSON because every
//! `onefile test` reads all runs, and this reads with no allocation for a case.

use crate::cli::json::Json;
use crate::cli::terminal::printable;
use crate::judge::referee::verdict::Verdict;
use crate::judge::score::{Objective, Score};
use crate::project::package::string;
use crate::project::text::without_mark;
use crate::scores::run::{CaseResult, CaseTable, Run};

const ABSENT: &str = "-";

pub fn write(run: &Run, cases: &CaseTable) -> String {
    let header = Json::object([
        ("ended", run.ended.into()),
        ("note", run.note.as_str().into()),
        ("environment", Json::from_pairs(&run.environment)),
        ("objective", run.objective.map(Objective::name).into()),
    ]);
    let field = |value: Option<Json>| value.map_or(ABSENT.to_owned(), |value| value.to_string());
    let mut text = format!("{header}\n");
    for result in &run.results {
        let (key, verdict) = (cases.key(result.case), result.verdict.code());
        let score = field(result.score.map(Json::from));
        let milliseconds = field(result.milliseconds.map(Json::from));
        text += &format!("{key}\t{verdict}\t{score}\t{milliseconds}\n");
    }
    text
}

/// The run has no number yet. The error names the line.
pub fn read(text: &str, cases: &mut CaseTable) -> Result<Run, String> {
    let numbered = (1..).zip(without_mark(text).lines());
    let mut lines = numbered.filter(|(_, line)| !line.trim_start().is_empty());
    let (number, header) = lines.next().ok_or("it is empty")?;
    let header = Json::parse(header).map_err(|cause| format!("line {number}: {cause}"))?;
    let results = lines.map(|(number, line)| {
        read_result(line, cases).ok_or_else(|| {
            format!("line {number}: expected a case, a verdict, a score and milliseconds")
        })
    });
    let variables = header["environment"].members().iter();
    Ok(Run {
        number: 0,
        ended: header["ended"].as_f64().unwrap_or_default() as u64,
        note: string(&header["note"]),
        environment: (variables.map(|(name, value)| (name.clone(), string(value)))).collect(),
        objective: header["objective"].as_str().and_then(Objective::from_name),
        results: results.collect::<Result<_, _>>()?,
    })
}

fn read_result(line: &str, cases: &mut CaseTable) -> Option<CaseResult> {
    let mut fields = line.trim_end().splitn(4, '\t');
    Some(CaseResult {
        case: cases.id_of_key(fields.next()?),
        verdict: Verdict::from_code(fields.next()?)?,
        score: match fields.next()? {
            ABSENT => None,
            score => Some(Score::parse(score)?),
        },
        milliseconds: match fields.next()? {
            ABSENT => None,
            milliseconds => Some(milliseconds.parse().ok()?),
        },
    })
}

/// Reads a `scores.json`, which maps each case's key to its last score. It has 0 for a failure,
/// so a 0 is taken as one: under `min` it would be a best score that no run could reach.
pub fn read_last_scores(text: &str, cases: &mut CaseTable) -> Result<Vec<CaseResult>, String> {
    let Json::Object(members) = Json::parse(without_mark(text))? else {
        return Err("expected a JSON object".to_owned());
    };
    let read = |(key, score): &(String, Json)| {
        let key = printable(key);
        let score = Score::from_json(score).ok_or(format!("the score of `{key}` is no number"))?;
        Ok(CaseResult {
            case: cases.id_of_key(&key),
            verdict: match score == Score::ZERO {
                true => Verdict::WrongAnswer,
                false => Verdict::Accepted,
            },
            score: Some(score),
            milliseconds: None,
        })
    };
    members.iter().map(read).collect()
}
