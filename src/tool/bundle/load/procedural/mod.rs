//! Finds the calls of procedural macros, and puts what they return in their place.

mod item;
mod names;

use super::splice::Placement;
use super::walk::{Position, Rest, Walker};
use crate::bundle::rustc::procedural::{Call, Form, ProcMacro};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{Origin, Token, Tokens};

/// What takes the place of a call, or of an item with its attributes.
pub(super) struct Replacement {
    /// How many tokens it replaces.
    length: usize,
    /// For an item, a call that stands for it.
    call: Vec<Token>,
    /// The item's `#[cfg]`s, which hold for whatever the macro writes.
    conditions: Vec<Token>,
    placement: Placement,
    tokens: Vec<Token>,
}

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

    pub(super) fn splice_procedural(
        &mut self,
        new: Replacement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        rest.nth(new.length - 1);
        out.extend(new.conditions);
        self.require_mentioned(&new.tokens)?;
        self.splice(new.tokens, &new.call, new.placement, rest, out)
    }

    fn function_like(
        &mut self,
        call: &[Token],
        placement: Placement,
        position: Position,
    ) -> Result<Option<Replacement>, Error> {
        // In the rules or the input of another macro, only a whole expression can stand in for it.
        let is_enclosed = position == Position::Macro;
        let found = self.procedural_macro(&call[..call.len() - 2], Form::Function);
        let Some(found) = found.filter(|_| !(is_enclosed && call.mentions("$"))) else {
            return Ok(None);
        };
        let tokens = self.run(&found, &[], call.inner_at(call.len() - 1), call[0].origin)?;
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

    fn run(
        &mut self,
        found: &ProcMacro,
        arguments: &[Token],
        input: &[Token],
        origin: Origin,
    ) -> Result<Vec<Token>, Error> {
        let call = Call {
            arguments,
            input,
            origin,
            edition: self.edition,
            config: &self.config,
        };
        let packages = self.loader.packages;
        let config = |library: &_| self.loader.config(found.package(), library);
        found.expand(&call, packages, config)?.map_err(|cause| {
            let cause = format!("the macro `{}` failed: {cause}", found.name);
            self.loader.sources.error(origin, cause)
        })
    }
}
