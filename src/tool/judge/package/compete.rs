//! cargo-compete's `testcases/NAME.yml`, as its README describes it.

use std::path::Path;

use super::sheet::{Sample, Sheet};
use super::stated::Ignored;
use super::yaml::{Fault, Node, Value};
use crate::cli::program::Failure;
use crate::judge::cases::Terms;
use crate::judge::compare::{finite_number, Leniency, Tolerance};
use crate::project::judges::Spacing;

pub fn read(file: &Path) -> Result<Sheet, Failure> {
    Ignored::default().read_yaml(file, |top, ignored| {
        let mut sheet = Sheet::default();
        for (key, node) in top.entries()? {
            match key {
                "type" => sheet.stated.interactive = node.text()? == "Interactive",
                "timelimit" => sheet.stated.seconds = Some(seconds(node)?),
                "match" => sheet.terms = terms(node, ignored)?,
                "cases" => {
                    let samples = node.items()?.iter().map(|case| sample(case, ignored));
                    sheet.samples = samples.collect::<Result<_, _>>()?;
                }
                "extend" => {
                    for source in node.items()? {
                        if !is_own_folder(source, file)? {
                            ignored.add("extend", source);
                        }
                    }
                }
                _ => ignored.add(key, node),
            }
        }
        Ok(sheet)
    })
}

fn sample(case: &Node, ignored: &mut Ignored) -> Result<Sample, Fault> {
    let (mut sample, mut input) = (Sample::default(), None);
    for (key, node) in case.entries()? {
        match key {
            "name" => sample.name = node.text()?.to_owned(),
            "in" => input = Some(node.text()?.to_owned()),
            "out" => sample.expected = Some(node.text()?.to_owned()),
            "match" => sample.terms = Some(terms(node, ignored)?),
            _ => ignored.add(key, node),
        }
    }
    sample.input = input.ok_or_else(|| case.fault("this case has no `in`"))?;
    Ok(sample)
}

fn terms(rule: &Node, ignored: &mut Ignored) -> Result<Terms, Fault> {
    let (mut leniency, mut errors) = (Leniency::default(), [None; 2]);
    match &rule.value {
        // It writes this wherever it knows no better, so the judge's habit is the better guide.
        Value::Text(name) if name == "Lines" => return Ok(Terms::default()),
        Value::Text(name) if name == "Exact" => {}
        Value::Text(name) if name == "SplitWhitespace" => {
            leniency.matching.spacing = Spacing::Tokens
        }
        Value::Text(name) => return Err(rule.fault(format!("`{name}` is no way to match"))),
        _ => {
            leniency.matching.spacing = Spacing::Tokens;
            for (kind, node) in rule.entries()? {
                for (key, error) in node.entries()? {
                    match (kind, key) {
                        ("Float", "absolute_error") => errors[0] = Some(error.positive()?),
                        ("Float", "relative_error") => errors[1] = Some(error.positive()?),
                        ("Float", _) => ignored.add(key, error),
                        _ => ignored.add(kind, node),
                    }
                }
            }
        }
    }
    leniency.tolerance = Tolerance::for_all_numbers(errors[0], errors[1]);
    Ok(Terms {
        leniency: Some(leniency),
        flags: Vec::new(),
    })
}

/// Whether the entry of `extend` names the folder beside `file`, which is read in any case.
fn is_own_folder(source: &Node, file: &Path) -> Result<bool, Fault> {
    let path = source
        .entries()?
        .into_iter()
        .find(|&(key, _)| key == "path");
    let path = path.map(|(_, node)| node.text()).transpose()?;
    Ok(path.is_some_and(|path| file.with_file_name(path) == file.with_extension("")))
}

/// Such as `2s 500ms`.
fn seconds(node: &Node) -> Result<f64, Fault> {
    let part = |word: &str| {
        let (number, unit) = word.split_at(word.find(char::is_alphabetic)?);
        let milliseconds = match unit {
            "ms" => 1.0,
            "s" | "sec" => 1e3,
            "m" | "min" => 6e4,
            _ => return None,
        };
        Some(finite_number(number)? * milliseconds)
    };
    let sum: Option<f64> = node.words()?.into_iter().map(part).sum();
    let sum = sum.filter(|&sum| sum > 0.0).map(|sum| sum / 1e3);
    sum.ok_or_else(|| node.fault("expected a time such as `2s 500ms`"))
}
