//! `cfg_select!`, which stands for the first of its arms whose condition holds.

use super::cfg::Truth;
use super::splice::{Choice, Placement};
use super::walk::{Rest, Walker};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::predicates::arms;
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
        let (mut choices, mut earlier) = (Vec::new(), Vec::new());
        for (predicate, code) in arms(arguments) {
            let truth = match &arguments[predicate] {
                [only] if only.text == "_" => Truth::Known(true),
                predicate => self.config.evaluate(predicate),
            };
            let (mut conditions, tokens) = (earlier.clone(), code.to_vec());
            match truth {
                Truth::Known(false) => {}
                Truth::Known(true) => {
                    choices.push(Choice { conditions, tokens });
                    break;
                }
                Truth::Open(_) if placement != Placement::Item => return Ok(false),
                Truth::Open(code) => {
                    earlier.push(format!("not({code})"));
                    conditions.push(code);
                    choices.push(Choice { conditions, tokens });
                }
            }
        }
        self.splice(choices, call, placement, rest, out)?;
        Ok(true)
    }
}
