//! What makes a bundle too large, and the way out.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::minified::minified;
use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::token::{Body, Origin, Token};
use crate::project::dependencies::{Dependencies, PackageId};

const MOST_LISTED: usize = 8;

/// The heaviest crates and modules of `code`, and what to do about them.
pub fn explain(code: &[Token], dependencies: &Dependencies, judge: &str) -> String {
    let mut modules = Vec::new();
    measure_modules(code, "crate", &mut modules);
    let modules = format!(
        "Its largest modules, in minified bytes:\n{}",
        listed(modules)
    );
    let name = |id: PackageId| &dependencies.nodes[id].package.name;
    let (mut crates, mut totals) = (Vec::new(), HashMap::<PackageId, usize>::new());
    for (id, item) in items(code).filter_map(|it| Some((package_of(it, dependencies)?, it))) {
        let (size, user) = (
            size(item.tokens.to_vec()),
            dependencies.direct_user(id).unwrap_or(id),
        );
        *totals.entry(user).or_default() += size;
        crates.push(match user == id {
            true => (size, name(id).clone()),
            false => (size, format!("{}, for {}", name(id), name(user))),
        });
    }
    let Some((&heaviest, total)) = totals.iter().max_by_key(|&(id, total)| (total, id)) else {
        return modules;
    };
    let (crates, heaviest) = (listed(crates), name(heaviest));
    format!(
        "Its largest crates, in minified bytes:\n{crates}\n{modules}\n\
         `{heaviest}` brings {total} bytes. If {judge} provides it, leave it out with \
         `--exclude {heaviest}`. Otherwise try `default-features = false` for it in Cargo.toml, \
         use less of it, or do without it."
    )
}

/// The dependency that an item at the root holds. Its module may have `_crate` added to its name.
fn package_of(item: Item, dependencies: &Dependencies) -> Option<PackageId> {
    let is_linked =
        item.kind == ItemKind::Module && item.tokens[item.keyword].origin == Origin::default();
    let called = |name| {
        let mut ids = 0..dependencies.nodes.len();
        ids.find(|&id| is_linked && id != dependencies.root && dependencies.is_called(id, name))
    };
    called(item.name()).or_else(|| called(item.name().trim_end_matches("_crate")))
}

fn listed(mut sizes: Vec<(usize, String)>) -> String {
    sizes.sort_by_key(|&(size, _)| Reverse(size));
    let lines = sizes
        .iter()
        .take(MOST_LISTED)
        .map(|(size, name)| format!("{size:>9}  {name}"));
    lines.collect::<Vec<_>>().join("\n")
}

fn size(tokens: Vec<Token>) -> usize {
    minified("", &Body::of(tokens)).len()
}

/// A module's size does not include that of the modules in it.
fn measure_modules(module: &[Token], path: &str, sizes: &mut Vec<(usize, String)>) {
    let mut own = Vec::new();
    for item in items(module) {
        match item.kind {
            ItemKind::Module => {
                measure_modules(item.body(), &format!("{path}::{}", item.name()), sizes)
            }
            _ => own.extend_from_slice(item.tokens),
        }
    }
    let path = path
        .strip_prefix("crate::")
        .unwrap_or("(the binary's own file)");
    if !own.is_empty() {
        sizes.push((size(own), path.to_owned()));
    }
}
