//! A scored package's total: the cases' results, added up along its tree of groups.

use std::collections::HashMap;
use std::path::PathBuf;

use super::problem::package::grading::{Aggregation, Group, Member};
use super::referee::verdict::Verdict;
use super::score::Score;
use crate::cli::program::Failure;

/// The verdicts of a failure, the worst first, with the names that a Kattis grader knows them by.
const FAILURES: [(Verdict, &str); 7] = [
    (Verdict::Fail, "JE"),
    (Verdict::RuntimeError, "RTE"),
    (Verdict::MemoryLimit, "MLE"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::OutputLimit, "OLE"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::PresentationError, "WA"),
];

/// Each case's verdict and the checker's score, by its input.
pub type Results = HashMap<PathBuf, (Verdict, Option<Score>)>;
/// Runs the package's grader with these arguments on this input, and returns what it prints.
pub type Grader<'a> = &'a dyn Fn(&[String], &str) -> Result<String, Failure>;

#[derive(Clone)]
pub struct Grade {
    pub name: String,
    pub verdict: Verdict,
    pub score: Score,
    pub maximum: Option<f64>,
}

/// Every group's grade, each after those of its own groups, so that the total is the last.
/// `None` if a case that counts has no result.
pub fn grades(
    root: &Group,
    results: &Results,
    grader: Grader,
) -> Result<Option<Vec<Grade>>, Failure> {
    let mut grades = Vec::new();
    let total = grade(root, results, grader, &mut grades)?;
    Ok(total.map(|_| grades))
}

fn grade(
    group: &Group,
    results: &Results,
    grader: Grader,
    grades: &mut Vec<Grade>,
) -> Result<Option<(Verdict, Score)>, Failure> {
    let unmet = (grades.iter()).find(|earlier| {
        earlier.verdict != Verdict::Accepted && group.required.contains(&earlier.name)
    });
    let unmet = unmet.map(|earlier| earlier.verdict);
    let mut parts = Vec::new();
    for member in group.members.iter().filter(|_| unmet.is_none()) {
        let part = match member {
            Member::Group(inner) => grade(inner, results, grader, grades)?,
            Member::Case {
                input,
                accepted,
                rejected,
            } => results.get(input).map(|&(verdict, score)| {
                let passed = verdict == Verdict::Accepted;
                let usual = Score::from(*if passed { accepted } else { rejected });
                (verdict, score.unwrap_or(usual))
            }),
        };
        let Some(part) = part else { return Ok(None) };
        parts.push(part);
        if group.stops_at_failure && part.0 != Verdict::Accepted {
            break;
        }
    }
    let (verdict, score) = match (unmet, &group.grader_flags) {
        (Some(verdict), _) => (verdict, Score::ZERO),
        (None, Some(flags)) => ask(grader, flags, &parts)?,
        (None, None) => (verdict_of(group, &parts), score_of(group, &parts)),
    };
    grades.push(Grade {
        name: group.name.clone(),
        verdict,
        score,
        maximum: group.maximum,
    });
    Ok(Some((verdict, score)))
}

fn verdict_of(group: &Group, parts: &[(Verdict, Score)]) -> Verdict {
    let (acceptance, verdicts) = (group.acceptance, parts.iter().map(|part| part.0));
    let mut failures = verdicts.clone().filter(|&it| it != Verdict::Accepted);
    let any_passes = verdicts.clone().any(|it| it == Verdict::Accepted);
    let failure = match acceptance.tells_first_failure {
        _ if acceptance.always || (acceptance.if_any_passes && any_passes) => None,
        true => failures.next(),
        false => failures.min_by_key(|&it| FAILURES.iter().position(|known| known.0 == it)),
    };
    failure.unwrap_or(Verdict::Accepted)
}

fn score_of(group: &Group, parts: &[(Verdict, Score)]) -> Score {
    let scores = parts.iter().map(|part| part.1);
    let score = match group.aggregation {
        Aggregation::Sum => Some(scores.sum()),
        Aggregation::Mean => (!parts.is_empty())
            .then(|| (scores.sum::<Score>().as_f64() / parts.len() as f64).into()),
        Aggregation::Least => scores.reduce(|one, other| if other < one { other } else { one }),
        Aggregation::Most => scores.reduce(|one, other| if other > one { other } else { one }),
        Aggregation::AllOrNothing => {
            let all_pass = parts.iter().all(|part| part.0 == Verdict::Accepted);
            group.maximum.filter(|_| all_pass).map(Score::from)
        }
    };
    score.unwrap_or(Score::ZERO)
}

/// The grader reads a line such as `AC 5` for each member, and prints one for the group.
fn ask(
    grader: Grader,
    flags: &[String],
    parts: &[(Verdict, Score)],
) -> Result<(Verdict, Score), Failure> {
    let names = || [(Verdict::Accepted, "AC")].into_iter().chain(FAILURES);
    let line = |(verdict, score): &(Verdict, Score)| {
        let name = names().find(|it| it.0 == *verdict).map_or("JE", |it| it.1);
        format!("{name} {score}\n")
    };
    let reply = grader(flags, &parts.iter().map(line).collect::<String>())?;
    let read = reply.trim().split_once(' ').and_then(|(name, score)| {
        let (verdict, _) = names().find(|it| it.1 == name)?;
        Some((verdict, Score::parse(score.trim())?))
    });
    read.ok_or_else(|| "the package's grader printed no verdict and score".into())
}
