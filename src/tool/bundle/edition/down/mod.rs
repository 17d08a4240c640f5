//! To an older edition. The compiler has no rewrites for this way, but its lints mark the same
//! places. What cannot be rewritten is a warning, or a compile error at the user's line.

mod branches;
mod captures;
mod fragments;
mod imports;
mod shims;
mod temporaries;

use super::constructs::{is_specifier, lone_message};
use super::flow::{extern_block, fill, replace};
use super::migration::Migration;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::literal::{byte_string_literal, string_value};
use crate::bundle::syntax::token::{keep, visit_lists, Body, Kind, Token, Tokens};
use crate::project::version::Version;

/// The first Rust with `unsafe extern` and `#[unsafe(…)]`, which 2024 demands.
const UNSAFE_MARKS: Version = Version::new(1, 82);

pub(super) fn finish(
    code: &mut Body,
    migration: &Migration,
    compiler: &mut Compiler,
) -> Result<(), Error> {
    fragments::keep_whole(&mut code.tokens, migration, &mut compiler.sources);
    branches::unchain(&mut code.tokens, migration);
    captures::spell_out(&mut code.tokens, migration);
    visit_lists(&mut code.tokens, &mut |list| {
        (0..list.len())
            .rev()
            .for_each(|index| respell(list, index, migration));
    });
    if migration.edition == 2015 {
        imports::hoist(&mut code.tokens, migration);
    }
    shims::add(code, migration);
    temporaries::keep_scopes(code, migration, compiler)
}

fn respell(list: &mut Vec<Token>, index: usize, migration: &Migration) {
    let (text, origin) = (list.at(index), list[index].origin);
    let loses = |edition| migration.loses(edition, &list[index]);
    let lacks_marks = || loses(2024) && !migration.judge_has(UNSAFE_MARKS);
    let (length, tokens) = match (text, list.at(index + 1)) {
        ("expr_2021", _) if loses(2024) && is_specifier(list, index) => {
            (1, snippet("expr", origin))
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
        _ if text.starts_with("'r#") && loses(2021) => {
            list[index].text = keep(format!("'{}_", &text[3..]));
            return;
        }
        _ if list.is(index, Kind::Literal) && text.starts_with('c') && loses(2021) => {
            (1, c_string(&list[index]))
        }
        (_, "!") if loses(2021) => return format_message(list, index),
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
