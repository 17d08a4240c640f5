//! Which of a crate's problems the user means.

use std::path::Path;
use std::rc::Rc;

use crate::cli::args::suggestion;
use crate::cli::program::Failure;
use crate::cli::terminal::printable;
use crate::project::{Problem, Project};

/// A problem, and the package that it belongs to.
pub struct Chosen {
    pub project: Rc<Project>,
    pub problem: Problem,
}

/// Those that are named, or else all.
pub fn chosen(manifest: Option<&Path>, names: &[String]) -> Result<Vec<Chosen>, Failure> {
    match names {
        [] => all(manifest),
        _ => names.iter().map(|name| named(manifest, name)).collect(),
    }
}

/// The problem of this name or source file. Any binary will do as one, with the default rules.
fn named(manifest: Option<&Path>, name: &str) -> Result<Chosen, Failure> {
    let project = Rc::new(Project::load_with_binary(manifest, Some(name))?);
    let binary = project.binary(Some(name)).ok();
    let name = binary.map_or(name, |binary| &binary.name);
    let problem = match project.problem(name) {
        Some(problem) => problem.clone(),
        None if binary.is_some() => Problem::named(name, &project.package),
        None => return Err(unknown(&project, name)),
    };
    Ok(Chosen { project, problem })
}

/// Every declared problem, or else the package's only binary.
fn all(manifest: Option<&Path>) -> Result<Vec<Chosen>, Failure> {
    let project = Rc::new(Project::load(manifest)?);
    let mut problems = project.settings.problems.clone();
    if problems.is_empty() {
        let package = &project.package.name;
        let only = project.binary(None).map_err(|_| {
            format!("`{package}` declares no problem; name a binary, or add one with `onefile new`")
        })?;
        problems.push(Problem::named(&only.name, &project.package));
    }
    let choose = |problem| Chosen {
        project: Rc::clone(&project),
        problem,
    };
    Ok(problems.into_iter().map(choose).collect())
}

fn unknown(project: &Project, name: &str) -> Failure {
    let problems = project.settings.problems.iter();
    let mut known: Vec<&str> = problems.map(|problem| problem.name.as_str()).collect();
    if known.is_empty() {
        known.extend(
            project
                .package
                .binaries
                .iter()
                .map(|binary| binary.name.as_str()),
        );
    }
    let (package, hint) = (
        &project.package.name,
        suggestion(name, known.iter().copied()),
    );
    let advice = match known.is_empty() {
        true => "Add it with `onefile new`.".to_owned(),
        false => format!("Its problems: {}", known.join(", ")),
    };
    format!(
        "`{package}` has no problem `{}`{hint}\n{advice}",
        printable(name)
    )
    .into()
}
