//! A position in a list of tokens, and what has been found before it.

use std::ops::Range;

use crate::bundle::syntax::attribute;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{Kind, Token, Tokens};

/// What a group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A block's.
    Statements,
    Arms,
    /// A struct literal's.
    Fields,
    /// Between commas or semicolons: arguments, a tuple, an array or an index.
    Expressions,
    /// A function's.
    Parameters,
    /// A macro's input, which it may take for anything.
    MacroInput,
}

/// Something that the parser has met, by its place in the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Group(usize, Content),
    /// A word that is a whole operand, or the label after `break` or `continue`.
    Name(usize),
    /// A pattern or a label, and the code that sees what it binds.
    Binding {
        pattern: Range<usize>,
        scope: Range<usize>,
        is_refutable: bool,
    },
    Item(Range<usize>),
}

/// Each rule is a method that moves past its code, or gives `None` and leaves `at` anywhere.
pub struct Parser<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub parts: Vec<Part>,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], at: usize) -> Self {
        let parts = Vec::new();
        Parser { tokens, at, parts }
    }

    /// The text of the token `offset` places ahead, or "" past the end.
    pub fn peek(&self, offset: usize) -> &'static str {
        self.tokens.at(self.at + offset)
    }

    pub fn sees(&self, kind: Kind) -> bool {
        self.tokens.is(self.at, kind)
    }

    /// Moves past the next token, if it is one of `texts`, which spaces separate.
    pub fn eat(&mut self, texts: &str) -> bool {
        let is_there = is_among(self.peek(0), texts);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn eat_kind(&mut self, kind: Kind) -> bool {
        let is_there = self.sees(kind);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, texts: &str) -> Option<()> {
        self.eat(texts).then_some(())
    }

    /// Moves past a macro's `$name`.
    pub fn eat_metavariable(&mut self) -> bool {
        let is_there = self.peek(0) == "$" && self.tokens.is(self.at + 1, Kind::Word);
        self.at += 2 * usize::from(is_there);
        is_there
    }

    /// An identifier.
    pub fn name(&mut self) -> Option<()> {
        let is_segment = self.tokens.get(self.at)?.is_segment();
        self.at += usize::from(is_segment);
        (is_segment || self.eat_metavariable()).then_some(())
    }

    pub fn attributes(&mut self) {
        self.at = attribute::skip_outer(self.tokens, self.at);
    }

    pub fn group(&mut self, content: Content) -> Option<()> {
        self.tokens.get(self.at)?.body.as_ref()?;
        self.parts.push(Part::Group(self.at, content));
        self.at += 1;
        Some(())
    }

    /// Moves past `!(…)`, which follows a path.
    pub fn eat_macro_input(&mut self) -> bool {
        let is_call = self.peek(0) == "!" && self.tokens.is(self.at + 1, Kind::Group);
        is_call && self.eat("!") && self.group(Content::MacroInput).is_some()
    }

    /// Notes that the pattern's variables are in scope from here to the end of the list.
    pub fn bind(&mut self, pattern: Range<usize>, is_refutable: bool) {
        self.parts.push(Part::Binding {
            pattern,
            scope: self.at..self.tokens.len(),
            is_refutable,
        });
    }

    /// Reads code whose bindings go out of scope at its end.
    pub fn scoped(&mut self, rule: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let first = self.parts.len();
        rule(self)?;
        for part in &mut self.parts[first..] {
            if let Part::Binding { scope, .. } = part {
                scope.end = scope.end.min(self.at);
            }
        }
        Some(())
    }

    /// The range of the code that `rule` reads.
    pub fn range(&mut self, rule: impl FnOnce(&mut Self) -> Option<()>) -> Option<Range<usize>> {
        let start = self.at;
        rule(self).map(|()| start..self.at)
    }
}
