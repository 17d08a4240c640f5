//! Expands `macro_rules!` calls, to learn which modules and items they declare.
//!
//! Where no rule is found to fit, the callers treat the call as one that could declare anything.

mod calls;
mod fragment;
mod hygiene;
mod matcher;
mod pattern;
mod scope;
mod transcriber;

use super::syntax::token::{visit_mut, Name, Token, Tokens};
pub use calls::{called_macros, is_exported, CallGraph};
pub use hygiene::{looks_like_variable, rename_variables};
use matcher::{match_arguments, match_sequence, Capture, Captures};
pub use pattern::{matchers, transcribers};
use pattern::{parse, Pattern};
pub use scope::TextualScope;
use transcriber::transcribe;
pub use transcriber::{has_fragment, unwrap_fragments};

/// How deep calls are followed into the expansions of other calls.
pub const MAX_DEPTH: usize = 512;

/// How many tokens the expansions of one call may have, so that a runaway macro ends.
pub const TOKEN_BUDGET: usize = 1_000_000;

pub struct Macro {
    /// What is between the braces of `macro_rules! name {…}`.
    pub tokens: Vec<Token>,
    /// Each rule's matcher and transcriber.
    rules: Vec<(Vec<Pattern>, Vec<Pattern>)>,
}

impl Macro {
    pub fn new(rules: &[Token]) -> Macro {
        Macro::anchored(rules, "$crate")
    }

    /// `anchor` takes the place of `$crate`.
    pub fn anchored(rules: &[Token], anchor: Name) -> Macro {
        let mut tokens = rules.to_vec();
        visit_mut(&mut tokens, &mut |token| {
            if token.text == "$crate" {
                token.text = anchor;
            }
        });
        let rules = tokens.split(|token| token.text == ";");
        let rules = rules.filter(|rule| rule.len() == 3);
        let rules = rules.map(|rule| (parse(rule[0].inner(), true), parse(rule[2].inner(), false)));
        let rules = rules.collect();
        Macro { tokens, rules }
    }

    /// Expands one call, and takes the size of the result from `budget`.
    pub fn expand(&self, arguments: &[Token], budget: &mut usize) -> Option<Vec<Token>> {
        self.expand_as(0, arguments, budget)
    }

    /// The same, where the tokens that the macro writes get this number of an expansion, unless it is 0.
    pub fn expand_as(
        &self,
        expansion: u32,
        arguments: &[Token],
        budget: &mut usize,
    ) -> Option<Vec<Token>> {
        let mut rules = self.rules.iter().filter(|_| *budget > 0);
        let (transcriber, captures) = rules.find_map(|(matcher, transcriber)| {
            Some((transcriber, match_arguments(matcher, arguments)?))
        })?;
        let mut tokens = Vec::new();
        transcribe(
            transcriber,
            &captures,
            expansion,
            &mut Vec::new(),
            &mut tokens,
        )?;
        let mut size = 1;
        tokens.visit(&mut |_, _| size += 1);
        *budget = budget.saturating_sub(size);
        (*budget > 0).then(|| unwrap_fragments(tokens, true))
    }

    /// The number of the first rule that fits a call.
    pub fn rule_for(&self, arguments: &[Token]) -> Option<usize> {
        let mut matchers = self.rules.iter().map(|(matcher, _)| matcher);
        matchers.position(|matcher| match_arguments(matcher, arguments).is_some())
    }

    /// What the first rule that fits a call captures.
    pub fn captures(&self, arguments: &[Token]) -> Vec<Token> {
        let mut matchers = self.rules.iter().map(|(matcher, _)| matcher);
        let captures = matchers.find_map(|matcher| match_arguments(matcher, arguments));
        let mut pending: Vec<Capture> = captures.into_iter().flatten().map(|it| it.1).collect();
        let mut tokens = Vec::new();
        while let Some(capture) = pending.pop() {
            match capture {
                Capture::One(token) => tokens.push(token),
                Capture::Many(rounds) => pending.extend(rounds),
            }
        }
        tokens
    }

    /// If the first rule is `($(…)*) => {$(…)*}`, the arguments of each round. Any choice of them
    /// is a call too, and expands to just their part.
    pub fn independent_rounds<'a>(&self, mut arguments: &'a [Token]) -> Option<Vec<&'a [Token]>> {
        let (matcher, transcriber) = self.rules.first()?;
        let ([Pattern::Repetition(round)], [Pattern::Repetition(written)]) =
            (&matcher[..], &transcriber[..])
        else {
            return None;
        };
        if round.separator.is_some() || written.separator.is_some() || round.operator == "?" {
            return None;
        }
        let mut rounds = Vec::new();
        while !arguments.is_empty() {
            let end = match_sequence(&round.patterns, arguments, 0, &mut Captures::new())?;
            // With any other end, it could run into a new neighbour.
            if end == 0 || !matches!(arguments.before(end), ";" | "," | "{") {
                return None;
            }
            rounds.push(&arguments[..end]);
            arguments = &arguments[end..];
        }
        (rounds.len() > 1).then_some(rounds)
    }
}
