//! Keeps the temporaries of a block's tail for as long as the editions before 2024 do.
//!
//! Each is put in a slot. If the block is a function's, a branch's or a `let`'s, they end just
//! after its variables, and so does a variable that comes first. In an operand they last as long
//! as the temporaries around the block, so the slot is one of those.
//!
//! ```text
//! fn f() { …; g().h() }     fn f() { let mut slot = None; …; (*slot.insert(g())).h() }
//! f({ …; g().h() })         f(match &mut None { slot => { …; (*slot.insert(g())).h() } })
//! ```
//!
//! That keeps their order only if all that outlive the block get a slot, so it is all or none.

use std::ops::Range;

use super::lifespans::{ends_temporaries, is_holder, outlives, outlives_all_up_to};
use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::objection::Temporary;
use crate::bundle::edition::template::{fill, prefix, replace};
use crate::bundle::edition::text::{added_at, Span};
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::syntax::grammar::{tail_start, Rule};
use crate::bundle::syntax::token::{Kind, Origin, Token, Tokens};
use crate::bundle::syntax::{attribute, is_among};

/// Mends the outermost block or macro call that the temporary outlives. `all` are those of its
/// function, in the order in which they are made. `done` has the places that are mended already.
pub fn keep(
    unlinked: &mut Unlinked,
    temporary: &Temporary,
    all: &[Temporary],
    done: &mut Vec<Span>,
) -> Option<()> {
    let start = temporary.span.as_ref()?.start;
    if done.iter().any(|it| it.contains(&start)) {
        return Some(());
    }
    let path = unlinked.path_to(start)?;
    let holders = (1..path.len()).rev().map(|length| &path[..length]);
    let holders = holders.take_while(|group| outlives(unlinked, temporary, group));
    let mut holders = holders.filter(|group| is_holder(unlinked, group, path[group.len()]));
    // Where its end is unknown, the next round tells whether it has to go further.
    let holder = if temporary.end.is_some() {
        holders.last()
    } else {
        holders.next()
    }?;
    let (&index, outer) = holder.split_last()?;
    let extent = unlinked.text.extent(&unlinked.list(outer)[index])?;
    done.push(extent.clone());

    // Only the compiler knows whether a block in a macro's input is a function's.
    let is_in_input = outer
        .split_last()
        .is_some_and(|(&at, list)| is_macro_input(unlinked.list(list), at));
    let list = unlinked.list_mut(outer);
    let ends_here = temporary.end == Some(extent.end - 1);
    let is_last =
        list.before(index) != "!" && (ends_temporaries(list, index) || ends_here && is_in_input);
    let is_bare = list.at(index) == "{" && !is_among(list.before(index), "unsafe : !");
    if is_bare && !is_last && tail_start(list.inner_at(index)) == Some(0) {
        let tokens = fill(
            "::std::convert::identity(_0)",
            added_at(start),
            &[list.inner_at(index)],
        );
        replace(list, index..index + 1, tokens);
        return Some(());
    }
    let is_inside = |it: &&Temporary| {
        it.span
            .as_ref()
            .is_some_and(|it| extent.contains(&it.start))
    };
    let members = all
        .iter()
        .filter(is_inside)
        .filter(|it| outlives_all_up_to(unlinked, it, holder));
    hold(unlinked, holder, members.collect(), is_last)
}

/// Keeps a temporary as long as the variables of the `let` around it, as in `let x = { &f() };`.
pub fn extend(unlinked: &mut Unlinked, span: &Span) -> Option<()> {
    let path = unlinked.path_to(span.start)?;
    let (depth, start) = (0..path.len()).rev().find_map(|depth| {
        let list = unlinked.list(&path[..depth]);
        let start = (0..path[depth])
            .rfind(|&at| list.at(at) == "let" && !is_among(list.before(at), "if while &&"))?;
        let end = Rule::Statement.end(list, start)?;
        let is_tail =
            list.at(start + 1) == "value" && list.at(end + 1) == "value" && end + 2 == list.len();
        (path[depth] < end && !is_tail).then_some((depth, start))
    })?;
    let block = &path[..depth];
    let name = unused_slots(unlinked.list(block)).next()?;
    let (group, range) = unlinked.covering(span.start, span.end - 1)?;
    insert(
        unlinked.list_mut(&group),
        range,
        &name,
        added_at(span.start),
    );
    let list = unlinked.list_mut(block);
    let start = attribute::item_start(list, start);
    prefix(list, start, &format!("let mut {name} = None;"));
    Some(())
}

