//! Expands code to the end, only to see what it holds.

use std::rc::Rc;

use super::known_macros::{Definition, Meaning};
use super::splice::Choice;
use super::walk::Walker;
use crate::bundle::macros::{transcribers, MAX_DEPTH, TOKEN_BUDGET};
use crate::bundle::rustc::procedural::Form;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::predicates::is_feature_test;
use crate::bundle::syntax::token::{Token, Tokens};

/// The state of expanding one call to the end.
pub(super) struct Trial {
    pub budget: usize,
    depth: usize,
    /// Whether a macro calls itself without end.
    pub is_runaway: bool,
    /// Whether calls in the bodies of items are followed too.
    pub is_thorough: bool,
    /// Whether an exported macro has written a `pub(crate)`, which means the caller's crate.
    pub has_callers_visibility: bool,
    /// Whether a call that could not be expanded may hide a question to Cargo.
    pub hides_question: bool,
}

impl Trial {
    pub fn new(is_thorough: bool) -> Trial {
        Trial {
            budget: TOKEN_BUDGET,
            depth: 0,
            is_runaway: false,
            is_thorough,
            has_callers_visibility: false,
            hides_question: false,
        }
    }
}

impl Walker<'_, '_> {
    /// As `flatten`, but the macros that the code defines do not stay in scope.
    pub(super) fn flatten_aside(&mut self, tokens: Vec<Token>) -> Vec<Token> {
        let mark = self.macros.textual.enter();
        let flat = self.flatten(tokens, &mut Trial::new(true));
        self.macros.textual.leave(mark);
        flat
    }

    /// The code with its calls expanded to the end. The macros that it defines come into scope.
    pub(super) fn flatten(&mut self, tokens: Vec<Token>, trial: &mut Trial) -> Vec<Token> {
        let (mut flat, mut rest) = (Vec::with_capacity(tokens.len()), tokens.into_iter());
        while let ahead @ [_, ..] = rest.as_slice() {
            if ahead.is_macro_definition(0) {
                self.define(ahead[2].name(), attribute::ending(&flat), ahead[3].inner());
                flat.extend(rest.by_ref().take(4));
                continue;
            }
            if let Some(end) = ahead.call_arguments(0) {
                if let Some(choices) = self.step(&ahead[..=end], trial) {
                    rest.nth(end + usize::from(ahead.at(end + 1) == ";"));
                    self.flatten_choices(choices, &mut flat, trial);
                    continue;
                }
                flat.extend(rest.by_ref().take(end));
            }
            let mut token = rest.next().expect("it was seen");
            let before = flat.at(flat.len().wrapping_sub(2));
            let is_module = before == "mod";
            let is_followed = is_module || trial.is_thorough && before != "stringify";
            if let Some(body) = token.body.as_mut().filter(|_| is_followed) {
                let mark = self.macros.textual.enter();
                body.tokens = self.flatten(std::mem::take(&mut body.tokens), trial);
                if !is_module || !attribute::precedes(&flat, flat.len() - 2, "macro_use") {
                    self.macros.textual.leave(mark);
                }
            }
            flat.push(token);
        }
        flat
    }

    /// Adds each choice to `flat`, which ends in the attributes of their call.
    fn flatten_choices(&mut self, choices: Vec<Choice>, flat: &mut Vec<Token>, trial: &mut Trial) {
        let (outer, own) = (
            self.conditions.len(),
            attribute::conditions(attribute::ending(flat)),
        );
        trial.depth += 1;
        for Choice { conditions, tokens } in choices {
            self.conditions
                .extend(own.iter().cloned().chain(conditions));
            flat.extend(self.flatten(tokens, trial));
            self.conditions.truncate(outer);
        }
        trial.depth -= 1;
    }

    /// One step of expansion by each macro that the call may mean.
    fn step(&mut self, call: &[Token], trial: &mut Trial) -> Option<Vec<Choice>> {
        let definitions = match self.callee(call) {
            Meaning::Rules(definitions) => definitions,
            Meaning::Unknown => Vec::new(),
            Meaning::Standard(_) | Meaning::Procedural(_) => return None,
        };
        if trial.depth == MAX_DEPTH {
            (trial.budget, trial.is_runaway) = (0, true);
        }
        let choices = self.choices(&definitions, call, |walker, definition| {
            let compiled = walker.compile(definition);
            let tokens = compiled.expand(call.inner_at(call.len() - 1), &mut trial.budget)?;
            trial.has_callers_visibility |= definition.is_exported
                && walker.library.is_some()
                && has_crate_visibility(&tokens)
                && transcribers(&compiled.tokens).any(has_crate_visibility);
            Some(tokens)
        });
        trial.hides_question |= choices.is_none() && self.hides_question(call);
        choices
    }

    /// What the call stands for under each condition that picks one of its macro's definitions.
    pub(super) fn choices(
        &mut self,
        definitions: &[Rc<Definition>],
        call: &[Token],
        mut expand: impl FnMut(&mut Self, &Rc<Definition>) -> Option<Vec<Token>>,
    ) -> Option<Vec<Choice>> {
        let (mut choices, mut without_later) = (Vec::new(), Vec::new());
        for definition in definitions.iter().rev() {
            let conditions = [&without_later[..], &definition.conditions].concat();
            let tokens = expand(self, definition)?;
            choices.push(Choice { conditions, tokens });
            if definition.is_implied_by(&self.conditions) {
                return Some(choices);
            }
            without_later.push(definition.absence());
        }
        choices.first()?;
        // Without them all, the name may have another meaning, as `dbg` has.
        let outer = self.conditions.len();
        self.conditions.extend_from_slice(&without_later);
        if !matches!(self.callee(call), Meaning::Unknown) {
            let (conditions, tokens) = (without_later, call.to_vec());
            choices.push(Choice { conditions, tokens });
        }
        self.conditions.truncate(outer);
        Some(choices)
    }

    /// Whether a call that stays unexpanded is given a test of a feature, or may put one together.
    pub(super) fn hides_question(&self, call: &[Token]) -> bool {
        let (namesakes, _) = self.namesakes(call[call.len() - 3].name(), Form::Function, None);
        let mut hides = namesakes.iter().any(|it| it.has_open_question);
        call.visit(&mut |list, index| {
            hides |= is_feature_test(list, index)
                && list.at(index + 2).starts_with('"')
                && matches!(list.before(index), "" | ",");
        });
        hides
    }
}

fn has_crate_visibility(tokens: &[Token]) -> bool {
    let mut indices = 0..tokens.len();
    indices.any(|at| {
        attribute::is_crate_visibility(tokens, at) || has_crate_visibility(tokens.inner_at(at))
    })
}
