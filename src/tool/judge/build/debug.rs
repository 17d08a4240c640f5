//! The debug build: the user's crate as Cargo builds it, with overflow checks and debug assertions.
//!
//! It is not made from the bundle, so its errors, panics and backtraces are about the user's own
//! files with no help from us, and Cargo compiles only what an edit has touched.

use std::fs;
use std::sync::Arc;
use std::time::SystemTime;

use crate::bundle::diagnostics::{is_error, listed};
use crate::bundle::Error;
use crate::cli::interrupt;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::judge::build::cache::{Build, ProgramCache};
use crate::judge::process::Program;
use crate::project::cache::Key;
use crate::project::package::string;
use crate::project::{cargo, Judge, Project, Target};

/// These win over the crate's own `[profile.dev]`.
const CHECKS: [(&str, &str); 2] = [
    ("CARGO_PROFILE_DEV_OVERFLOW_CHECKS", "true"),
    ("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "true"),
];
/// Enough for a backtrace, and quick to link.
const LINES: &[(&str, &str)] = &[("CARGO_PROFILE_DEV_DEBUG", "line-tables-only")];
/// What a debugger needs to show every variable.
const VARIABLES: &[(&str, &str)] = &[
    ("CARGO_PROFILE_DEV_DEBUG", "true"),
    ("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
    ("CARGO_PROFILE_DEV_STRIP", "false"),
];

/// Returns the program, and the compiler's warnings.
pub fn build(
    project: &Project,
    binary: &Target,
    judge: Option<&Judge>,
) -> Result<(Program, String), Error> {
    build_with(LINES, project, binary, judge)
}

pub fn build_for_debugger(
    project: &Project,
    binary: &Target,
    judge: Option<&Judge>,
) -> Result<(Program, String), Error> {
    build_with(VARIABLES, project, binary, judge)
}

fn build_with(
    profile: &[(&str, &str)],
    project: &Project,
    binary: &Target,
    judge: Option<&Judge>,
) -> Result<(Program, String), Error> {
    // Each set of flags has a folder of its own, so that none rebuilds what another has built.
    let flags = cfg_flags(judge.map_or(&[], |judge| &judge.flags));
    let name = format!("onefile/.debug-{}", Key::of(&flags));
    let cache = ProgramCache::open(project.target_dir.join(name))?;
    let mut command = cargo::on_target("build", &project.package, binary);
    command.arg("--target-dir").arg(&cache.folder);
    command.envs(CHECKS).envs(profile.iter().copied());
    command.env("CARGO_ENCODED_RUSTFLAGS", flags);
    let (text, outcome) = cargo::attempt(command.arg("--message-format=json"));
    interrupt::check()?;

    let messages: Vec<Json> = text.lines().flat_map(Json::parse).collect();
    let errors = renderings(&messages, is_error);
    if !errors.is_empty() {
        return Err(Error::Rejected(errors));
    }
    outcome?;
    // Cargo would replace its own file under a program that is being judged.
    let (built, copy) = (
        cargo::executable(&messages, binary)?,
        cache.place(SystemTime::now()),
    );
    fs::copy(built, &copy).map_err(|error| Failure::file("write", &copy, error))?;
    let program = Program::Own(Arc::new(cache.take(copy, Build::Debug)?));
    Ok((program, renderings(&messages, |it| !is_error(it))))
}

/// The judge's `--cfg` flags, encoded for Cargo. Every crate gets them, as it does in a bundle.
fn cfg_flags(flags: &[String]) -> String {
    let mut kept = vec!["-Aunexpected_cfgs"];
    for (index, flag) in flags.iter().enumerate() {
        if flag.starts_with("--cfg") || index > 0 && flags[index - 1] == "--cfg" {
            kept.push(flag);
        }
    }
    kept.join("\x1f")
}

/// Only those that point into the code: the rest are counts, or the troubles of a linker.
fn renderings(messages: &[Json], is_wanted: fn(&Json) -> bool) -> String {
    let all = messages.iter().map(|message| &message["message"]);
    let wanted = all.filter(|it| !it["spans"].items().is_empty() && is_wanted(it));
    listed(wanted.map(|diagnostic| string(&diagnostic["rendered"])))
}
