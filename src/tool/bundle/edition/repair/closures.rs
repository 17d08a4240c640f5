//! Since 2021 a closure captures just the fields that it uses. Where that matters, each gets a
//! variable, which every edition captures alike:
//!
//! ```text
//! || drop(pair.0)        { let captured_pair_0 = pair.0; || drop(captured_pair_0) }
//! ```

use std::collections::BTreeSet;

use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::objection::Captured;
use crate::bundle::edition::template::{fill, replace};
use crate::bundle::edition::text::added_at;
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{visit_lists, Origin, Token, Tokens};

pub fn capture_fields(unlinked: &mut Unlinked, offset: usize, fields: &[Captured]) -> Option<()> {
    let path = unlinked.path_to(offset)?;
    let (&start, group) = path.split_last()?;
    let (list, origin) = (unlinked.list(group), added_at(offset));
    let range = start..Rule::Expression.end(list, start)?;
    let mut closure = list[range.clone()].to_vec();
    let (mut near, mut ahead) = (String::new(), String::new());
    for field in fields {
        let name = format!("captured_{}", field.path.replace('.', "_"));
        let usage = field
            .reference
            .map_or(name.clone(), |_| format!("(*{name})"));
        substitute(&mut closure, &field.path, &usage, origin).then_some(())?;
        let (reference, path) = (field.reference.unwrap_or(""), &field.path);
        match field.reference {
            None => near += &format!("#[allow(unused_mut)] let mut {name} = {path}; "),
            Some(_) if closure.at(0) == "move" => {
                near += &format!("let {name} = {reference}{path}; ")
            }
            // The closure borrows the variable, which must therefore outlive it.
            Some(_) => ahead += &format!("let {name} = {reference}{path}; "),
        }
    }
    // What is left of a variable is a use that the tokens do not show, or another of its name.
    let mut is_left = false;
    closure.visit(&mut |list, index| {
        let is_variable = |field: &Captured| field.path.split('.').next() == Some(list.at(index));
        is_left |= list.before(index) != "." && fields.iter().any(is_variable);
    });
    let declared = fields.iter().map(|field| field.declared).max()?;
    let statement = statement_around(unlinked, &path, declared);
    (!is_left && (ahead.is_empty() || statement.is_some())).then_some(())?;
    if !near.is_empty() {
        closure = fill(&format!("{{ {near}_0 }}"), origin, &[&closure]);
    }
    replace(unlinked.list_mut(group), range, closure);
    if let Some((depth, index)) = statement.filter(|_| !ahead.is_empty()) {
        let block = unlinked.list_mut(&path[..depth]);
        let tokens = fill(&format!("{ahead}_0"), origin, &[&block[index..=index]]);
        replace(block, index..index + 1, tokens);
    }
    Some(())
}

/// Returns whether the closure has the field.
fn substitute(closure: &mut Vec<Token>, field: &str, usage: &str, origin: Origin) -> bool {
    let (field, mut is_found) = (snippet(field, origin), false);
    visit_lists(closure, &mut |list| {
        for index in (0..list.len()).rev() {
            let is_it = (0..field.len()).all(|at| list.at(index + at) == field.at(at));
            if is_it && list.before(index) != "." {
                replace(list, index..index + field.len(), snippet(usage, origin));
                is_found = true;
            }
        }
    });
    is_found
}

/// The depth and the index of the innermost statement on the path, if it follows `declared`.
fn statement_around(
    unlinked: &Unlinked,
    path: &[usize],
    declared: usize,
) -> Option<(usize, usize)> {
    let mut depths = (1..path.len())
        .rev()
        .map(|depth| (depth, unlinked.list(&path[..depth - 1])));
    let (depth, start) = depths
        .by_ref()
        .take_while(|&(depth, outer)| !is_macro_input(outer, path[depth - 1]))
        .find_map(|(depth, outer)| {
            let (block, mut start) = (unlinked.list(&path[..depth]), 0);
            (outer.at(path[depth - 1]) == "{").then_some(())?;
            loop {
                let end = Rule::Statement.end(block, start)?;
                if path[depth] < end {
                    return Some((depth, start));
                }
                start = end + usize::from(block.at(end) == ";");
            }
        })?;
    (declared < unlinked.list(&path[..depth])[start].origin.line as usize).then_some((depth, start))
}

/// Makes a closure go on capturing whole variables, by naming each first. A lint
/// proposes that too, but not for a macro of another crate.
pub fn capture_whole(unlinked: &mut Unlinked, offset: usize, owned: &[String]) -> Option<()> {
    let path = unlinked.path_to(offset)?;
    let rules = unlinked
        .macro_around(&path)
        .map(|(_, length)| unlinked.list(&path[..length]));
    let rules = rules.unwrap_or_default().spelled().replace(' ', "");
    let (&start, group) = path.split_last()?;
    let list = unlinked.list_mut(group);
    let body = Rule::ClosureHead.end(list, start)?..Rule::Expression.end(list, start)?;
    let mut names = BTreeSet::new();
    list[body.clone()].visit(&mut |list, index| {
        let name = list.at(index);
        names.extend(match (list.before(index), list.at(index + 1)) {
            // Any other fragment might do something when it is evaluated again.
            ("$", ".") => rules
                .contains(&format!("${name}:ident"))
                .then(|| format!("&${name},")),
            (before, ".") if before != "." => owned
                .iter()
                .find(|it| *it == name)
                .map(|_| format!("&{name},")),
            _ => None,
        });
    });
    let is_done = list
        .inner_at(body.start)
        .get(..2)
        .is_some_and(|it| it.spelled() == "let _");
    (!names.is_empty() && !is_done).then_some(())?;
    let code = format!("{{ let _ = ({}); _0 }}", String::from_iter(names));
    let tokens = fill(&code, added_at(offset), &[&list[body.clone()]]);
    replace(list, body, tokens);
    Some(())
}

/// Where nothing else decides, a closure that never returns has `!` as its result since 2024, and
/// `()` before.
pub fn declare_result(unlinked: &mut Unlinked, offset: usize, result: &str) -> Option<()> {
    let mut path = unlinked.path_to(offset)?;
    let start = path.pop()?;
    let list = unlinked.list_mut(&path);
    let body = Rule::ClosureHead.end(list, start)?..Rule::Expression.end(list, start)?;
    (!list[start..body.start].mentions("->")).then_some(())?;
    let tokens = fill(
        &format!("-> {result} {{ _0 }}"),
        added_at(offset),
        &[&list[body.clone()]],
    );
    replace(list, body, tokens);
    Some(())
}
