//! 2024 drops the temporaries of an `if let` before its `else`, and those of a block's tail before
//! the block's variables. Older editions keep both longer.
//!
//! The compiler checks the bundle in its own edition, and marks each temporary for which that
//! matters: by a lint if it has a destructor, by a borrow error if it outlives what it borrows.
//! The `if let` or the tail then becomes a statement, whose end drops it in every edition.

use super::branches;
use crate::bundle::edition::destructors::Destructors;
use crate::bundle::edition::flow::{
    block_after, calls_method, fill, is_block, replace, signature, tail_start, visit_operand_blocks,
};
use crate::bundle::edition::migration::Migration;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::diagnostics::offset_in_bundle;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::{visit_mut, Body, Origin, Token, Tokens};
use crate::cli::json::Json;
use crate::project::package::{string, Edition};

/// Borrow errors keep lints from running, so mending takes two rounds, and the next confirms it.
const MAX_ROUNDS: usize = 5;

/// Each lint, the edition whose rule it is about, and the warning if that rule is lost.
const LINTS: [(&str, Edition, &str); 3] = [
    (
        "if_let_rescope",
        2024,
        "the temporaries of this `if let` are dropped after its `else`",
    ),
    (
        "tail_expr_drop_order",
        2024,
        "this temporary is dropped after the block's variables",
    ),
    (
        CLOSURE_LINT,
        2021,
        "this closure captures whole variables, and drops them with itself",
    ),
];

const CLOSURE_LINT: &str = "rust_2021_incompatible_closure_captures";

struct Mark {
    /// The number of the token.
    token: usize,
    edition: Edition,
    /// A borrow error needs none, since the check reports it.
    warning: Option<&'static str>,
}

pub fn keep_scopes(
    code: &mut Body,
    migration: &Migration,
    compiler: &mut Compiler,
) -> Result<(), Error> {
    let destructors = Destructors::of(&code.tokens);
    let is_moved = |edition| move |token: &Token| migration.loses(edition, token);
    let has_temporaries = destructors.may_be_temporary(&code.tokens, &is_moved(2024));
    let has_captures =
        !destructors.impls.is_empty() && destructors.may_be_anywhere(&code.tokens, &is_moved(2021));
    let lints = LINTS.iter().filter(|lint| match lint.0 {
        CLOSURE_LINT => has_captures,
        _ => has_temporaries,
    });
    let lints: Vec<&str> = lints.map(|lint| lint.0).collect();
    if lints.is_empty() {
        return Ok(());
    } else if destructors.may_be_anywhere(&code.tokens, &is_moved(2024)) {
        close_operands(&mut code.tokens, migration);
    }
    for round in 1..=MAX_ROUNDS {
        let origins = number(code);
        let mut marks = marks(code, &lints, compiler)?;
        marks.retain(|mark| mark.edition <= migration.edition_at(origins[mark.token]));
        let mut is_changed = false;
        for mark in marks
            .iter()
            .filter(|mark| mark.edition == 2024 && round < MAX_ROUNDS)
        {
            is_changed |= mend(&mut code.tokens, mark.token) == Search::Mended;
        }
        visit_mut(&mut code.tokens, &mut |token| {
            token.origin = origins[token.origin.line as usize]
        });
        if !is_changed {
            for (token, warning) in marks
                .iter()
                .filter_map(|mark| Some((mark.token, mark.warning?)))
            {
                let cause = format!("in edition {}, {warning}", migration.edition);
                compiler.sources.warn(origins[token], cause);
            }
            break;
        }
        branches::label_loops(&mut code.tokens);
    }
    Ok(())
}

/// Gives each token a number in the place of its line, and returns the origins by number.
fn number(code: &mut Body) -> Vec<Origin> {
    let mut origins = Vec::new();
    visit_mut(&mut code.tokens, &mut |token| {
        origins.push(token.origin);
        token.origin.line = origins.len() as u32 - 1;
    });
    origins
}

