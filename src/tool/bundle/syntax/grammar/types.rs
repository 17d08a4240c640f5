//! Types, paths and visibilities.

use super::parser::Parser;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{Kind, Token, Tokens};

impl Parser<'_> {
    /// A type, or a list of bounds such as `dyn Read + 'a`.
    pub fn bounded_type(&mut self) -> Option<()> {
        self.single_type()?;
        while self.eat("+") {
            // The list may end in a `+`.
            let bound = self.at;
            if !self.eat_kind(Kind::Lifetime) && self.single_type().is_none() {
                self.at = bound;
            }
        }
        Some(())
    }

    /// A type that a `+` does not continue, as after `as`.
    pub fn single_type(&mut self) -> Option<()> {
        loop {
            if self.eat("& &&") {
                self.eat_kind(Kind::Lifetime);
                self.eat("mut");
            } else if self.eat("*") {
                self.expect("const mut")?;
            } else if self.eat("for") {
                self.angles()?;
            } else if self.eat("extern") {
                self.eat_kind(Kind::Literal);
            } else if self.eat("fn") {
                self.expect("(")?;
                if !self.eat("->") {
                    return Some(());
                }
            } else if self.eat("use") {
                return self.angles();
            } else if self.sees(Kind::Lifetime) && self.peek(1) == "+" {
                self.at += 2;
            } else if self.eat("( [ ! _") {
                return Some(());
            } else if !self.eat("dyn impl unsafe ?") {
                self.type_path()?;
                self.eat_macro_input();
                return Some(());
            }
        }
    }

    /// A path whose last segment may have `<T>`, or `(T) -> U` as `Fn` does.
    pub fn type_path(&mut self) -> Option<()> {
        self.path(true)?;
        if self.tokens[self.at - 1].kind == Kind::Word && self.eat("(") && self.eat("->") {
            self.single_type()?;
        }
        Some(())
    }

    /// Outside a type, generic arguments need a `::` before them.
    pub fn path(&mut self, is_in_type: bool) -> Option<()> {
        if is_among(self.peek(0), "< <<") {
            self.angles()?;
            self.expect("::")?;
        } else {
            self.eat("::");
        }
        loop {
            if !self.eat("$path $ty") {
                self.name()?;
            }
            let has_colons = self.peek(0) == "::" && is_among(self.peek(1), "< <<");
            if has_colons && self.eat("::") || is_in_type {
                self.angles()?;
            }
            if !self.eat("::") {
                return Some(());
            }
        }
    }

    /// Generic arguments or parameters, if there are any.
    pub fn angles(&mut self) -> Option<()> {
        if is_among(self.peek(0), "< << <-") {
            let end = self.tokens.after_angles(self.at);
            let open: i32 = self.tokens[self.at..end].iter().map(Token::angles).sum();
            self.at = (open <= 0).then_some(end)?;
        }
        Some(())
    }

    pub fn visibility(&mut self) -> Option<()> {
        let scope = self.tokens.inner_at(self.at + 1).at(0);
        if !self.eat("$vis") && self.eat("pub") && is_among(scope, "crate self super in") {
            self.eat("(");
        }
        Some(())
    }
}
