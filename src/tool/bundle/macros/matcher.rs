//! Matches a call's arguments against the left side of a rule.
//!
//! Finding faults is the compiler's job, so the matcher only has to find the rule that fits.

use super::fragment;
use super::pattern::{self, Pattern, Repetition};
use crate::bundle::syntax::token::{Kind, Name, Token, Tokens};

pub enum Capture {
    One(Token),
    /// One for each round of a repetition.
    Many(Vec<Capture>),
}

/// A rule has few variables, so a list is faster than a table.
pub type Captures = Vec<(Name, Capture)>;

/// What each variable takes, if the arguments fit.
pub fn match_arguments(matcher: &[Pattern], arguments: &[Token]) -> Option<Captures> {
    match_whole(matcher, arguments).or_else(|| {
        let may_split = pattern::has_type_before_angle(matcher);
        may_split.then(|| match_whole(matcher, &split_angles(arguments)))?
    })
}

fn match_whole(patterns: &[Pattern], tokens: &[Token]) -> Option<Captures> {
    let mut captures = Captures::new();
    let end = match_sequence(patterns, tokens, 0, &mut captures)?;
    (end == tokens.len()).then_some(captures)
}

/// Splits each `>>` that closes angle brackets, since a type may end between its halves.
fn split_angles(tokens: &[Token]) -> Vec<Token> {
    let (mut split, mut depth) = (Vec::new(), 0);
    for mut token in tokens.iter().cloned() {
        if let (Kind::Group, Some(body)) = (token.kind, &mut token.body) {
            body.tokens = split_angles(&body.tokens);
        }
        let closes_two = token.text == ">>" && depth >= 2;
        depth = 0.max(depth + token.angles());
        if closes_two {
            token.text = ">";
            split.push(token.clone());
        }
        split.push(token);
    }
    split
}

/// Matches `patterns` from `index` on, and returns the index after the match.
pub fn match_sequence(
    patterns: &[Pattern],
    tokens: &[Token],
    mut index: usize,
    captures: &mut Captures,
) -> Option<usize> {
    for pattern in patterns {
        index = match pattern {
            Pattern::Token(token) => (tokens.at(index) == token.text).then_some(index + 1)?,
            Pattern::Group(token, inner) => {
                let group = tokens.get(index).filter(|group| group.text == token.text)?;
                let end = match_sequence(inner, group.inner(), 0, captures)?;
                (end == group.inner().len()).then_some(index + 1)?
            }
            Pattern::Variable(token, specifier) => {
                let (fragment, length) = fragment::take(specifier, &tokens[index..], token.origin)?;
                captures.push((token.name(), Capture::One(fragment)));
                index + length
            }
            Pattern::Repetition(repetition) => match_rounds(repetition, tokens, index, captures)?,
        };
    }
    Some(index)
}

fn match_rounds(
    repetition: &Repetition,
    tokens: &[Token],
    first: usize,
    captures: &mut Captures,
) -> Option<usize> {
    let mut lists = Vec::from_iter(repetition.variables.iter().map(|&name| (name, Vec::new())));
    let (mut index, mut round) = (first, Captures::new());
    while repetition.operator != "?" || index == first {
        let start = match &repetition.separator {
            Some(_) if index == first => index,
            Some(separator) if tokens.at(index) == separator.text => index + 1,
            Some(_) => break,
            None => index,
        };
        match match_sequence(&repetition.patterns, tokens, start, &mut round) {
            Some(end) if end > index => index = end,
            _ => break,
        }
        for (name, capture) in round.drain(..) {
            lists.iter_mut().find(|it| it.0 == name)?.1.push(capture);
        }
    }
    captures.extend(
        lists
            .into_iter()
            .map(|(name, list)| (name, Capture::Many(list))),
    );
    (repetition.operator != "+" || index > first).then_some(index)
}
