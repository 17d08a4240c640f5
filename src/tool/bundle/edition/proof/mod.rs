//! Compiles each crate in its own edition and in the bundle's, and compares what comes of it.
//!
//! A crate that passes is kept in the cache under a hash of its text and of all that it depends on.
//! So after an edit only the binary is compiled, and the libraries only if it uses more of them.

mod destructors;
mod differences;
mod suggestions;

use std::path::PathBuf;
use std::{fs, thread};

use super::repair::Repair;
use super::unlink::{Unlinked, OWN_EDITION};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::diagnostics::is_error;
use crate::bundle::rustc::mir::{self, Printed};
use crate::bundle::syntax::token::Tokens;
use crate::cli::files;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::project::cache::Key;
use crate::project::package::{string, Edition};
use crate::project::rustc::{self, Rustc, Scratch};
use destructors::Destructors;
use differences::Comparison;

/// Why a crate does not pass.
pub struct Objection {
    /// An offset into the text.
    pub place: usize,
    pub cause: String,
    /// Whether the code does not compile, rather than differs.
    pub is_error: bool,
    pub repairs: Vec<Repair>,
}

impl Objection {
    fn new(place: usize, cause: impl Into<String>) -> Objection {
        Objection {
            place,
            cause: cause.into(),
            is_error: false,
            repairs: Vec::new(),
        }
    }
}

/// What the compiler made of a crate in one edition. It has no MIR after an error.
struct Output {
    diagnostics: Json,
    mir: Option<String>,
}

struct Prover<'a> {
    unlinked: &'a Unlinked,
    compiler: &'a Compiler,
    /// The judge's compiler may lack a crate's own edition, so this is Cargo's.
    rustc: Rustc,
    arguments: Vec<String>,
    /// Of each crate so far: what stands for it in its own edition, and in the bundle's.
    keys: Vec<[Key; 2]>,
    /// The names of the types that implement `Drop`, in the crates so far.
    destructors: Vec<String>,
    /// Whether the program can tell `!` from `()`.
    names_types: bool,
}

/// The objection to the first crate that does not pass.
pub fn compare(
    unlinked: &Unlinked,
    compiler: &Compiler,
    links: bool,
) -> Result<Option<Objection>, Failure> {
    let crates = &unlinked.crates;
    let is_moved = |number: usize| crates[number].editions[0] != crates[number].editions[1];
    let exports =
        |number: usize| unlinked.text.all[crates[number].span.clone()].contains("macro_rules");
    let mut is_needed = vec![false; crates.len()];
    for (number, each) in crates.iter().enumerate() {
        if is_moved(number) || (each.dependencies.iter()).any(|&it| is_moved(it) && exports(it)) {
            (each.dependencies.iter().chain([&number])).for_each(|&it| is_needed[it] = true);
        }
    }
    if !is_needed.contains(&true) {
        return Ok(None);
    }
    let rustc = Rustc::of_cargo()?;
    let mentions = |name| unlinked.code.tokens.mentions(name);
    let mut prover = Prover {
        unlinked,
        compiler,
        arguments: [
            &compiler.judge.flags[..],
            &compiler.externs_for(&rustc, links)?,
        ]
        .concat(),
        rustc,
        keys: Vec::new(),
        destructors: Vec::new(),
        names_types: ["type_name", "type_name_of_val", "TypeId"]
            .into_iter()
            .any(mentions),
    };
    for (number, is_needed) in is_needed.into_iter().enumerate() {
        prover
            .keys
            .push([0, 1].map(|side| prover.key(number, side)));
        if let Some(objection) = is_needed
            .then(|| prover.examine(number))
            .transpose()?
            .flatten()
        {
            return Ok(Some(objection));
        }
    }
    Ok(None)
}

