//! `cfg_select!`, which stands for the first of its arms whose condition holds.

use super::cfg::Truth;
use super::predicates::arms;
use super::splice::Placement;
use super::walk::{Rest, Walker};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::items;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Token, Tokens};

impl Walker<'_, '_> {
    /// Puts the chosen arm in the call's place. Returns false if the call has to stay, which is
    /// when the judge chooses among arms that are not items.
    pub(super) fn select(
        &mut self,
        call: &[Token],
        placement: Placement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<bool, Error> {
        let arguments = call.inner_at(call.len() - 1);
        let (mut tokens, mut earlier) = (Vec::new(), Vec::new());
        for (predicate, code) in arms(arguments) {
            let truth = match &arguments[predicate] {
                [only] if only.text == "_" => Truth::Known(true),
                predicate => self.config.evaluate(predicate),
            };
            match truth {
                Truth::Known(false) => continue,
                Truth::Known(true) if earlier.is_empty() => tokens = code.to_vec(),
                _ if placement != Placement::Item => return Ok(false),
                _ => {
                    let (own, others) = (truth.code(), earlier.join(", "));
                    let condition = format!("\n#[cfg(all({own}, not(any({others}))))]");
                    let condition = snippet(condition, call[0].origin);
                    tokens.extend(items(code).flat_map(|item| [&condition, item.tokens].concat()));
                }
            }
            match truth {
                Truth::Open(code) => earlier.push(code),
                Truth::Known(_) => break,
            }
        }
        self.splice(tokens, call, placement, rest, out)?;
        Ok(true)
    }
}
