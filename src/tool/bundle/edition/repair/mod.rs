//! Rewrites the code that the proof objects to. These are proposals: the next round of the proof
//! tells whether they were enough, and whether the code still does what the original did.

mod closures;
mod edits;
mod inlining;
mod into_iter;
mod lifespans;
mod slots;
mod temporaries;

use super::down::{branches, shims};
use super::migration::Migration;
use super::objection::Repair;
use super::unlink::Unlinked;
use crate::bundle::syntax::token::{Body, Tokens};

/// The code, and whether any of the repairs has changed it.
pub fn apply(repairs: &[Repair], mut unlinked: Unlinked, migration: &Migration) -> (Body, bool) {
    let before = unlinked.code.tokens.spelled();
    let (mut edits, mut temporaries, mut imports) = (Vec::new(), Vec::new(), Vec::new());
    for repair in repairs {
        let is_between = |offset: usize, edition| {
            let own = unlinked.text.token_at(offset).edition;
            (own < edition) != (migration.edition < edition)
        };
        match repair {
            Repair::Edits(each) => edits.push(&each[..]),
            Repair::Temporaries(at, each) => temporaries.push((*at, &each[..])),
            Repair::Extension(span) => slots::extend(&mut unlinked, span).unwrap_or(()),
            &Repair::IntoIter(at, receiver) if is_between(at, receiver.edition()) => {
                imports.extend(into_iter::keep(&mut unlinked, at, receiver));
            }
            Repair::Captures(at, fields) if is_between(*at, 2021) && migration.edition < 2021 => {
                closures::capture_fields(&mut unlinked, *at, fields);
            }
            Repair::Owns(at, names) if is_between(*at, 2021) && migration.edition >= 2021 => {
                closures::capture_whole(&mut unlinked, *at, names);
            }
            &Repair::Returns(at, name) if is_between(at, 2024) => {
                closures::declare_result(&mut unlinked, at, name);
            }
            _ => {}
        }
    }
    edits::apply(&mut unlinked, edits);
    temporaries::keep_scopes(&mut unlinked, &temporaries, migration);
    let mut code = unlinked.into_code();
    branches::label_loops(&mut code.tokens);
    imports.sort_unstable();
    imports.dedup();
    shims::import(&mut code, &imports, migration);
    let is_changed = code.tokens.spelled() != before;
    (code, is_changed)
}
