//! Where the predicates of conditions stand: in `cfg`, `cfg_attr`, `cfg!` and `cfg_select!`.

use std::ops::Range;

use super::attribute;
use super::token::{Token, Tokens};

/// The predicates directly inside the group at `index`.
pub fn predicates(tokens: &[Token], index: usize, is_attribute: bool) -> Vec<Range<usize>> {
    let inside = tokens.inner_at(index);
    let mut ranges = match (tokens.at(index.wrapping_sub(2)), tokens.before(index)) {
        (_, "cfg" | "cfg_attr") if is_attribute => Vec::from_iter(Some(0..inside.find(0, ","))),
        ("cfg", "!") => Vec::from_iter(Some(0..inside.find(0, ","))),
        ("cfg_select", "!") => arms(inside).map(|(predicate, _)| predicate).collect(),
        _ => Vec::new(),
    };
    ranges.retain(|range| !range.is_empty() && inside.at(range.start) != "_");
    ranges
}

/// Replaces each predicate in the code, and keeps the shape of all around them.
pub fn replace(tokens: &mut [Token], is_attribute: bool, new: &impl Fn(&[Token]) -> Vec<Token>) {
    for index in 0..tokens.len() {
        let ranges = predicates(tokens, index, is_attribute);
        let is_attribute = is_attribute || attribute::opens(tokens, index);
        // A group that is left alone stays shared.
        let may_change = !ranges.is_empty() || may_have_any(tokens.inner_at(index));
        if let Some(body) = tokens[index].body.as_mut().filter(|_| may_change) {
            for range in ranges.into_iter().rev() {
                let mut predicate = new(&body.tokens[range.clone()]);
                predicate[0].lead = body.tokens[range.start].lead;
                body.tokens.splice(range, predicate);
            }
            replace(&mut body.tokens, is_attribute, new);
        }
    }
}

fn may_have_any(tokens: &[Token]) -> bool {
    (tokens.iter()).any(|it| it.text.starts_with("cfg") || may_have_any(it.inner()))
}

/// The predicates in the code, at any depth.
pub fn all(code: &[Token]) -> Vec<&[Token]> {
    let mut all = Vec::new();
    code.visit(&mut |list, index| {
        if list[index].body.is_some() {
            let ranges = predicates(list, index, true).into_iter();
            all.extend(ranges.map(|range| &list.inner_at(index)[range]));
        }
    });
    all
}

/// The predicate and the code of each arm of a `cfg_select!`.
pub fn arms(tokens: &[Token]) -> impl Iterator<Item = (Range<usize>, &[Token])> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let arrow = Some(tokens.find(start, "=>")).filter(|&arrow| arrow < tokens.len())?;
        // Only the comma before the next predicate is sure to end an expression.
        let next = tokens.find(arrow + 1, "=>");
        let comma = (arrow..next)
            .rfind(|&at| tokens.at(at) == "," && (next < tokens.len() || at + 1 == next));
        let (code, end) = match tokens.at(arrow + 1) {
            "{" => (tokens.inner_at(arrow + 1), arrow + 2),
            _ => (
                &tokens[arrow + 1..comma.unwrap_or(next)],
                comma.unwrap_or(next),
            ),
        };
        let predicate = start..arrow;
        start = end + usize::from(tokens.at(end) == ",");
        Some((predicate, code))
    })
}

pub fn is_feature_test(tokens: &[Token], index: usize) -> bool {
    tokens.at(index) == "feature" && tokens.at(index + 1) == "="
}

/// Whether `is_wanted` holds at some place in the code's predicates.
pub fn has_test(tokens: &[Token], is_wanted: impl Fn(&[Token], usize) -> bool) -> bool {
    let mut is_found = false;
    for predicate in all(tokens) {
        predicate.visit(&mut |list, index| is_found |= is_wanted(list, index));
    }
    is_found
}
