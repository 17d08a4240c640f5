//! The one grammar of expressions, patterns, types and statements.
//!
//! It is a recursive descent parser that builds no tree. It reads one list of tokens and steps over
//! each group, so it can say where something ends and what each group holds. Precedence never
//! changes either answer, and is ignored.
//!
//! It also reads a macro's rules, where `$name` may stand for anything. The answer is `None` where
//! the shape depends on the call, as with `$(…)*`, and for syntax that it does not know.

mod expression;
mod parser;
mod pattern;
mod statement;
mod types;

use std::ops::Range;

use super::token::{Token, Tokens};
use expression::Context;
use parser::Parser;
pub use parser::{Content, Part};

/// A rule of the grammar, whose end can be asked for.
#[derive(Clone, Copy)]
pub enum Rule {
    Expression,
    /// What stands between `if`, `while`, `match` or `in` and the braces.
    Condition,
    /// A block, a loop, a `match`, or an `if` with all its branches.
    BlockLike,
    /// All that comes before a closure's body.
    ClosureHead,
    /// With its alternatives, as in `1 | 2`.
    Pattern,
    SinglePattern,
    Type,
    /// As it is written in a type, with its generic arguments.
    Path,
    /// Without its semicolon, unless it is an item.
    Statement,
    /// Any visibility, or none.
    Visibility,
}

impl Rule {
    /// The index after the code that starts at `start`, if that is of this kind.
    pub fn end(self, tokens: &[Token], start: usize) -> Option<usize> {
        let mut parser = Parser::new(tokens, start);
        match self {
            Rule::Expression => parser.expression(Context::Free),
            Rule::Condition => parser.expression(Context::Condition),
            Rule::BlockLike => parser.block_like(),
            Rule::ClosureHead => parser.closure_head().map(drop),
            Rule::Pattern => parser.pattern(),
            Rule::SinglePattern => parser.single_pattern(),
            Rule::Type => parser.bounded_type(),
            Rule::Path => parser.type_path(),
            Rule::Statement => parser.statement().map(drop),
            Rule::Visibility => parser.visibility(),
        }?;
        Some(parser.at)
    }
}

/// The parts of a group's content, in order.
pub fn parts(tokens: &[Token], content: Content) -> Option<Vec<Part>> {
    let mut parser = Parser::new(tokens, 0);
    parser.content(content)?;
    Some(parser.parts)
}

/// Where the expression starts whose value the block has.
pub fn tail_start(block: &[Token]) -> Option<usize> {
    // In a macro's rules, what comes before the last semicolon may be unreadable.
    let semicolon = block.iter().rposition(|token| token.text == ";");
    Parser::new(block, semicolon.map_or(0, |at| at + 1)).statements()?
}

/// The index after what the attributes before `start` apply to, and after its separator. That may
/// be an item, a statement, an arm, or an entry of any list.
pub fn attributed_end(tokens: &[Token], start: usize, is_after_separator: bool) -> Option<usize> {
    Parser::new(tokens, start).attributed(is_after_separator)
}

pub struct Signature {
    /// The index of the parentheses.
    pub parameters: usize,
    /// The type after `->`, which is empty if there is none.
    pub returned: Range<usize>,
}

/// That of the function whose `fn` is at `index`.
pub fn signature(tokens: &[Token], index: usize) -> Option<Signature> {
    let mut parser = Parser::new(tokens, index);
    parser.expect("fn")?;
    parser.name()?;
    parser.angles()?;
    let parameters = parser.at;
    parser.expect("(")?;
    let start = parser.at + usize::from(tokens.at(parser.at) == "->");
    if parser.eat("->") {
        parser.bounded_type()?;
    }
    let returned = start..parser.at;
    Some(Signature {
        parameters,
        returned,
    })
}

#[cfg(test)]
mod tests;
