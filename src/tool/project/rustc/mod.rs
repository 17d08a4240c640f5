//! Choosing a compiler, and running it on one file, away from the user's crate.

mod outcome;
mod scratch;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use super::cargo;
use super::version::Version;
use crate::cli::lock::Lock;
use crate::cli::program::Failure;
use crate::project::files;
pub use outcome::Outcome;
pub use scratch::Scratch;

const ON_PATH: &str = "rustc";

/// How the names start by which rustup, rustc and linkers find their parts.
const TOOL_VARIABLES: &str = "RUSTUP_ CARGO_HOME HOME USERPROFILE TMP TEMP LD_ DYLD_ LIB NIX_ \
    SDKROOT DEVELOPER_DIR SYSTEM PROGRAM VC VS WINDOWS";

/// The compiler of submissions, honouring `RUSTC`.
pub fn command() -> Command {
    isolated(Path::new(&env::var_os("RUSTC").unwrap_or(ON_PATH.into())))
}

/// Like a judge's compiler, it sees none of Cargo's variables.
fn isolated(program: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_") && text != "CARGO_HOME" {
            command.env_remove(name);
        }
    }
    command
}

/// Keeps the shell's variables from the `env!` and `option_env!` in `text`, as a judge would. Which
/// ones a linker needs depends on the system, so they go only for a text that can read them.
pub fn hide_variables(command: &mut Command, text: &str) {
    if !text.contains("env!") && !text.contains("env !") {
        return;
    }
    for (name, _) in env::vars_os() {
        let word = name.to_string_lossy().to_uppercase();
        let is_of_tools = TOOL_VARIABLES
            .split(' ')
            .any(|start| word.starts_with(start));
        let is_named = text.contains(&format!("{name:?}"));
        if word != "PATH" && (!is_of_tools || is_named) {
            command.env_remove(name);
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Rustc {
    pub program: PathBuf,
    pub version: Version,
    /// Its target triple.
    pub host: String,
    /// All that it says of itself.
    pub identity: String,
}

impl Rustc {
    /// The one that builds the user's crate.
    pub fn of_cargo() -> Result<Rustc, Failure> {
        static ASKED: OnceLock<Result<Rustc, String>> = OnceLock::new();
        let ask = || Rustc::at(ON_PATH.into()).map_err(|failure| failure.to_string());
        Ok(ASKED.get_or_init(ask).clone()?)
    }

    /// The one that stands in for a judge's: `RUSTC`, or else the judge's version if rustup has
    /// it, or else Cargo's.
    pub fn standing_in_for(wanted: Option<Version>) -> Result<Rustc, Failure> {
        if let Some(program) = env::var_os("RUSTC") {
            return Rustc::at(program.into());
        }
        let usual = Rustc::of_cargo()?;
        let wanted = wanted.filter(|wanted| wanted.release() != usual.version.release());
        let installed = wanted.and_then(|wanted| installed(wanted, &usual.host));
        Ok(installed.unwrap_or(usual))
    }

    fn at(program: PathBuf) -> Result<Rustc, Failure> {
        let identity = cargo::output(isolated(&program).arg("-vV"))?;
        let field = |label| identity.lines().find_map(|line| line.strip_prefix(label));
        let (Some(version), Some(host)) =
            (field("release: ").and_then(Version::parse), field("host: "))
        else {
            return Err(format!("`{} -vV` does not answer as rustc", program.display()).into());
        };
        Ok(Rustc {
            version,
            host: host.to_owned(),
            program,
            identity,
        })
    }

    pub fn command(&self) -> Command {
        isolated(&self.program)
    }

    /// Compiles `text` into `executable`, or without one only checks it.
    pub fn compile(
        &self,
        text: &str,
        arguments: &[String],
        executable: Option<&Path>,
    ) -> Result<Outcome, Failure> {
        run(
            self.command(),
            &Scratch::new()?.path,
            text,
            arguments,
            executable,
        )
    }

    /// Like `compile`, but `arguments` may have unstable options.
    pub fn compile_unstable(
        &self,
        text: &str,
        arguments: &[String],
        output: &Path,
    ) -> Result<Outcome, Failure> {
        let mut command = self.command();
        command.env("RUSTC_BOOTSTRAP", "1");
        run(
            command,
            &Scratch::new()?.path,
            text,
            arguments,
            Some(output),
        )
    }

    /// Like `compile`, but it keeps its work in `folder`, and does again only what has changed.
    pub fn recompile(
        &self,
        text: &str,
        arguments: &[String],
        executable: &Path,
        folder: &Path,
    ) -> Result<Outcome, Failure> {
        files::create_folder(folder)?;
        let mut command = self.command();
        let (cache, seal) = (folder.join("cache"), folder.join("whole"));
        command.arg(format!("-Cincremental={}", cache.display()));
        // That alone would cut the code into 256 units, where a judge's line makes 16.
        command.arg("-Ccodegen-units=16");
        // The compiler holds the lock too, since it runs on if we are killed.
        let lock = Lock::exclusive(&folder.join("lock"))?;
        command.stdin(lock.share()?);
        // A compiler that is stopped halfway leaves a cache that gives false errors in linking.
        if fs::remove_file(&seal).is_err() && cache.exists() {
            fs::remove_dir_all(&cache).map_err(|error| Failure::file("remove", &cache, error))?;
        }
        // Under another name, everything would be compiled again.
        let built = folder.join(format!("main{EXE_SUFFIX}"));
        let outcome = run(command, folder, text, arguments, Some(&built))?;
        if outcome.succeeded {
            fs::rename(built, executable).map_err(|e| Failure::file("write", executable, e))?;
            files::replace(&seal, "")?;
        }
        Ok(outcome)
    }

    /// Checks `text` with the Clippy of the same toolchain, for a compiler as old as `oldest`.
    pub fn clippy(
        &self,
        text: &str,
        arguments: &[String],
        oldest: Version,
    ) -> Result<Outcome, Failure> {
        let folder = Scratch::new()?;
        files::write(
            &folder.path.join("clippy.toml"),
            format!("msrv = \"{oldest}\""),
        )?;
        let mut command = isolated(&self.program.with_file_name("clippy-driver"));
        command.env("CLIPPY_CONF_DIR", &folder.path);
        run(command, &folder.path, text, arguments, None)
    }
}

/// Only a toolchain that rustup lists is ever named to it, so it installs none.
fn installed(wanted: Version, host: &str) -> Option<Rustc> {
    let rustup = |arguments: &[&str]| {
        let mut command = Command::new("rustup");
        cargo::output(command.args(arguments).env("RUSTUP_AUTO_INSTALL", "0")).ok()
    };
    let list = rustup(&["toolchain", "list"])?;
    let mut names = list.lines().filter_map(|line| line.split(' ').next());
    let name = names.rfind(|name| {
        name.ends_with(host) && Version::parse(name).map(Version::release) == Some(wanted.release())
    })?;
    Rustc::at(
        rustup(&["which", "--toolchain", name, "rustc"])?
            .trim_end()
            .into(),
    )
    .ok()
}

fn run(
    mut command: Command,
    folder: &Path,
    text: &str,
    arguments: &[String],
    executable: Option<&Path>,
) -> Result<Outcome, Failure> {
    let source = folder.join("main.rs");
    files::write(&source, text)?;
    hide_variables(&mut command, text);
    command.arg(&source).args(arguments);
    command.arg(format!("--remap-path-prefix={}=", folder.display()));
    match executable {
        Some(path) => command.arg("-o").arg(path),
        None => command.arg("--emit=metadata").arg("--out-dir").arg(folder),
    };
    let written_to = [executable.and_then(Path::parent), Some(folder)];
    outcome(&mut command, written_to.into_iter().flatten())
}

/// Runs a compiler that has all its arguments, and writes to these folders.
pub fn outcome<'a>(
    command: &mut Command,
    written_to: impl IntoIterator<Item = &'a Path>,
) -> Result<Outcome, Failure> {
    let output = command.arg("--error-format=json").output();
    let output = output.map_err(|e| Failure::file("run", Path::new(command.get_program()), e))?;
    Outcome::of(&output, written_to.into_iter())
}
