//! Puts code in the place of a macro call: an expansion, a chosen arm or an included file.

use super::walk::{Position, Rest, Walker};
use crate::bundle::macros::MAX_DEPTH;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::item::{statement_items, Item, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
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

/// Code that takes the place of a call where the judge finds some conditions true.
pub(super) struct Choice {
    pub conditions: Vec<String>,
    pub tokens: Vec<Token>,
}

impl Choice {
    pub fn only(tokens: Vec<Token>) -> Vec<Choice> {
        let conditions = Vec::new();
        vec![Choice { conditions, tokens }]
    }
}

impl Walker<'_, '_> {
    /// Walks `choices` into `out`, in the place of `call`.
    pub(super) fn splice(
        &mut self,
        choices: Vec<Choice>,
        call: &[Token],
        placement: Placement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        if self.splice_depth == MAX_DEPTH {
            return Err(self.runaway(call));
        }
        self.splice_depth += 1;
        match placement {
            Placement::Operand => self.splice_operand(choices, call, out)?,
            _ => self.splice_list(choices, call, placement, rest, out)?,
        }
        self.splice_depth -= 1;
        Ok(())
    }

    fn splice_operand(
        &mut self,
        choices: Vec<Choice>,
        call: &[Token],
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        // Attributes, which `cfg_select!` and `include!` allow here too, need a block.
        let is_block = choices
            .iter()
            .any(|it| !it.conditions.is_empty() || it.tokens.at(0) == "#");
        let position = if is_block {
            Position::Block
        } else {
            Position::Code
        };
        let (mut inside, mark) = (Rebuilder::default(), self.macros.textual.enter());
        for mut choice in choices {
            if !choice.conditions.is_empty() {
                // At the start of a block, `if a { b } else { c } - 1` would be two statements.
                choice.tokens = vec![Token::group("(", Body::of(choice.tokens), call[0].origin)];
            }
            self.walk_choice(choice, &mut inside, position)?;
        }
        self.macros.textual.leave(mark);
        let mut tokens = inside.tokens;
        if let Some(first) = tokens.first_mut() {
            first.lead = first.lead.trim_start();
        }
        if tokens.len() != 1 {
            let opener = if is_block { "{" } else { "(" };
            tokens = vec![Token::group(opener, Body::of(tokens), call[0].origin)];
        }
        out.replace(call[0].lead, tokens);
        Ok(())
    }

    /// Each item or statement gets the conditions that the call had.
    fn splice_list(
        &mut self,
        choices: Vec<Choice>,
        call: &[Token],
        placement: Placement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        let is_tail = rest.as_slice().is_empty();
        if rest.as_slice().at(0) == ";" {
            rest.next();
        }
        let start = attribute::item_start(&out.tokens, out.tokens.len());
        let lead = out.tokens.get(start).unwrap_or(&call[0]).lead;
        let conditions = attribute::conditions(&out.tokens.split_off(start));
        out.skip(lead);
        let is_item = placement == Placement::Item;
        for mut choice in choices {
            if !is_item && !is_tail && is_open_ended(&choice.tokens) {
                choice.tokens.extend(snippet(";", call[0].origin));
            }
            choice.conditions.splice(..0, conditions.clone());
            let position = if is_item {
                Position::Items
            } else {
                Position::Block
            };
            self.walk_choice(choice, out, position)?;
        }
        Ok(())
    }

    fn walk_choice(
        &mut self,
        choice: Choice,
        out: &mut Rebuilder,
        position: Position,
    ) -> Result<(), Error> {
        let (tokens, outer) = (
            guarded(choice.tokens, &choice.conditions),
            self.conditions.len(),
        );
        self.conditions.extend(choice.conditions);
        self.walk_into(tokens, out, position)?;
        self.conditions.truncate(outer);
        Ok(())
    }

    pub(super) fn runaway(&self, call: &[Token]) -> Error {
        let name = call.at(call.len() - 3);
        let cause = format!("`{name}!` expands more than {MAX_DEPTH} calls deep");
        self.loader.sources.error(call[0].origin, cause)
    }
}

/// The items or statements, each under the conditions.
fn guarded(tokens: Vec<Token>, conditions: &[String]) -> Vec<Token> {
    if conditions.is_empty() {
        return tokens;
    }
    let attributes: String = conditions
        .iter()
        .flat_map(|it| ["\n#[cfg(", it, ")]"])
        .collect();
    let (mut guarded, mut rest) = (Vec::new(), &tokens[..]);
    while let Some(first) = rest.first() {
        let end = Rule::Statement.end(rest, 0).unwrap_or(rest.len());
        let statement;
        (statement, rest) = rest.split_at(end + usize::from(rest.at(end) == ";"));
        guarded.extend(snippet(&attributes, first.origin));
        // Of the expressions, a block and a macro call can have a condition.
        let item = Item::first(statement);
        let is_whole = item.kind != ItemKind::Unknown && item.tokens.len() >= end;
        match is_whole || statement.at(item.keyword) == "let" {
            true => guarded.extend_from_slice(statement),
            false => guarded
                .push(Token::group("{", Body::of(statement.to_vec()), first.origin).with_lead(" ")),
        }
    }
    guarded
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
