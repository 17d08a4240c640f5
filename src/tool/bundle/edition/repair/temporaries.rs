//! 2024 drops the temporaries of an `if let` before its `else`, and those of a block's tail before
//! the block's variables. Older editions keep both longer. Each has a form that all read alike:
//!
//! | | For an older judge | For a newer judge |
//! |---|---|---|
//! | `if let` | a statement of its own (`branches`) | `match` |
//! | tail | `let value = tail; value` | a variable that outlives the block (`slots`) |

use std::collections::BTreeSet;

use super::{inlining, slots};
use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::down::branches;
use crate::bundle::edition::migration::Migration;
use crate::bundle::edition::objection::Temporary;
use crate::bundle::edition::paths::list_at;
use crate::bundle::edition::template::{fill, replace};
use crate::bundle::edition::text::OUTSIDE;
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::macros::CallGraph;
use crate::bundle::syntax::grammar::{signature, tail_start, Rule};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{visit_lists, Name, Origin, Token, Tokens};

/// What ends a temporary in 2024, by the path of the `if` or of the block.
enum Scope {
    Branch(Vec<usize>),
    Tail(Vec<usize>),
}

/// `functions` has a place in each function that differs, and its temporaries.
pub fn keep_scopes(
    unlinked: &mut Unlinked,
    functions: &[(usize, &[Temporary])],
    migration: &Migration,
) {
    let is_up = migration.edition >= 2024;
    let (mut scopes, mut macros) = (BTreeSet::new(), Vec::new());
    for temporary in functions
        .iter()
        .flat_map(|it| it.1)
        .filter(|it| it.is_guilty)
    {
        let Some(path) = (temporary.span.as_ref()).and_then(|it| unlinked.path_to(it.start)) else {
            continue;
        };
        match scope_of(unlinked, &path, is_up, &mut macros) {
            Some(Scope::Tail(_)) if is_up => {}
            Some(Scope::Tail(path) | Scope::Branch(path)) => drop(scopes.insert(path)),
            None => macros.extend(unlinked.macro_around(&path).map(|(name, _)| name)),
        }
    }
    // A macro may put scopes of several editions around one temporary. A rewrite would change the
    // meaning of one that has the bundle's rules already.
    let text = &unlinked.text;
    let keep_scope = |list: &mut Vec<Token>, index: usize| match list.at(index) {
        _ if (text.edition_of(&list[index]) < 2024) != is_up => false,
        "if" => keep_branch(list, index, is_up).is_some(),
        _ => close_tail(list, index).is_some(),
    };
    // From the back, so that a rewrite leaves the other paths as they are.
    let mut is_changed = false;
    for (&index, group) in scopes.iter().rev().filter_map(|path| path.split_last()) {
        is_changed |= keep_scope(list_at(&mut unlinked.code.tokens, group), index);
    }
    is_changed |= !macros.is_empty()
        && keep_around_macros(&mut unlinked.code.tokens, macros, is_up, &keep_scope);
    // What was a branch's temporary may be a tail's now, and the next round will tell.
    if is_changed {
        return;
    }
    let mut done = Vec::new();
    for &(place, all) in functions {
        let guilty = || all.iter().filter(|it| it.is_guilty);
        let crossed = guilty().flat_map(|it| crossed_macros(unlinked, it, all, is_up));
        if inlining::expose(unlinked, place, crossed.collect()).is_none() && is_up {
            guilty().for_each(|it| slots::keep(unlinked, it, all, &mut done).unwrap_or(()));
        }
    }
}

/// The macros whose rules or input hold just some of these: the temporaries that end together with
/// this one, and their end.
fn crossed_macros(
    unlinked: &Unlinked,
    temporary: &Temporary,
    all: &[Temporary],
    is_up: bool,
) -> Vec<Name> {
    let fellows = all.iter().filter(|it| it.end == temporary.end);
    let starts = fellows.filter_map(|it| Some(it.span.as_ref()?.start));
    // In 2024 a tail's temporary ends where the tail does, which does not show whose block that is.
    let places = starts.chain(temporary.end.map(|end| if is_up { end } else { OUTSIDE }));
    let each: Vec<Vec<(Name, bool)>> = places.map(|it| inlining::macros_at(unlinked, it)).collect();
    let is_crossed = |side: &&(Name, bool)| !each.iter().all(|sides| sides.contains(side));
    each.iter()
        .flatten()
        .filter(is_crossed)
        .map(|side| side.0)
        .collect()
}

