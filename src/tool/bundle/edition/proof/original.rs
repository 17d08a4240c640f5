//! Whether a rewritten crate still does what its original did, both in the crate's own edition.

use super::destructors::Destructors;
use super::differences::OTHER_TIME;
use super::output::Output;
use super::suggestions;
use crate::bundle::edition::objection::Objection;
use crate::bundle::edition::text::OUTSIDE;
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::rustc::mir::{first_change, Function};
use crate::bundle::syntax::token::Tokens;
use crate::project::package::Edition;

const OTHER_TEXT: &str =
    "a macro here prints code that has to be rewritten; move that code out of its call";

/// The original comes first. `implemented` names the types with a `Drop`.
pub fn compare(
    sides: [(&Unlinked, &Output); 2],
    edition: Edition,
    implemented: &str,
) -> Option<Objection> {
    let [(original, first), (unlinked, _)] = sides;
    if !first.errors().is_empty() {
        let mut objection = suggestions::of_error(first, edition, original);
        objection.place = unlinked.text.offset_like(&original.text, objection.place);
        return Some(objection);
    }
    let [before, after] = sides.map(|(_, output)| output.functions().unwrap_or_default());
    // Each side has other names for its closures.
    let destructors =
        [&before, &after].map(|it| Destructors::new(&unlinked.code.tokens, implemented, it));
    let is_plain = [0, 1].map(|side| {
        let destructors = &destructors[side];
        move |name: &str| destructors.is_plain(name)
    });
    let quotes = unlinked.code.tokens.mentions("stringify");
    // No rewrite adds, removes or moves a function.
    let mut changed = before
        .iter()
        .zip(&after)
        .filter(|(old, new)| !old.is_like(new));
    let first = changed.find_map(|(old, new)| {
        let functions = [old, new].map(Function::parse);
        let is_kept = |text: &str| new.strings().any(|it| it.contains(text));
        let (span, cause) = match quotes && !old.strings().all(is_kept) {
            true => ("", OTHER_TEXT),
            false => {
                let sides = [&functions[0], &functions[1]];
                (
                    first_change(sides, [&is_plain[0], &is_plain[1]])?,
                    OTHER_TIME,
                )
            }
        };
        Some(Objection::new(
            unlinked.culprit([span], &functions[1]),
            cause,
        ))
    });
    first.or((before.len() != after.len()).then(|| Objection::new(OUTSIDE, OTHER_TIME)))
}
