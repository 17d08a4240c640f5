//! What `new` and `listen` both add for a problem: its binary, and its table in the manifest.

use std::path::PathBuf;

use crate::cli::program::Failure;
use crate::cli::terminal::printable;
use crate::project::edit::{Change, Edit};
use crate::project::Project;

/// The name must do for a binary, a folder and a TOML key alike.
pub fn check_name(name: &str) -> Result<(), Failure> {
    const CARGOS_FOLDERS: [&str; 4] = ["build", "deps", "examples", "incremental"];
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if name.is_empty() || name.starts_with('-') || !name.chars().all(allowed) {
        let name = printable(name);
        let rule = "use ASCII letters, digits, `_` and, after the first, `-`";
        return Err(format!("`{name}` cannot name a problem: {rule}").into());
    }
    if CARGOS_FOLDERS.contains(&name) {
        return Err(format!("`{name}` cannot name a problem: Cargo reserves it").into());
    }
    Ok(())
}

/// The main file of the binary, or where a new one goes.
pub fn source(project: &Project, name: &str) -> PathBuf {
    match project.binary(Some(name)) {
        Ok(binary) => binary.source.clone(),
        Err(_) => project.package.root().join(usual_source(name)),
    }
}

fn usual_source(name: &str) -> String {
    format!("src/bin/{name}.rs")
}

pub fn table_of(problem: &str) -> Change {
    Change::to(format!("[package.metadata.onefile.problems.{problem}]"))
}

/// Ends an edit that has made the binaries of these problems, and returns its report.
pub fn declare(
    edit: Edit,
    project: &Project,
    problems: &[String],
    mut changes: Vec<Change>,
) -> Result<String, Failure> {
    let manifest = &project.package.manifest;
    let project = Project::load(Some(manifest))?;
    // With `autobins = false`, Cargo does not find a binary by itself.
    for name in problems
        .iter()
        .filter(|name| project.binary(Some(name)).is_err())
    {
        let target = Change::to("[[bin]]").with("name", name.as_str());
        changes.push(target.with("path", usual_source(name)));
    }
    edit.commit(manifest, &changes)
}
