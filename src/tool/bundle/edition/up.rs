//! The changes of a newer edition that need no types. They also reach what the compiler does not
//! look at: code for another system, and the rules of a macro that only other crates call.

use std::collections::HashSet;

use super::constructs::{extern_block, is_specifier, lone_message};
use super::migration::Migration;
use super::template::{fill, prefix};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::layout::after_blank_line;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, visit_lists, Body, Kind, Origin, Token, Tokens};

pub fn respell(code: &mut Body, migration: &Migration) {
    let mut allowed = Vec::new();
    // Words that are only printed need no `r#`, which would be printed too.
    let mut quoted = HashSet::new();
    code.tokens.visit(&mut |list, index| {
        if list.at(index) == "stringify" && list.is_call(index) {
            let words = list.inner_at(index + 2).iter();
            quoted.extend(words.map(|word| word.text.as_ptr()));
        }
    });
    visit_lists(&mut code.tokens, &mut |list| {
        for index in (0..list.len()).rev() {
            let gains = |edition| migration.gains(edition, &list[index]);
            allowed.extend(stricter_lint(list, index).filter(|_| gains(2024)));
            if list.is_macro_definition(index) && gains(2021) {
                let rules = list[index + 3].body.as_mut().expect("rules are a group");
                visit_lists(&mut rules.tokens, &mut |list| respell_rules(list));
            } else if !quoted.contains(&list.at(index).as_ptr()) {
                respell_token(list, index, migration);
            }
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
        // Newer code can have it only for a macro, whose rules may be older and must still match.
        "gen" if migration.edition >= 2024 => "r#gen",
        "'gen" if gains(2024) => "'gen_",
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

/// What 2021 changed for panics, where a macro's rules leave no doubt.
fn respell_rules(list: &mut [Token]) {
    for index in 0..list.len() {
        if let Some(start) = lone_message(list, index) {
            let input = &mut list[index + 2].body.as_mut().expect("it is a group").tokens;
            let is_plain = input.is(start, Kind::Literal) && !input.at(start).contains(['{', '}']);
            let repeats = (0..input.len()).any(|at| input.at(at) == "$" && input.at(at + 1) == "(");
            if !is_plain && !repeats {
                prefix(input, start, "\"{}\",");
            }
        }
    }
}
