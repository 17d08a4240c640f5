//! Compiles each crate in its own edition and in the bundle's, and compares what comes of it.
//! A crate that was rewritten, or whose macros were, is then compared with its original.
//!
//! A crate that passes is kept in the cache under a hash of its text and of all that it depends on.
//! So after an edit only the binary is compiled, and the libraries only if it uses more of them.

mod compilation;
mod destructors;
mod differences;
mod original;
mod output;
mod proposals;
mod suggestions;

use std::collections::{HashMap, HashSet};

use super::objection::Objection;
use super::unlink::{Part, Unlinked};
use crate::bundle::macros::CallGraph;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::token::{Token, Tokens};
use crate::cli::program::Failure;
use crate::project::cache::Key;
use compilation::Compilations;
use destructors::Destructors;
use differences::Comparison;
use output::Output;

pub struct Prover<'a> {
    compiler: &'a Compiler,
    links: bool,
    /// What the first round made of each crate that failed, in its own edition. By its key.
    originals: HashMap<Key, Output>,
    /// The numbers of the crates that have compiled in their own edition.
    compiled: HashSet<usize>,
}

impl<'a> Prover<'a> {
    pub fn new(compiler: &'a Compiler, links: bool) -> Self {
        Prover {
            compiler,
            links,
            originals: HashMap::new(),
            compiled: HashSet::new(),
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
            let (start, outputs) = (destructors.len(), current.both(number)?);
            // Lints have the first word, since they also see what only breaks another crate.
            let linted = suggestions::of_lints(&outputs[0].diagnostics, unlinked);
            let is_linted = linted.is_some();
            let examined = || examine(unlinked, part, &outputs, &mut destructors, names_types);
            if let Some(objection) = linted.or_else(examined) {
                current.remember(number, &outputs, is_linted);
                let [own, _] = outputs;
                let objection = self.with_blame(objection, number, &own, original.is_some());
                if key == first_key && own.mir.is_some() {
                    self.originals.insert(key, own);
                }
                return Ok(Some(objection));
            }
            let is_rewritten =
                |it: &&Compilations| it.unlinked.wording(number) != unlinked.wording(number);
            if let Some(before) = before.as_ref().filter(is_rewritten) {
                let known = self.originals.remove(&first_key);
                let first = known.map_or_else(|| before.own(number), Ok)?;
                let sides = [(before.unlinked, &first), (unlinked, &outputs[0])];
                if let Some(objection) = original::compare(sides, part.editions[0], &destructors) {
                    return Ok(Some(objection));
                }
            }
            cache.write(passed, &&destructors[start..]);
        }
        Ok(None)
    }

    /// Tells an error in the crate's own edition that a rewrite has caused from one of the user's,
    /// which is not ours to mend.
    fn with_blame(
        &mut self,
        mut objection: Objection,
        number: usize,
        own: &Output,
        is_rewritten: bool,
    ) -> Objection {
        if own.errors().is_empty() {
            self.compiled.insert(number);
        } else if objection.is_error {
            objection.is_regression = self.compiled.contains(&number);
            objection.repairs.retain(|_| is_rewritten);
        }
        objection
    }
}

/// The crates that change edition or may call a macro of one that does, and what they depend on.
fn needed(
    Unlinked {
        code, text, crates, ..
    }: &Unlinked,
) -> Vec<usize> {
    let crate_of = |token: &Token| {
        let offset = text.extent(token)?.start;
        crates.iter().position(|it| it.span.contains(&offset))
    };
    let calls = CallGraph::new([&code.tokens[..]]);
    let is_moved = |token| crate_of(token).map_or(true, |number| crates[number].is_moved());
    let moved = calls.leading_to(calls.defined_with(|rules| rules.iter().any(is_moved)));
    // A macro that another one defines may have any name.
    let definers = calls.defined_with(|rules| rules.mentions("macro_rules"));
    let is_any_call = definers.iter().any(|name| moved.contains(name));
    let mut callers = HashSet::new();
    code.tokens.visit(&mut |list, index| {
        callers.extend(
            moved
                .contains(list[index].name())
                .then(|| crate_of(&list[index])),
        );
    });
    let mut numbers = Vec::new();
    for (number, part) in crates.iter().enumerate() {
        let may_call = is_any_call || callers.contains(&Some(number)) || callers.contains(&None);
        let mut others = part.dependencies.iter().map(|&it| &crates[it]);
        if part.is_moved() || may_call && others.any(|it| it.is_moved() && !it.rules.is_empty()) {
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
    let errors = outputs[side].errors();
    let repairs = match comparison {
        Some(comparison) => Some(suggestions::of_escaping_closures(&errors, unlinked))
            .filter(|repairs| !repairs.is_empty())
            .unwrap_or_else(|| comparison.repairs_for(&errors)),
        None => suggestions::of_short_temporaries(&errors, unlinked),
    };
    let objection = suggestions::of_error(&outputs[side], part.editions[side], unlinked);
    Some(Objection {
        repairs,
        ..objection
    })
}
