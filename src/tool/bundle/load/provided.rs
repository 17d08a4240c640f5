//! The crates that the judge provides: which of the user's they replace.
//!
//! The judge's crate replaces one that comes from a registry, has a compatible version, and is
//! asked for no feature that the judge lacks. Two copies of a crate have different types, so a
//! crate is also bundled when one of its own dependencies is.

use std::collections::{BTreeMap, BTreeSet};

use super::request::Request;
use crate::cli::program::Failure;
use crate::project::dependencies::{Dependencies, PackageId, Resolved};
use crate::project::judges::ProvidedCrate;
use crate::project::package::{string, strings};
use crate::project::version::Version;
use crate::project::{Judge, Language, Package, Project};

/// Why a crate is bundled, although the judge has one of its name.
type Refusals = BTreeMap<PackageId, String>;

/// Sets `is_provided` on each dependency. Returns what to say of a crate if the program uses it.
pub fn mark(
    dependencies: &mut Dependencies,
    project: &Project,
    request: &Request,
) -> Result<Vec<(PackageId, String)>, Failure> {
    mark_excluded(dependencies, project, request)?;
    // The C is made from Rust that is compiled here, and cannot link to any crate.
    let is_rust = |judge: &&Judge| request.language.unwrap_or(judge.language) == Language::Rust;
    let Some(judge) = request.judge.filter(is_rust) else {
        return Ok(Vec::new());
    };
    let mut choice = Choice {
        dependencies,
        judge,
        refusals: Refusals::new(),
    };
    while let Some((id, reason)) = choice.next_refusal() {
        choice.refusals.insert(id, reason);
    }
    let notes = choice.notes();
    let replaced = |id| choice.replacement(id).is_some();
    let replaced: Vec<bool> = (0..choice.dependencies.nodes.len()).map(replaced).collect();
    for (node, is_replaced) in dependencies.nodes.iter_mut().zip(replaced) {
        node.is_provided |= is_replaced;
    }
    Ok(notes)
}

/// The user has named these, so they stay out whatever their version.
fn mark_excluded(
    dependencies: &mut Dependencies,
    project: &Project,
    request: &Request,
) -> Result<(), Failure> {
    let by_judge = request.judge.map_or(&[][..], |judge| &judge.exclude);
    for name in [&request.exclude, &project.settings.exclude, by_judge].concat() {
        let all = 0..dependencies.nodes.len();
        let called: Vec<_> = all
            .filter(|&id| dependencies.is_called(id, &name))
            .collect();
        if called.is_empty() && request.exclude.contains(&name) {
            let package = &project.package.name;
            return Err(format!("--exclude {name}: `{package}` has no such dependency").into());
        }
        for id in called {
            dependencies.nodes[id].is_provided = true;
        }
    }
    Ok(())
}

struct Choice<'a> {
    dependencies: &'a Dependencies,
    judge: &'a Judge,
    refusals: Refusals,
}

