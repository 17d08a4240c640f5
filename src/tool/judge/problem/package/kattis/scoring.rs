//! The tree of groups of a scored problem, by the legacy rules or by those of 2025-09.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::groups::{Groups, OwnScoring};
use crate::cli::program::Failure;
use crate::judge::cases::{Case, Worth};
use crate::judge::problem::package::grading::{Aggregation, Group, Member};

const SECRET_MAXIMUM: f64 = 100.0;

/// Also tells each case what it is worth. `None` if there are no cases.
pub fn tree(
    data: &Path,
    groups: &mut Groups,
    cases: &mut [Case],
) -> Result<Option<Group>, Failure> {
    if cases.is_empty() {
        return Ok(None);
    }
    let inputs: Vec<&Path> = cases.iter().map(|case| case.input.as_path()).collect();
    match groups.scores_as_legacy {
        true => legacy_group(data, data, groups, &inputs).map(Some),
        false => later_tree(data, groups, cases).map(Some),
    }
}

/// Every folder is a group. `inputs` are those of the cases below `folder`.
fn legacy_group(
    data: &Path,
    folder: &Path,
    groups: &mut Groups,
    inputs: &[&Path],
) -> Result<Group, Failure> {
    let settings = groups.of_folder(folder)?.legacy;
    let mut group = Group {
        stops_at_failure: !settings.continues,
        maximum: settings.maximum,
        grader_flags: (settings.has_custom_grader).then(|| settings.grader_flags.clone()),
        ..Group::named(&name_of(data, folder))
    };
    let mut by_entry: BTreeMap<&OsStr, Vec<&Path>> = BTreeMap::new();
    for &input in inputs {
        let entry = input
            .strip_prefix(folder)
            .ok()
            .and_then(|it| it.iter().next());
        by_entry
            .entry(entry.unwrap_or_default())
            .or_default()
            .push(input);
    }
    // Of two flags of one kind, the later wins.
    for flag in settings
        .grader_flags
        .iter()
        .filter(|_| !settings.has_custom_grader)
    {
        let acceptance = &mut group.acceptance;
        match flag.as_str() {
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Mean,
            "min" => group.aggregation = Aggregation::Least,
            "max" => group.aggregation = Aggregation::Most,
            "worst_error" | "first_error" | "always_accept" => {
                acceptance.always = flag == "always_accept";
                acceptance.tells_first_failure = flag == "first_error";
            }
            "accept_if_any_accepted" => acceptance.if_any_passes = true,
            "ignore_sample" if folder == data => drop(by_entry.remove(OsStr::new("sample"))),
            _ => {}
        }
    }
    for (entry, below) in by_entry {
        let path = folder.join(entry);
        group.members.push(match below[..] == [&path] {
            true => Member::Case {
                input: path,
                accepted: settings.accept_score.unwrap_or(1.0),
                rejected: settings.reject_score,
            },
            false => Member::Group(legacy_group(data, &path, groups, &below)?),
        });
    }
    Ok(group)
}

/// The groups are the folders directly in `secret` that have a file of settings.
fn later_tree(data: &Path, groups: &mut Groups, cases: &mut [Case]) -> Result<Group, Failure> {
    let secret = data.join("secret");
    let mut by_group: BTreeMap<PathBuf, Vec<&mut Case>> = BTreeMap::new();
    let mut samples = Group::named("sample");
    for case in cases {
        let Ok(below) = case.input.strip_prefix(&secret) else {
            case.terms.worth = Worth::Nothing;
            samples.members.push(Member::case(&case.input, 0.0));
            continue;
        };
        let top = secret.join(below.iter().next().unwrap_or_default());
        let is_group = top != case.input && groups.of_folder(&top)?.own.has_file;
        let folder = if is_group { top } else { secret.clone() };
        by_group.entry(folder).or_default().push(case);
    }
    let mut own = groups.of_folder(&secret)?.own;
    own.max_score.get_or_insert(SECRET_MAXIMUM);
    own.aggregation.get_or_insert(Aggregation::Sum);
    let mut all = later_group("secret", own, by_group.remove(&secret).unwrap_or_default());
    for (folder, cases) in by_group {
        let group = later_group(
            &name_of(data, &folder),
            groups.of_folder(&folder)?.own,
            cases,
        );
        all.members.push(Member::Group(group));
    }
    Ok(Group {
        maximum: all.maximum,
        members: vec![Member::Group(samples), Member::Group(all)],
        ..Group::named("")
    })
}

fn later_group(name: &str, own: OwnScoring, cases: Vec<&mut Case>) -> Group {
    let mut group = Group {
        aggregation: own.aggregation.unwrap_or(Aggregation::AllOrNothing),
        maximum: own.max_score.filter(|most| most.is_finite()),
        required: own.required,
        ..Group::named(name)
    };
    let worth = match (group.aggregation, group.maximum) {
        (Aggregation::AllOrNothing, _) => Worth::PassOrFail,
        (_, None) => Worth::Unbounded,
        (Aggregation::Sum, Some(most)) => Worth::UpTo(most / cases.len() as f64),
        (_, Some(most)) => Worth::UpTo(most),
    };
    for case in cases {
        case.terms.worth = worth;
        let full = if let Worth::UpTo(full) = worth {
            full
        } else {
            0.0
        };
        group.members.push(Member::case(&case.input, full));
    }
    group
}

fn name_of(data: &Path, folder: &Path) -> String {
    let below = folder.strip_prefix(data).unwrap_or(folder);
    below.to_string_lossy().replace('\\', "/")
}
