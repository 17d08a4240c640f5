//! Which problems belong together, and which one a file belongs to.

use std::collections::HashSet;
use std::path::Path;

use crate::contest::listen::Identity;
use crate::contest::watcher::Scope;
use crate::project::{naming, Project, Target};

/// The problems of the same contest as `current`, and those `visited`. All that have no address
/// form one contest.
pub fn listed(project: &Project, current: &str, visited: &HashSet<String>) -> Vec<String> {
    let group = |name: &str| {
        let problem = project.problem(name)?;
        let title = problem.title.as_deref().unwrap_or_default();
        Some(Identity::of(problem.url.as_ref()?, title, &project.settings.judges).group())
    };
    let own = group(current);
    let names = naming::names(project).into_iter();
    names
        .filter(|name| visited.contains(*name) || group(name) == own)
        .map(str::to_owned)
        .collect()
}

/// The problem whose source or case this is. Problems may share cases, so `current` comes first.
pub fn owner(project: &Project, file: &Path, current: Option<&str>) -> Option<String> {
    let owns = |name: &&str| {
        let source = project.binary(Some(name)).map(Target::own_files);
        let cases = project
            .problem(name)
            .map(|problem| problem.folder.as_path());
        source
            .into_iter()
            .chain(cases)
            .any(|own| file.starts_with(own))
    };
    let mut names = current.into_iter().chain(naming::names(project));
    names.find(owns).map(str::to_owned)
}

/// Whether it is Rust that a solution may use, and no helper among a problem's cases.
pub fn is_solution_code(project: &Project, file: &Path) -> bool {
    let mut folders = project
        .settings
        .problems
        .iter()
        .map(|problem| &problem.folder);
    let is_helper = folders.any(|folder| file.starts_with(folder))
        && project.package.binaries.iter().all(|it| it.source != file);
    file.extension().is_some_and(|extension| extension == "rs") && !is_helper
}

/// All that `current` depends on, and each other problem's own files.
pub fn scope(project: &Project, current: Option<&str>) -> Scope {
    let mut scope = Scope::default();
    scope.add_package(project, &Vec::from_iter(current));
    let mut scope = scope.with_mentions();
    scope.add_all_problems(project);
    scope
}
