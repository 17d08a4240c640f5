//! Recognises the code that editions read differently.

use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::is_standard_macro;
use crate::bundle::syntax::token::{Kind, Token, Tokens};

/// Whether the token at `index` is the input of a macro that may take it for anything.
pub fn is_macro_input(list: &[Token], index: usize) -> bool {
    index >= 2 && list.is_call(index - 2) && !is_standard_macro(list.at(index - 2))
}

/// The index of the braces, if the `extern` at `index` starts a block of foreign items.
pub fn extern_block(list: &[Token], index: usize) -> Option<usize> {
    let block = index + 1 + usize::from(list.is(index + 1, Kind::Literal));
    (list.at(block) == "{").then_some(block)
}

/// Whether the word at `index` is the kind of a macro's variable, as in `$name:expr`.
pub fn is_specifier(list: &[Token], index: usize) -> bool {
    list.before(index) == ":" && list.at(index.wrapping_sub(3)) == "$"
}

/// Where the message starts in the input of the call at `index`, if that is `panic!` or one of
/// its kin with a message of one argument. Before 2021, such a message is no format string.
pub fn lone_message(list: &[Token], index: usize) -> Option<usize> {
    let input = list.inner_at(index + 2);
    let start = match list.at(index) {
        _ if !list.is_call(index) => return None,
        "panic" | "unreachable" => 0,
        "assert" | "debug_assert" => Rule::Expression.end(input, 0)? + 1,
        _ => return None,
    };
    (start < input.len() && input.find(start, ",") + 1 >= input.len()).then_some(start)
}
