//! Runs procedural macros on stable Rust. The manual is `judge/manual/procedural-macros.md`.
//!
//! Only the compiler can call such a macro, and it shows nobody the result. So we build a copy of
//! the macro's crate in which every macro saves what it returns, and have the compiler expand a
//! file that holds one call. Both the copy and each expansion are cached.

mod call;
mod copy;
mod declaration;
mod imports;
mod output;

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use super::package::PackageCompiler;
use crate::bundle::load::cfg::Config;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::items;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{Body, Name, Token};
use crate::cli::files;
use crate::cli::program::Failure;
use crate::project::cache::Key;
use crate::project::dependencies::PackageId;
use crate::project::rustc::{self, Rustc, Scratch};
use crate::project::Target;
pub use call::Call;
use copy::MacroCrate;
use declaration::declared;
pub use declaration::Form;

pub struct ProcMacro {
    pub name: Name,
    pub form: Form,
    /// The attributes that a derive reads, which mean nothing without it.
    pub helpers: Vec<Name>,
    home: Rc<MacroCrate>,
}

/// The macros of the crates that have been mentioned so far, under each name that they go by.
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

    /// Notes `use …::name as alias`.
    pub fn add_alias(&mut self, name: Name, alias: Name) {
        if name != alias && !self.named(name).is_empty() {
            let meant = self.named(name).to_vec();
            self.macros.entry(alias).or_default().extend(meant);
        }
    }
}

impl ProcMacro {
    pub fn package(&self) -> PackageId {
        self.home.package
    }

    /// What the macro returns, or what the compiler says against the call. `config` gives that of
    /// the macro's own crate, which may take a run of Cargo.
    pub fn expand(
        &self,
        call: &Call,
        packages: &PackageCompiler,
        config: impl FnOnce(&Target) -> Result<Option<Config>, Error>,
    ) -> Result<Result<Vec<Token>, String>, Error> {
        let program = self.program(call);
        let caller = call.config.variables.get("CARGO_MANIFEST_DIR");
        let key = Key::of((self.home.key, &program, call.edition, caller));
        let text = match packages.cache.read(key) {
            Some(text) => text,
            None => match run(&program, &self.home.build(packages, config)?, call)? {
                Ok(text) => {
                    packages.cache.write(key, &text);
                    text
                }
                Err(cause) => return Ok(Err(cause)),
            },
        };
        Ok(output::read(text, call))
    }

    /// A file with nothing but the call.
    fn program(&self, call: &Call) -> String {
        let spell = |tokens| plain(&Body::of(output::without_anchors(tokens)), true).text;
        let (name, input) = (self.name, spell(call.input));
        let call = match self.form {
            Form::Function => format!("recorded::r#{name}! {{\n{input}}}"),
            Form::Attribute => format!("#[recorded::r#{name}({})]\n{input}", spell(call.arguments)),
            Form::Derive => format!("#[derive(recorded::r#{name})]\n{input}"),
        };
        format!("extern crate recorded;\n{call}")
    }
}

/// Has the compiler expand `program`, with the variables that Cargo sets for the calling crate.
fn run(program: &str, library: &Path, call: &Call) -> Result<Result<String, String>, Failure> {
    let folder = Scratch::new()?;
    let (source, result) = (folder.path.join("call.rs"), folder.path.join("expansion"));
    files::write(&source, program)?;
    let mut command = Rustc::of_cargo()?.command();
    command
        .envs(&call.config.variables)
        .env("ONEFILE_EXPANSION", &result);
    command
        .arg(&source)
        .arg(format!("--edition={}", call.edition));
    command.arg(format!("--extern=recorded={}", library.display()));
    command.args(["--crate-type=lib", "--emit=metadata", "--out-dir"]);
    let outcome = rustc::outcome(command.arg(&folder.path), [folder.path.as_path()])?;
    Ok(fs::read_to_string(result).map_err(|_| outcome.first_error()))
}
