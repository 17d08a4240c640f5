//! 2024 drops the temporaries of an `if let` before its `else`, and those of a block's tail before
//! the block's variables. Older editions keep both longer. Each has a form that all read alike:
//!
//! | | For an older judge | For a newer judge |
//! |---|---|---|
//! | `if let` | a statement of its own (`branches`) | `match` |
//! | tail | `let value = tail; value` | a variable that outlives the block (`slots`) |

use super::{slots, Temporary};
use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::down::branches;
use crate::bundle::edition::template::{fill, replace};
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::macros::CallGraph;
use crate::bundle::syntax::grammar::{signature, tail_start, Rule};
use crate::bundle::syntax::token::{visit_lists, Name, Token, Tokens};

/// What ends a temporary in 2024, by the path of the `if` or of the block.
enum Scope {
    Branch(Vec<usize>),
    Tail(Vec<usize>),
}

pub fn keep_scopes(unlinked: &mut Unlinked, mut temporaries: Vec<&Temporary>, is_up: bool) {
    // In the order in which they are made.
    temporaries.sort_by_key(|it| (it.span.end, usize::MAX - it.span.start));
    temporaries.dedup_by_key(|it| it.span.clone());
    // A rewrite leaves a temporary in another scope, which only the next round can judge.
    let (mut branches, mut tails, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
    for temporary in temporaries {
        let Some(path) = unlinked.path_to(temporary.span.start) else {
            continue;
        };
        let (scope, macros) = scope_of(unlinked, &path);
        let offset = |path: &[usize]| {
            unlinked.list(&path[..path.len() - 1])[path[path.len() - 1]]
                .origin
                .line as usize
        };
        match scope {
            // The scope may be in the rules of a macro between, where a slot would be out of reach.
            Some(Scope::Tail(block))
                if is_up && (macros.is_empty() || slots::outlives(unlinked, temporary, &block)) =>
            {
                tails.push((offset(&block), temporary));
                continue;
            }
            Some(Scope::Tail(block)) if !is_up => tails.push((offset(&block), temporary)),
            Some(Scope::Branch(branch)) => branches.push(offset(&branch)),
            _ => hidden.extend(unlinked.macro_around(&path).map(|(name, _)| name)),
        }
        hidden.extend(macros);
    }
    branches.dedup();
    for offset in branches {
        if let Some((index, group)) = unlinked
            .path_to(offset)
            .as_deref()
            .and_then(<[_]>::split_last)
        {
            keep_branch(unlinked.list_mut(group), *index, is_up);
        }
    }
    // A stable sort, so that each block's temporaries stay in order.
    tails.sort_by_key(|&(block, _)| block);
    while let Some(&(block, _)) = tails.last() {
        let together = tails.split_off(tails.partition_point(|it| it.0 < block));
        if is_up {
            slots::hold(unlinked, block, together.into_iter().map(|it| it.1));
        } else if let Some((index, group)) = unlinked
            .path_to(block)
            .as_deref()
            .and_then(<[_]>::split_last)
        {
            close_tail(unlinked.list_mut(group), *index);
        }
    }
    if !hidden.is_empty() {
        keep_around_macros(&mut unlinked.code.tokens, hidden, is_up);
    }
}

/// The innermost scope around the path, and the macros whose input lies between the two.
fn scope_of(unlinked: &Unlinked, path: &[usize]) -> (Option<Scope>, Vec<Name>) {
    // The braces around what a rule writes are no block.
    let outermost = unlinked
        .macro_around(path)
        .map_or(0, |(_, rules)| rules + 1);
    let mut macros = Vec::new();
    for depth in (outermost..path.len()).rev() {
        let (list, index) = (unlinked.list(&path[..depth]), path[depth]);
        let has_it = |&at: &usize| condition_end(list, at).is_some_and(|end| index < end);
        if let Some(start) = (0..index).rev().find(has_it) {
            return (
                Some(Scope::Branch([&path[..depth], &[start]].concat())),
                macros,
            );
        } else if depth == outermost {
            break;
        }
        let (outer, group) = (unlinked.list(&path[..depth - 1]), path[depth - 1]);
        if is_macro_input(outer, group) {
            macros.push(outer[group - 2].name());
        } else if outer.at(group) == "{" && outer.before(group) != "!" {
            match tail_start(list) {
                Some(start) if start <= index => {
                    return (Some(Scope::Tail(path[..depth].to_vec())), macros)
                }
                // These are the fields of a struct.
                None if list.find(0, ";") == list.len() && list.find(0, "=>") == list.len() => {}
                _ => break,
            }
        }
    }
    (None, macros)
}

/// Where the condition ends, if an `if let` starts at `index`.
fn condition_end(list: &[Token], index: usize) -> Option<usize> {
    ([list.at(index), list.at(index + 1)] == ["if", "let"])
        .then(|| Rule::Condition.end(list, index + 1))?
}

fn keep_branch(list: &mut Vec<Token>, index: usize, is_up: bool) -> Option<()> {
    let block = condition_end(list, index)?;
    let (after, end) = (
        Rule::BlockLike.end(list, block)?,
        Rule::BlockLike.end(list, index)?,
    );
    let origin = list[index].origin;
    let code = match (is_up, after == end) {
        (false, false) => return branches::split(list, index),
        (false, true) => "{ _4; }",
        (true, false) => "match _1 { _0 => _2, _ => _3 }",
        (true, true) => "match _1 { _0 => _2, _ => {} }",
    };
    let equals = Rule::Pattern.end(list, index + 2)?;
    let parts = [
        index + 2..equals,
        equals + 1..block,
        block..after,
        end.min(after + 1)..end,
        index..end,
    ];
    let mut tokens = fill(code, origin, &parts.map(|range| &list[range]));
    if list.before(index) == "else" {
        tokens = fill("{ _0 }", origin, &[&tokens]);
    }
    replace(list, index..end, tokens);
    Some(())
}

/// Makes a statement of the block's tail. With `return` it is still coerced to the function's type.
fn close_tail(list: &mut [Token], index: usize) -> Option<()> {
    let header = (0..index)
        .rev()
        .take_while(|&at| !matches!(list.at(at), ";" | "{"));
    let is_function = header.into_iter().any(|at| signature(list, at).is_some());
    let code = if is_function {
        "return _0;"
    } else {
        "let value = _0; value"
    };
    let block = &mut list[index].body.as_mut()?.tokens;
    let start =
        tail_start(block).filter(|&start| start + 1 < block.len() || block.at(start) != "value")?;
    let tokens = fill(code, block[start].origin, &[&block[start..]]);
    replace(block, start..block.len(), tokens);
    Some(())
}

/// A temporary and its scope are on different sides of one of these macros. So this rewrites every
/// scope in their rules that has a metavariable, and every scope that has a call of them.
fn keep_around_macros(code: &mut Vec<Token>, macros: Vec<Name>, is_up: bool) {
    let graph = CallGraph::new([&code[..]]);
    let calls: Vec<Token> = (macros.iter())
        .flat_map(|name| fill(&format!("{name}!()"), Default::default(), &[]))
        .collect();
    let (inner, outer) = (graph.expanded_in(&calls), graph.leading_to(macros));
    let keep_all = |list: &mut Vec<Token>, is_crossed: &dyn Fn(&[Token], usize) -> bool| {
        let crosses = |expression: &[Token]| {
            let mut found = false;
            expression.visit(&mut |list, index| found |= is_crossed(list, index));
            found
        };
        for index in (0..list.len()).rev() {
            let is_block = list.at(index) == "{" && !matches!(list.before(index), "!" | "=>");
            let tail = is_block.then(|| tail_start(list.inner_at(index))).flatten();
            let has_else = |end| {
                Rule::BlockLike
                    .end(list, end)
                    .is_some_and(|it| list.at(it) == "else")
            };
            if condition_end(list, index)
                .is_some_and(|end| has_else(end) && crosses(&list[index..end]))
            {
                keep_branch(list, index, is_up);
            } else if tail.is_some_and(|start| !is_up && crosses(&list.inner_at(index)[start..])) {
                close_tail(list, index);
            }
        }
    };
    visit_lists(code, &mut |list| {
        keep_all(list, &|list, index| {
            list.is_call(index) && outer.contains(list.at(index))
        });
        for index in 0..list.len() {
            if list.is_macro_definition(index) && inner.contains(list.at(index + 2)) {
                let rules = &mut list[index + 3]
                    .body
                    .as_mut()
                    .expect("rules are a group")
                    .tokens;
                visit_lists(rules, &mut |list| {
                    keep_all(list, &|list, index| list.at(index) == "$")
                });
            }
        }
    });
}
