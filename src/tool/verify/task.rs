//! The programs of a workspace that ask to be verified.

use std::fs;
use std::path::Path;

use super::checkout::{problem_name, Checkout};
use super::comment;
use crate::cli::args::suggestion;
use crate::cli::program::Failure;
use crate::cli::terminal::{printable, short_path};
use crate::project::workspace::Workspace;
use crate::project::{Package, Target};

/// One program on one problem.
pub struct Task<'a> {
    pub package: &'a Package,
    pub binary: &'a Target,
    pub url: String,
    pub tolerance: Option<f64>,
    pub is_ignored: bool,
}

impl Task<'_> {
    /// `None` for a problem of another site.
    pub fn library_checker_name(&self) -> Option<&str> {
        problem_name(&self.url)
    }

    /// The end of the address, which is the problem's id on most sites.
    pub fn problem_name(&self) -> &str {
        let mut parts = self.url.rsplit(['/', '=']);
        let last = || parts.find(|part| !part.is_empty());
        self.library_checker_name()
            .or_else(last)
            .unwrap_or_default()
    }
}

/// Those whose program or problem has one of `names`, or else all. They are sorted by package.
pub fn find<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<Task<'a>>, Failure> {
    let mut tasks = Vec::new();
    for package in &workspace.members {
        for binary in package.binaries.iter().chain(&package.examples) {
            tasks.extend(tasks_of(package, binary)?);
        }
    }
    if tasks.is_empty() {
        return Err(
            "no binary or example has the comment `verification-helper: PROBLEM URL`".into(),
        );
    }
    tasks.sort_by_key(|task| (&task.package.name, &task.binary.name));

    let answers_to =
        |task: &Task, name: &str| task.binary.answers_to(name) || task.problem_name() == name;
    for name in names {
        if !tasks.iter().any(|task| answers_to(task, name)) {
            let known = tasks
                .iter()
                .flat_map(|it| [&it.binary.name, it.problem_name()]);
            let (hint, name) = (suggestion(name, known), printable(name));
            return Err(format!("there is no program or problem `{name}` to verify{hint}").into());
        }
    }
    tasks.retain(|task| names.is_empty() || names.iter().any(|name| answers_to(task, name)));
    Ok(tasks)
}

fn tasks_of<'a>(package: &'a Package, binary: &'a Target) -> Result<Vec<Task<'a>>, Failure> {
    let file = &binary.source;
    let source = fs::read(file).map_err(|error| Failure::file("read", file, error))?;
    let directions = comment::read(&String::from_utf8_lossy(&source))
        .map_err(|cause| format!("{}:{cause}", short_path(file)))?;
    let task = |url| Task {
        package,
        binary,
        url,
        tolerance: directions.tolerance,
        is_ignored: directions.is_ignored,
    };
    Ok(directions.urls.into_iter().map(task).collect())
}

/// The checkout that `given` or the key names, if any task needs one.
pub fn checkout_for(
    tasks: &[Task],
    workspace: &Workspace,
    given: Option<&Path>,
) -> Result<Option<Checkout>, Failure> {
    let needs_it = |task: &&Task| task.library_checker_name().is_some() && !task.is_ignored;
    let Some(first) = tasks.iter().find(needs_it) else {
        return Ok(None);
    };
    if let Some(path) = given {
        return Checkout::open(path).map(Some);
    }
    // The programs' own packages are asked first.
    for package in tasks
        .iter()
        .map(|task| task.package)
        .chain(&workspace.members)
    {
        if let Some(path) = workspace.project(package)?.settings.library_checker {
            return Checkout::open(&workspace.root.join(path)).map(Some);
        }
    }
    Err(Failure::new(format!(
        "`{}` needs a checkout of https://github.com/yosupo06/library-checker-problems\n\
         Clone it, and give --problems DIR or set `library-checker` in [workspace.metadata.onefile].\n\
         To verify only other programs, name them.",
        first.binary.name
    )))
}
