//! `.into_iter()` gives the values of an array since 2021, and of a `Box<[T]>` since 2024. Before,
//! it gave references.

use crate::bundle::edition::down::shims::{Import, ARRAY_BY_VALUE, BOX_BY_VALUE};
use crate::bundle::edition::objection::Receiver;
use crate::bundle::edition::template::{fill, replace};
use crate::bundle::edition::text::added_at;
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{Kind, Token, Tokens};

/// Keeps the meaning of the call whose name is at `offset`, or returns the trait that does so.
pub fn keep(unlinked: &mut Unlinked, offset: usize, receiver: Receiver) -> Option<Import> {
    let mut path = unlinked.path_to(offset)?;
    let is_in_rules = unlinked.macro_around(&path).is_some();
    let name = path.pop()?;
    let list = unlinked.list_mut(&path);
    // A lint has seen to the calls outside macros. The rules may also be given a `Vec`, whose call
    // must not change in silence, so these forms compile for nothing else.
    let code = match (receiver.is_boxed, receiver.is_borrowed) {
        _ if (list.before(name), list.at(name)) != (".", "into_iter") => return None,
        (false, false) => return Some(ARRAY_BY_VALUE),
        (true, false) => return Some(BOX_BY_VALUE),
        _ if !is_in_rules => return None,
        (false, true) => "(match &_0 { array @ [..] => array })",
        (true, true) => "<Box<_> as AsRef<[_]>>::as_ref(&_0)",
    };
    let range = operand_start(list, name - 1)..name - 1;
    list[name].text = "iter";
    let tokens = fill(code, added_at(offset), &[&list[range.clone()]]);
    replace(list, range, tokens);
    None
}

/// Where the chain of paths, calls and fields starts that ends before `end`.
fn operand_start(list: &[Token], end: usize) -> usize {
    let is_linked = |at: usize| match list.at(at) {
        "(" | "[" => list[at - 1].is_segment() || is_among(list.before(at), "( [ ! ?"),
        "!" => list[at - 1].is_segment(),
        "." | "::" | "?" => true,
        _ => is_among(list.before(at), ". :: $") && !list.is(at, Kind::Punct),
    };
    (1..end).rfind(|&at| !is_linked(at)).unwrap_or(0)
}
