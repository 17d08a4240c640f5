//! Writes the right side of a rule, with what the matcher took in the place of its variables.

use super::matcher::{Capture, Captures};
use super::pattern::Pattern;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{Body, Kind, Name, Token, Tokens};

/// `rounds` says which round each enclosing repetition is in.
pub fn transcribe(
    patterns: &[Pattern],
    captures: &Captures,
    expansion: u32,
    rounds: &mut Vec<usize>,
    out: &mut Vec<Token>,
) -> Option<()> {
    out.reserve(patterns.len());
    let written = |token: &Token| match expansion {
        0 => token.clone(),
        _ => Token {
            expansion,
            ..token.clone()
        },
    };
    for pattern in patterns {
        match pattern {
            Pattern::Token(token) => out.push(written(token)),
            Pattern::Group(token, inner) => {
                let mut group = token.clone();
                transcribe(
                    inner,
                    captures,
                    expansion,
                    rounds,
                    &mut group.body.as_mut()?.tokens,
                )?;
                out.push(group);
            }
            Pattern::Variable(token, _) => match current(captures, token.name(), rounds) {
                // In `$($token)*`, each keeps the space and the comments that it had.
                Some(Capture::One(value)) if patterns.len() == 1 && rounds.last() > Some(&0) => {
                    out.push(value.clone())
                }
                Some(Capture::One(value)) => out.push(value.clone().with_lead(token.lead)),
                Some(Capture::Many(_)) => return None,
                // A variable of a macro that this one defines.
                None => out.extend([
                    Token::new(Kind::Punct, "$", token.origin).with_lead(token.lead),
                    written(token).with_lead(""),
                ]),
            },
            Pattern::Repetition(repetition) => {
                let length = |name| match current(captures, name, rounds)? {
                    Capture::Many(values) => Some(values.len()),
                    Capture::One(_) => None,
                };
                for round in 0..repetition.variables.iter().copied().find_map(length)? {
                    out.extend(
                        repetition
                            .separator
                            .iter()
                            .filter(|_| round > 0)
                            .map(written),
                    );
                    rounds.push(round);
                    transcribe(&repetition.patterns, captures, expansion, rounds, out)?;
                    rounds.pop();
                }
            }
        }
    }
    Some(())
}

fn current<'a>(captures: &'a Captures, name: Name, rounds: &[usize]) -> Option<&'a Capture> {
    let mut capture = &captures.iter().find(|it| it.0 == name)?.1;
    for &round in rounds {
        if let Capture::Many(values) = capture {
            capture = values.get(round)?;
        }
    }
    Some(capture)
}

/// Turns fragments back into plain tokens. With `but_in_calls`, those that are passed on to
/// another macro stay in one piece, as they do for the compiler.
pub fn unwrap_fragments(tokens: Vec<Token>, but_in_calls: bool) -> Vec<Token> {
    unwrap(tokens, but_in_calls, false)
}

pub fn has_fragment(tokens: &[Token]) -> bool {
    (tokens.iter()).any(|token| token.kind == Kind::Fragment || has_fragment(token.inner()))
}

/// With `is_for_macro`, an expression must stay one token tree even where it stands alone.
fn unwrap(tokens: Vec<Token>, but_in_calls: bool, is_for_macro: bool) -> Vec<Token> {
    let mut out: Vec<Token> = Vec::with_capacity(tokens.len());
    let mut rest = tokens.into_iter();
    while let Some(mut token) = rest.next() {
        let is_arguments = token.kind == Kind::Group
            && out.before(out.len()) == "!"
            && out.len() >= 2
            && out[out.len() - 2].is_segment()
            && !is_among(
                out.at(out.len() - 2),
                "stringify concat cfg cfg_select env option_env",
            );
        // A group that is left alone stays shared.
        let is_unwrapped = !(but_in_calls && is_arguments) && has_fragment(token.inner());
        if let Some(body) = token.body.as_mut().filter(|_| is_unwrapped) {
            body.tokens = unwrap(
                std::mem::take(&mut body.tokens),
                but_in_calls,
                is_for_macro || is_arguments,
            );
        }
        if token.kind != Kind::Fragment {
            out.push(token);
            continue;
        }
        let mut inner = token.inner().to_vec();
        if let Some(first) = inner.first_mut() {
            first.lead = "";
        }
        // Parentheses keep the precedence that the fragment had as one piece.
        let is_call = inner
            .call_arguments(0)
            .is_some_and(|end| end + 1 == inner.len());
        let is_pointee = matches!(out.before(out.len()), "&" | "mut" | "const")
            || out.is(out.len().wrapping_sub(1), Kind::Lifetime);
        let is_alone = matches!(out.before(out.len()), "" | "," | "=")
            && matches!(rest.as_slice().at(0), "" | "," | ";");
        let is_loose = match token.text {
            "$expr" => inner.len() > 1 && !is_call && (!is_alone || is_for_macro),
            "$ty" if out.before(out.len()) == "as" && rest.as_slice().at(0).starts_with('<') => {
                true
            }
            "$ty" => is_pointee && inner.iter().any(|token| token.text == "+"),
            "$pat" => inner.iter().any(|token| token.text == "|"),
            _ => false,
        };
        if is_loose {
            inner = vec![Token::group("(", Body::of(inner), token.origin)];
        }
        if let Some(first) = inner.first_mut() {
            first.lead = token.lead;
        }
        out.append(&mut inner);
    }
    out
}
