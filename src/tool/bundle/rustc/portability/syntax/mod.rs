//! Uses of the syntax that came after the judge's Rust.
//!
//! A compiler keeps no record of when it learnt a piece of syntax, so this is a list. It starts
//! after 1.56, the oldest Rust of a known judge. The input of the user's own macros is skipped,
//! since they may take it for anything.

use crate::bundle::syntax::grammar::{parts, Content, Part, Rule};
use crate::bundle::syntax::token::{Kind, Origin, Token, Tokens};
use crate::bundle::syntax::{is_among, is_standard_macro};
use crate::project::version::Version;

/// Whether a feature is used at this index.
type Test = fn(&[Token], usize) -> bool;

/// Each feature, with the minor version that brought it.
const FEATURES: [(&str, u64, Test); 18] = [
    ("a name inside a format string", 58, captures_in_format),
    ("assigning to a pattern", 59, assigns_to_pattern),
    ("`#[default]`", 62, |code, at| {
        is_attribute(code, at, "default")
    }),
    ("`let … else`", 65, is_let_else),
    ("a label on a block", 65, is_labelled_block),
    ("a generic associated type", 65, has_generic_associated_type),
    ("a C string literal", 77, is_c_string),
    ("an inline `const` block", 79, is_inline_const),
    ("a bound on an associated type", 79, bounds_associated_type),
    (
        "an exclusive range in a pattern",
        80,
        has_exclusive_range_pattern,
    ),
    ("`#[expect]`", 81, |code, at| {
        is_attribute(code, at, "expect")
    }),
    ("`&raw`", 82, is_raw_borrow),
    (
        "`unsafe` on an attribute or an `extern` block",
        82,
        is_unsafe_declaration,
    ),
    ("`use<…>`", 82, |code, at| {
        code.at(at) == "use" && code.at(at + 1) == "<"
    }),
    ("an `async` closure", 85, is_async_closure),
    ("a chain of `let`s", 88, is_let_chain),
    ("`_` for an array's length", 89, infers_array_length),
    ("an `if let` guard", 95, is_let_guard),
];

/// Each use of a feature that `theirs` lacks: its place, its name, and the Rust that brought it.
pub fn newer_syntax(code: &[Token], theirs: Version) -> Vec<(Origin, String, Version)> {
    let mut found = Vec::new();
    for (at, token) in code.iter().enumerate() {
        for (name, minor, is_used) in FEATURES {
            let since = Version::new(1, minor);
            if since > theirs && is_used(code, at) {
                found.push((token.origin, name.to_owned(), since));
            }
        }
        if !is_opaque(code, at) {
            found.extend(newer_syntax(token.inner(), theirs));
        }
    }
    found
}

/// Whether the group at `at` holds a macro's rules, or input that need not be code.
fn is_opaque(code: &[Token], at: usize) -> bool {
    let is_input = at >= 2 && code.is_call(at - 2);
    // `thread_local!` had a `const` block of its own long before the language did.
    let takes_code = |name| is_standard_macro(name) && !is_among(name, "thread_local stringify");
    (is_input && !takes_code(code.at(at - 2))) || (at >= 3 && code.is_macro_definition(at - 3))
}

fn captures_in_format(code: &[Token], at: usize) -> bool {
    let formats = "format format_args print println eprint eprintln write writeln";
    if !(code.is_call(at) && is_among(code.at(at), formats)) {
        return false;
    }
    let arguments = code.inner_at(at + 2);
    let template = arguments.iter().find(|token| token.kind == Kind::Literal);
    let template = template.map_or("", |token| token.text);
    let template = template.replace("{{", "").replace("\\u{", "");
    let is_given = |name| {
        (0..arguments.len()).any(|at| arguments.at(at) == name && arguments.at(at + 1) == "=")
    };
    let mut names = template
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split([':', '}']).next());
    names.any(|name| name.starts_with(char::is_alphabetic) && !is_given(name))
}

/// As in `(a, b) = (b, a);`.
fn assigns_to_pattern(code: &[Token], at: usize) -> bool {
    let has_comma = || code.inner_at(at).iter().any(|token| token.text == ",");
    matches!(code.before(at), "" | ";" | "{")
        && matches!(code.at(at), "(" | "[")
        && code.at(at + 1) == "="
        && has_comma()
}

fn is_attribute(code: &[Token], at: usize, name: &str) -> bool {
    let brackets = at + 1 + usize::from(code.at(at + 1) == "!");
    code.at(at) == "#" && code.inner_at(brackets).at(0) == name
}

/// The index of the value, if a `let` at `at` has one.
fn value_of_let(code: &[Token], at: usize) -> Option<usize> {
    (code.at(at) == "let").then_some(())?;
    let after_pattern = Rule::Pattern.end(code, at + 1)?;
    let mut rest = code[after_pattern..].iter();
    let length = rest.position(|token| matches!(token.text, "=" | ">=" | ">>=" | ";"))?;
    (code.at(after_pattern + length) != ";").then_some(after_pattern + length + 1)
}

