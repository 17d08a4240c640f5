//! The problems that a command's arguments choose, each with its package.

use std::path::Path;
use std::rc::Rc;

use crate::cli::args::{nearest, suggestion};
use crate::cli::program::{note, Failure};
use crate::cli::terminal::printable;
use crate::project::{naming, ProblemKeys, Project};

/// A problem, and the package that it belongs to.
pub struct Chosen {
    pub project: Rc<Project>,
    pub keys: ProblemKeys,
}

impl Chosen {
    /// Any binary will do as a problem, with the default rules.
    fn of(project: &Rc<Project>, name: &str) -> Chosen {
        let declared = project.problem(name).cloned();
        Chosen {
            project: Rc::clone(project),
            keys: declared.unwrap_or_else(|| ProblemKeys::named(name, &project.package)),
        }
    }
}

/// Those that are named, or else all.
pub fn chosen(manifest: Option<&Path>, names: &[String]) -> Result<Vec<Chosen>, Failure> {
    match names {
        [] => all(manifest),
        _ => names.iter().map(|name| named(manifest, name)).collect(),
    }
}

/// The problem that was saved last. If there was a choice, it says which that is.
pub fn current(manifest: Option<&Path>) -> Result<Chosen, Failure> {
    let project = Rc::new(Project::load(manifest)?);
    let name = naming::saved_last(&project).ok_or_else(|| no_problem(&project))?;
    if naming::names(&project).len() > 1 {
        note(format_args!(
            "Taking {}, which was saved last.",
            printable(name)
        ));
    }
    Ok(Chosen::of(&project, name))
}

fn named(manifest: Option<&Path>, name: &str) -> Result<Chosen, Failure> {
    let project = Rc::new(Project::load_with_binary(manifest, Some(name))?);
    let meant = naming::meant(&project, name).ok_or_else(|| unknown(&project, name))?;
    Ok(Chosen::of(&project, meant))
}

/// Every declared problem, or else the package's only binary.
fn all(manifest: Option<&Path>) -> Result<Vec<Chosen>, Failure> {
    let project = Rc::new(Project::load(manifest)?);
    let names = match project.settings.problems[..] {
        [] => vec![(project.binary(None).map_err(|_| no_problem(&project))?.name).as_str()],
        _ => naming::names(&project),
    };
    Ok(names
        .iter()
        .map(|name| Chosen::of(&project, name))
        .collect())
}

fn no_problem(project: &Project) -> Failure {
    let package = &project.package.name;
    format!("`{package}` declares no problem; name a binary, or add one with `onefile new`").into()
}

fn unknown(project: &Project, name: &str) -> Failure {
    let known = naming::names(project);
    let near = nearest(name, known.iter().copied());
    let advice = match known.len() {
        0 => "Add it with `onefile new`.".to_owned(),
        count if count == near.len() => format!("Its problems: {}", known.join(", ")),
        count => format!("The nearest of its {count} problems: {}", near.join(", ")),
    };
    // `c` for a problem that comes as `c1` and `c2`.
    let is_version = |known: &&str| {
        let stem = known.strip_suffix(|last: char| last.is_ascii_digit());
        stem.is_some_and(|stem| stem.ends_with(&name.to_lowercase()))
    };
    let versions: Vec<&str> = known.iter().copied().filter(is_version).collect();
    let versions = nearest(name, versions);
    let hint = match versions[..] {
        [_, _, ..] => format!("; did you mean `{}`?", versions.join("` or `")),
        _ => suggestion(name, near),
    };
    let package = &project.package.name;
    format!(
        "`{package}` has no problem `{}`{hint}\n{advice}",
        printable(name)
    )
    .into()
}
