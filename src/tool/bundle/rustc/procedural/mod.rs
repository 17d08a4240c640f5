//! Runs procedural macros on stable Rust. The manual is `judge/manual/procedural-macros.md`.
//!
//! Only the compiler can call such a macro, and it shows nobody the result. So we build a copy of
//! the macro's crate in which every macro saves what it returns, and have the compiler expand a
//! file that holds one call. The copy is cached. A macro may read any file, so an expansion is
//! kept only while Cargo keeps its own: a library's until that is compiled again, the binary's never.

mod call;
mod copy;
mod declaration;
mod fragments;
mod output;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::rc::Rc;

use super::package::PackageCompiler;
use crate::bundle::macros::has_fragment;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::items;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{Name, Origin, Token};
use crate::cli::program::Failure;
use crate::project::cache::Key;
use crate::project::dependencies::PackageId;
use crate::project::files;
use crate::project::rustc::{self, Rustc, Scratch};
pub use call::Call;
use copy::MacroCrate;
use declaration::declared;
pub use declaration::Form;
use fragments::Relay;

pub struct ProcMacro {
    pub name: Name,
    pub form: Form,
    /// The attributes that a derive reads, which mean nothing without it.
    pub helpers: Vec<Name>,
    home: Rc<MacroCrate>,
}

/// The macros of the crates that have been mentioned so far, by name.
#[derive(Default)]
pub struct Catalogue {
    macros: HashMap<Name, Vec<Rc<ProcMacro>>>,
}

impl Catalogue {
    /// Reads which macros a crate has. Nothing is built until one is called.
    pub fn add_crate(
        &mut self,
        id: PackageId,
        packages: &PackageCompiler,
        sources: &mut Sources,
    ) -> Result<(), Error> {
        let home = Rc::new(MacroCrate::read(id, packages, sources)?);
        for item in items(&home.root.tokens) {
            if let Some((name, form, helpers)) = declared(item) {
                let home = home.clone();
                let entry = Rc::new(ProcMacro {
                    name,
                    form,
                    helpers,
                    home,
                });
                self.macros.entry(name).or_default().push(entry);
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.macros.is_empty()
    }

    pub fn named(&self, name: Name) -> &[Rc<ProcMacro>] {
        self.macros.get(name).map_or(&[], Vec::as_slice)
    }

    /// The names of one crate's macros, in order.
    pub fn names_in(&self, package: PackageId) -> Vec<Name> {
        let own = self
            .macros
            .values()
            .flatten()
            .filter(|it| it.package() == package);
        BTreeSet::from_iter(own.map(|it| it.name))
            .into_iter()
            .collect()
    }

    /// For each crate, items that declare the names of its macros.
    pub fn stubs(&self) -> Vec<(PackageId, Vec<Token>)> {
        let packages = BTreeSet::from_iter(self.macros.values().flatten().map(|it| it.package()));
        let stubs = packages.into_iter().map(|package| {
            let names = self.names_in(package).into_iter();
            let code = names.flat_map(|name| ["#[macro_export] macro_rules! ", name, " {}"]);
            (package, snippet(String::from_iter(code), Origin::default()))
        });
        stubs.collect()
    }
}

impl ProcMacro {
    pub fn package(&self) -> PackageId {
        self.home.package
    }

    /// Whether a call may depend on the calls before it.
    pub fn may_keep_state(&self) -> bool {
        self.home.may_keep_state()
    }

    /// What the macro returns, or what the compiler says against the call. `earlier` are the calls
    /// that must be repeated before it.
    pub fn expand(
        &self,
        call: &Call,
        earlier: &mut Vec<String>,
        packages: &PackageCompiler,
    ) -> Result<Result<Vec<Token>, String>, Error> {
        let (code, before) = (
            self.spell(call),
            format!("extern crate recorded;\n{}", earlier.concat()),
        );
        let program = before.clone() + &code;
        let skipped = earlier.len();
        earlier.extend(self.may_keep_state().then(|| code.clone()));
        let home = self.home.key(packages)?;
        let key = call.build.map(|build| Key::of((home, &program, build)));
        let text = match key.and_then(|key| packages.cache.read(key)) {
            Some(text) => text,
            None => match run(&program, skipped, &self.home.build(packages)?, call)? {
                Ok(text) => {
                    key.into_iter()
                        .for_each(|key| packages.cache.write(key, &text));
                    text
                }
                Err(cause) => return Ok(Err(cause)),
            },
        };
        let edition = Some(self.home.library.edition.max(2018)).filter(|&it| it != call.edition);
        Ok(output::read(text, call, code, before.len(), edition))
    }

    /// The call as an item.
    fn spell(&self, call: &Call) -> String {
        let (name, mut relay) = (self.name, Relay::default());
        let is_relayed = has_fragment(call.arguments) || has_fragment(call.input);
        let [arguments, input] = [call.arguments, call.input].map(|it| relay.spell(it, is_relayed));
        relay.around(match self.form {
            Form::Function => format!("recorded::r#{name}! {{\n{input}}}"),
            Form::Attribute => format!("#[recorded::r#{name}({arguments})]\n{input}"),
            Form::Derive => format!("#[derive(recorded::r#{name})]\n{input}"),
        })
    }
}

/// Has the compiler expand `program`, with the variables that Cargo sets for the calling crate.
/// The result is that of the call after the `skipped` ones.
fn run(
    program: &str,
    skipped: usize,
    library: &Path,
    call: &Call,
) -> Result<Result<String, String>, Failure> {
    let folder = Scratch::new()?;
    let (source, result) = (folder.path.join("call.rs"), folder.path.join("expansion"));
    files::write(&source, program)?;
    let mut command = Rustc::of_cargo()?.command();
    command
        .envs(call.variables)
        .env("ONEFILE_EXPANSION", &result);
    command.env("ONEFILE_SKIPPED_CALLS", skipped.to_string());
    command
        .arg(&source)
        .arg(format!("--edition={}", call.edition));
    command.arg(format!("--extern=recorded={}", library.display()));
    command.args(["--crate-type=lib", "--emit=metadata", "--out-dir"]);
    let outcome = rustc::outcome(command.arg(&folder.path), [folder.path.as_path()])?;
    Ok(fs::read_to_string(result).map_err(|_| outcome.first_error()))
}
