//! Drops the debug assertions of crates from a registry, for a judge that has them switched off.
//!
//! The other proofs compile each assertion as if it ran. Even one that does not run may decide a
//! variable's type, so dropping them takes a proof of its own, against code with *silent* ones.

use super::configuration::Configuration;
use super::liveness::prune_in_each;
use super::proof::{Obstacle, Proof};
use crate::bundle::link::package_of;
use crate::bundle::macros::CallGraph;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::items;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Token, Tokens};

const ASSERTIONS: &str = "debug_assert debug_assert_eq debug_assert_ne";

/// The code without them, if that is the same program for the judge.
pub fn dropped_if_proved(
    code: &Body,
    all: &[Configuration],
    proof: &Proof,
    compiler: &Compiler,
) -> Result<Option<Body>, Obstacle> {
    let silent = silenced(code, compiler);
    let has_any = silent.tokens.spelled() != code.tokens.spelled();
    if !has_any || all[0].options.contains("debug_assertions") {
        return Ok(None);
    }
    let shorter = dropped(code, all, compiler);
    let proof = Proof::new(&silent, proof.configurations.clone(), compiler)?;
    Ok(proof.compare(&shorter)?.is_ok().then_some(shorter))
}

/// It also loses what only they used. One that is not a statement stays.
pub fn dropped(code: &Body, all: &[Configuration], compiler: &Compiler) -> Body {
    prune_in_each(&edited(code, true, compiler), all)
}

/// A statement is put out of reach. Any other is called by its full path, which a probe leaves alone.
pub fn silenced(code: &Body, compiler: &Compiler) -> Body {
    edited(code, false, compiler)
}

fn edited(code: &Body, drops: bool, compiler: &Compiler) -> Body {
    let defined = CallGraph::new([&code.tokens[..]]).defined_with(|_| true);
    let is_standard = !defined.iter().any(|name| is_among(name, ASSERTIONS));
    let mut tokens = Vec::new();
    for item in items(&code.tokens) {
        tokens.extend_from_slice(item.tokens);
        let package = package_of(item, &compiler.dependencies);
        if is_standard && package.is_some_and(|id| !compiler.dependencies.is_local(id)) {
            tokens.last_mut().into_iter().for_each(|it| edit(it, drops));
        }
    }
    Body { tokens, ..*code }
}

fn edit(group: &mut Token, drops: bool) {
    let is_block = group.text == "{";
    // A group that is left alone stays shared.
    let has_any = ASSERTIONS.split(' ').any(|it| group.inner().mentions(it));
    let Some(body) = group.body.as_mut().filter(|_| has_any) else {
        return;
    };
    let (list, mut out, mut index) = (body.tokens.clone(), Rebuilder::default(), 0);
    while let Some(mut token) = list.get(index).cloned() {
        let (before, is_call) = (list.before(index), list.is_call(index));
        let is_assertion = is_call && before != "::" && is_among(token.text, ASSERTIONS);
        let is_statement =
            is_block && matches!(before, "" | ";" | "{") && list.at(index + 3) == ";";
        if is_assertion && is_statement && drops {
            out.remove(token.lead);
            index += 3;
        } else if is_assertion && is_statement {
            // Older compilers leave a trace of the macro's own `if false`, and none of this.
            let mut block = snippet("break; ", token.origin);
            block.extend_from_slice(&list[index..index + 3]);
            out.replace(token.lead, snippet("loop", token.origin));
            out.push(Token::group("{", Body::of(block), token.origin));
            index += 2;
        } else if is_assertion {
            let path = snippet(format!("::std::{}", token.text), token.origin);
            out.replace(token.lead, path);
        } else {
            edit(&mut token, drops);
            out.push(token);
        }
        index += 1;
    }
    out.finish(body);
}
