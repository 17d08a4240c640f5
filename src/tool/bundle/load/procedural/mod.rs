//! Finds the calls of procedural macros, and puts what they return in their place.

mod imports;
mod item;
mod run;

use std::rc::Rc;

use super::known_macros::Meaning;
use super::splice::{Choice, Placement};
use super::walk::{Position, Rest, Walker};
use crate::bundle::rustc::procedural::{Form, ProcMacro};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{Token, Tokens};
use crate::bundle::syntax::{is_among, is_standard_macro};
pub use imports::drop_imports;
use run::Replacement;

impl Walker<'_, '_> {
    /// Expands the call or the item that `ahead` starts with, if a procedural macro is to.
    pub(super) fn procedural(
        &mut self,
        ahead: &[Token],
        before: &[Token],
        position: Position,
    ) -> Result<Option<Replacement>, Error> {
        if self.loader.procedural.is_empty() || is_among(before.before(before.len()), ":: $") {
            return Ok(None);
        }
        match (ahead.call_arguments(0), position) {
            (Some(end), _) => {
                let (call, after) = ahead.split_at(end + 1);
                self.function_like(call, Placement::of(call, before, after, position), position)
            }
            (None, Position::Items) => self.annotated(ahead, Placement::Item),
            (None, Position::Block) => self.annotated(ahead, Placement::Statement),
            (None, Position::Code | Position::Macro) => Ok(None),
        }
    }

    /// Whether a procedural call in the input of this one must stay as it is written. That of a
    /// macro which we cannot follow, such as a provided crate's, is taken for an expression.
    pub(super) fn reads_input(&self, call: &[Token], position: Position) -> bool {
        let name = call.at(call.len() - 3);
        let is_followed = || matches!(self.callee(call), Meaning::Rules(_));
        match position {
            _ if self.loader.procedural.is_empty()
                || !call.inner_at(call.len() - 1).mentions("!") =>
            {
                false
            }
            Position::Macro => self.is_in_input || !is_standard_macro(name),
            _ => name == "stringify" || is_followed(),
        }
    }

    pub(super) fn splice_procedural(
        &mut self,
        new: Replacement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        rest.nth(new.length - 1);
        out.extend(new.conditions);
        self.require_mentioned(&new.tokens)?;
        self.splice(
            Choice::only(new.tokens),
            &new.call,
            new.placement,
            rest,
            out,
        )
    }

    fn function_like(
        &mut self,
        call: &[Token],
        placement: Placement,
        position: Position,
    ) -> Result<Option<Replacement>, Error> {
        // In the rules or the input of another macro, only a whole expression can stand in for it.
        let is_enclosed = position == Position::Macro;
        if !self.may_be(call, |name| !self.loader.procedural.named(name).is_empty()) {
            return Ok(None);
        }
        let found = self.procedural_macro(&call[..call.len() - 2], Form::Function);
        // It waits for the other's expansion if that may read the call, if it needs the other's
        // arguments, or if it may count its own calls.
        let waits = |found: &Rc<ProcMacro>| {
            self.is_in_input || call.mentions("$") || found.may_keep_state()
        };
        let Some(found) = found.filter(|found| !(is_enclosed && waits(found))) else {
            return Ok(None);
        };
        let tokens = self.run(&found, &[], call.inner_at(call.len() - 1), &call[0])?;
        let is_expression = !tokens.is_empty()
            && tokens.find(0, ";") == tokens.len()
            && matches!(
                Item::first(&tokens).kind,
                ItemKind::Unknown | ItemKind::MacroCall
            );
        Ok((is_expression || !is_enclosed).then(|| Replacement {
            length: call.len(),
            call: call.to_vec(),
            conditions: Vec::new(),
            placement,
            tokens,
        }))
    }
}
