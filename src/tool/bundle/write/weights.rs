//! What makes a bundle too large, and how to shrink it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::bundle::link::{crate_of, package_of};
use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::Body;
use crate::project::dependencies::{Dependencies, PackageId, Resolved};
use crate::project::Judge;

const MOST_LISTED: usize = 8;

/// The largest crates of `code`, and what to do about them.
pub fn explain(code: &Body, dependencies: &Dependencies, judge: &Judge) -> String {
    let name = |id: PackageId| &dependencies.nodes[id].package.name;
    let bundled = Vec::from_iter(items(&code.tokens).map(|it| package_of(it, dependencies)));
    let is_used = |id| bundled.contains(&Some(id));
    // `None` is the binary. A crate also counts for the binary's dependency that brings it in.
    let (mut sizes, mut totals) = (BTreeMap::new(), BTreeMap::new());
    for item in items(&code.tokens) {
        let size = bytes_in(item);
        let id = package_of(item, dependencies);
        let user = id.map(|id| dependencies.direct_user(id, is_used).unwrap_or(id));
        let label = match id.zip(user) {
            None => "the binary's own code".to_owned(),
            Some((id, user)) if id == user => name(id).clone(),
            Some((id, user)) => format!("{}, for {}", name(id), name(user)),
        };
        *sizes.entry(label).or_insert(0) += size;
        *totals.entry(user).or_insert(0) += size;
    }
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_by_key(|&(_, size)| Reverse(size));
    let lines = sizes.iter().take(MOST_LISTED);
    let lines = Vec::from_iter(lines.map(|(label, size)| format!("{size:>9}  {label}")));
    let advice = match totals.into_iter().max_by_key(|&(_, total)| total) {
        Some((Some(id), total)) => {
            let remedy = remedy(id, dependencies, judge);
            let modules = largest_modules(code, id, dependencies);
            format!(
                "`{}` brings {total} bytes, with its dependencies.{modules}\n{remedy}",
                name(id)
            )
        }
        _ => "Shorten the binary, or move code to a library, whose comments can be dropped.".into(),
    };
    let (lines, twins) = (lines.join("\n"), twins(code, dependencies));
    format!("Its largest crates, in bytes:\n{lines}\n{advice}{twins}")
}

/// A line for each crate of which the bundle has several versions.
fn twins(code: &Body, dependencies: &Dependencies) -> String {
    let mut versions = BTreeMap::<&str, Vec<String>>::new();
    let modules = Vec::from_iter(items(&code.tokens).filter(Item::is_library));
    for (id, node) in dependencies.nodes.iter().enumerate() {
        let copies = modules
            .iter()
            .filter(|it| dependencies.is_called(id, crate_of(it.name())));
        let uses_it = |user: &&Resolved| user.dependencies.iter().any(|edge| edge.1 == id);
        let users = dependencies.nodes.iter().filter(uses_it);
        let users = Vec::from_iter(users.map(|user| &user.package.name[..])).join(" and ");
        if copies.count() > 1 && !users.is_empty() {
            let version = format!("{} for {users}", node.package.version);
            versions
                .entry(&node.package.name)
                .or_default()
                .push(version);
        }
    }
    let line = |(name, versions): (&str, Vec<String>)| {
        format!(
            "\nIt has several versions of `{name}`: {}. Releases of those crates that agree on one \
             would share it; see `cargo update --precise`.",
            versions.join(", and ")
        )
    };
    versions.into_iter().map(line).collect()
}

fn bytes_in(item: Item) -> usize {
    plain(&Body::of(item.tokens.to_vec()), false).text.len()
}

/// A sentence on the package's innermost modules, whose names tell what to use less of.
fn largest_modules(code: &Body, id: PackageId, dependencies: &Dependencies) -> String {
    let roots = items(&code.tokens).filter(|&it| package_of(it, dependencies) == Some(id));
    let (mut pending, mut sizes) = (Vec::from_iter(roots.map(|it| (it, Vec::new()))), Vec::new());
    while let Some((module, path)) = pending.pop() {
        let inner = items(module.body()).filter(|it| it.kind == ItemKind::Module);
        let inner = Vec::from_iter(inner.map(|it| (it, [&path[..], &[it.name()]].concat())));
        if inner.is_empty() && !path.is_empty() {
            sizes.push((Reverse(bytes_in(module)), path.join("::")));
        }
        pending.extend(inner);
    }
    sizes.sort();
    let sizes = sizes.iter().take(MOST_LISTED);
    match Vec::from_iter(sizes.map(|(size, path)| format!("{path} ({})", size.0))).join(", ") {
        list if list.is_empty() => list,
        list => format!(" Its largest modules are {list}."),
    }
}

fn remedy(id: PackageId, dependencies: &Dependencies, judge: &Judge) -> String {
    let (node, mut remedy) = (&dependencies.nodes[id], String::new());
    if node.package.is_local() {
        return "Use less of it, or shorten the code that you use.".to_owned();
    }
    // The crates of a judge that has a site are known, and are left out already.
    if judge.hosts.is_empty() {
        let (judge, name) = (&judge.name, &node.package.name);
        remedy += &format!("If {judge} provides it, leave it out with `--exclude {name}`. ");
    }
    remedy + "You can use less of it, or do without it."
}
