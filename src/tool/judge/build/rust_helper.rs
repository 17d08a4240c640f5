//! Builds a helper from a Rust file that is no target of its crate.
//!
//! We write a package of our own around the file, so Cargo decides when to build it again. It
//! depends only on the crates that the helper names: a contest's crates take a minute to build,
//! and a generator seldom needs one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::bundle::diagnostics::{is_error, listed, painted};
use crate::cli::interrupt;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::terminal::{short_path, Progress};
use crate::judge::problem::Role;
use crate::judge::process::Program;
use crate::project::cache::Key;
use crate::project::files;
use crate::project::package::{string, Package};
use crate::project::{cargo, Project, Target};

/// A reference that wraps round would agree with a solution that does.
const PROFILE: [(&str, &str); 4] = [
    ("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true"),
    ("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", "true"),
    ("CARGO_PROFILE_RELEASE_INCREMENTAL", "true"),
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "2"),
];

/// A helper uses little of its crates, and their generic code is optimised as part of it anyway.
const CRATES_PROFILE: &str =
    "\n[profile.release.package.\"*\"]\nopt-level = 1\nincremental = false\n";

/// The edition of a helper outside any crate.
const USUAL_EDITION: &str = "2021";

/// `store` holds the build if there is no project.
pub fn build(project: Option<&Project>, source: &Path, store: &Path) -> Result<Program, Failure> {
    let code = fs::read(source).map_err(|error| Failure::file("read", source, error))?;
    let helper = Helper {
        package: project.map(|project| &project.package),
        source: std::env::current_dir()?.join(source),
        folder: project.map_or_else(|| store.join("helpers"), folder_in),
    };
    let mut progress = Progress::stderr();
    progress.show(format_args!("Compiling {}", short_path(source)));
    let mut unused = helper.package.map(dependencies).unwrap_or_default();
    let mut used = take_named(&mut unused, &String::from_utf8_lossy(&code));
    loop {
        let errors = match helper.compile(&used)? {
            Ok(program) => return Ok(program),
            Err(errors) => errors,
        };
        // One of its modules may need a further crate, and then the errors name that.
        let more = take_named(&mut unused, &errors);
        if more.is_empty() {
            let (name, errors) = (short_path(source), painted(&errors));
            return Err(format!("cannot build {name}:\n{}", errors.trim_end()).into());
        }
        used += &more;
    }
}

/// Builds a helper that is a binary or an example of the crate.
pub fn build_target(project: &Project, target: &Target) -> Result<Program, Failure> {
    // `stress` declares these as examples for the sake of editors. As such they would wait for all
    // the crate's dependencies.
    let package = &project.package;
    let is_named = |role: Role| target.source.ends_with(format!("{}.rs", role.key()));
    // Our package would not pass on features, a build script's results, or Cargo's variables.
    let reads_variables = fs::read_to_string(&target.source).is_ok_and(|it| it.contains("CARGO_"));
    let is_configured = package.has_build_script || !package.json["features"].members().is_empty();
    if Role::ALL.into_iter().any(is_named) && !is_configured && !reads_variables {
        return build(Some(project), &target.source, &project.target_dir);
    }
    let mut command = cargo::on_target("build", &project.package, target);
    let messages = cargo::messages(with_checks(&mut command, &folder_in(project)))
        .map_err(|cause| format!("cannot build `{}`: {cause}", target.name))?;
    Ok(Program::File(cargo::executable(&messages, target)?.into()))
}

fn folder_in(project: &Project) -> PathBuf {
    project.target_dir.join("onefile").join(".helpers")
}

fn with_checks<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command.envs(PROFILE).arg("--release");
    command.arg("--target-dir").arg(folder)
}

struct Helper<'a> {
    package: Option<&'a Package>,
    source: PathBuf,
    folder: PathBuf,
}

impl Helper<'_> {
    /// The inner error is the compiler's.
    fn compile(&self, dependencies: &str) -> Result<Result<Program, String>, Failure> {
        let mut command = cargo::command("rustc", &self.manifest(dependencies)?);
        with_checks(&mut command, &self.folder).args(["--message-format=json", "--"]);
        if let Some(package) = self.package {
            // Errors and panics then name the file as they name the crate's others.
            command.arg(format!("--remap-path-prefix={}=", package.root().display()));
        }
        let (text, outcome) = cargo::attempt(&mut command);
        interrupt::check()?;
        let messages: Vec<Json> = text.lines().flat_map(Json::parse).collect();
        let diagnostics = messages.iter().map(|message| &message["message"]);
        let errors = diagnostics.filter(|it| is_error(it) && !it["spans"].items().is_empty());
        let errors = listed(errors.map(|error| string(&error["rendered"])));
        let program = messages.iter().find_map(|it| it["executable"].as_str());
        Ok(match (program, outcome) {
            (Some(program), Ok(())) => Ok(Program::File(program.into())),
            (_, Err(failure)) if errors.is_empty() => Err(failure.to_string()),
            _ => Err(errors),
        })
    }

    /// Writes our package, unless it is there. Its name stands for all that is in it.
    fn manifest(&self, dependencies: &str) -> Result<PathBuf, Failure> {
        let edition = self.package.and_then(|package| package.field("edition"));
        let edition = edition.unwrap_or(USUAL_EDITION);
        let (lock, patches) = match self.package.filter(|_| !dependencies.is_empty()) {
            Some(package) => versions(package)?,
            None => Default::default(),
        };
        let key = Key::of((&self.source, edition, dependencies, &lock, &patches));
        let folder = self.folder.join(key.to_string());
        let manifest = folder.join("Cargo.toml");
        if !manifest.exists() {
            files::create_folder(&folder)?;
            if !lock.is_empty() {
                files::replace(&folder.join("Cargo.lock"), lock)?;
            }
            let (name, path) = (format!("name = \"helper-{key}\""), quoted(&self.source));
            let text = format!(
                "[workspace]\nresolver = \"2\"\n\n\
                 [package]\n{name}\nversion = \"0.0.0\"\nedition = \"{edition}\"\n\n\
                 [[bin]]\n{name}\npath = {path}\n{dependencies}{patches}{CRATES_PROFILE}"
            );
            files::replace(&manifest, text)?;
        }
        Ok(manifest)
    }
}

