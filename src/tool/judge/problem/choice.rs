//! Which of a crate's problems the user means: by name, by letter, by source file, or by having
//! saved it last.

use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::time::SystemTime;

use crate::cli::args::{nearest, suggestion};
use crate::cli::program::{note, Failure};
use crate::cli::terminal::printable;
use crate::project::edit::statements;
use crate::project::{ProblemKeys, Project, Target};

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
    let name = saved_last(&project).ok_or_else(|| no_problem(&project))?;
    if names(&project).len() > 1 {
        note(format_args!(
            "Taking {}, which was saved last.",
            printable(name)
        ));
    }
    Ok(Chosen::of(&project, name))
}

/// The declared problems, or else the binaries.
pub fn names(project: &Project) -> Vec<&str> {
    match &project.settings.problems[..] {
        [] => (project.package.binaries.iter().map(|it| it.name.as_str())).collect(),
        problems => problems.iter().map(|it| it.name.as_str()).collect(),
    }
}

pub fn saved_last(project: &Project) -> Option<&str> {
    (names(project).into_iter()).max_by_key(|name| saved_at(project, name))
}

/// The binary's source, or the folder that holds `main.rs` and its modules.
pub fn own_files(binary: &Target) -> &Path {
    let is_own =
        |folder: &&Path| folder.ends_with(&binary.name) && binary.source.ends_with("main.rs");
    binary
        .source
        .parent()
        .filter(is_own)
        .unwrap_or(&binary.source)
}

fn saved_at(project: &Project, name: &str) -> Option<SystemTime> {
    fn latest(path: &Path) -> Option<SystemTime> {
        if path.extension().is_some_and(|extension| extension == "rs") {
            return path.metadata().ok()?.modified().ok();
        }
        let entries = fs::read_dir(path).ok()?.flatten();
        entries.filter_map(|entry| latest(&entry.path())).max()
    }
    latest(own_files(project.binary(Some(name)).ok()?))
}

fn named(manifest: Option<&Path>, name: &str) -> Result<Chosen, Failure> {
    let project = Rc::new(Project::load_with_binary(manifest, Some(name))?);
    let binary = project.binary(Some(name)).ok().map(|it| it.name.as_str());
    if let Some(exact) = binary.or(project.problem(name).map(|_| name)) {
        return Ok(Chosen::of(&project, exact));
    }
    let found = newest_with_letter(&project, name).ok_or_else(|| unknown(&project, name))?;
    note(format_args!(
        "Taking {}, the newest problem {name}.",
        printable(found)
    ));
    Ok(Chosen::of(&project, found))
}

/// For a letter such as `a`, `C1` or AtCoder's `Ex`.
fn newest_with_letter<'a>(project: &'a Project, letter: &str) -> Option<&'a str> {
    let letter = letter.to_ascii_lowercase();
    if !matches!(
        letter.as_bytes(),
        [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex"
    ) {
        return None;
    }
    // Cargo sorts the tables by name, but in the text each new one is the last.
    let manifest = fs::read_to_string(&project.package.manifest).unwrap_or_default();
    let headers: Vec<String> = (statements::split(&manifest)
        .iter()
        .filter_map(|it| it.header()))
    .collect();
    let ranked = names(project).into_iter().filter_map(|name| {
        // `listen` adds `-2` to a name that is taken.
        let is_copy = |(_, number): &(&str, &str)| number.parse::<u32>().is_ok();
        let plain = name
            .rsplit_once('-')
            .filter(is_copy)
            .map_or(name, |it| it.0);
        // The `a` of `abc1a` is a letter, and that of `pizza` only if nothing better ends in it.
        let stands_apart =
            !(plain.to_ascii_lowercase().strip_suffix(&letter)?).ends_with(char::is_alphabetic);
        let own = format!(".onefile.problems.{name}]");
        let position = headers.iter().position(|header| header.ends_with(&own));
        Some(((stands_apart, position, saved_at(project, name)), name))
    });
    ranked.max().map(|(_, name)| name)
}

/// Every declared problem, or else the package's only binary.
fn all(manifest: Option<&Path>) -> Result<Vec<Chosen>, Failure> {
    let project = Rc::new(Project::load(manifest)?);
    let names = match project.settings.problems[..] {
        [] => vec![(project.binary(None).map_err(|_| no_problem(&project))?.name).as_str()],
        _ => names(&project),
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
    let known = names(project);
    let near = nearest(name, known.iter().copied());
    let advice = match known.len() {
        0 => "Add it with `onefile new`.".to_owned(),
        count if count == near.len() => format!("Its problems: {}", known.join(", ")),
        count => format!("The nearest of its {count} problems: {}", near.join(", ")),
    };
    let (package, hint) = (&project.package.name, suggestion(name, near));
    format!(
        "`{package}` has no problem `{}`{hint}\n{advice}",
        printable(name)
    )
    .into()
}