impl Choice<'_> {
    /// The judge's crate of the same name, unless it has been ruled out.
    fn replacement(&self, id: PackageId) -> Option<&ProvidedCrate> {
        let node = &self.dependencies.nodes[id];
        let is_open =
            id != self.dependencies.root && !node.is_provided && !self.refusals.contains_key(&id);
        let mut crates = self.judge.crates.iter().filter(|_| is_open);
        crates.find(|theirs| theirs.name == node.package.name)
    }

    /// The packages whose code goes into the bundle, as far as is decided.
    fn bundled(&self) -> BTreeSet<PackageId> {
        let (mut bundled, mut pending) = (BTreeSet::new(), vec![self.dependencies.root]);
        while let Some(id) = pending.pop() {
            let node = &self.dependencies.nodes[id];
            let stays_out =
                node.is_provided || node.package.is_proc_macro || self.replacement(id).is_some();
            if !stays_out && bundled.insert(id) {
                pending.extend(node.dependencies.iter().map(|edge| edge.1));
            }
        }
        bundled
    }

    fn next_refusal(&self) -> Option<(PackageId, String)> {
        let (nodes, bundled) = (&self.dependencies.nodes, self.bundled());
        let edges = |&user: &PackageId| (nodes[user].dependencies.iter()).map(move |e| (user, e.1));
        bundled.iter().flat_map(edges).find_map(|(user, id)| {
            let theirs = self.replacement(id)?;
            let shares = || {
                let shared = nodes[id]
                    .dependencies
                    .iter()
                    .find(|e| bundled.contains(&e.1))?;
                Some(format!("yours must share `{}` with the bundle", shared.0))
            };
            Some((
                id,
                difference(&nodes[user], &nodes[id].package, theirs).or_else(shares)?,
            ))
        })
    }

    /// Only the package's own dependencies are the user's choice.
    fn notes(&self) -> Vec<(PackageId, String)> {
        let (judge, nodes) = (&self.judge.name, &self.dependencies.nodes);
        let note = |id: PackageId| {
            let Package { name, version, .. } = &nodes[id].package;
            let mut crates = self.judge.crates.iter();
            let provided = crates.find(|theirs| theirs.name == *name)?;
            let theirs = &provided.version;
            if let Some(reason) = self.refusals.get(&id) {
                return Some(format!(
                    "`{name}` is bundled: {judge} has {theirs}, but {reason}"
                ));
            }
            (is_exact(provided) && Version::parse(version) > Version::parse(theirs)).then(|| {
                let pin = pin(provided);
                format!("{judge} has `{name}` {theirs}, older than your {version}; {pin} tests with that")
            })
        };
        let direct = nodes[self.dependencies.root].dependencies.iter();
        direct
            .filter_map(|&(_, id)| Some((id, note(id)?)))
            .collect()
    }
}

/// Why `user` cannot do with the judge's copy of `ours`.
fn difference(user: &Resolved, ours: &Package, theirs: &ProvidedCrate) -> Option<String> {
    let source = ours.field("source").unwrap_or_default();
    if !source.starts_with("registry+") && !source.starts_with("sparse+") {
        let name = &ours.name;
        return Some(format!(
            "yours is not from a registry; if it is the same, use `--exclude {name}`"
        ));
    }
    if !Version::parse(&ours.version)?.is_compatible_with(Version::parse(&theirs.version)?) {
        return Some(format!(
            "yours is {}; {} would leave it out",
            ours.version,
            pin(theirs)
        ));
    }
    let enabled = ours.with_implied_features(theirs.features.clone());
    let mut asked = features_asked(user, &ours.name).into_iter();
    let missing = asked.find(|feature| feature != "default" && !enabled.contains(feature))?;
    Some(format!("without the feature `{missing}`"))
}

fn is_exact(provided: &ProvidedCrate) -> bool {
    provided.version.split('.').count() == 3
}

/// The command that takes the judge's version.
fn pin(provided: &ProvidedCrate) -> String {
    let operator = if is_exact(provided) { "=" } else { "" };
    format!(
        "`cargo add {}@{operator}{}`",
        provided.name, provided.version
    )
}

/// The features that `user` turns on in its dependency on the package `name`.
fn features_asked(user: &Resolved, name: &str) -> Vec<String> {
    let manifest = &user.package.json;
    let mut asked = Vec::new();
    for declared in manifest["dependencies"].items() {
        if string(&declared["name"]) != name || !declared["kind"].is_null() {
            continue;
        }
        asked.extend(strings(&declared["features"]));
        let alias = declared["rename"].as_str().unwrap_or(name);
        let entries = (user.features.iter()).flat_map(|own| strings(&manifest["features"][own]));
        asked.extend(entries.filter_map(|entry| {
            let (dependency, feature) = entry.split_once('/')?;
            (dependency.trim_end_matches('?') == alias).then(|| feature.to_owned())
        }));
    }
    asked
}
