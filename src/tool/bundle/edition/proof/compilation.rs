//! Compiles one crate of the unlinked bundle in both editions. Side 0 is its own.

use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use super::output::Output;
use crate::bundle::edition::unlink::{Unlinked, OWN_EDITION};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::mir;
use crate::bundle::rustc::parallel::side_by_side;
use crate::cli::program::Failure;
use crate::project::cache::{Cache, Key};
use crate::project::files;
use crate::project::package::Edition;
use crate::project::rustc::{self, Rustc, Scratch};

pub struct Compilations<'a> {
    pub unlinked: &'a Unlinked,
    cache: &'a Cache,
    /// The judge's compiler may lack a crate's own edition, so this is Cargo's.
    rustc: Rustc,
    arguments: Vec<String>,
    /// A hash of the compiler, its arguments and the judge's crates.
    setting: Key,
    /// For each crate, a hash of all that goes into it on either side.
    pub keys: Vec<Key>,
}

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
        Ok(Compilations {
            unlinked,
            cache: &compiler.cache,
            rustc,
            arguments,
            setting,
            keys: keys(unlinked, setting),
        })
    }

    /// The same for other code.
    pub fn of(&self, unlinked: &'a Unlinked) -> Self {
        Compilations {
            unlinked,
            rustc: self.rustc.clone(),
            arguments: self.arguments.clone(),
            keys: keys(unlinked, self.setting),
            ..*self
        }
    }

    /// The crates that it depends on must have been compiled.
    pub fn both(&self, number: usize) -> Result<[Output; 2], Failure> {
        let known = |side| Output::read(self.cache, self.key(number, side));
        if let Some((own, judges)) = known(0).zip(known(1)) {
            return Ok([own, judges]);
        } else if self.is_fixed(number) {
            let own = self.compile(number, 0)?;
            return Ok([own.clone(), own]);
        }
        let mut outputs = side_by_side(&[0, 1], |&side| self.compile(number, side));
        Ok([outputs.remove(0)?, outputs.remove(0)?])
    }

    /// Keeps the outputs of a library that needs repairs, since every edit of the binary calls for
    /// the same ones. A lint's repair needs only the diagnostics.
    pub fn remember(&self, number: usize, outputs: &[Output; 2], is_linted: bool) {
        for (side, output) in outputs.iter().enumerate() {
            let key = self.key(number, side);
            if self.unlinked.crates[number].is_library && !self.cache.path(key, "", "").exists() {
                output.write(self.cache, key, !is_linted);
            }
        }
    }

    /// In its own edition alone, after any crates that it depends on and that are missing.
    pub fn own(&self, number: usize) -> Result<Output, Failure> {
        for &other in &self.unlinked.crates[number].dependencies {
            if !self.metadata(other, 0).exists() {
                self.compile(other, 0)?;
            }
        }
        self.compile(number, 0)
    }

    /// The procedural macro that gives tokens this edition.
    fn adopter(&self, edition: Edition) -> Result<PathBuf, Failure> {
        // Both sides may ask for the same one at once.
        static BUILDING: Mutex<()> = Mutex::new(());
        let _alone = BUILDING.lock();
        let (name, key) = (format!("edition_{edition}"), Key::of(&self.rustc.identity));
        let kept = (self.cache).path(key, &format!("{DLL_PREFIX}{name}-"), DLL_SUFFIX);
        if !kept.exists() {
            let folder = Scratch::new()?;
            let (source, made) = (folder.path.join(name + ".rs"), folder.path.join("made"));
            files::write(&source, include_str!("adopt.rs"))?;
            let mut command = self.rustc.command();
            command.arg(source).arg("-o").arg(&made);
            command.arg(format!("--remap-path-prefix={}=", folder.path.display()));
            command.args(["--crate-type=proc-macro", &format!("--edition={edition}")]);
            let outcome = rustc::outcome(&mut command, [folder.path.as_path()])?;
            let made = fs::read(made).map_err(|_| Failure::new(outcome.first_error()))?;
            self.cache.store(&kept, &made)?;
        }
        Ok(kept)
    }

    /// Whether both sides are one: neither the crate nor any that it depends on changes edition.
    fn is_fixed(&self, number: usize) -> bool {
        let crates = &self.unlinked.crates;
        let mut all = crates[number].dependencies.iter().chain([&number]);
        !all.any(|&it| crates[it].is_moved())
    }

    fn key(&self, number: usize, side: usize) -> Key {
        let side = if self.is_fixed(number) { 0 } else { side };
        Key::of((self.keys[number], side))
    }

    fn metadata(&self, number: usize, side: usize) -> PathBuf {
        self.cache.path(self.key(number, side), "lib", ".rmeta")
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
        command.args(["--crate-type=lib", "--cap-lints=allow"]);
        command.args(part.is_library.then_some("--emit=metadata"));
        // Of a crate that does not change, only the destructors matter.
        let has_drop = || {
            self.unlinked
                .wording(number)
                .iter()
                .any(|it| it.contains("Drop"))
        };
        let needs_mir = !self.is_fixed(number) || has_drop();
        command.arg(if needs_mir {
            "--emit=mir"
        } else {
            "-Zalways-encode-mir"
        });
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
        let parts = part
            .dependencies
            .iter()
            .map(|&it| &self.unlinked.crates[it]);
        for edition in BTreeSet::from_iter(parts.chain([part]).flat_map(|it| &it.foreign)) {
            let path = self.adopter([*edition, part.editions[1].max(2018)][side])?;
            command.arg(format!("--extern=edition_{edition}={}", path.display()));
            // There the compiler looks for the macros that another crate was built with.
            command.arg("-L").args(path.parent());
        }
        let outcome = rustc::outcome(command.args(&self.arguments), [folder.path.as_path()])?;

        let made = fs::read(folder.path.join(format!("libcrate_{number}.rmeta")));
        let kept = self.metadata(number, side);
        // Crates in the cache were built against the first copy, so that one stays.
        if let (Ok(made), false) = (made, kept.exists()) {
            self.cache.store(&kept, &made)?;
        }
        let mir = mir::read(&file("mir")).ok();
        let mir = if needs_mir { mir } else { Some(String::new()) };
        Ok(Output {
            mir: mir.filter(|_| outcome.succeeded),
            diagnostics: outcome.diagnostics,
        })
    }
}

fn keys(unlinked: &Unlinked, setting: Key) -> Vec<Key> {
    let mut keys = Vec::new();
    for part in &unlinked.crates {
        let others: Vec<Key> = part.dependencies.iter().map(|&it| keys[it]).collect();
        let text = &unlinked.text.all[part.span.clone()];
        keys.push(Key::of((keys.len(), text, part.editions, others, setting)));
    }
    keys
}
