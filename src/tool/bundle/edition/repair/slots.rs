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

use super::Temporary;
use crate::bundle::edition::template::{fill, replace};
use crate::bundle::edition::unlink::{added_at, Unlinked};
use crate::bundle::syntax::grammar::{tail_start, Rule};
use crate::bundle::syntax::token::{Kind, Token, Tokens};
use crate::bundle::syntax::{attribute, is_among};

/// Whether its own edition is known to drop the temporary when this block has ended.
pub fn outlives(unlinked: &Unlinked, temporary: &Temporary, block: &[usize]) -> bool {
    let token = &unlinked.list(&block[..block.len() - 1])[block[block.len() - 1]];
    let is_after = |end: usize| {
        unlinked
            .text
            .extent(token)
            .is_some_and(|it| it.end <= end + 1)
    };
    let end = temporary
        .end
        .filter(|&end| is_after(end))
        .and_then(|end| unlinked.path_to(end));
    end.is_some_and(|end| unlinked.macro_around(&end) == unlinked.macro_around(block))
}

/// `temporaries` are those of the block at `offset`, in the order in which they are made.
pub fn hold<'a>(
    unlinked: &mut Unlinked,
    offset: usize,
    temporaries: impl Iterator<Item = &'a Temporary>,
) -> Option<()> {
    let (block, origin) = (unlinked.path_to(offset)?, added_at(offset));
    let (&index, group) = block.split_last()?;
    let is_last = ends_temporaries(unlinked.list(group), index);
    let (mut rewritten, mut names) = (unlinked.list(&block).to_vec(), Vec::new());
    // The copy takes the block's place, and stays there only if every temporary finds a slot.
    let held = temporaries.map(|temporary| {
        let numbered = (1..).map(|number| format!("slot_{number}"));
        let name = numbered
            .into_iter()
            .find(|name| !unlinked.list(&block).mentions(name))?;
        let declaration = fill_slot(unlinked, &block, temporary, &name, is_last)?;
        names.push((name, declaration));
        Some(())
    });
    if held.collect::<Option<()>>().is_none() {
        std::mem::swap(unlinked.list_mut(&block), &mut rewritten);
        return None;
    }
    if is_last {
        let list = unlinked.list_mut(&block);
        let declarations: Vec<String> = names
            .iter()
            .map(|(name, value)| format!("let mut {name}{value};"))
            .collect();
        let start = attribute::skip_inner(list);
        let tokens = fill(
            &format!("{} _0", declarations.join(" ")),
            origin,
            &[&list[start..=start]],
        );
        replace(list, start..start + 1, tokens);
        return Some(());
    }
    let list = unlinked.list_mut(group);
    let is_labelled = list.before(index) == ":" && list.is(index.wrapping_sub(2), Kind::Lifetime);
    let start = index
        - if is_labelled {
            2
        } else {
            usize::from(list.before(index) == "unsafe")
        };
    let slots: String = names.iter().map(|(name, _)| format!("{name},")).collect();
    let code = format!(
        "match ({}) {{ ({slots}) => _0 }}",
        "&mut None,".repeat(names.len())
    );
    let tokens = fill(&code, origin, &[&list[start..=index]]);
    replace(list, start..index + 1, tokens);
    Some(())
}

/// Returns what follows the name in the slot's declaration.
fn fill_slot(
    unlinked: &mut Unlinked,
    block: &[usize],
    temporary: &Temporary,
    name: &str,
    is_last: bool,
) -> Option<&'static str> {
    let (span, origin) = (&temporary.span, added_at(temporary.span.start));
    let (group, range) = unlinked.covering(span.start, span.end - 1)?;
    let list = unlinked.list_mut(group.starts_with(block).then_some(&group)?);
    let value = list[range.clone()].to_vec();
    if !temporary.is_moved {
        replace(
            list,
            range,
            fill(&format!("(*{name}.insert(_0))"), origin, &[&value]),
        );
        return Some(" = None");
    }
    // Only a variable can be moved from in part, and only what is made first can be made earlier.
    let tail = tail_start(list).filter(|_| is_last && group == block)?;
    (range.start == tail + usize::from(list.at(tail) == "match")).then_some(())?;
    replace(list, range, fill(name, origin, &[]));
    let tokens = fill(
        &format!("{name} = _0; _1"),
        origin,
        &[&value, &list[tail..=tail]],
    );
    replace(list, tail..tail + 1, tokens);
    Some("")
}

/// Whether the temporaries of the block at `index` end with it in every edition.
fn ends_temporaries(list: &[Token], index: usize) -> bool {
    let is_whole = matches!(list.at(index + 1), "" | "," | ";");
    let leads_here = |at: usize| match list.at(at) {
        "if" | "while" | "in" => Rule::Condition.end(list, at + 1) == Some(index),
        "->" => Rule::Type.end(list, at + 1) == Some(index),
        "fn" => list.find(at, "{") == index && list.find(at, ";") > index && list.at(at + 1) != "(",
        // Any other pattern leaves a part of the value to be dropped among the temporaries.
        "let" => {
            let name = at + 1 + usize::from(list.at(at + 1) == "mut");
            let is_variable = list.at(name) != "_"
                && list.is(name, Kind::Word)
                && is_among(list.at(name + 1), "= :");
            is_whole && is_variable && list.find(at, "=") + 1 == index
        }
        "=>" => is_whole && at + 1 == index,
        _ => false,
    };
    is_among(list.before(index), "else loop async move const") || (0..index).rev().any(leads_here)
}
