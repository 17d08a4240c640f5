//! Decides whether a call can stay as it is written, by what it expands to in the end.

use super::flatten::Trial;
use super::known_macros::{is_open_question, Meaning};
use super::splice::Placement;
use super::walk::Walker;
use crate::bundle::macros;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::path::starts_path;
use crate::bundle::syntax::predicates::has_test;
use crate::bundle::syntax::token::{visit_lists, Body, Kind, Name, Token, Tokens};
use crate::bundle::syntax::use_tree::{leaves_at, Leaf};
use crate::bundle::syntax::{attribute, is_among};

/// The standard macros whose calls the loader replaces by their results.
const QUESTIONS: &str = "cfg env option_env include include_str include_bytes";

/// What to do with a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Keep,
    Expand,
    /// It may hide a question to Cargo, and cannot be followed.
    Refuse,
}

/// Stands for the module that a library becomes.
const LIBRARY: &str = "__library";

impl Walker<'_, '_> {
    pub(super) fn try_call(
        &mut self,
        call: &[Token],
        placement: Placement,
    ) -> Result<Verdict, Error> {
        let (mut is_respelled, mut names_crate) = (false, false);
        let mut is_open = self.loader.has_open_questions;
        call.inner_at(call.len() - 1).visit(&mut |list, index| {
            let word = list.at(index);
            is_respelled |=
                list.is(index, Kind::Fragment) || self.library.is_some() && word == "crate";
            is_open |= is_open_question(list, index, &self.config);
            names_crate |= self.externs.contains_key(word) || self.unmentioned.contains_key(word);
        });
        let asks = is_open || !self.loader.procedural.is_empty();
        if !(placement == Placement::Item || is_respelled || asks || names_crate) {
            return Ok(Verdict::Keep);
        }
        let mut trial = Trial::new(is_respelled || asks || names_crate);
        let flat = self.flatten(call.to_vec(), &mut trial);
        // A thorough trial may have followed a call that the compiler does not.
        if trial.is_runaway && !trial.is_thorough {
            return Err(self.runaway(call));
        }
        if names_crate {
            self.require_mentioned(&flat)?;
        }
        let is_followed = trial.budget > 0 && matches!(self.callee(call), Meaning::Rules(_));
        let has_test = || has_test(&flat, |list, at| self.config.is_cargos(list, at));
        if trial.hides_question || !is_followed && has_test() {
            return Ok(Verdict::Refuse);
        }
        let must_expand = is_followed
            && (declares(&flat)
                || self.needs_linking(&flat, call.inner_at(call.len() - 1))
                || self.asks_cargo(&flat, is_open)
                || trial.has_callers_visibility
                || self.calls_procedural(&flat)
                || is_respelled && self.notices_respelling(call, &flat));
        Ok(if must_expand {
            Verdict::Expand
        } else {
            Verdict::Keep
        })
    }

    /// Whether the call expands to something else than `flat` once it is written into the bundle.
    fn notices_respelling(&mut self, call: &[Token], flat: &[Token]) -> bool {
        let mut written = macros::unwrap_fragments(call.to_vec(), false);
        self.library.is_some() && !respell_crate(&mut written)
            || outline(&self.flatten_aside(written)) != outline(flat)
    }

    /// Whether a question to Cargo among the call's arguments ends up in a `stringify!`.
    pub(super) fn quotes_question(&mut self, call: &[Token]) -> bool {
        let has_question = |tokens: &[Token]| has_call(tokens, QUESTIONS, &|_| true);
        has_question(call.inner_at(call.len() - 1))
            && has_call(
                &self.flatten_aside(call.to_vec()),
                "stringify",
                &has_question,
            )
    }

    /// Whether the code has a question to Cargo that is still unanswered.
    fn asks_cargo(&self, tokens: &[Token], is_open: bool) -> bool {
        let is_complete = |arguments: &[Token]| !arguments.mentions("$");
        has_test(tokens, |list, at| self.config.is_cargos(list, at))
            || has_call(tokens, "include include_str include_bytes", &is_complete)
            || is_open && has_call(tokens, "env option_env", &is_complete)
    }

    /// Whether the code uses a crate's name in a way that the linker must see. Beside a call that
    /// stays it can only import the name, which would clash with `use dsu::{self, *}`, and would
    /// not serve `pub use dsu as a` or `::dsu::b`.
    fn needs_linking(&self, tokens: &[Token], arguments: &[Token]) -> bool {
        let is_given = |name: Name| self.externs.contains_key(name) && arguments.mentions(name);
        // At the root of the bundle, the library's module has the name too.
        let is_root = self.library.is_none() && self.modules.is_empty();
        let clashes = |leaf: &Leaf| {
            let is_whole = matches!(leaf.path[..], [name] if is_given(name));
            let is_taken = |name| is_given(name) || is_root && self.externs.contains_key(name);
            is_whole || leaf.name.is_some_and(is_taken)
        };
        let mut is_needed = false;
        tokens.visit(&mut |list, index| {
            is_needed |= leaves_at(list, index).is_some_and(|it| it.iter().any(clashes))
                || list.at(index) == "::"
                    && is_given(list.at(index + 1))
                    && starts_path(list, index);
        });
        is_needed
    }
}

/// Whether the code calls one of these macros with arguments that pass the test.
fn has_call(tokens: &[Token], names: &str, test: &impl Fn(&[Token]) -> bool) -> bool {
    let mut is_found = false;
    tokens.visit(&mut |list, index| {
        is_found |= list.is_call(index)
            && is_among(list.at(index), names)
            && test(list.inner_at(index + 2));
    });
    is_found
}

/// Whether the items hold one that the loader or the linker must see.
fn declares(tokens: &[Token]) -> bool {
    items(tokens).any(|item| match item.kind {
        ItemKind::Module => item.tokens.before(item.tokens.len()) == ";" || declares(item.body()),
        ItemKind::MacroDefinition => item.has_attribute("macro_export"),
        kind => kind == ItemKind::ExternCrate,
    })
}

/// Respells `crate` as the linker will. Returns false if it stands alone, so that its use is hidden.
fn respell_crate(tokens: &mut Vec<Token>) -> bool {
    let mut is_clear = true;
    visit_lists(tokens, &mut |list| {
        for index in (0..list.len()).rev() {
            if attribute::is_crate_visibility(list, index) {
                let inner = snippet("in crate::", list[index].origin);
                list[index] = list[index].with_body(Body::of(inner));
            } else if list.at(index) == "crate" && list.at(index + 1) == "::" {
                let separator = if index + 2 == list.len() { "" } else { "::" };
                let module = snippet(format!("{LIBRARY}{separator}"), list[index].origin);
                list.splice(index + 2..index + 2, module);
            } else if list.at(index) == "crate" {
                is_clear &= is_among(list.before(index), "extern use");
            }
        }
    });
    is_clear
}

/// The words and literals of the code, which tell whether the same rules wrote it.
fn outline(tokens: &[Token]) -> Vec<&'static str> {
    let mut words = Vec::new();
    tokens.visit(&mut |list, index| {
        let is_word = list.is(index, Kind::Word) || list.is(index, Kind::Literal);
        words.extend(
            Some(list.at(index)).filter(|&word| is_word && word != LIBRARY && word != "in"),
        );
    });
    words
}
