//! Compiles each crate in its own edition and in the bundle's, and compares what comes of it.
//!
//! A crate that passes is kept in the cache under a hash of its text and of all that it depends on.
//! So after an edit only the binary is compiled, and the libraries only if it uses more of them.

mod compilation;
mod destructors;
mod differences;
mod suggestions;

use super::objection::Objection;
use super::unlink::{Part, Unlinked, OUTSIDE};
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

/// The objection to the first crate that does not pass.
pub fn compare(
    unlinked: &Unlinked,
    compiler: &Compiler,
    links: bool,
) -> Result<Option<Objection>, Failure> {
    let numbers = needed(unlinked);
    if numbers.is_empty() {
        return Ok(None);
    }
    let (compilations, cache) = (
        Compilations::new(unlinked, compiler, links)?,
        &compiler.cache,
    );
    let mut names = ["type_name", "type_name_of_val", "TypeId"].into_iter();
    let names_types = names.any(|name| unlinked.code.tokens.mentions(name));
    // The types that implement `Drop`, in the crates so far.
    let mut destructors = String::new();
    for number in numbers {
        let (failed, part) = (compilations.keys[number], &unlinked.crates[number]);
        let passed = Key::of((failed, names_types));
        if let Some(own) = cache.read(passed) {
            destructors += &own;
            continue;
        }
        let known = cache.read_json(failed);
        let outputs = match &known {
            Some(known) => ["own", "judges"].map(|side| Output(known[side].clone())),
            None => compilations.both(number)?,
        };
        // The same repairs are needed after every edit of the binary.
        let remember = |own: Json, judges: Json| {
            if known.is_none() && part.is_library {
                cache.write(failed, &Json::object([("own", own), ("judges", judges)]));
            }
        };
        // Lints have the first word, since they also see what only breaks another crate.
        if let Some(objection) = suggestions::of_lints(outputs[0].diagnostics(), unlinked) {
            let diagnostics = outputs[0].0["diagnostics"].clone();
            remember(Json::object([("diagnostics", diagnostics)]), Json::Null);
            return Ok(Some(objection));
        }
        let start = destructors.len();
        if let Some(objection) = examine(unlinked, part, &outputs, &mut destructors, names_types) {
            let [own, judges] = outputs;
            remember(own.0, judges.0);
            return Ok(Some(objection));
        }
        cache.write(passed, &&destructors[start..]);
    }
    Ok(None)
}

/// The crates that change edition or may call a macro of one that does, and what they depend on.
fn needed(Unlinked { crates, text, .. }: &Unlinked) -> Vec<usize> {
    let is_moved = |part: &Part| part.editions[0] != part.editions[1];
    let has_macros = |part: &Part| text.all[part.span.clone()].contains("macro_rules");
    let mut numbers = Vec::new();
    for (number, part) in crates.iter().enumerate() {
        let mut others = part.dependencies.iter().map(|&it| &crates[it]);
        if is_moved(part) || others.any(|it| is_moved(it) && has_macros(it)) {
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