/// Removes the crates whose names are words of `text`, and returns their tables.
fn take_named(crates: &mut BTreeMap<String, String>, text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter_map(|word| crates.remove(word)).collect()
}

/// The package's library and dependencies as tables of a manifest, by their names in code.
fn dependencies(package: &Package) -> BTreeMap<String, String> {
    let mut tables = BTreeMap::new();
    let declared = package.json["dependencies"].items().iter();
    // Cargo lists dev-dependencies after the others.
    for dependency in declared.filter(|it| it["kind"].as_str() != Some("build")) {
        let name = dependency["rename"].as_str();
        let name = name.map_or_else(|| string(&dependency["name"]), str::to_owned);
        let table = dependency_table(&name, dependency);
        tables.entry(name.replace('-', "_")).or_insert(table);
    }
    if let Some(library) = &package.library {
        let (name, path) = (&package.name, quoted(package.root()));
        let table = format!("\n[dependencies.{name}]\npath = {path}\n");
        tables.insert(library.crate_name(), table);
    }
    tables
}

/// Our JSON's strings and arrays are also TOML's.
fn dependency_table(name: &str, dependency: &Json) -> String {
    let mut table = match &dependency["target"] {
        Json::Null => format!("\n[dependencies.{name}]\n"),
        platform => format!("\n[target.{platform}.dependencies.{name}]\n"),
    };
    for (key, field) in [
        ("path", "path"),
        ("registry-index", "registry"),
        ("features", "features"),
        ("default-features", "uses_default_features"),
    ] {
        if !dependency[field].is_null() {
            table += &format!("{key} = {}\n", dependency[field]);
        }
    }
    if !dependency["rename"].is_null() {
        table += &format!("package = {}\n", dependency["name"]);
    }
    match dependency["source"].as_str() {
        Some(source) if source.starts_with("git+") => table + &git_keys(source),
        Some(_) => table + &format!("version = {}\n", dependency["req"]),
        None => table,
    }
}

/// For a source such as `git+URL?branch=NAME#COMMIT`.
fn git_keys(source: &str) -> String {
    let address = source["git+".len()..].split('#').next().unwrap_or_default();
    let (url, query) = address.split_once('?').unwrap_or((address, ""));
    let keys = [("git", url)].into_iter().chain(query.split_once('='));
    let line = |(key, value)| format!("{key} = {}\n", Json::from(value));
    keys.map(line).collect()
}

/// What makes Cargo choose the same versions for us: the workspace's lock file, and its patches.
fn versions(package: &Package) -> Result<(String, String), Failure> {
    let read = |path: PathBuf| fs::read_to_string(path).unwrap_or_default();
    let mut folders = package.root().ancestors();
    let root = folders.find(|folder| folder.join("Cargo.lock").exists());
    let root = root.unwrap_or(package.root());
    let mut patches = String::new();
    if read(root.join("Cargo.toml")).contains("[patch") {
        // Cargo does not list them. They are what stands in for a registry's crate.
        let metadata = cargo::metadata(&package.manifest, &[])?;
        let packages = metadata["packages"].items();
        let declared = packages.iter().flat_map(|it| it["dependencies"].items());
        let is_registry = |it: &&Json| string(&it["source"]).starts_with("registry+");
        let wanted: Vec<&Json> = declared.filter(is_registry).map(|it| &it["name"]).collect();
        let others = packages.iter().filter(|it| !is_registry(it));
        for patch in others.filter(|it| wanted.contains(&&it["name"])) {
            let patch = Package::from_json(patch);
            let path = format!("path = {}\n", quoted(patch.root()));
            let keys = patch.field("source").map_or(path, git_keys);
            patches += &format!("\n[patch.crates-io.{}]\n{keys}", patch.name);
        }
    }
    Ok((read(root.join("Cargo.lock")), patches))
}

fn quoted(path: &Path) -> Json {
    path.to_string_lossy().as_ref().into()
}