fn unused_slots(code: &[Token]) -> impl Iterator<Item = String> + '_ {
    let names = (1..).map(|number| format!("slot_{number}"));
    names.filter(|name| !code.mentions(name))
}

fn insert(list: &mut Vec<Token>, range: Range<usize>, slot: &str, origin: Origin) {
    let tokens = fill(
        &format!("(*{slot}.insert(_0))"),
        origin,
        &[&list[range.clone()]],
    );
    replace(list, range, tokens);
}

fn hold(
    unlinked: &mut Unlinked,
    holder: &[usize],
    members: Vec<&Temporary>,
    is_last: bool,
) -> Option<()> {
    let (before, mut names) = (unlinked.list(holder).to_vec(), Vec::new());
    let mut unused = unused_slots(&before);
    for temporary in &members {
        names.extend(unused.next());
        if fill_slot(
            unlinked,
            holder,
            temporary,
            &names[names.len() - 1],
            is_last,
        )
        .is_none()
        {
            *unlinked.list_mut(holder) = before.clone();
            return None;
        }
    }
    if is_last {
        let block = unlinked.list_mut(holder);
        let start = attribute::skip_inner(block);
        for (name, temporary) in names.iter().zip(members).rev() {
            let value = if temporary.is_moved { "" } else { " = None" };
            prefix(block, start, &format!("let mut {name}{value};"));
        }
        return Some(());
    }
    let (&index, outer) = holder.split_last()?;
    let list = unlinked.list_mut(outer);
    let start = match list.before(index) {
        "!" => (0..index).find(|&at| list.call_arguments(at) == Some(index))?,
        ":" if list.is(index.wrapping_sub(2), Kind::Lifetime) => index - 2,
        before => index - usize::from(before == "unsafe"),
    };
    let (slots, names) = (vec!["&mut None"; names.len()].join(", "), names.join(", "));
    let code = format!("match ({slots},) {{ ({names},) => _0 }}");
    // At the start of a statement, a `match` would end where a macro call did not.
    let code = if list.at(index) == "{" {
        code
    } else {
        format!("({code})")
    };
    let tokens = fill(
        &code,
        added_at(list[index].origin.line as usize),
        &[&list[start..=index]],
    );
    replace(list, start..index + 1, tokens);
    Some(())
}

fn fill_slot(
    unlinked: &mut Unlinked,
    holder: &[usize],
    temporary: &Temporary,
    name: &str,
    is_last: bool,
) -> Option<()> {
    let span = temporary.span.as_ref()?;
    let (group, range) = unlinked.covering(span.start, span.end - 1)?;
    let list = unlinked.list_mut(group.starts_with(holder).then_some(&group)?);
    let (value, origin) = (list[range.clone()].to_vec(), added_at(span.start));
    if !temporary.is_moved {
        insert(list, range, name, origin);
        return Some(());
    }
    // Only a variable can be moved from in part, and only what is made first can be made earlier.
    let tail = tail_start(list).filter(|_| is_last && group == holder)?;
    (range.start == tail + usize::from(list.at(tail) == "match")).then_some(())?;
    replace(list, range, fill(name, origin, &[]));
    let tokens = fill(
        &format!("{name} = _0; _1"),
        origin,
        &[&value, &list[tail..=tail]],
    );
    replace(list, tail..tail + 1, tokens);
    Some(())
}
