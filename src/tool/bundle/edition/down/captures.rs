//! In 2024 a returned `impl Trait` may use every lifetime in scope, and before only those that it
//! names. So it is made to name them, through a trait that every type has:
//!
//! ```text
//! fn f(a: &A, b: &B) -> impl Debug
//! fn f<'_0, '_1>(a: &'_0 A, b: &'_1 B) -> impl Captures<'_0> + Captures<'_1> + Debug
//! ```
//!
//! Unlike `+ 'a`, that promises nothing about the type. Unlike `use<'a>`, every Rust has it.

use super::shims::CAPTURES;
use crate::bundle::edition::migration::Migration;
use crate::bundle::edition::template::{prefix, replace};
use crate::bundle::syntax::grammar::{signature, Rule, Signature};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, visit_lists, Kind, Name, Token, Tokens};

pub fn spell_out(list: &mut Vec<Token>, migration: &Migration) {
    rewrite_items(list, &[], migration);
}

/// `outer` are the lifetimes of the `impl` block whose items `list` has.
fn rewrite_items(list: &mut Vec<Token>, outer: &[Name], migration: &Migration) {
    let mut index = 0;
    while index < list.len() {
        let is_item = is_among(list.before(index), "; { [ unsafe") || index == 0;
        if returns_impl(list, index, migration) {
            rewrite_function(list, index, outer);
        } else if is_item && list.at(index) == "impl" || list.at(index) == "trait" {
            index = rewrite_block(list, index, migration);
        } else if let Some(body) = &mut list[index].body {
            rewrite_items(&mut body.tokens, &[], migration);
        }
        index += 1;
    }
}

fn returns_impl(list: &[Token], index: usize, migration: &Migration) -> bool {
    signature(list, index).is_some_and(|function| list[function.returned].mentions("impl"))
        && migration.loses(2024, &list[index])
}

/// Rewrites the methods of the `impl` or `trait` at `index`, and returns the index of its end.
fn rewrite_block(list: &mut Vec<Token>, index: usize, migration: &Migration) -> usize {
    let item = Item::first(&list[index..]);
    let (methods, mut end) = (item.body(), index + item.tokens.len() - 1);
    let header = item.header();
    let has_trait = |at| header.at(at) == "for" && header.at(at + 1) != "<";
    // A trait's methods capture everything in every edition.
    let is_inherent = item.kind == ItemKind::Impl && !(0..header.len()).any(has_trait);
    let mut lifetimes = Vec::new();
    if is_inherent && (0..methods.len()).any(|at| returns_impl(methods, at, migration)) {
        let mut header: Vec<Token> = list.drain(index..end).collect();
        let named = name_elided(&mut header, "'_block");
        declare(&mut header, 1, &named);
        lifetimes = declared(&header, 1);
        end = index + header.len();
        list.splice(index..index, header);
    }
    match list[end].body.as_mut().map(|body| &mut body.tokens) {
        Some(methods) if is_inherent => rewrite_items(methods, &lifetimes, migration),
        Some(methods) => (methods.iter_mut().filter_map(|token| token.body.as_mut()))
            .for_each(|body| rewrite_items(&mut body.tokens, &[], migration)),
        None => {}
    }
    end
}

fn rewrite_function(list: &mut Vec<Token>, index: usize, outer: &[Name]) {
    let generics = index + 2 + usize::from(list.at(index + 1) == "$");
    let Some(Signature {
        parameters,
        returned,
    }) = signature(list, index)
    else {
        return;
    };
    let mut named = list.inner_at(parameters).to_vec();
    let elided = name_elided(&mut named, "'_");
    let mut lifetimes = [outer, &declared(list, generics)].concat();
    // `'_` is the one lifetime among the parameters, and reads better than a new name.
    let is_alone = elided.len() == 1 && lifetimes.iter().all(|name| !named.mentions(name));
    let is_alone = is_alone && !named.mentions("'static");
    lifetimes.extend(if is_alone { &["'_"][..] } else { &elided });
    let mut result: Vec<Token> = list.drain(returned.clone()).collect();
    add_bounds(&mut result, &lifetimes);
    list.splice(returned.start..returned.start, result);
    if !is_alone {
        list[parameters]
            .body
            .as_mut()
            .expect("it is a group")
            .tokens = named;
        declare(list, generics, &elided);
    }
}

/// Says with bounds what each `use<…>` says, for a Rust that lacks it.
pub fn replace_use_bounds(code: &mut Vec<Token>) {
    visit_lists(code, &mut |list| {
        for index in (0..list.len()).rev() {
            if let Some(lifetimes) = take_use_bound(list, index) {
                add_missing(list, index, &lifetimes);
            }
        }
    });
}

