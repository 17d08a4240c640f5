//! Expressions: operands, each with its prefixes and suffixes, between binary operators.

use super::parser::{Content, Parser, Part};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{Kind, Tokens};

/// `<-` is `<` before a negative number.
const BINARY: &str =
    "+ - * / % ^ & | << >> == != < > <= >= <- = += -= *= /= %= ^= &= |= <<= >>= && ||";

/// The keywords that an operand can start with.
const OPENING_KEYWORDS: &str =
    "_ break const continue false for if loop match move return static true unsafe while";

/// What ends an expression early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Free,
    /// Braces after a path are the block that follows, not the fields of a struct.
    Condition,
    /// After the `=` of a `let` in a condition, where `&&` ends it too.
    Scrutinee,
}

impl Parser<'_> {
    pub fn expression(&mut self, context: Context) -> Option<()> {
        self.operand(context)?;
        self.operations(context)
    }

    /// What follows the first operand.
    pub fn operations(&mut self, context: Context) -> Option<()> {
        loop {
            if self.eat(".") {
                if !self.eat_kind(Kind::Literal) {
                    self.path(false)?;
                }
            } else if is_among(self.peek(0), "( [") {
                self.group(Content::Expressions)?;
            } else if self.eat("as") {
                self.single_type()?;
            } else if self.eat(".. ..=") {
                if self.sees_operand(context) {
                    self.operand(context)?;
                }
            } else if context == Context::Scrutinee && self.peek(0) == "&&" {
                return Some(());
            } else if self.eat(BINARY) {
                self.operand(context)?;
            } else if !self.eat("?") {
                // A repetition in a macro's rules may continue it.
                return ([self.peek(0), self.peek(1)] != ["$", "("]).then_some(());
            }
        }
    }

    /// Whether an operand comes next, where it is optional.
    fn sees_operand(&self, context: Context) -> bool {
        let next = self.tokens.get(self.at);
        next.is_some_and(|next| match next.kind {
            Kind::Punct => is_among(next.text, "- ! * & && | || .. ..= < << :: # $"),
            Kind::Word => next.is_segment() || is_among(next.text, OPENING_KEYWORDS),
            _ => context == Context::Free || !is_among(next.text, "{ $block"),
        })
    }

    /// An operand with its prefixes.
    fn operand(&mut self, context: Context) -> Option<()> {
        self.attributes();
        while self.eat("- ! * & &&") {
            if self.peek(0) == "raw" && is_among(self.peek(1), "const mut") {
                self.at += 2;
            }
            self.eat("mut");
        }
        if self.sees_block_like() {
            return self.block_like();
        }
        match (self.peek(0), self.peek(1)) {
            // A range may have no lower end.
            (".." | "..=", _) => Some(()),
            ("(" | "[" | "$expr", _) => self.group(Content::Expressions),
            ("async", next) if next == "{" || next == "move" && self.peek(2) == "{" => {
                self.at = self.tokens.find(self.at, "{");
                self.block()
            }
            ("|" | "||" | "move" | "static" | "for", _) | ("async", "|" | "||" | "move") => {
                self.scoped(|parser| parser.closure(context))
            }
            ("return" | "break" | "continue", _) => self.jump(context),
            ("let", _) if context != Context::Free => {
                self.at += 1;
                let pattern = self.range(Self::pattern)?;
                self.expect("=")?;
                self.expression(Context::Scrutinee)?;
                self.bind(pattern, true);
                Some(())
            }
            _ if self.eat_kind(Kind::Literal) || self.eat("true false _ $literal") => Some(()),
            _ => self.named_operand(context),
        }
    }

    /// A path, a macro call or a struct literal.
    fn named_operand(&mut self, context: Context) -> Option<()> {
        let path = self.range(|parser| parser.path(false))?;
        if context == Context::Free && self.peek(0) == "{" {
            self.group(Content::Fields)?;
        } else if !self.eat_macro_input() && path.len() == 1 {
            self.parts.push(Part::Name(path.start));
        }
        Some(())
    }

    fn jump(&mut self, context: Context) -> Option<()> {
        self.at += 1;
        if self.peek(1) != ":" && self.eat_kind(Kind::Lifetime) {
            self.parts.push(Part::Name(self.at - 1));
        }
        match self.sees_operand(context) {
            true => self.expression(context),
            false => Some(()),
        }
    }

    fn closure(&mut self, context: Context) -> Option<()> {
        match self.closure_head()? {
            true => self.block(),
            false => self.expression(context),
        }
    }

    /// All that comes before a closure's body. Tells whether that has a return type.
    pub fn closure_head(&mut self) -> Option<bool> {
        while self.eat("static async move for") {
            self.angles()?;
        }
        if !self.eat("||") {
            self.expect("|")?;
            while !self.eat("|") {
                self.parameter()?;
                self.eat(",");
            }
        }
        match self.eat("->") {
            true => self.bounded_type().map(|()| true),
            false => Some(false),
        }
    }

    pub fn parameter(&mut self) -> Option<()> {
        self.attributes();
        let pattern = self.typed_pattern()?;
        self.bind(pattern, false);
        Some(())
    }

    pub fn sees_block_like(&self) -> bool {
        match (self.peek(0), self.peek(1)) {
            ("for", "<") => false,
            ("unsafe" | "const", next) => is_among(next, "{ $block $"),
            (_, ":") if self.sees(Kind::Lifetime) => true,
            (first, _) => is_among(first, "{ $block if match while for loop"),
        }
    }

    /// A block, a loop, a `match`, or an `if` with all its branches.
    pub fn block_like(&mut self) -> Option<()> {
        // A chain of `else if` can be too long for recursion.
        while self.eat("if") {
            self.scoped(|parser| {
                parser.expression(Context::Condition)?;
                parser.block()
            })?;
            if !self.eat("else") {
                return Some(());
            }
        }
        self.scoped(|parser| {
            if parser.eat_kind(Kind::Lifetime) {
                parser.bind(parser.at - 1..parser.at, false);
                parser.expect(":")?;
            }
            if parser.eat("match") {
                parser.expression(Context::Condition)?;
                return parser.group(Content::Arms);
            } else if parser.eat("while") {
                parser.expression(Context::Condition)?;
            } else if parser.eat("for") {
                let pattern = parser.range(Self::pattern)?;
                parser.expect("in")?;
                parser.expression(Context::Condition)?;
                parser.bind(pattern, false);
            } else {
                parser.eat("loop unsafe const");
            }
            parser.block()
        })
    }

    pub fn block(&mut self) -> Option<()> {
        match self.peek(0) {
            "{" | "$block" => self.group(Content::Statements),
            _ => self.eat_metavariable().then_some(()),
        }
    }
}
