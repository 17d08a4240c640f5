//! Expands a call to the end, only to see whether it can stay as it is written.

use super::predicates::find_tests;
use super::splice::Placement;
use super::walk::Walker;
use crate::bundle::macros::{self, transcribers, MAX_DEPTH, TOKEN_BUDGET};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{visit_lists, Body, Kind, Token, Tokens};
use crate::bundle::syntax::{attribute, is_among};

/// Stands for the module that a library becomes.
const LIBRARY: &str = "__library";

/// A macro that calls itself without end.
struct Runaway;

/// The state of expanding one call to the end.
struct Trial {
    budget: usize,
    depth: usize,
    /// Whether calls in the bodies of items are followed too.
    is_thorough: bool,
    /// Whether an exported macro has written a `pub(crate)`, which means the caller's crate.
    has_callers_visibility: bool,
}

impl Walker<'_, '_> {
    pub(super) fn needs_expansion(
        &mut self,
        call: &[Token],
        placement: Placement,
    ) -> Result<bool, Error> {
        let (mut is_respelled, mut asks) = (false, self.loader.has_open_questions);
        call.visit(&mut |list, index| {
            is_respelled |=
                list.is(index, Kind::Fragment) || !self.is_binary && list.at(index) == "crate";
            asks |= self.config.is_cargos(list, index) || list.at(index) == "feature";
        });
        asks |= !self.loader.procedural.is_empty();
        let is_item = placement == Placement::Item;
        if !(is_item || is_respelled || asks) {
            return Ok(false);
        }
        let trial = || Trial {
            budget: TOKEN_BUDGET,
            depth: 0,
            is_thorough: is_respelled || asks,
            has_callers_visibility: false,
        };
        let mut first = trial();
        let whole = match self.flatten(call.to_vec(), &mut first) {
            Ok(whole) => whole,
            // It may have followed a call that the compiler does not, as in `stringify!`.
            Err(Runaway) if first.is_thorough => return Ok(false),
            Err(Runaway) => return Err(self.runaway(call)),
        };
        if first.budget == 0 {
            return Ok(false);
        } else if declares(&whole)
            || self.asks_cargo(&whole)
            || first.has_callers_visibility
            || self.calls_procedural(&whole)
        {
            return Ok(true);
        } else if !is_respelled {
            return Ok(false);
        }
        let mut written = macros::unwrap_fragments(call.to_vec(), false);
        if !self.is_binary && !respell_crate(&mut written) {
            return Ok(true);
        }
        let mark = self.macros.textual.enter();
        let other = self.flatten(written, &mut trial()).unwrap_or_default();
        self.macros.textual.leave(mark);
        Ok(outline(&other) != outline(&whole))
    }

    /// The code with its calls expanded to the end. The macros that it defines come into scope.
    fn flatten(&mut self, tokens: Vec<Token>, trial: &mut Trial) -> Result<Vec<Token>, Runaway> {
        let (mut flat, mut rest) = (Vec::with_capacity(tokens.len()), tokens.into_iter());
        while let ahead @ [_, ..] = rest.as_slice() {
            let end = ahead
                .call_arguments(0)
                .filter(|_| flat.before(flat.len()) != "::");
            if ahead.is_macro_definition(0) {
                let is_conditional = attribute::precedes(&flat, flat.len(), "cfg");
                self.define(ahead[2].name(), ahead[3].inner(), is_conditional);
                flat.extend(rest.by_ref().take(4));
            } else if let Some((end, inner)) =
                end.and_then(|end| Some((end, self.step(&ahead[..=end], trial)?)))
            {
                if trial.depth == MAX_DEPTH {
                    return Err(Runaway);
                }
                rest.nth(end + usize::from(ahead.at(end + 1) == ";"));
                trial.depth += 1;
                flat.extend(self.flatten(inner, trial)?);
                trial.depth -= 1;
            } else if let Some(mut token) = rest.next() {
                let is_module = flat.at(flat.len().wrapping_sub(2)) == "mod";
                if let Some(body) = token
                    .body
                    .as_mut()
                    .filter(|_| is_module || trial.is_thorough)
                {
                    let mark = self.macros.textual.enter();
                    body.tokens = self.flatten(std::mem::take(&mut body.tokens), trial)?;
                    if !is_module || !attribute::precedes(&flat, flat.len() - 2, "macro_use") {
                        self.macros.textual.leave(mark);
                    }
                }
                flat.push(token);
            }
        }
        Ok(flat)
    }

    fn step(&mut self, call: &[Token], trial: &mut Trial) -> Option<Vec<Token>> {
        let (path, arguments) = Item::first(call).call();
        let is_exported = self.loader.exported_macros.contains_key(path.last()?);
        let definition = self.macro_called(path)?;
        let tokens = definition.expand(arguments, &mut trial.budget)?;
        trial.has_callers_visibility |= is_exported
            && !self.is_binary
            && has_crate_visibility(&tokens)
            && transcribers(&definition.tokens).any(has_crate_visibility);
        Some(tokens)
    }

    /// Whether the code has a question to Cargo that is still unanswered.
    fn asks_cargo(&self, tokens: &[Token]) -> bool {
        let mut asks = !find_tests(tokens, &|list, at| self.config.is_cargos(list, at)).is_empty();
        tokens.visit(&mut |list, index| {
            let arguments = list.inner_at(index + 2);
            asks |= match list.at(index) {
                _ if !list.is_call(index) || arguments.mentions("$") => false,
                "env" | "option_env" => self.loader.has_open_questions,
                name => is_among(name, "include include_str include_bytes"),
            };
        });
        asks
    }
}

/// Whether the items hold one that the loader or the linker must see.
fn declares(tokens: &[Token]) -> bool {
    items(tokens).any(|item| match item.kind {
        ItemKind::Module => item.tokens.before(item.tokens.len()) == ";" || declares(item.body()),
        ItemKind::MacroDefinition => item.has_attribute("macro_export"),
        kind => kind == ItemKind::ExternCrate,
    })
}

fn has_crate_visibility(tokens: &[Token]) -> bool {
    let mut indices = 0..tokens.len();
    indices.any(|at| {
        attribute::is_crate_visibility(tokens, at) || has_crate_visibility(tokens.inner_at(at))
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