fn is_let_else(code: &[Token], at: usize) -> bool {
    let value = value_of_let(code, at).filter(|_| !is_among(code.before(at), "if while &&"));
    let end = value.and_then(|value| Rule::Expression.end(code, value));
    end.is_some_and(|end| code.at(end) == "else")
}

/// The value of a `let` in a condition, and all that follows it there.
fn rest_of_condition(code: &[Token], at: usize) -> Option<(&[Token], usize)> {
    let value = value_of_let(code, at).filter(|_| is_among(code.before(at), "if while"))?;
    let end = Rule::Condition.end(code, value)?;
    Some((&code[value..end], end))
}

fn is_let_chain(code: &[Token], at: usize) -> bool {
    // A leading `&&` borrows twice.
    let goes_on = |(rest, _): (&[Token], _)| rest.iter().skip(1).any(|token| token.text == "&&");
    (code.at(at) == "let" && code.before(at) == "&&")
        || rest_of_condition(code, at).is_some_and(goes_on)
}

fn is_let_guard(code: &[Token], at: usize) -> bool {
    rest_of_condition(code, at).is_some_and(|(_, end)| code.at(end) == "=>")
}

fn is_labelled_block(code: &[Token], at: usize) -> bool {
    // In `where 'a: {` the braces are a body.
    let is_label = code.is(at, Kind::Lifetime) && code.before(at) != "where";
    is_label && code.at(at + 1) == ":" && code.at(at + 2) == "{"
}

fn has_generic_associated_type(code: &[Token], at: usize) -> bool {
    let is_generic = |items: &[Token], at| items.at(at) == "type" && items.at(at + 2) == "<";
    code.at(at) == "trait" && {
        let items = code.inner_at(code.find(at, "{"));
        (0..items.len()).any(|at| is_generic(items, at))
    }
}

fn is_c_string(code: &[Token], at: usize) -> bool {
    code.is(at, Kind::Literal) && code.at(at).starts_with('c')
}

fn is_inline_const(code: &[Token], at: usize) -> bool {
    code.at(at) == "const" && code.at(at + 1) == "{" && code.before(at) != "raw"
}

/// As in `impl Iterator<Item: Copy>`, and not in `fn f<T: Copy>`.
fn bounds_associated_type(code: &[Token], at: usize) -> bool {
    code[at].is_segment()
        && !is_among(code.before(at), "fn struct enum union trait type")
        && code.at(at + 1) == "<"
        && code.is(at + 2, Kind::Word)
        && code.at(at + 3) == ":"
}

fn has_exclusive_range_pattern(code: &[Token], at: usize) -> bool {
    if code.is_call(at) && code.at(at) == "matches" {
        let input = code.inner_at(at + 2);
        let start = input.find(0, ",") + 1;
        let end = Rule::Pattern.end(input, start);
        return end.is_some_and(|end| has_exclusive_range(&input[start..end]));
    }
    let arms = code.inner_at(at);
    let has_arrow = || arms.iter().any(|token| token.text == "=>");
    let are_arms = code.at(at) == "{" && !is_opaque(code, at) && has_arrow();
    let parts = are_arms.then(|| parts(arms, Content::Arms)).flatten();
    parts.into_iter().flatten().any(|part| match part {
        Part::Binding { pattern, .. } => has_exclusive_range(&arms[pattern]),
        _ => false,
    })
}

/// A `..` that nothing follows is the rest of a list, or a range without an end.
fn has_exclusive_range(pattern: &[Token]) -> bool {
    (0..pattern.len()).any(|at| {
        (pattern.at(at) == ".." && !matches!(pattern.at(at + 1), "" | "," | "|"))
            || has_exclusive_range(pattern.inner_at(at))
    })
}

fn is_raw_borrow(code: &[Token], at: usize) -> bool {
    code.before(at) == "&" && code.at(at) == "raw" && is_among(code.at(at + 1), "const mut")
}

fn is_unsafe_declaration(code: &[Token], at: usize) -> bool {
    let braces = at + 2 + usize::from(code.is(at + 2, Kind::Literal));
    let is_block = code.at(at) == "unsafe" && code.at(at + 1) == "extern" && code.at(braces) == "{";
    is_block || is_attribute(code, at, "unsafe")
}

fn is_async_closure(code: &[Token], at: usize) -> bool {
    let bar = at + 1 + usize::from(code.at(at + 1) == "move");
    code.at(at) == "async" && matches!(code.at(bar), "|" | "||")
}

fn infers_array_length(code: &[Token], at: usize) -> bool {
    let inside = code.inner_at(at);
    code.at(at) == "["
        && matches!(inside, [.., last, length] if last.text == ";" && length.text == "_")
}

#[cfg(test)]
mod tests;
