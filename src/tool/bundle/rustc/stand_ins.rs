//! Builds the user's copies of the provided crates, to stand in for the judge's.

use std::path::Path;

use crate::cli::json::Json;
use crate::cli::program::{note, Failure};
use crate::project::dependencies::{Dependencies, PackageId};
use crate::project::package::{string, strings};
use crate::project::rustc::Rustc;
use crate::project::{cargo, Package};

/// The judge does not have the user's profile, and with `lto` or `panic = "abort"` the crates
/// could not even be linked to the bundle.
const JUDGES_PROFILE: [&str; 5] = [
    "opt-level=3",
    "lto=false",
    "panic=\"unwind\"",
    "overflow-checks=false",
    "debug-assertions=false",
];

/// A compiler, and the arguments that give it the crates.
pub struct StandIns {
    pub rustc: Rustc,
    pub arguments: Vec<String>,
}

impl StandIns {
    /// Without `links`, the crates are only good for a check.
    ///
    /// A crate serves only the compiler that built it. Where Cargo cannot drive `preferred`,
    /// which may be years older, Cargo's own compiler takes over.
    pub fn build(
        dependencies: &Dependencies,
        ids: &[PackageId],
        preferred: &Rustc,
        links: bool,
    ) -> Result<StandIns, Failure> {
        let with = |rustc: &Rustc| {
            let arguments = match ids {
                [] => Vec::new(),
                _ => arguments(dependencies, ids, rustc, links)?,
            };
            let rustc = rustc.clone();
            Ok(StandIns { rustc, arguments })
        };
        with(preferred).or_else(|failure| match Rustc::of_cargo()? {
            usual if usual == *preferred => Err(failure),
            usual => {
                let stand_ins = with(&usual)?;
                note(format_args!(
                    "note: Cargo cannot build the judge's crates with Rust {}, so {} is used",
                    preferred.version, usual.version
                ));
                Ok(stand_ins)
            }
        })
    }
}

fn arguments(
    dependencies: &Dependencies,
    ids: &[PackageId],
    rustc: &Rustc,
    links: bool,
) -> Result<Vec<String>, Failure> {
    let root = &dependencies.nodes[dependencies.root].package;
    let packages = || ids.iter().map(|&id| &dependencies.nodes[id].package);
    // A procedural macro has to run even in a check.
    let builds = links || packages().any(|package| package.is_proc_macro);
    let mut command = cargo::command(if builds { "build" } else { "check" }, &root.manifest);
    // Naming the target overrules the user's `[build] target`.
    command.args(["--lib", "--release", "--target", &rustc.host]);
    command.args(JUDGES_PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
    command.args(packages().map(|package| format!("--package={}", cargo::spec(&package.id))));
    command.env("RUSTC", &rustc.program);
    let messages = cargo::messages(command.env("CARGO_ENCODED_RUSTFLAGS", ""))?;

    // Procedural macros lie in another folder than libraries.
    let files = messages.iter().filter_map(library_file);
    let mut arguments: Vec<String> = files
        .filter_map(|file| {
            Some(format!(
                "-Ldependency={}",
                Path::new(&file).parent()?.display()
            ))
        })
        .collect();
    arguments.sort();
    arguments.dedup();
    arguments.extend(packages().filter_map(|package| extern_argument(package, &messages)));
    Ok(arguments)
}

fn extern_argument(package: &Package, messages: &[Json]) -> Option<String> {
    let own = |message: &&Json| message["package_id"].as_str() == Some(&package.id);
    let file = messages.iter().rev().filter(own).find_map(library_file)?;
    Some(format!(
        "--extern={}={file}",
        package.library.as_ref()?.crate_name()
    ))
}

fn library_file(message: &Json) -> Option<String> {
    let is_script = string(message["target"]["kind"].items().first()?) == "custom-build";
    strings(&message["filenames"])
        .into_iter()
        .next()
        .filter(|_| !is_script)
}
