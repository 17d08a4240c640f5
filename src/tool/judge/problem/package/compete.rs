//! cargo-compete's `testcases/NAME.yml`, as its README describes it.

use std::path::Path;

use super::contents::{Package, Protocol, Sample};
use super::unknown::Unknown;
use super::yaml::{Fault, Node, Value};
use crate::cli::program::Failure;
use crate::cli::units::duration;
use crate::judge::cases::Terms;
use crate::judge::compare::{finite_number, Leniency, Tolerance};
use crate::judge::problem::helper::{Helper, Role};
use crate::judge::process::Program;
use crate::project::judges::Spacing;

/// Its checker finds the three files in variables, and has no arguments.
const CHECKER_PROLOGUE: &str =
    r#"export INPUT="$1" ACTUAL_OUTPUT="$2" EXPECTED_OUTPUT="$3"; set --"#;

pub fn read(file: &Path, folder: &Path) -> Result<Package, Failure> {
    Unknown::default().read_yaml(file, &[], |top, unknown| {
        let mut package = Package::of_folder(folder);
        let checker = top.get("match").and_then(|rule| rule.get("Checker"));
        for (key, node) in top.entries()? {
            match key {
                "type" => package.stated.interactive = node.text()? == "Interactive",
                "timelimit" => package.stated.time = Some(duration(seconds(node)?)),
                "match" if checker.is_some() => {}
                "match" => package.home.terms = terms(node)?,
                "cases" => {
                    for case in node.items()? {
                        (package.samples).push(sample(case, checker.is_some(), unknown)?);
                    }
                }
                "extend" => {
                    for source in node.items()? {
                        // An entry without a path stands for files in cargo-compete's own cache.
                        match source.get("path").map(Node::text).transpose()? {
                            Some(path) => package.searched.push(file.with_file_name(path)),
                            None => unknown.add("extend", source),
                        }
                    }
                }
                _ => unknown.add(key, node),
            }
        }
        if let Some(checker) = checker {
            package.conventions.protocol = Protocol::CargoCompete;
            (package.stated.helpers).insert(Role::Checker, script(checker, file)?);
        }
        Ok(package)
    })
}

fn sample(case: &Node, has_checker: bool, unknown: &mut Unknown) -> Result<Sample, Fault> {
    let (mut sample, mut input) = (Sample::default(), None);
    for (key, node) in case.entries()? {
        match key {
            "name" => sample.name = node.text()?.to_owned(),
            "in" => input = Some(node.text()?.to_owned()),
            "out" => sample.expected = Some(node.text()?.to_owned()),
            "match" if has_checker => return Err(node.refusal("a case's `match` beside a checker")),
            "match" => sample.terms = Some(terms(node)?),
            "timelimit" => return Err(node.refusal("a `timelimit` for one case")),
            _ => unknown.add(key, node),
        }
    }
    sample.input = input.ok_or_else(|| case.fault("this case has no `in`"))?;
    Ok(sample)
}

/// It runs in the crate's folder, which is the one that holds `testcases`.
fn script(checker: &Node, file: &Path) -> Result<Helper, Fault> {
    let line = checker.get("cmd");
    let line = line.ok_or_else(|| checker.fault("this checker has no `cmd`"))?;
    let script = format!("{CHECKER_PROLOGUE}\n{}", line.text()?);
    let words = ["bash", "-c", &script, "checker"].map(Into::into);
    let beside = file.with_file_name(".");
    let folder = match beside.canonicalize() {
        Ok(real) if real.ends_with("testcases") => real.with_file_name("."),
        _ => beside,
    };
    Ok(Helper::Command(
        Program::Words(words.into()).in_folder(&folder),
    ))
}

fn terms(rule: &Node) -> Result<Terms, Fault> {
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
                        ("Float", _) => return Err(error.refusal(format!("`{key}`"))),
                        _ => return Err(node.refusal(format!("`{kind}` here"))),
                    }
                }
            }
        }
    }
    leniency.tolerance = Tolerance::for_all_numbers(errors[0], errors[1]);
    Ok(Terms::comparing(leniency))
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
