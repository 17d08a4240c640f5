//! `if let` and `while let` as 2024 has them: with chains, and with temporaries that end before
//! `else`.
//!
//! ```text
//! if let A = a && b { X } else { Y }     'branch: {
//!                                            if let A = a { if b { break 'branch ({ X }); } }
//!                                            break 'branch ({ Y });
//!                                        }
//! ```
//!
//! Control flows as before, so what is moved or initialised in each branch stays valid. A bare
//! `break` or `continue` may not cross a labelled block, so it gets the label of its loop.

use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::migration::Migration;
use crate::bundle::edition::template::{fill, prefix, replace};
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{visit_lists, Body, Kind, Token, Tokens};
use crate::project::version::Version;

/// A judge with an older Rust refuses a chain in any edition, and so does its bundle.
const LET_CHAINS: Version = Version::new(1, 88);

/// The label of a jump whose loop has not been found yet.
const UNBOUND: &str = "'loop_outside_this_macro";

/// The code without its chains, if it has any that the bundle's edition lacks.
pub fn unchained(code: &Body, migration: &Migration) -> Option<Body> {
    let has_newer = migration.edition < 2024 && migration.editions.contains(&2024);
    let mut code = (has_newer && migration.judge_has(LET_CHAINS)).then(|| code.clone())?;
    let mut is_changed = false;
    visit_lists(&mut code.tokens, &mut |list| {
        for index in (0..list.len()).rev() {
            if is_among(list.at(index), "if while") && migration.loses(2024, &list[index]) {
                let condition = Rule::Condition
                    .end(list, index + 1)
                    .map(|block| &list[index + 1..block]);
                is_changed |= condition.is_some_and(|condition| operands(condition).len() > 1)
                    && split(list, index).is_some();
            }
        }
    });
    is_changed.then(|| {
        label_loops(&mut code.tokens);
        code
    })
}

/// The operands of a chain, or else the whole condition.
fn operands(condition: &[Token]) -> Vec<&[Token]> {
    let (mut parts, mut start, mut index) = (Vec::new(), 0, 0);
    while index < condition.len() {
        let is_reference = index == start
            || condition.is(index - 1, Kind::Punct) && !is_among(condition.before(index), "? >");
        index = match condition.at(index) {
            "let" => condition.find(index, "=") + 1,
            "&&" if !is_reference => {
                parts.push(&condition[start..index]);
                start = index + 1;
                start
            }
            "if" | "match" | "while" => Rule::BlockLike.end(condition, index).unwrap_or(index + 1),
            _ => index + 1,
        };
    }
    parts.push(&condition[start..]);
    match parts.iter().any(|part| part.at(0) == "let") {
        true => parts,
        false => vec![condition],
    }
}

/// Rewrites the `if` or `while` at `index`. `label_loops` must follow.
pub fn split(list: &mut Vec<Token>, index: usize) -> Option<()> {
    let block = Rule::Condition.end(list, index + 1)?;
    let (after, end) = (
        Rule::BlockLike.end(list, block)?,
        Rule::BlockLike.end(list, index)?,
    );
    let origin = list[index].origin;
    let nested = |innermost: &[Token]| {
        let operands = operands(&list[index + 1..block]);
        let (last, outer) = operands.split_last().expect("there is a condition");
        let wrap = |inner: Vec<_>, operand: &&[_]| fill("if _0 { _1 }", origin, &[operand, &inner]);
        let inner = fill("if _0 _1", origin, &[last, innermost]);
        outer.iter().rev().fold(inner, wrap)
    };
    let then = &list[block..after];
    let tokens = if list.at(index) == "while" {
        let round = nested(&fill("{ _0 continue; }", origin, &[then]));
        fill("loop { _0 break; }", origin, &[&round])
    } else if end == after {
        nested(then)
    } else {
        let taken = nested(&fill("{ break 'branch (_0); }", origin, &[then]));
        let code = "{ _0 break 'branch (_1); }";
        let mut tokens = fill(code, origin, &[&taken, &list[after + 1..end]]);
        visit_jumps(&mut tokens, &mut |list, at| {
            if !list.is(at + 1, Kind::Lifetime) {
                let label = Token::new(Kind::Lifetime, UNBOUND, list[at].origin);
                list.insert(at + 1, label.with_lead(" "));
            }
        });
        let needs_braces = is_among(list.before(index), "else break");
        let code = if needs_braces {
            "{ 'branch: _0 }"
        } else {
            "'branch: _0"
        };
        fill(code, origin, &[&tokens])
    };
    replace(list, index..end, tokens);
    Some(())
}

/// The index of the body, if a loop starts at `index`.
fn loop_body(list: &[Token], index: usize) -> Option<usize> {
    let end = is_among(list.at(index), "loop while for").then(|| Rule::BlockLike.end(list, index));
    Some(end?? - 1).filter(|&body| list.at(body) == "{")
}

/// Calls `action` for each `break` and `continue` that is in no loop or macro call of `list`.
fn visit_jumps(list: &mut Vec<Token>, action: &mut dyn FnMut(&mut Vec<Token>, usize)) {
    let mut index = 0;
    while index < list.len() {
        if let Some(body) = loop_body(list, index) {
            index = body;
        } else if is_among(list.at(index), "break continue") {
            action(list, index);
        } else if let (false, Some(body)) = (is_macro_input(list, index), &mut list[index].body) {
            visit_jumps(&mut body.tokens, action);
        }
        index += 1;
    }
}

/// Gives each jump that `split` has labelled the label of its loop, and the loop one if need be.
pub fn label_loops(code: &mut Vec<Token>) {
    visit_lists(code, &mut |list| {
        for index in (0..list.len()).rev() {
            let Some(body) = loop_body(list, index) else {
                continue;
            };
            let has_label =
                list.before(index) == ":" && list.is(index.wrapping_sub(2), Kind::Lifetime);
            let label = if has_label {
                list.at(index - 2)
            } else {
                "'nearest_loop"
            };
            let mut is_used = false;
            let body = list[body].body.as_mut().expect("it is a group");
            visit_jumps(&mut body.tokens, &mut |list, at| {
                if list.at(at + 1) == UNBOUND {
                    (list[at + 1].text, is_used) = (label, true);
                }
            });
            if is_used && !has_label {
                prefix(list, index, "'nearest_loop:");
            }
        }
    });
}
