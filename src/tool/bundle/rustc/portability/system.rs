//! Uses of the modules of `std::os` that the judge's system lacks.
//!
//! The compiler could tell only with that system's `std`, which hardly anyone has installed.

use super::warnings::located;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::grammar::attributed_end;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{Token, Tokens};
use crate::project::judges::System;

const PLATFORM_KEYS: [&str; 6] = [
    "unix",
    "windows",
    "target_os",
    "target_family",
    "target_vendor",
    "target_env",
];

pub fn foreign_modules(code: &[Token], compiler: &Compiler) -> Vec<String> {
    let Compiler { judge, sources, .. } = compiler;
    let Some(system) = judge.system else {
        return Vec::new();
    };
    let lacked = match system {
        System::Linux => "windows macos darwin",
        System::Windows => "unix fd linux macos darwin",
    };
    let mut modules = Vec::new();
    collect_modules(code, false, &mut modules);
    let foreign = modules
        .iter()
        .filter(|module| is_among(module.text, lacked));
    let findings = foreign.map(|module| {
        let (name, judge) = (module.text, &judge.name);
        let text = format!("{judge} runs {system}, which has no `std::os::{name}`");
        (module.origin, text)
    });
    located(findings.collect(), sources)
}

/// Finds each `NAME` of `std::os::NAME`. `in_std` is for the braces of `use std::{…}`.
///
/// Code under a condition on the platform is skipped, since its author has thought of this.
fn collect_modules<'a>(tokens: &'a [Token], in_std: bool, found: &mut Vec<&'a Token>) {
    if is_conditional(&tokens[..attribute::skip_inner(tokens)]) {
        return;
    }
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let after_attributes = attribute::skip_outer(tokens, index);
        if is_conditional(&tokens[index..after_attributes]) {
            let rest = &tokens[after_attributes..];
            index = after_attributes + guarded_length(rest);
            continue;
        }
        let follows_std = tokens.before(index) == "::" && tokens.before(index - 1) == "std";
        if token.text == "os" && tokens.at(index + 1) == "::" && (follows_std || in_std) {
            found.extend(tokens.get(index + 2));
            found.extend(split_commas(tokens.inner_at(index + 2)).map(|path| &path[0]));
        }
        let is_selection = tokens.before(index) == "!" && tokens.before(index - 1) == "cfg_select";
        if !is_selection {
            collect_modules(token.inner(), follows_std, found);
        }
        index += 1;
    }
}

fn is_conditional(attributes: &[Token]) -> bool {
    let mut conditions = attribute::contents(attributes).filter(|content| content.at(0) == "cfg");
    conditions.any(|condition| PLATFORM_KEYS.iter().any(|key| condition.mentions(key)))
}

/// In `cfg_if!`, a condition also decides the `else` branches that follow.
fn guarded_length(tokens: &[Token]) -> usize {
    match tokens.at(1) {
        "else" => tokens.len(),
        _ => attributed_end(tokens, 0, false).unwrap_or(tokens.len()),
    }
}