/// Makes each `impl` in a type name the `lifetimes`, unless it has a `use<…>`.
fn add_bounds(tokens: &mut Vec<Token>, lifetimes: &[Name]) {
    for index in (0..tokens.len()).rev() {
        if let Some(body) = &mut tokens[index].body {
            add_bounds(&mut body.tokens, lifetimes);
        }
        // After `&`, a sum of bounds would need parentheses.
        let is_pointee = is_among(tokens.before(index), "& mut")
            || tokens.is(index.wrapping_sub(1), Kind::Lifetime);
        if tokens.at(index) == "impl" && !is_pointee && !bounds(tokens, index).mentions("use") {
            add_missing(tokens, index, lifetimes);
        }
    }
}

fn add_missing(tokens: &mut Vec<Token>, index: usize, lifetimes: &[Name]) {
    let missing = (lifetimes.iter()).filter(|name| !bounds(tokens, index).mentions(name));
    let code: Vec<String> = missing
        .map(|name| format!("{CAPTURES}<{name}> +"))
        .collect();
    if !code.is_empty() {
        prefix(tokens, index + 1, &code.join(" "));
    }
}

/// The type that starts with the `impl` at `index`.
fn bounds(tokens: &[Token], index: usize) -> &[Token] {
    let end = (tokens.at(index) == "impl").then(|| Rule::Type.end(tokens, index));
    &tokens[index..end.flatten().unwrap_or(index)]
}

/// Removes the `use<…>` of the `impl` at `index`, and returns its lifetimes.
fn take_use_bound(tokens: &mut Vec<Token>, index: usize) -> Option<Vec<Name>> {
    let start = index
        + bounds(tokens, index)
            .iter()
            .position(|it| it.text == "use")?;
    let (lifetimes, end) = (declared(tokens, start + 1), tokens.after_angles(start + 1));
    if tokens.before(end) == ">>" {
        tokens[end - 1].text = ">";
        tokens.drain(start - 1..end - 1);
    } else if tokens.before(start) == "+" {
        tokens.drain(start - 1..end);
    } else {
        tokens.drain(start..=end);
    }
    Some(lifetimes)
}

/// The lifetimes in the generic parameters that may start at `index`.
fn declared(tokens: &[Token], index: usize) -> Vec<Name> {
    let mut lifetimes = Vec::new();
    let mut at = index;
    while tokens.at(index) == "<" && tokens.is(at + 1, Kind::Lifetime) {
        lifetimes.push(tokens.at(at + 1));
        let next = (at + 1..tokens.len()).find(|&next| is_among(tokens.at(next), ", > >>"));
        at = next
            .filter(|&next| tokens.at(next) == ",")
            .unwrap_or(tokens.len());
    }
    lifetimes
}

/// Adds `lifetimes` to the generic parameters that start at `index`, or would.
fn declare(tokens: &mut Vec<Token>, index: usize, lifetimes: &[Name]) {
    let (list, origin) = (lifetimes.join(", "), tokens[index].origin);
    match tokens.at(index) {
        _ if lifetimes.is_empty() => {}
        "<" => prefix(tokens, index + 1, &format!("{list},")),
        _ => drop(tokens.splice(index..index, snippet(format!("<{list}>"), origin))),
    }
}

/// Names each `&` and `'_` of parameters or of an `impl` header, and returns the names.
fn name_elided(tokens: &mut Vec<Token>, stem: &str) -> Vec<Name> {
    let mut names = Vec::new();
    let is_header = tokens.at(0) == "impl";
    name_in(tokens, is_header, stem, &mut names);
    names
}

fn name_in(tokens: &mut Vec<Token>, is_type: bool, stem: &str, names: &mut Vec<Name>) {
    // A parameter's pattern has no lifetimes, and `Fn(&A) -> &B` has its own.
    let (mut counts, mut depth, mut index) = (is_type, 0, 0);
    while index < tokens.len() {
        let is_self = index < 2 && tokens.iter().take(4).any(|token| token.text == "self");
        let (text, origin) = (tokens.at(index), tokens[index].origin);
        depth += tokens[index].angles();
        let mut fresh = || {
            names.push(keep(format!("{stem}{}", names.len())));
            names[names.len() - 1]
        };
        match text {
            ":" => counts = true,
            "," => counts = is_type || depth > 0,
            "(" if is_among(tokens.before(index), "fn Fn FnMut FnOnce") => counts = false,
            _ if !counts && !is_self => {}
            "'_" => tokens[index].text = fresh(),
            "&&" => {
                replace(tokens, index..index + 1, snippet("& &", origin));
                continue;
            }
            "&" if !tokens.is(index + 1, Kind::Lifetime) => prefix(tokens, index + 1, fresh()),
            _ => {
                if let Some(body) = &mut tokens[index].body {
                    name_in(&mut body.tokens, true, stem, names);
                }
            }
        }
        index += 1;
    }
}
