//! A validator's flags, and what Kattis's default validator makes of them.

use crate::judge::compare::{finite_number, Leniency, Tolerance};
use crate::judge::problem::package::yaml::{Fault, Node, Value};
use crate::project::judges::{Matching, Spacing};

pub fn words(node: &Node) -> Result<Vec<String>, Fault> {
    if let Value::Map(_) = node.value {
        return Err(node.refusal("flags for one validator of several"));
    }
    Ok(node.words()?.into_iter().map(str::to_owned).collect())
}

/// `line` is where to point the user.
pub fn leniency(flags: &[String], line: usize) -> Result<Leniency, Fault> {
    let (mut spacing, mut ignore_case) = (Spacing::Tokens, true);
    let (mut absolute, mut relative) = (None, None);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut error = || {
            let number = flags.next().and_then(|word| finite_number(word));
            let missing = || Fault(line, format!("`{flag}` needs a number from 0 up"));
            let error = number.filter(|&error| error >= 0.0);
            error.ok_or_else(missing).map(Some)
        };
        match flag.as_str() {
            "case_sensitive" => ignore_case = false,
            "space_change_sensitive" => spacing = Spacing::Exact,
            "float_absolute_tolerance" => absolute = error()?,
            "float_relative_tolerance" => relative = error()?,
            "float_tolerance" => [absolute, relative] = [error()?; 2],
            _ => {
                return Err(Fault(
                    line,
                    format!("the default validator has no flag `{flag}`"),
                ))
            }
        }
    }
    Ok(Leniency {
        tolerance: Tolerance::for_all_numbers(absolute, relative),
        ..Leniency::from(Matching {
            spacing,
            ignore_case,
        })
    })
}
