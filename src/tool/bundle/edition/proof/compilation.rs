//! Compiles one crate of the unlinked bundle in both editions. Side 0 is its own.

use std::path::PathBuf;
use std::{fs, thread};

use crate::bundle::edition::unlink::{Unlinked, OWN_EDITION};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::mir::{self, Printed};
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::project::cache::{Cache, Key};
use crate::project::files;
use crate::project::rustc::{self, Rustc, Scratch};

pub struct Compilations<'a> {
    unlinked: &'a Unlinked,
    cache: &'a Cache,
    /// The judge's compiler may lack a crate's own edition, so this is Cargo's.
    rustc: Rustc,
    arguments: Vec<String>,
    /// For each crate, a hash of all that goes into it on either side.
    pub keys: Vec<Key>,
}

/// What the compiler made of a crate on one side, as it is cached. After an error `mir` is null.
pub struct Output(pub Json);

impl<'a> Compilations<'a> {
    pub fn new(
        unlinked: &'a Unlinked,
        compiler: &'a Compiler,
        links: bool,
    ) -> Result<Self, Failure> {
        let rustc = Rustc::of_cargo()?;
        let mut arguments = compiler.externs_for(&rustc, links)?;
        arguments.extend(compiler.judge.flags.iter().cloned());
        let setting = Key::of((&rustc.identity, &arguments, compiler.fingerprint()));
        let mut keys = Vec::new();
        for part in &unlinked.crates {
            let others: Vec<Key> = part.dependencies.iter().map(|&it| keys[it]).collect();
            let text = &unlinked.text.all[part.span.clone()];
            keys.push(Key::of((keys.len(), text, part.editions, others, setting)));
        }
        let cache = &compiler.cache;
        Ok(Compilations {
            unlinked,
            cache,
            rustc,
            arguments,
            keys,
        })
    }

    /// The crates that it depends on must have been compiled.
    pub fn both(&self, number: usize) -> Result<[Output; 2], Failure> {
        thread::scope(|scope| {
            let own = scope.spawn(|| self.compile(number, 0));
            let judges = self.compile(number, 1);
            Ok([own.join().expect("it only runs the compiler")?, judges?])
        })
    }

    fn metadata(&self, number: usize, side: usize) -> PathBuf {
        (self.cache).path(Key::of((self.keys[number], side)), "lib", ".rmeta")
    }

    fn compile(&self, number: usize, side: usize) -> Result<Output, Failure> {
        let (part, folder) = (&self.unlinked.crates[number], Scratch::new()?);
        let file = |extension| folder.path.join(format!("crate_{number}.{extension}"));
        files::write(&file("rs"), &self.unlinked.text.all[part.span.clone()])?;
        let mut command = self.rustc.command();
        rustc::hide_variables(&mut command, &self.unlinked.text.all);
        command.env("RUSTC_BOOTSTRAP", "1").args(mir::FLAGS);
        command.arg(file("rs")).arg("--out-dir").arg(&folder.path);
        command.arg(format!("--remap-path-prefix={}=", folder.path.display()));
        command.arg(format!("--edition={}", part.editions[side]));
        command.args(["--crate-type=lib", "--cap-lints=allow", "--emit=mir"]);
        command.args(part.is_library.then_some("--emit=metadata"));
        if side == 0 {
            // The lints of later editions work on any earlier one, so one run serves them all.
            let crossed = (part.editions[0] + 3..=part.editions[1]).step_by(3);
            command.args(crossed.map(|it| format!("--force-warn=rust-{it}-compatibility")));
            command.arg(format!("--cfg={OWN_EDITION}"));
        }
        for &other in &part.dependencies {
            let path = self.metadata(other, side);
            command.arg(format!("--extern=crate_{other}={}", path.display()));
        }
        let outcome = rustc::outcome(command.args(&self.arguments), [folder.path.as_path()])?;

        let made = fs::read(folder.path.join(format!("libcrate_{number}.rmeta")));
        let kept = self.metadata(number, side);
        // Crates in the cache were built against the first copy, so that one stays.
        if let (Ok(made), false) = (made, kept.exists()) {
            self.cache.store(&kept, &made)?;
        }
        let mir = fs::read_to_string(file("mir")).ok();
        let mir = mir.filter(|_| outcome.succeeded);
        Ok(Output(Json::object([
            ("diagnostics", Json::Array(outcome.diagnostics)),
            ("mir", mir.map_or(Json::Null, Json::from)),
        ])))
    }
}

impl Output {
    pub fn diagnostics(&self) -> &[Json] {
        self.0["diagnostics"].items()
    }

    /// Without the shims, which only one side has in full.
    pub fn functions(&self) -> Option<Vec<Printed<'_>>> {
        let mut functions = mir::split(self.0["mir"].as_str()?);
        functions.retain(|it| {
            !it.header
                .trim_start_matches("fn ")
                .starts_with("edition_shims::")
        });
        Some(functions)
    }
}