/// The innermost scope around the path that ends a temporary in one of the two editions. Adds the
/// macros whose input lies between the two.
fn scope_of(
    unlinked: &Unlinked,
    path: &[usize],
    is_up: bool,
    macros: &mut Vec<Name>,
) -> Option<Scope> {
    let can_end = |token: &Token| is_up || unlinked.text.edition_of(token) >= 2024;
    // The braces around what a rule writes are no block.
    let outermost = unlinked
        .macro_around(path)
        .map_or(0, |(_, rules)| rules + 1);
    for depth in (outermost..path.len()).rev() {
        let (list, index) = (unlinked.list(&path[..depth]), path[depth]);
        let has_it = |&at: &usize| {
            condition_end(list, at).is_some_and(|end| index < end && can_end(&list[at]))
        };
        if let Some(start) = (0..index).rev().find(has_it) {
            return Some(Scope::Branch([&path[..depth], &[start]].concat()));
        } else if depth == outermost {
            break;
        }
        let (outer, group) = (unlinked.list(&path[..depth - 1]), path[depth - 1]);
        if is_macro_input(outer, group) {
            macros.push(outer[group - 2].name());
        } else if outer.at(group) == "{" && outer.before(group) != "!" {
            match tail_start(list) {
                Some(start) if start <= index && !can_end(&outer[group]) => {}
                Some(start) if start <= index => return Some(Scope::Tail(path[..depth].to_vec())),
                // These are the fields of a struct.
                None if list.find(0, ";") == list.len() && list.find(0, "=>") == list.len() => {}
                _ => break,
            }
        }
    }
    None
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

/// A temporary and its scope may be on different sides of one of these macros. So this rewrites
/// every scope in their rules that has a metavariable, and every scope that has a call of them.
fn keep_around_macros(
    code: &mut Vec<Token>,
    macros: Vec<Name>,
    is_up: bool,
    keep_scope: &dyn Fn(&mut Vec<Token>, usize) -> bool,
) -> bool {
    let graph = CallGraph::new([&code[..]]);
    let calls = snippet(macros.join("!() ") + "!()", Origin::default());
    let (inner, outer) = (graph.expanded_in(&calls), graph.leading_to(macros));
    let mut is_changed = false;
    let mut keep_all = |list: &mut Vec<Token>, is_crossed: &dyn Fn(&[Token]) -> bool| {
        for index in (0..list.len()).rev() {
            let has_else = |&end: &usize| {
                Rule::BlockLike
                    .end(list, end)
                    .is_some_and(|it| list.at(it) == "else")
            };
            let condition = condition_end(list, index)
                .filter(has_else)
                .map(|end| &list[index..end]);
            let is_block = !is_up
                && list.at(index) == "{"
                && list.before(index) != "!"
                && list.before(index) != "=>";
            let tail = || {
                Some(
                    &list.inner_at(index)
                        [is_block.then(|| tail_start(list.inner_at(index)))??..],
                )
            };
            is_changed |=
                condition.or_else(tail).is_some_and(is_crossed) && keep_scope(list, index);
        }
    };
    visit_lists(code, &mut |list| {
        keep_all(list, &|scope| {
            scope.mentions("!") && outer.iter().any(|name| scope.mentions(name))
        });
        for index in 0..list.len() {
            if list.is_macro_definition(index) && inner.contains(list.at(index + 2)) {
                let rules = &mut list[index + 3]
                    .body
                    .as_mut()
                    .expect("rules are a group")
                    .tokens;
                visit_lists(rules, &mut |list| {
                    keep_all(list, &|scope| scope.mentions("$"))
                });
            }
        }
    });
    is_changed
}
