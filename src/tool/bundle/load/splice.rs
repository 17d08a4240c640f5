//! Puts code in the place of a macro call: an expansion, a chosen arm or an included file.

use super::walk::{Position, Rest, Walker};
use crate::bundle::macros::MAX_DEPTH;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::{items, statement_items, Item};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{Body, Token, Tokens};

/// What a macro call stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    Item,
    /// Statements, or the members of a trait or an impl.
    Statement,
    /// An expression, a type or a pattern.
    Operand,
}

impl Placement {
    pub fn of(call: &[Token], before: &[Token], after: &[Token], position: Position) -> Placement {
        let is_first = matches!(before.before(before.len()), "" | ";" | "{" | "[");
        let is_braced = call.before(call.len()) == "{" && !matches!(after.at(0), "." | "?" | "=>");
        match position {
            Position::Items if is_first => Placement::Item,
            Position::Block if is_first && (is_braced || matches!(after.at(0), "" | ";")) => {
                Placement::Statement
            }
            _ => Placement::Operand,
        }
    }
}

impl Walker<'_, '_> {
    /// Walks `tokens` into `out`, in the place of `call`.
    pub(super) fn splice(
        &mut self,
        tokens: Vec<Token>,
        call: &[Token],
        placement: Placement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        if self.splice_depth == MAX_DEPTH {
            return Err(self.runaway(call));
        }
        self.splice_depth += 1;
        if placement == Placement::Operand {
            // `cfg_select!` and `include!` allow attributes here, and only a block does too.
            let opener = if tokens.at(0) == "#" { "{" } else { "(" };
            let group = Token::group(opener, Body::of(tokens), call[0].origin);
            let group = self.descend(group, Position::Code)?;
            match group.inner() {
                [only] => out.replace(call[0].lead, vec![only.clone()]),
                _ => out.replace(call[0].lead, vec![group]),
            }
        } else {
            self.splice_list(tokens, call, placement, rest, out)?;
        }
        self.splice_depth -= 1;
        Ok(())
    }

    /// Each item or statement gets the conditions that the call had.
    fn splice_list(
        &mut self,
        mut tokens: Vec<Token>,
        call: &[Token],
        placement: Placement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        let semicolon = (rest.as_slice().at(0) == ";")
            .then(|| rest.next())
            .flatten();
        if placement == Placement::Statement && is_open_ended(&tokens) {
            let is_last = rest.as_slice().is_empty();
            let added = || {
                (!is_last).then(|| Token {
                    text: ";",
                    ..call[call.len() - 2].clone()
                })
            };
            tokens.extend(semicolon.or_else(added));
        }
        let start = attribute::item_start(&out.tokens, out.tokens.len());
        let lead = out.tokens.get(start).unwrap_or(&call[0]).lead;
        let attributes = out.tokens.split_off(start);
        let conditions = attributes
            .chunks(2)
            .filter(|pair| pair.inner_at(1).at(0) == "cfg");
        let mut conditions: Vec<Token> = conditions.flatten().cloned().collect();
        if let Some(first) = conditions.first_mut() {
            first.lead = "\n";
            let each = items(&tokens).flat_map(|item| conditions.iter().chain(item.tokens));
            tokens = each.cloned().collect();
        }
        out.skip(lead);
        let position = if placement == Placement::Item {
            Position::Items
        } else {
            Position::Block
        };
        self.walk_into(tokens, out, position)
    }

    pub(super) fn runaway(&self, call: &[Token]) -> Error {
        let name = call.at(call.len() - 3);
        let cause = format!("`{name}!` expands more than {MAX_DEPTH} calls deep");
        self.loader.sources.error(call[0].origin, cause)
    }
}

/// Whether the code ends in an expression, which needs a semicolon if more is to follow.
fn is_open_ended(tokens: &[Token]) -> bool {
    let is_last = |(start, item): (usize, Item)| start + item.tokens.len() == tokens.len();
    match tokens.before(tokens.len()) {
        "" | ";" => false,
        "{" => !statement_items(tokens).any(is_last),
        _ => true,
    }
}
