//! Which of the groups around a temporary it outlives, in its own edition.

use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::objection::Temporary;
use crate::bundle::edition::text::OUTSIDE;
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::syntax::grammar::{tail_start, Rule};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{Kind, Token, Tokens};

/// A group on the way out to the holder, such as the input of `format!`, may end it sooner.
pub fn outlives_all_up_to(unlinked: &Unlinked, temporary: &Temporary, holder: &[usize]) -> bool {
    let start = temporary.span.as_ref().map(|span| span.start);
    let path = start.and_then(|start| unlinked.path_to(start));
    let path = path.unwrap_or_default();
    let mut between = (holder.len() + 1..path.len()).map(|length| &path[..length]);
    outlives(unlinked, temporary, holder)
        && between.all(|group| outlives(unlinked, temporary, group))
}

/// Whether its own edition drops the temporary when the group at `path` has ended.
pub fn outlives(unlinked: &Unlinked, temporary: &Temporary, path: &[usize]) -> bool {
    let (list, index) = unlinked.around(path);
    let rules = unlinked.macro_around(path);
    let end = temporary
        .end
        .and_then(|end| Some((end, unlinked.path_to(end)?)));
    match end {
        // The braces around what a rule writes are no block.
        _ if rules.is_some_and(|(_, length)| path.len() == length + 1) => false,
        Some((end, at)) if unlinked.macro_around(&at) == rules => {
            (unlinked.text.extent(&list[index])).is_some_and(|it| it.end <= end + 1)
        }
        // A standard macro ends it, and not one of these, which leave that to their caller.
        _ if temporary.end == Some(OUTSIDE) => {
            let is_standard = index >= 2 && list.is_call(index - 2) && !is_macro_input(list, index);
            !is_standard || is_among(list.at(index - 2), "vec write writeln matches format_args")
        }
        // It may end in the rules of the macro that it is passed to.
        _ => !is_macro_input(list, index),
    }
}

/// Whether the group is a macro's input, or a block with the token at `index` in its tail.
pub fn is_holder(unlinked: &Unlinked, path: &[usize], index: usize) -> bool {
    let (list, group) = unlinked.around(path);
    let is_block = list.at(group) == "{" && list.before(group) != "!";
    is_macro_input(list, group)
        || is_block && tail_start(list.inner_at(group)).is_some_and(|it| it <= index)
}

/// Whether the temporaries of the block at `index` end with it in every edition.
pub fn ends_temporaries(list: &[Token], index: usize) -> bool {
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
