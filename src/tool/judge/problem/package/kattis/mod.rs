//! A problem package in Kattis's format: the versions `legacy`, `2023-07` and `2025-09` of
//! <https://github.com/Kattis/problem-package-format>, and DOMjudge's additions to it.

mod flags;
mod groups;
mod manifest;
mod programs;
mod scoring;

use std::path::{Path, PathBuf};
use std::time::Duration;

use self::groups::Groups;
use self::manifest::Manifest;
pub use self::manifest::MANIFESTS;
use super::contents::{Grading, Package, Protocol, Shortage, Timing};
use super::files::entries_of;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::short_path;
use crate::cli::units::{duration, MEGABYTE};
use crate::judge::cases::{self, Case};
use crate::judge::problem::helper::Role;

/// What the format calls the typical defaults of a judge.
const USUAL_MEMORY: u64 = 2048 * MEGABYTE;
const USUAL_OUTPUT: u64 = 8 * MEGABYTE;
const USUAL_VALIDATION_TIME: Duration = Duration::from_secs(60);

/// The package that `folder` is, or in whose `data` it lies.
pub fn root_of(folder: &Path) -> Option<PathBuf> {
    let real = folder.canonicalize().ok()?;
    let manifest_in = |root: &Path| (MANIFESTS.into_iter()).find(|it| root.join(it).is_file());
    if let Some(name) = manifest_in(&real) {
        if real.join("data").is_dir() {
            return Some(real);
        }
        let manifest = short_path(&folder.join(name));
        note(format_args!(
            "warning: {manifest} is ignored: a Kattis package has its cases in data/"
        ));
    }
    let data = real.ancestors().filter(|path| path.ends_with("data"));
    let mut roots = data.filter_map(Path::parent);
    let root = roots.find(|root| manifest_in(root).is_some());
    root.map(Path::to_owned)
}

/// `wanted` is the root, or one group of its cases.
pub fn read(root: &Path, wanted: &Path) -> Result<Package, Failure> {
    let manifest = Manifest::read(root)?;
    programs::refuse_included_code(root)?;
    let validator = programs::validator(root, &manifest)?;
    let (data, wanted) = (root.join("data"), wanted.canonicalize()?);
    let folder = if wanted == root { &data } else { &wanted };

    let mut groups = Groups::new(&data, &manifest, validator.is_none())?;
    let mut all = found_in(&data, folder)?;
    for case in &mut all {
        case.terms = groups.of_case(case)?;
    }
    let tree = (manifest.is_scored).then(|| scoring::tree(&data, &mut groups, &mut all));
    let mut package = Package::of_folder(folder);
    if let Some(root_group) = tree.transpose()?.flatten() {
        package.grading = Some(Grading {
            grader: programs::grader(root),
            root: root_group,
        });
    }
    if folder == &data {
        package.home.folder.push("secret");
    }
    package.home.answer_extension = "ans";
    package.home.terms = groups.of_folder(&package.home.folder)?.terms;
    package.listed = all
        .iter()
        .filter(|it| it.input.starts_with(folder))
        .cloned()
        .collect();
    cases::drop_shared_folders(&mut package.listed);
    if !package.listed.is_empty() {
        package.searched.clear();
        package.shortage = Shortage::in_list(folder);
    }

    let role = match manifest.stated.interactive {
        true => Role::Interactor,
        false => Role::Checker,
    };
    apply_limits(&mut package, manifest, programs::solutions(root), all);
    (package.stated.helpers).extend(validator.map(|validator| (role, validator)));
    Ok(package)
}

/// The judge runs `sample` and `secret`. Other folders test the validators, or hold the files that
/// a generator has linked to, and count only if the user has asked for them.
fn found_in(data: &Path, wanted: &Path) -> Result<Vec<Case>, Failure> {
    let mut skipped = vec![data.join("valid_output")];
    if data.join("secret").is_dir() {
        skipped = entries_of(data);
        skipped.retain(|it| !it.ends_with("sample") && !it.ends_with("secret"));
    }
    skipped.retain(|folder| !wanted.starts_with(folder));
    Ok(cases::find(data, &skipped)?.cases)
}

fn apply_limits(
    package: &mut Package,
    manifest: Manifest,
    solutions: Vec<PathBuf>,
    all: Vec<Case>,
) {
    package.usual.memory = Some(USUAL_MEMORY);
    // A dialogue goes through pipes, which the judges do not limit.
    package.usual.output = (!manifest.stated.interactive).then_some(USUAL_OUTPUT);
    let (multiplier, resolution) = (manifest.time_multiplier(), manifest.time_resolution);
    let conventions = &mut package.conventions;
    if !solutions.is_empty() {
        // No derived limit is less, so this one will do for any run that stays within it.
        package.usual.time = Some(duration(resolution));
        conventions.timing = Some(Timing {
            solutions,
            cases: all,
            multiplier,
            resolution,
        });
    }
    conventions.protocol = Protocol::Kattis;
    conventions.further_passes = manifest.further_passes();
    conventions.counts_stderr_as_output = !manifest.is_legacy;
    conventions.arbiter_time = Some(manifest.validation_time.unwrap_or(USUAL_VALIDATION_TIME));
    conventions.code_limit = manifest.code_limit;
    conventions.constants = manifest.constants;
    package.stated = manifest.stated;
}
