//! Patterns.

use std::ops::Range;

use super::parser::Parser;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::Kind;

impl Parser<'_> {
    /// A pattern with its alternatives.
    pub fn pattern(&mut self) -> Option<()> {
        self.eat("|");
        self.single_pattern()?;
        while self.eat("|") {
            self.single_pattern()?;
        }
        Some(())
    }

    pub fn single_pattern(&mut self) -> Option<()> {
        while self.eat("& && mut ref") || self.peek(1) == "@" && self.name().is_some() {
            self.eat("@");
        }
        if self.eat("_ ( [ $pat") {
            return Some(());
        }
        if !is_among(self.peek(0), ".. ..=") {
            self.constant_or_constructor()?;
        }
        if self.eat(".. ..= ...") {
            // A range may have no upper end.
            let end = self.at;
            if self.constant_or_constructor().is_none() {
                self.at = end;
            }
        }
        Some(())
    }

    /// A literal, or a path with any fields or macro input that follow it.
    fn constant_or_constructor(&mut self) -> Option<()> {
        self.eat("-");
        if !self.eat_kind(Kind::Literal) && !self.eat("true false $literal $expr") {
            self.path(false)?;
            if !self.eat_macro_input() {
                self.eat("( {");
            }
        }
        Some(())
    }

    /// A pattern with an optional type, as after `let` or among parameters.
    pub fn typed_pattern(&mut self) -> Option<Range<usize>> {
        let pattern = self.range(Self::single_pattern)?;
        if self.eat(":") {
            self.bounded_type()?;
        }
        Some(pattern)
    }
}