impl Prover<'_> {
    fn key(&self, number: usize, side: usize) -> Key {
        let part = &self.unlinked.crates[number];
        let dependencies: Vec<_> = part
            .dependencies
            .iter()
            .map(|&it| self.keys[it][side])
            .collect();
        let setting = (
            &self.rustc.identity,
            &self.arguments,
            self.compiler.fingerprint(),
        );
        let text = &self.unlinked.text.all[part.span.clone()];
        Key::of((text, number, side, part.editions, dependencies, setting))
    }

    fn metadata(&self, number: usize, side: usize) -> PathBuf {
        (self.compiler.cache).path(self.keys[number][side], "lib", ".rmeta")
    }

    fn is_library(&self, number: usize) -> bool {
        number + 1 < self.unlinked.crates.len()
    }

    fn examine(&mut self, number: usize) -> Result<Option<Objection>, Failure> {
        let cache = &self.compiler.cache;
        let passed = Key::of((self.keys[number], self.names_types));
        let failed = Key::of(self.keys[number]);
        if let Some(destructors) = cache.read(passed) {
            (self.destructors).extend(destructors.split_whitespace().map(str::to_owned));
            return Ok(None);
        }
        let known = cache.read_json(failed);
        let outputs = match &known {
            Some(known) => [0, 1].map(|side| Output::from_json(&known.items()[side])),
            None => self.compile_both(number)?,
        };
        // Lints have the first word, since they also see what only breaks another crate.
        let suggested = suggestions::of_lints(&outputs[0].diagnostics, self.unlinked);
        let functions = [0, 1].map(|side| outputs[side].functions());
        let destructors = functions[0]
            .iter()
            .flatten()
            .filter_map(|it| it.dropped_type());
        let destructors: Vec<&str> = destructors.collect();
        (self.destructors).extend(destructors.iter().map(|&name| name.to_owned()));
        let objection = suggested.or_else(|| self.objection(number, &outputs, &functions));
        if objection.is_none() {
            cache.write(passed, &destructors.join(" "));
        } else if known.is_none() && self.is_library(number) {
            // The same repairs are needed after every edit of the binary.
            cache.write(
                failed,
                &Json::Array(outputs.iter().map(Output::to_json).collect()),
            );
        }
        Ok(objection)
    }

    fn objection(
        &self,
        number: usize,
        outputs: &[Output; 2],
        functions: &[Option<Vec<Printed>>; 2],
    ) -> Option<Objection> {
        let comparison = functions[0].as_ref().map(|own| Comparison {
            unlinked: self.unlinked,
            own,
            destructors: Destructors::new(&self.unlinked.code.tokens, &self.destructors, own),
            names_types: self.names_types,
        });
        if let (Some(comparison), Some(judges)) = (&comparison, &functions[1]) {
            return comparison.with(judges);
        }
        let side = usize::from(comparison.is_some());
        let errors = outputs[side]
            .diagnostics
            .items()
            .iter()
            .filter(|it| is_error(it));
        let first = errors.clone().next().unwrap_or(&Json::Null);
        let blamed = suggestions::blamed(first, self.unlinked);
        let edition = self.unlinked.crates[number].editions[side];
        Some(Objection {
            place: blamed.first().map_or(usize::MAX, |it| it.span.start),
            cause: format!(
                "this does not compile in edition {edition}: {}",
                string(&first["message"])
            ),
            is_error: true,
            repairs: comparison.map_or(Vec::new(), |it| it.repairs_for(errors)),
        })
    }

    fn compile_both(&self, number: usize) -> Result<[Output; 2], Failure> {
        thread::scope(|scope| {
            let own = scope.spawn(|| self.compile(number, 0));
            let judges = self.compile(number, 1);
            Ok([own.join().expect("it only runs the compiler")?, judges?])
        })
    }

    fn compile(&self, number: usize, side: usize) -> Result<Output, Failure> {
        let (part, folder) = (&self.unlinked.crates[number], Scratch::new()?);
        let file = |extension| folder.path.join(format!("crate_{number}.{extension}"));
        files::write(&file("rs"), &self.unlinked.text.all[part.span.clone()])?;
        let mut command = self.rustc.command();
        rustc::hide_variables(&mut command, &self.unlinked.text.all);
        command
            .env("RUSTC_BOOTSTRAP", "1")
            .args(mir::FLAGS)
            .args(&self.arguments);
        command.arg(file("rs")).arg("--out-dir").arg(&folder.path);
        command.arg(format!("--remap-path-prefix={}=", folder.path.display()));
        command.arg(format!("--edition={}", part.editions[side]));
        command.args(["--crate-type=lib", "--cap-lints=allow", "--emit=mir"]);
        command.args(self.is_library(number).then_some("--emit=metadata"));
        if side == 0 {
            command
                .arg(format!("--cfg={OWN_EDITION}"))
                .args(lint_arguments(part.editions));
        }
        for &other in &part.dependencies {
            command.arg(format!(
                "--extern=crate_{other}={}",
                self.metadata(other, side).display()
            ));
        }
        let outcome = rustc::outcome(&mut command, [folder.path.as_path()])?;
        let made = fs::read(folder.path.join(format!("libcrate_{number}.rmeta")));
        // Crates in the cache were built against the first copy, so that one stays.
        if let (Ok(made), false) = (made, self.metadata(number, side).exists()) {
            self.compiler
                .cache
                .store(&self.metadata(number, side), &made)?;
        }
        Ok(Output {
            mir: fs::read_to_string(file("mir"))
                .ok()
                .filter(|_| outcome.succeeded),
            diagnostics: Json::Array(outcome.diagnostics),
        })
    }
}

/// The lints of later editions work on any earlier one, so one run serves a move across several.
fn lint_arguments([own, judges]: [Edition; 2]) -> impl Iterator<Item = String> {
    let crossed = (own + 3..=judges).step_by(3);
    crossed.map(|edition| format!("--force-warn=rust-{edition}-compatibility"))
}

impl Output {
    /// Without the shims, which only one side has in full.
    fn functions(&self) -> Option<Vec<Printed<'_>>> {
        let mut functions = mir::split(self.mir.as_ref()?);
        functions.retain(|it| !it.header.starts_with("fn edition_shims::"));
        Some(functions)
    }

    fn to_json(&self) -> Json {
        let mir = self.mir.as_deref().map_or(Json::Null, Json::from);
        Json::object([("diagnostics", self.diagnostics.clone()), ("mir", mir)])
    }

    fn from_json(json: &Json) -> Output {
        Output {
            diagnostics: json["diagnostics"].clone(),
            mir: (!json["mir"].is_null()).then(|| string(&json["mir"])),
        }
    }
}
