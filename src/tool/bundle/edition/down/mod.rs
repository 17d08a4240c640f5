//! The changes of an older edition that need no types.

pub mod branches;
mod captures;
mod fragments;
mod imports;
pub mod shims;

use super::constructs::{extern_block, is_specifier, lone_message};
use super::migration::Migration;
use super::template::{fill, replace};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::literal::{byte_string_literal, string_value};
use crate::bundle::syntax::token::{keep, visit_lists, Body, Kind, Token, Tokens};
use crate::project::version::Version;

/// The first Rust with `use<…>`, and with `unsafe extern` and `#[unsafe(…)]`, which 2024 demands.
const NEW_MARKS: Version = Version::new(1, 82);

/// The changes after which each crate still compiles in its own edition, and means the same.
pub fn respell(code: &mut Body, migration: &Migration) {
    fragments::keep_whole(&mut code.tokens, migration);
    captures::spell_out(&mut code.tokens, migration);
    visit_lists(&mut code.tokens, &mut |list| {
        for index in (0..list.len()).rev() {
            respell_token(list, index, migration);
        }
    });
    shims::import_prelude(code, migration);
}

/// The changes that only take away syntax which the judge cannot read. They follow the proof.
pub fn finish(code: &mut Body, migration: &Migration) {
    visit_lists(&mut code.tokens, &mut |list| {
        for index in (0..list.len()).rev() {
            drop_new_syntax(list, index, migration);
        }
    });
    if !migration.judge_has(NEW_MARKS) {
        captures::replace_use_bounds(&mut code.tokens);
    }
    if migration.edition == 2015 {
        imports::hoist(&mut code.tokens, migration);
    }
    shims::define(code);
}

fn respell_token(list: &mut Vec<Token>, index: usize, migration: &Migration) {
    let text = list.at(index);
    let is_literal = list.is(index, Kind::Literal) && text.starts_with('c');
    let is_affected = is_literal || text.starts_with("'r#") || list.at(index + 1) == "!";
    if !is_affected || !migration.loses(2021, &list[index]) {
        return;
    }
    if is_literal {
        let tokens = c_string(&list[index]);
        replace(list, index..index + 1, tokens);
    } else if let Some(name) = text.strip_prefix("'r#") {
        list[index].text = keep(format!("'{name}_"));
    } else {
        format_message(list, index);
    }
}

fn drop_new_syntax(list: &mut Vec<Token>, index: usize, migration: &Migration) {
    let loses = |edition| migration.loses(edition, &list[index]);
    let lacks_marks = || loses(2024) && !migration.judge_has(NEW_MARKS);
    let (length, tokens) = match (list.at(index), list.at(index + 1)) {
        ("expr_2021", _) if loses(2024) && is_specifier(list, index) => {
            (1, snippet("expr", list[index].origin))
        }
        ("unsafe", "extern") if lacks_marks() && extern_block(list, index + 1).is_some() => {
            let block = extern_block(list, index + 1).expect("it was seen");
            let items = &mut list[block].body.as_mut().expect("it is a group").tokens;
            for at in (0..items.len()).rev() {
                if is_among(items.at(at), "safe unsafe") && is_among(items.at(at + 1), "fn static")
                {
                    replace(items, at..at + 2, vec![items[at + 1].clone()]);
                }
            }
            (2, vec![list[index + 1].clone()])
        }
        ("unsafe", "(") if lacks_marks() => (2, list.inner_at(index + 1).to_vec()),
        // In 2015 this would be a path through a module `dyn`.
        ("dyn", "::") if loses(2018) => (2, vec![list[index + 1].clone()]),
        _ => return,
    };
    replace(list, index..index + length, tokens);
}

/// `c"text"` as a call on bytes.
fn c_string(literal: &Token) -> Vec<Token> {
    let text = &literal.text[1..];
    let bytes = match string_value(text) {
        Some(value) if text.starts_with('r') || !text.contains("\\x") => {
            byte_string_literal((value + "\0").as_bytes())
        }
        // `\xff` is a byte and no character, as in a byte string.
        _ => {
            let ascii = text[..text.len() - 1]
                .bytes()
                .map(|byte| match byte.is_ascii() {
                    true => char::from(byte).to_string(),
                    false => byte.escape_ascii().to_string(),
                });
            format!("b{}\\0\"", ascii.collect::<String>())
        }
    };
    let function = "::std::ffi::CStr::from_bytes_with_nul_unchecked";
    snippet(
        format!("(unsafe {{ {function}({bytes}) }})"),
        literal.origin,
    )
}

/// `panic!("{x}")` becomes `panic!("{}", format_args!("{x}"))`.
fn format_message(list: &mut [Token], index: usize) {
    let Some(start) = lone_message(list, index) else {
        return;
    };
    let input = &mut list[index + 2].body.as_mut().expect("it is a group").tokens;
    let message = &input[start..=start];
    if message.is(0, Kind::Literal) && message.at(0).contains(['{', '}']) {
        let tokens = fill("\"{}\", format_args!(_0)", message[0].origin, &[message]);
        replace(input, start..start + 1, tokens);
    }
}
