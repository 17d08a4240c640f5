//! Gathers what each source says about a problem.

use std::collections::BTreeMap;
use std::path::Path;

use super::choice::Chosen;
use super::helper::{self, Helper, Role};
use super::options::Options;
use super::package::Package;
use super::stated::{Origin, Rule, Sources, Stated};
use crate::cli::program::Failure;
use crate::project::Judge;

pub fn gather(
    options: &Options,
    chosen: Option<&Chosen>,
    folder: &Path,
    package: &Package,
    judge: Option<&Judge>,
) -> Result<Sources, Failure> {
    let project = chosen.map(|chosen| &*chosen.project);
    let mut given = options.stated.clone();
    for (&role, line) in &options.helpers {
        (given.helpers).extend(Helper::named(line, None, project).map(|helper| (role, helper)));
    }
    let mut sources = Sources(vec![
        (Origin::Option, given),
        (Origin::Key, chosen.map_or(Ok(Stated::default()), declared)?),
        (Origin::Package, package.stated.clone()),
    ]);
    let is_open = |role: &Role| !sources.any(|stated| stated.helpers.contains_key(role));
    // A contest's `tester.rs` is one file of the organisers' crate, and no program by itself.
    let roles = Role::ALL.into_iter().filter(|&role| role != Role::Tester);
    let found = Stated {
        helpers: helper::found_in(folder, roles.filter(is_open), project)?,
        ..Stated::default()
    };
    sources.0.extend([
        (Origin::FileName, found),
        (
            Origin::Judge,
            judge.map(Stated::by_judge).unwrap_or_default(),
        ),
        (Origin::Guess, package.usual.clone()),
    ]);
    Ok(sources)
}

/// A declared path starts in the package's folder, or else in the problem's.
fn declared(Chosen { project, keys }: &Chosen) -> Result<Stated, Failure> {
    let (mut stated, name) = (Stated::by_keys(keys)?, &keys.name);
    for role in Role::ALL {
        let Some(line) = role.declared_in(keys) else {
            continue;
        };
        let has_source = |base: &&Path| {
            let path = base.join(line);
            helper::is_source(&path) && path.is_file()
        };
        let bases = [project.package.root(), &keys.folder];
        let base = bases.into_iter().find(has_source).unwrap_or(bases[0]);
        let helper = Helper::named(line, Some(base), Some(project));
        let blank = || format!("the {} of `{name}` is blank", role.key());
        stated.helpers.insert(role, helper.ok_or_else(blank)?);
    }
    if keys.checker.is_some() && !stated.wishes.is_empty() {
        return Err(Failure::new(format!(
            "the checker of `{name}` alone decides; drop its `tokens`, `tolerance`, `exact` and \
             `ignore-case`"
        )));
    }
    Ok(stated)
}

/// A source that says how to compare overrules the checker of any weaker one.
pub fn helpers(sources: &Sources) -> BTreeMap<Role, Rule<Helper>> {
    let comparison = sources.first(|it| (!it.wishes.is_empty()).then_some(()));
    let is_overruled = |(role, rule): &(Role, Rule<Helper>)| {
        *role == Role::Checker && comparison.is_some_and(|it| it.origin < rule.origin)
    };
    let first = |role| Some((role, sources.first(|it| it.helpers.get(&role).cloned())?));
    let all = Role::ALL.into_iter().filter_map(first);
    all.filter(|helper| !is_overruled(helper)).collect()
}
