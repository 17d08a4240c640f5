//! The programs that come with a package. Each is one source file, or a folder of them.

use std::path::{Path, PathBuf};

use super::manifest::Manifest;
use crate::cli::program::Failure;
use crate::cli::terminal::short_path;
use crate::judge::problem::helper::{is_source, Helper};
use crate::judge::problem::package::files::{has_extension, visible_entries};
use crate::judge::problem::package::yaml::Fault;

/// `None` stands for the default validator.
pub fn validator(root: &Path, manifest: &Manifest) -> Result<Option<Helper>, Failure> {
    // The later versions have no key for it: a validator that is there is used.
    if manifest.is_legacy && manifest.asks_for_validator.is_none() {
        return Ok(None);
    }
    let own = root.join("output_validator");
    let path = match &visible_entries(&own)[..] {
        [] => only_program(&root.join("output_validators"))?,
        [only] if only.is_dir() => Some(only.clone()),
        _ => Some(own),
    };
    if let (None, Some(line)) = (&path, manifest.asks_for_validator) {
        let cause = "this needs a validator in output_validator/ or output_validators/";
        return Err(Manifest::blame(root, Fault(line, cause.to_owned())));
    }
    Ok(path.map(Helper::Source))
}

pub fn grader(root: &Path) -> Option<Helper> {
    let mut programs = programs_in(&root.join("graders")).into_iter();
    programs.next().map(Helper::Source)
}

/// The accepted submissions that may be in a language that we can run.
pub fn solutions(root: &Path) -> Vec<PathBuf> {
    let mut all = visible_entries(&root.join("submissions").join("accepted"));
    all.retain(|path| is_source(path) || visible_entries(path).iter().any(|it| is_source(it)));
    all
}

/// The judge would compile such files together with the submission.
pub fn refuse_included_code(root: &Path) -> Result<(), Failure> {
    let folders = ["include/rust", "include/default", "static_validator"].map(|it| root.join(it));
    match folders.iter().find(|it| !visible_entries(it).is_empty()) {
        Some(folder) => Err(format!("onefile cannot honour {}", short_path(folder)).into()),
        None => Ok(()),
    }
}

fn only_program(folder: &Path) -> Result<Option<PathBuf>, Failure> {
    let mut programs = programs_in(folder);
    if programs.len() > 1 {
        let folder = short_path(folder);
        return Err(format!("onefile runs one validator, and {folder} has several").into());
    }
    Ok(programs.pop())
}

fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let mut all = visible_entries(folder);
    all.retain(|path| path.is_dir() || !has_extension(path, &["h", "hpp", "md", "txt"]));
    all
}
