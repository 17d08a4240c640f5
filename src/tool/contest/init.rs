//! `onefile init`: prepares a crate for contests, or makes one.

use std::collections::HashSet;
use std::path::Path;
use std::{env, fs};

use super::preferences::Preferences;
use super::template;
use crate::cli::args::Syntax;
use crate::cli::interrupt;
use crate::cli::json::Json;
use crate::cli::program::{print, Answer, Failure};
use crate::project::edit::{Change, Edit};
use crate::project::judges::{self, ProvidedCrate};
use crate::project::rustc::Rustc;
use crate::project::{find_manifest, Judge, Project};

const SYNTAX: Syntax = Syntax {
    command: "onefile init",
    help: "\
Prepares this crate for contests, or makes one in an empty folder. It adds template.rs, which
each new problem starts as. What is already there is kept.

It takes template.rs, and the [dependencies] of config.toml, from your own folder of settings:
~/.config/onefile, ~/Library/Application Support/onefile or %APPDATA%\\onefile.

Usage: onefile init [OPTIONS]

Options:
  --judge NAME          The crate's default judge; `onefile judges` lists them. If it provides
                        crates, the usual few become dependencies, at its versions.
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Example:
  onefile init --judge atcoder
",
    flags: &[],
    options: &["--judge", "--manifest-path"],
};

/// Most wanted first. Each one lengthens the first build, so a crate gets only a few.
const USUAL_CRATES: [&str; 4] = ["proconio", "itertools", "ac-library-rs", "rand"];
const MOST_CRATES: usize = 3;

const LIBRARY: &str = "//! Code that problems share, as `contest::NAME`. \
    A submission holds only what it uses.\n";

pub fn run_init(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    args.allow_positional(0)?;
    let manifest = args.value("--manifest-path").map(Path::new);
    let report = interrupt::deferred(|| init(manifest, args.value("--judge")))?;
    print(
        report
            + "Start `onefile watch` and click a problem, or add some with `onefile new a b c`.\n",
    )?;
    Ok(Answer::Success)
}

fn init(manifest: Option<&Path>, judge: Option<&str>) -> Result<String, Failure> {
    let (here, preferences) = (env::current_dir()?, Preferences::load()?);
    let (mut edit, project) = match manifest {
        None if is_empty(&here)? || find_manifest(None).is_err() => create_crate(&here, judge)?,
        _ => Edit::of_package(manifest)?,
    };
    let judge = judge.map(|name| project.judge(name)).transpose()?;

    // The user's own libraries come first, so that one of them may stand for a usual crate.
    let mut wanted = preferences.dependencies;
    let usual = judge.map_or(Vec::new(), usual_crates);
    wanted.extend(usual.iter().map(|it| (it.name.clone(), pinned(it))));
    let mut taken = declared_names(&project);
    let mut has_proconio = can_import(&project, "proconio");
    let mut dependencies = Change::to("[dependencies]");
    for (name, source) in wanted {
        if taken.insert(name.replace('-', "_")) {
            has_proconio |= name == "proconio";
            dependencies = dependencies.with(&name, source);
        }
    }
    let mut changes = vec![dependencies];
    changes.retain(|change| !change.is_empty());
    let default = project
        .settings
        .judge
        .as_ref()
        .and_then(|name| project.judge(name).ok());
    if let Some(judge) = judge.filter(|judge| Some(&judge.name) != default.map(|it| &it.name)) {
        changes.push(Change::to("[package.metadata.onefile]").with("judge", judge.name.as_str()));
    }

    let built_in = || template::built_in(judge.or(default), has_proconio).to_owned();
    let path = project.package.root().join(template::FILE_NAME);
    edit.ensure_file(&path, preferences.template.unwrap_or_else(built_in))?;
    edit.commit(&project.package.manifest, &changes)
}

/// Hidden files, such as `.git`, do not count.
fn is_empty(folder: &Path) -> Result<bool, Failure> {
    let entries = fs::read_dir(folder).map_err(|error| Failure::file("read", folder, error))?;
    let mut names = entries.flatten().map(|entry| entry.file_name());
    Ok(names.all(|name| name.to_string_lossy().starts_with('.')))
}

/// The package is always called `contest`, since a folder's name may be a keyword or a number.
/// It is a workspace of its own, so that it builds wherever it lies.
fn create_crate(folder: &Path, judge: Option<&str>) -> Result<(Edit, Project), Failure> {
    let built_in = judges::built_in();
    let judge = judge.map(|name| judges::find(&built_in, name));
    let edition = match judge.transpose()?.and_then(|judge| judge.edition) {
        Some(edition @ 2021..) => edition.min(Rustc::of_cargo()?.version.newest_edition()),
        _ => 2021,
    };
    let manifest = folder.join("Cargo.toml");
    let mut edit = Edit::of_folder(folder)?;
    edit.ensure_file(&folder.join(".gitignore"), "/target\n")?;
    edit.ensure_file(&folder.join("src/lib.rs"), LIBRARY)?;
    let package = format!("name = \"contest\"\nversion = \"0.1.0\"\nedition = \"{edition}\"");
    edit.ensure_file(&manifest, format!("[package]\n{package}\n\n[workspace]\n"))?;
    Ok((edit, Project::load(Some(&manifest))?))
}

fn usual_crates(judge: &Judge) -> Vec<&ProvidedCrate> {
    let provided = |name: &&str| judge.crates.iter().find(|found| found.name == *name);
    let all = USUAL_CRATES.iter().filter_map(provided);
    all.take(MOST_CRATES).collect()
}

/// The crate's dependencies, less those of its tests and its build script.
fn dependencies(project: &Project) -> impl Iterator<Item = &Json> {
    let declared = project.package.json["dependencies"].items().iter();
    declared.filter(|entry| entry["kind"].is_null())
}

/// A dependency that is renamed takes two names: Cargo allows neither a second time.
fn declared_names(project: &Project) -> HashSet<String> {
    let names = dependencies(project).flat_map(|entry| [&entry["name"], &entry["rename"]]);
    let names = names.filter_map(Json::as_str);
    names.map(|name| name.replace('-', "_")).collect()
}

fn can_import(project: &Project, name: &str) -> bool {
    dependencies(project).any(|entry| {
        let is_certain = entry["optional"].as_bool() != Some(true) && entry["target"].is_null();
        is_certain && entry["rename"].as_str().or(entry["name"].as_str()) == Some(name)
    })
}

/// With `=`, Cargo takes no later version, whose additions the judge would lack.
fn pinned(provided: &ProvidedCrate) -> Json {
    let version = Json::from(format!("={}", provided.version));
    if provided.features.is_empty() {
        return version;
    }
    let features = provided.features.iter().map(|name| name.as_str().into());
    Json::object([
        ("version", version),
        ("features", Json::Array(features.collect())),
    ])
}
