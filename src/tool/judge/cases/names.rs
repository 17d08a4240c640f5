//! Cases by their names: shortening, sorting and choosing.

use std::collections::HashMap;

use super::case::Case;
use crate::cli::args::suggestion;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::counted;

/// The cases that `names` mean, or all if there are no names. `A..B` includes both its ends.
pub fn selected(mut cases: Vec<Case>, names: &[String]) -> Result<Vec<Case>, Failure> {
    let mut is_wanted = vec![names.is_empty(); cases.len()];
    for name in names {
        let is_named =
            |case: &Case| case.name == *name || (name.contains('.') && case.input.ends_with(name));
        let range = name
            .split_once("..")
            .filter(|_| !cases.iter().any(is_named));
        let range = range.map(|(first, last)| natural_key(first)..=natural_key(last));
        let is_meant = |case: &Case| match &range {
            Some(range) => range.contains(&natural_key(&case.name)),
            None => is_named(case),
        };
        if !cases.iter().any(is_meant) {
            let known = cases.iter().map(|case| case.name.as_str());
            return Err(format!("there is no case `{name}`{}", suggestion(name, known)).into());
        }
        let is_a_case = |end: &_| cases.iter().any(|case| natural_key(&case.name) == *end);
        if range
            .as_ref()
            .is_some_and(|it| !is_a_case(it.start()) || !is_a_case(it.end()))
        {
            let found = counted(cases.iter().filter(|case| is_meant(case)).count(), "case");
            note(format_args!(
                "warning: an end of `{name}` is no case; the range has {found}"
            ));
        }
        for (wanted, case) in is_wanted.iter_mut().zip(&cases) {
            *wanted |= is_meant(case);
        }
    }
    let mut is_wanted = is_wanted.into_iter();
    cases.retain(|_| is_wanted.next() == Some(true));
    Ok(cases)
}

/// `1.in` and `1.in.txt` would both be `1`, so each keeps its file's whole name.
pub(super) fn tell_namesakes_apart(cases: &mut [Case]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for case in cases.iter() {
        *counts.entry(case.name.clone()).or_default() += 1;
    }
    for case in cases.iter_mut().filter(|case| counts[&case.name] > 1) {
        let file = case.input.file_name().unwrap_or_default().to_string_lossy();
        let folders = case.name.rfind('/').map_or(0, |slash| slash + 1);
        case.name.replace_range(folders.., &file);
    }
}

/// `test/sample-1` becomes `sample-1`, if every case is in `test`.
pub fn drop_shared_folders(cases: &mut [Case]) {
    while let Some(slash) = cases.first().and_then(|case| case.name.find('/')) {
        let folder = cases[0].name[..=slash].to_owned();
        if !cases.iter().all(|case| case.name.starts_with(&folder)) {
            break;
        }
        for case in cases.iter_mut() {
            case.name.drain(..folder.len());
        }
    }
}

/// Sorts `2` before `10`: each run of digits counts by its length and then by its digits.
pub(super) fn natural_key(mut name: &str) -> Vec<(String, usize, String)> {
    let mut key = Vec::new();
    while !name.is_empty() {
        let (text, rest) = name.split_at(
            name.find(|letter: char| letter.is_ascii_digit())
                .unwrap_or(name.len()),
        );
        name = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = rest[..rest.len() - name.len()].trim_start_matches('0');
        key.push((text.to_lowercase(), digits.len(), digits.to_owned()));
    }
    key
}
