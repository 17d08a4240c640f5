//! Compiles each crate in its own edition and in the bundle's, and compares what comes of it.
//! A crate that was rewritten, or whose macros were, is then compared with its original.
//!
//! A crate that passes is kept in the cache under a hash of its text and of all that it depends on.
//! So after an edit only the binary is compiled, and the libraries only if it uses more of them.

mod compilation;
mod destructors;
mod differences;
mod original;
mod suggestions;

use std::collections::HashMap;

use super::objection::Objection;
use super::text::OUTSIDE;
use super::unlink::{Part, Unlinked};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::diagnostics::is_error;
use crate::bundle::syntax::token::Tokens;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::project::cache::Key;
use crate::project::package::string;
use compilation::{Compilations, Output};
use destructors::Destructors;
use differences::Comparison;

pub struct Prover<'a> {
    compiler: &'a Compiler,
    links: bool,
    /// What the first round made of each crate that failed, in its own edition. By its key.
    originals: HashMap<Key, Output>,
}

impl<'a> Prover<'a> {
    pub fn new(compiler: &'a Compiler, links: bool) -> Self {
        let originals = HashMap::new();
        Prover {
            compiler,
            links,
            originals,
        }
    }

    /// The objection to the first crate that does not pass. `original` is the code before any
    /// rewrite, if there has been one.
    pub fn compare(
        &mut self,
        unlinked: &Unlinked,
        original: Option<&Unlinked>,
    ) -> Result<Option<Objection>, Failure> {
        let (numbers, cache) = (needed(unlinked), &self.compiler.cache);
        if numbers.is_empty() {
            return Ok(None);
        }
        let current = Compilations::new(unlinked, self.compiler, self.links)?;
        let before = original.map(|it| current.of(it));
        let mut names = ["type_name", "type_name_of_val", "TypeId"].into_iter();
        let names_types = names.any(|name| unlinked.code.tokens.mentions(name));
        // The types that implement `Drop`, in the crates so far.
        let mut destructors = String::new();
        for number in numbers {
            let (key, part) = (current.keys[number], &unlinked.crates[number]);
            let first_key = before.as_ref().unwrap_or(&current).keys[number];
            let passed = Key::of((key, first_key, names_types));
            if let Some(own) = cache.read(passed) {
                destructors += &own;
                continue;
            }
            let start = destructors.len();
            let outputs = current.both(number)?;
            let mut objection = suggestions::of_lints(outputs[0].diagnostics(), unlinked);
            // Lints have the first word, since they also see what only breaks another crate.
            let is_linted = objection.is_some();
            if !is_linted {
                objection = examine(unlinked, part, &outputs, &mut destructors, names_types);
            }
            if objection.is_some() {
                current.remember(number, &outputs, is_linted);
                let [own, _] = outputs;
                if key == first_key && !own.0["mir"].is_null() {
                    self.originals.insert(key, own);
                }
                return Ok(objection);
            }
            let is_rewritten =
                |it: &&Compilations| it.unlinked.wording(number) != unlinked.wording(number);
            if let Some(before) = before.as_ref().filter(is_rewritten) {
                let known = self.originals.remove(&first_key);
                let first = known.map_or_else(|| before.own(number), Ok)?;
                let sides = [&first, &outputs[0]];
                if let Some(objection) = original::compare(sides, unlinked, &destructors) {
                    return Ok(Some(objection));
                }
            }
            cache.write(passed, &&destructors[start..]);
        }
        Ok(None)
    }
}

/// The crates that change edition or may call a macro of one that does, and what they depend on.
fn needed(Unlinked { crates, .. }: &Unlinked) -> Vec<usize> {
    let mut numbers = Vec::new();
    for (number, part) in crates.iter().enumerate() {
        let mut others = part.dependencies.iter().map(|&it| &crates[it]);
        if part.is_moved() || others.any(|it| it.is_moved() && !it.rules.is_empty()) {
            numbers.extend(part.dependencies.iter().chain([&number]));
        }
    }
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// Adds the crate's own to `destructors`.
fn examine(
    unlinked: &Unlinked,
    part: &Part,
    outputs: &[Output; 2],
    destructors: &mut String,
    names_types: bool,
) -> Option<Objection> {
    let [own, judges] = [0, 1].map(|side| outputs[side].functions());
    let dropped = own.iter().flatten().filter_map(|it| it.dropped_type());
    destructors.extend(dropped.flat_map(|name| [name, " "]));
    let comparison = own.as_ref().map(|own| Comparison {
        unlinked,
        own,
        destructors: Destructors::new(&unlinked.code.tokens, destructors, own),
        names_types,
    });
    if let (Some(comparison), Some(judges)) = (&comparison, &judges) {
        return comparison.with(judges);
    }
    let side = usize::from(own.is_some());
    let errors = outputs[side].diagnostics().iter().filter(|it| is_error(it));
    let first = errors.clone().next().unwrap_or(&Json::Null);
    let (edition, message) = (part.editions[side], string(&first["message"]));
    let blamed = suggestions::blamed(first, unlinked);
    Some(Objection {
        place: blamed.first().map_or(OUTSIDE, |it| it.span.start),
        cause: format!("this does not compile in edition {edition}: {message}"),
        is_error: true,
        repairs: comparison.map_or(Vec::new(), |it| it.repairs_for(errors)),
    })
}
