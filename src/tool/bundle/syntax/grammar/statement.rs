//! Statements, match arms and the other lists that fill a group.

use super::expression::Context;
use super::parser::{Content, Parser, Part};
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::token::{Token, Tokens};
use crate::bundle::syntax::{attribute, is_among};

/// How a statement or an arm ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// It needs a separator if more is to follow.
    Open,
    /// An expression that ends in braces, and needs none.
    Braced,
    Item,
}

impl Parser<'_> {
    /// The whole list.
    pub fn content(&mut self, content: Content) -> Option<()> {
        if content == Content::Statements {
            return self.statements().map(drop);
        }
        self.at = attribute::skip_inner(self.tokens);
        while self.at < self.tokens.len() {
            self.attributes();
            let mut ending = Ending::Open;
            match content {
                Content::Statements | Content::MacroInput => return None,
                Content::Arms => ending = self.arm()?,
                Content::Expressions => self.expression(Context::Free)?,
                // `&'a self` is no pattern, and binds nothing that could be renamed.
                Content::Parameters if self.peek(0) == "&" && self.peek(1).starts_with('\'') => {
                    self.single_type()?
                }
                Content::Parameters => self.parameter()?,
                Content::Fields => {
                    self.at += if self.peek(1) == ":" { 2 } else { 0 };
                    self.expression(Context::Free)?
                }
            }
            self.separator(ending)?;
        }
        Some(())
    }

    fn separator(&mut self, ending: Ending) -> Option<()> {
        (self.eat(", ;") || ending != Ending::Open || self.peek(0).is_empty()).then_some(())
    }

    /// The rest of a block. Gives the start of the expression that ends it, if one does.
    pub fn statements(&mut self) -> Option<Option<usize>> {
        self.at += attribute::skip_inner(&self.tokens[self.at..]);
        while self.at < self.tokens.len() {
            let start = self.at;
            if !self.eat(";") {
                let ending = self.statement()?;
                if self.at == self.tokens.len() && ending != Ending::Item {
                    return Some(Some(start));
                } else if ending == Ending::Open {
                    self.expect(";")?;
                }
            }
        }
        Some(None)
    }

    pub fn statement(&mut self) -> Option<Ending> {
        let (start, item) = (self.at, Item::first(&self.tokens[self.at..]));
        if !matches!(item.kind, ItemKind::Unknown | ItemKind::MacroCall) {
            self.at += item.tokens.len();
            self.parts.push(Part::Item(start..self.at));
            return Some(Ending::Item);
        }
        self.attributes();
        if self.eat("$item $stmt") {
            return Some(Ending::Item);
        } else if !self.eat("let") {
            return self.leading_expression();
        }
        let pattern = self.typed_pattern()?;
        // In `let a: Vec<u8>= b`, the type has taken the `=`.
        if self.eat("=") || is_among(self.tokens.before(self.at), ">= >>=") {
            self.expression(Context::Free)?;
        }
        let is_refutable = self.eat("else");
        if is_refutable {
            self.block()?;
        }
        self.bind(pattern, is_refutable);
        Some(Ending::Open)
    }

    /// At the start of a statement or an arm, braces end an expression unless `.` or `?` follows.
    fn leading_expression(&mut self) -> Option<Ending> {
        let input = self.tokens.call_arguments(self.at);
        if let Some(input) = input.filter(|&input| self.tokens.at(input) == "{") {
            self.at = input;
            self.group(Content::MacroInput)?;
        } else if self.sees_block_like() {
            self.block_like()?;
        } else {
            return self.expression(Context::Free).map(|()| Ending::Open);
        }
        match self.peek(0) {
            "." | "?" => self.operations(Context::Free).map(|()| Ending::Open),
            _ => Some(Ending::Braced),
        }
    }

    fn arm(&mut self) -> Option<Ending> {
        let mut ending = Ending::Open;
        self.scoped(|parser| {
            let pattern = parser.range(Self::pattern)?;
            parser.bind(pattern, true);
            if parser.eat("if") {
                // Only a condition may have a `let`, and only other expressions a struct literal.
                let guard = &parser.tokens[parser.at..parser.tokens.find(parser.at, "=>")];
                let has_let = guard.find(0, "let") < guard.len();
                parser.expression(if has_let {
                    Context::Condition
                } else {
                    Context::Free
                })?;
            }
            parser.expect("=>")?;
            ending = parser.leading_expression()?;
            Some(())
        })?;
        Some(ending)
    }

    /// Tries each thing that can have attributes, since the tokens do not say which list this is.
    pub fn attributed(&self, is_after_separator: bool) -> Option<usize> {
        let readings: [fn(&mut Self) -> Option<Ending>; 4] = [
            Self::arm,
            // A field or a parameter. It goes first, since `a: B<C, D>` also starts an expression.
            |parser| {
                parser.visibility()?;
                parser.eat("const");
                let start = parser.at;
                if parser.single_pattern().is_none() || !parser.eat(":") {
                    parser.at = start;
                }
                parser.bounded_type()?;
                matches!(parser.peek(0), "," | "").then_some(Ending::Open)
            },
            |parser| {
                (parser.peek(1) == ":" && parser.name().is_some()).then(|| parser.at += 1)?;
                parser.expression(Context::Free).map(|()| Ending::Open)
            },
            Self::statement,
        ];
        let end = readings.into_iter().find_map(|reading| {
            let mut parser = Parser::new(self.tokens, self.at);
            let ending = reading(&mut parser)?;
            parser.separator(ending).map(|()| parser.at)
        })?;
        // The last of some generic parameters, or of a closure's, runs into what follows them.
        let entry = &self.tokens[self.at..end];
        let has = |text| entry.find(0, text) < entry.len();
        let closes = entry.iter().map(Token::angles).sum::<i32>() < 0 || has("|");
        (!(is_after_separator && closes) || has("=>")).then_some(end)
    }
}
