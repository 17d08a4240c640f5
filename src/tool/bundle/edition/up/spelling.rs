//! The changes of a newer edition that need no types. They also reach what the compiler does not
//! look at: code for another system, and the rules of a macro that only other crates call.

use crate::bundle::edition::constructs::{
    has_boxed_slice, is_into_iter, is_specifier, lone_message,
};
use crate::bundle::edition::destructors::Destructors;
use crate::bundle::edition::flow::{
    block_after, calls_method, extern_block, fill, prefix, tail_start, visit_operand_blocks,
};
use crate::bundle::edition::migration::Migration;
use crate::bundle::syntax::layout::after_blank_line;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{keep, visit_lists, Body, Kind, Origin, Token, Tokens};
use crate::bundle::syntax::{attribute, is_among};

pub fn respell(code: &mut Body, migration: &Migration) {
    let mut allowed = Vec::new();
    visit_lists(&mut code.tokens, &mut |list| {
        for index in (0..list.len()).rev() {
            let gains = |edition| migration.gains(edition, &list[index]);
            allowed.extend(stricter_lint(list, index).filter(|_| gains(2024)));
            if list.is_macro_definition(index) && gains(2021) {
                let rules = list[index + 3].body.as_mut().expect("rules are a group");
                visit_lists(&mut rules.tokens, &mut |list| respell_rules(list));
            } else {
                respell_token(list, index, migration);
            }
        }
    });
    visit_operand_blocks(&mut code.tokens, false, &mut |list, index| {
        if migration.gains(2024, &list[index]) && is_only_a_value(list, index) {
            list[index].text = "(";
        }
    });
    allowed.sort_unstable();
    allowed.dedup();
    if !allowed.is_empty() {
        let attribute = format!("\n#![allow({})]", allowed.join(", "));
        code.tokens[0].lead = after_blank_line(code.tokens[0].lead);
        code.tokens
            .splice(..0, snippet(attribute, Origin::default()));
    }
}

/// Whether the block at `index` is like `{ &temporary() }`, whose temporaries 2024 drops at its
/// end. In parentheses they live as long as before. A place, as in `{ *a }`, would not be copied.
fn is_only_a_value(list: &[Token], index: usize) -> bool {
    let block = list.inner_at(index);
    let is_call = block.at(0) != "*" && block.before(block.len()) == "(" && calls_method(block);
    list.before(index) != "unsafe"
        && tail_start(block) == Some(0)
        && block.at(0) != "#"
        && (block.at(0) == "&" || is_call)
}

/// The lint that 2024 turns on for the code at `index`, which means the same as before.
fn stricter_lint(list: &[Token], index: usize) -> Option<&'static str> {
    match (list.at(index), list.at(index + 1)) {
        ("static", "mut") => Some("static_mut_refs"),
        ("unsafe", "fn" | "extern") => Some("unsafe_op_in_unsafe_fn"),
        _ => None,
    }
}

fn respell_token(list: &mut Vec<Token>, index: usize, migration: &Migration) {
    let (text, origin) = (list.at(index), list[index].origin);
    let gains = |edition| migration.gains(edition, &list[index]);
    list[index].text = match text {
        "async" | "await" | "try" if gains(2018) => keep(format!("r#{text}")),
        "dyn" if gains(2018) && !starts_bound(list, index + 1) => "r#dyn",
        "gen" if gains(2024) => "r#gen",
        "'gen" if gains(2024) => "'r#gen",
        "..." if gains(2021) && is_range(list, index) => "..=",
        "pat" if gains(2021) && is_specifier(list, index) => "pat_param",
        "expr" if gains(2024) && is_specifier(list, index) => "expr_2021",
        "extern"
            if gains(2024)
                && extern_block(list, index).is_some()
                && list.before(index) != "unsafe" =>
        {
            return prefix(list, index, "unsafe");
        }
        "[" if gains(2024) && list.before(index) == "#" => {
            let content = &mut list[index].body.as_mut().expect("it is a group").tokens;
            if is_among(content.at(0), "no_mangle export_name link_section") {
                *content = fill("unsafe(_0)", origin, &[content]);
            }
            return;
        }
        _ => return,
    };
}

/// In 2015, `dyn` is a keyword only before a bound.
fn starts_bound(list: &[Token], index: usize) -> bool {
    let is_word = list.is(index, Kind::Word) && !is_among(list.at(index), "as in");
    is_word || list.is(index, Kind::Lifetime) || is_among(list.at(index), "( ? $ ::")
}

/// Whether the `...` at `index` is in a pattern, and not a C function's or a macro's own syntax.
fn is_range(list: &[Token], index: usize) -> bool {
    let is_constant = |at| list.is(at, Kind::Literal) || list.is(at, Kind::Word);
    let is_followed = (index + 2..list.len()).any(|at| is_among(list.at(at), "=> ="));
    let is_in_matcher = list.at(index.wrapping_sub(2)) == ":";
    is_constant(index.wrapping_sub(1))
        && !is_in_matcher
        && (is_constant(index + 1) || is_followed && is_among(list.at(index + 1), "- $ :: <"))
}

/// What 2021 changed for panics and arrays, where a macro's rules leave no doubt.
fn respell_rules(list: &mut [Token]) {
    for index in 0..list.len() {
        if let Some(start) = lone_message(list, index) {
            let input = &mut list[index + 2].body.as_mut().expect("it is a group").tokens;
            let is_plain = input.is(start, Kind::Literal) && !input.at(start).contains(['{', '}']);
            let repeats = (0..input.len()).any(|at| input.at(at) == "$" && input.at(at + 1) == "(");
            if !is_plain && !repeats {
                prefix(input, start, "\"{}\",");
            }
        } else if is_into_iter(list, index) && is_array(list, index.wrapping_sub(2)) {
            list[index].text = "iter";
        }
    }
}

/// Whether the token at `index` is an array, and not an index or a macro's input.
fn is_array(list: &[Token], index: usize) -> bool {
    let previous = || list.before(index);
    list.at(index) == "[" && (index == 0 || is_among(previous(), "= , ; : => in return"))
}

/// The compiler does not lint the rules of a macro that another crate calls.
pub fn warn_of_macros(
    code: &Body,
    migration: &Migration,
    destructors: &Destructors,
    sources: &mut Sources,
) {
    let has_boxed_slice = has_boxed_slice(&code.tokens);
    code.tokens.visit(&mut |list, index| {
        if !list.is_macro_definition(index) || !attribute::precedes(list, index, "macro_export") {
            return;
        }
        let rules = list.inner_at(index + 3);
        rules.visit(&mut |list, index| {
            let gains = |edition| migration.gains(edition, &list[index]);
            let is_of_argument = is_into_iter(list, index) && list.at(index.wrapping_sub(3)) == "$";
            let has_else = || block_after(list, index).is_some_and(|at| list.at(at + 1) == "else");
            let change = if is_of_argument && gains(2021) {
                "`.into_iter()` gives the values of an array, not references"
            } else if is_of_argument && gains(2024) && has_boxed_slice {
                "`.into_iter()` gives the values of a boxed slice, not references"
            } else if (list.before(index), list.at(index)) == ("if", "let")
                && gains(2024)
                && has_else()
                && !destructors.impls.is_empty()
            {
                "`if let` drops its temporaries before `else`"
            } else {
                return;
            };
            let edition = migration.edition;
            let cause = format!("this macro may behave differently in edition {edition}: {change}");
            sources.warn(list[index].origin, cause);
        });
    });
}
