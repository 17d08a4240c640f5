//! Lints that are errors by default, but that Cargo was told to allow.
//!
//! It is told by a `[lints]` table or by its flags, and it silences all lints in a dependency from
//! a registry. Stable Cargo does not print these levels, so the bundle is simply compared with the
//! crate: a lint that stops only the bundle is allowed at its top. That cannot change behaviour.

use std::collections::BTreeSet;

use super::compiler::Compiler;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::layout::after_blank_line;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Origin, Tokens};
use crate::project::package::string;

/// The lints that stop `text`, if nothing else does.
pub fn that_stop(text: &str, compiler: &Compiler) -> Result<Vec<String>, Error> {
    let diagnostics = compiler.check(text)?.diagnostics;
    let errors = diagnostics.iter().filter(|diagnostic| {
        string(&diagnostic["level"]) == "error" && !diagnostic["spans"].items().is_empty()
    });
    let codes: BTreeSet<String> = errors.map(|error| string(&error["code"]["code"])).collect();
    // Any other error has a code such as `E0308`, or none.
    let are_lints = codes
        .iter()
        .all(|code| code.starts_with(char::is_lowercase));
    Ok(codes.into_iter().filter(|_| are_lints).collect())
}

/// Returns whether any of them was new.
pub fn allow(mut lints: Vec<String>, code: &mut Body) -> bool {
    let end = attribute::skip_inner(&code.tokens);
    lints.retain(|lint| !code.tokens[..end].mentions(lint));
    if lints.is_empty() {
        return false;
    }
    // The judge's compiler may not know them.
    let attribute = format!("\n#![allow(unknown_lints, {})]", lints.join(", "));
    if let Some(next) = code.tokens.get_mut(end) {
        next.lead = after_blank_line(next.lead);
    }
    code.tokens
        .splice(end..end, snippet(attribute, Origin::default()));
    true
}
