//! Makes one crate of many: each library becomes a module after the binary's own code.

mod clashes;
mod exports;
mod names;
mod needs;
mod notice;
mod paths;
mod plan;
mod root;
mod scopes;
mod systems;

use std::collections::HashMap;
use std::mem;
pub use systems::confine;

use super::load::{Crate, Crates};
use super::syntax::attribute;
use super::syntax::layout::after_blank_line;
use super::syntax::lexer::snippet;
use super::syntax::token::{keep, Body, Name, Origin, Token};
use crate::project::dependencies::{Dependencies, PackageId};
use crate::project::package::Edition;
pub use names::{crate_of, package_of};
use paths::Rewriter;
use plan::{Hoisted, Place, Plan};

/// A library's public items are exempt from these lints, and in a binary they no longer are.
const OWN_LINTS: &str = "dead_code, unused_imports";

/// The module that each bundled library has become.
pub type Modules = HashMap<PackageId, Name>;

pub struct Linked {
    pub code: Body,
    pub modules: Modules,
}

pub fn link(mut crates: Crates, dependencies: &Dependencies, edition: Edition) -> Linked {
    let mut hoisted = Hoisted::default();
    for library in &mut crates.libraries {
        root::demote(&mut library.body, &mut hoisted);
    }
    let plan = Plan::new(&crates, dependencies, edition);
    let mut own = Rewriter::new(&plan, &crates.binary, Place::Root).rewrite_crate(&mut hoisted);
    plan.exports.drop_root_imports(&mut own);
    if !crates.libraries.is_empty() {
        root::drop_lints(&mut own);
    }
    let libraries = crates.libraries.iter().rev();
    let modules = libraries.flat_map(|library| module(&plan, library, &mut hoisted));
    let modules: Vec<Token> = modules.collect();
    let mut whole = arrange(own, &hoisted, modules, names::captures_macro(&crates));
    root::relax_lints(&mut whole.tokens);
    Linked {
        code: whole,
        modules: plan.modules.clone(),
    }
}

/// Inner attributes, what was hoisted, and then the binary's items and the libraries.
fn arrange(mut body: Body, hoisted: &Hoisted, modules: Vec<Token>, libraries_first: bool) -> Body {
    let mut own = body.tokens.split_off(attribute::skip_inner(&body.tokens));
    let preamble = hoisted.tokens(&own);
    if let (false, Some(first)) = (preamble.is_empty() && !libraries_first, own.first_mut()) {
        first.lead = after_blank_line(first.lead);
    }
    body.tokens.extend(preamble);
    if libraries_first {
        body.tokens.extend(modules.into_iter().chain(own));
    } else {
        let start = body.tokens.len() + own.len();
        body.tokens.extend(own.into_iter().chain(modules));
        if let Some(first) = body.tokens.get_mut(start) {
            first.lead = keep(format!(
                "{}{}",
                mem::take(&mut body.tail).trim_end(),
                first.lead
            ));
        }
    }
    body
}

fn module<'a>(plan: &'a Plan<'a>, library: &'a Crate, hoisted: &mut Hoisted) -> Vec<Token> {
    let id = library.package;
    let mut body = Rewriter::new(plan, library, plan.place(id)).rewrite_crate(hoisted);
    body.tokens.extend(plan.exports.imports_for(id));
    body.indented = true;
    let header = match id == plan.dependencies.root {
        true => format!("#[allow({OWN_LINTS})]\n"),
        // Cargo does not show a dependency's warnings either, and one library may re-export another.
        false => notice::notice(&plan.dependencies.nodes[id].package) + "#[allow(warnings)]\npub ",
    };
    let mut tokens = snippet(
        format!("\n\n{header}mod {}", plan.modules[&id]),
        Origin::default(),
    );
    tokens.push(Token::group("{", body, Origin::default()).with_lead(" "));
    tokens
}
