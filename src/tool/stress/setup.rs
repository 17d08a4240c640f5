//! Writes a problem's first generator and reference, and tells the user what to edit.

use std::fs;
use std::path::Path;

use super::{draft, kit};
use crate::cli::program::{print, Failure};
use crate::cli::terminal::short_path;
use crate::judge::cases::Case;
use crate::judge::problem::{Helper, Problem, Role};
use crate::project::edit::{Change, Edit};
use crate::project::text::without_mark;
use crate::project::Project;

/// Bytes. A larger case is no sample of a statement.
const LARGEST_SAMPLE: u64 = 8 << 10;
const MOST_SAMPLES: usize = 10;

/// It is an error unless a search can start at once: the reference was there, and the draft runs.
pub fn write_helpers(problem: &Problem, cases: &[Case]) -> Result<(), Failure> {
    let (Some(name), Some(project)) = (problem.name(), problem.project()) else {
        return Err(problem.advice_for(Role::Generator).into());
    };
    // Helpers are found in this folder, and the cases may be listed in a file instead.
    let folder = &problem.folder;
    if folder.is_file() {
        return Err(problem.advice_for(Role::Generator).into());
    }
    let drafted = draft::generator(&samples(cases));
    let generator = drafted.clone().unwrap_or_else(draft::example);
    let mut files = vec![(Role::Generator, generator)];
    if let (None, Some(solution)) = (problem.helper(Role::Reference), solution_source(problem)) {
        let copy = draft::copy::of(&read(solution), solution, folder);
        files.push((Role::Reference, copy));
    }
    let (mut edit, project) = Edit::of_package(Some(&project.package.manifest))?;
    let path = |role: Role| folder.join(format!("{}.rs", role.key()));
    for (role, text) in &files {
        edit.ensure_file(&path(*role), text)?;
    }
    let declare = |role: Role| example(&project, &format!("{name}-{}", role.key()), &path(role));
    let changes: Vec<Change> = Role::ALL.into_iter().filter_map(declare).collect();
    edit.ensure_file(&folder.join(kit::FILE), kit::text())?;
    print(edit.commit(&project.package.manifest, &changes)?)?;

    let [generator, reference] = [Role::Generator, Role::Reference].map(|it| short_path(&path(it)));
    let task = match drafted {
        Some(_) => "is drafted from the samples. Give it the statement's bounds",
        None => "is an example, since the samples have no plain shape. Fill it in",
    };
    print(format!("\n{generator} {task}.\n"))?;
    if files.len() > 1 {
        print(format!(
            "{reference} is a copy of your solution. Make it a brute force.\n"
        ))?;
    }
    if drafted.is_none() || problem.helper(Role::Reference).is_none() {
        let advice = format!("after those edits, run `onefile stress {name}` again");
        return Err(format!("nothing was tested yet; {advice}").into());
    }
    Ok(())
}

/// Whether the reference is only a copy of the solution.
pub fn is_copy(problem: &Problem, reference: &Helper) -> bool {
    match reference.source().zip(solution_source(problem)) {
        Some((reference, solution)) => draft::copy::is_copy(&read(reference), &read(solution)),
        None => false,
    }
}

/// With `--command`, the problem's own solution is another program, and may serve as reference.
fn solution_source(problem: &Problem) -> Option<&Path> {
    let project = problem.project().filter(|_| problem.command.is_none())?;
    Some(&project.binary(problem.name()).ok()?.source)
}

/// Editors complete only in the files of Cargo's targets. `None` if there is no such file.
fn example(project: &Project, name: &str, file: &Path) -> Option<Change> {
    let package = &project.package;
    let root = package.root().canonicalize().ok()?;
    let file = file.canonicalize().ok()?;
    let path = file.strip_prefix(root).ok()?.to_str()?.replace('\\', "/");
    let mut targets = package.examples.iter().chain(&package.binaries);
    let is_declared = targets.any(|it| it.name == name || it.source.ends_with(&path));
    (!is_declared).then(|| {
        Change::to("[[example]]")
            .with("name", name)
            .with("path", path)
    })
}

fn samples(cases: &[Case]) -> Vec<draft::SampleText> {
    let is_sample = |case: &&Case| {
        let is_small = case
            .input
            .metadata()
            .is_ok_and(|it| it.len() <= LARGEST_SAMPLE);
        is_small && !case.name.starts_with("stress-")
    };
    let samples = cases.iter().filter(is_sample).take(MOST_SAMPLES);
    let texts = |case: &Case| (read(&case.input), case.expected.as_deref().map(read));
    samples.map(texts).collect()
}

fn read(file: &Path) -> String {
    without_mark(&fs::read_to_string(file).unwrap_or_default()).to_owned()
}