fn marks(code: &Body, lints: &[&str], compiler: &Compiler) -> Result<Vec<Mark>, Error> {
    let listing = plain(code, true);
    let mut marks = Vec::new();
    for diagnostic in compiler.lint(&listing.text, lints)? {
        let name = string(&diagnostic["code"]["code"]);
        let lint = LINTS.iter().find(|lint| lint.0 == name);
        let is_marked = |span: &&Json| match lint {
            Some(_) => span["is_primary"].as_bool() == Some(true),
            None => string(&span["label"]).starts_with("a temporary with access to"),
        };
        let spans = diagnostic["spans"].items().iter().filter(is_marked);
        marks.extend(spans.filter_map(offset_in_bundle).map(|offset| Mark {
            token: listing.origin(offset).line as usize,
            edition: lint.map_or(2024, |lint| lint.1),
            warning: lint.map(|lint| lint.2),
        }));
    }
    Ok(marks)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    Absent,
    /// The temporary is in the token at this index, and its scope is further out.
    Inside(usize),
    Mended,
    /// It is in neither an `if let` nor a tail, as far as the tokens show.
    Stuck,
}

/// Finds the token with this number, and rewrites the innermost `if let` or tail around it.
fn mend(list: &mut Vec<Token>, token: usize) -> Search {
    for index in 0..list.len() {
        let (is_block, is_function) = (is_block(list, index), is_function_body(list, index));
        let is_it = list[index].origin.line as usize == token;
        match list[index].body.as_mut().map(|body| &mut body.tokens) {
            _ if is_it => {}
            None => continue,
            Some(inner) => match mend(inner, token) {
                Search::Absent => continue,
                Search::Inside(at) if is_block => {
                    return match tail_start(inner).filter(|&start| start <= at) {
                        Some(start) => {
                            close_tail(inner, start, is_function);
                            Search::Mended
                        }
                        None => Search::Stuck,
                    };
                }
                Search::Inside(_) => {}
                settled => return settled,
            },
        }
        let has_it = |&start: &usize| {
            let block = block_after(list, start + 1);
            block.is_some_and(|block| index < block && list.at(block + 1) == "else")
        };
        let mut branches = (0..=index)
            .rev()
            .filter(|&at| list.at(at) == "if" && list.at(at + 1) == "let");
        return match branches.find(has_it) {
            Some(start) => branches::split(list, start).map_or(Search::Stuck, |()| Search::Mended),
            None => Search::Inside(index),
        };
    }
    Search::Absent
}

fn is_function_body(list: &[Token], index: usize) -> bool {
    let mut header = (0..index)
        .rev()
        .take_while(|&at| !is_among(list.at(at), "; {"));
    list.at(index) == "{" && header.any(|at| signature(list, at).is_some())
}

/// Makes a statement of the tail. With `return` it is still coerced to the function's type.
fn close_tail(block: &mut Vec<Token>, start: usize, is_function: bool) {
    let code = if is_function {
        "return _0;"
    } else {
        "let value = _0; value"
    };
    let tokens = fill(code, block[start].origin, &[&block[start..]]);
    replace(block, start..block.len(), tokens);
}

/// The lint misses `{ *a.borrow() } + f(&a)`, where the block has no variable to be dropped after.
/// So each block that is an operand, and whose tail calls a method, is closed without asking.
fn close_operands(code: &mut [Token], migration: &Migration) {
    visit_operand_blocks(code, false, &mut |list, index| {
        let is_moved = migration.loses(2024, &list[index]);
        let block = &mut list[index].body.as_mut().expect("it is a group").tokens;
        // `&temporary()` outlives the block in every edition.
        let tail = tail_start(block).filter(|&start| is_moved && block.at(start) != "&");
        if let Some(start) = tail.filter(|&start| calls_method(&block[start..])) {
            close_tail(block, start, false);
        }
    });
}
