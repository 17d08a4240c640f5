//! Proves an edited binary against libraries that are compiled already.
//!
//! The libraries are compiled once as a crate of their own: as their interface, and pruned. The
//! binary is then compiled against both, which takes a tenth of the time. Generic functions are
//! instantiated in the binary, so they are compared as in the full proof. Any other function is
//! only called there, and must be one that the full proof has compared.

use std::collections::HashMap;

use super::configuration::Configuration;
use super::interface::interface;
use super::probe::Probe;
use super::proof::{reached_from_json, reached_to_json, Reached};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::ir::Program;
use crate::bundle::rustc::parallel::side_by_side;
use crate::bundle::syntax::item::{items, Item};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Origin};
use crate::cli::json::Json;
use crate::project::cache::Key;
use crate::project::package::{string, strings};

/// With shared generics, the binary would call some instances in the place of making its own.
const AS_CRATE: [&str; 2] = ["--crate-type=lib", "-Zshare-generics=no"];
const AS_LIBRARY: [&str; 2] = ["-Zno-codegen", "-Zalways-encode-mir"];

/// What the binary needs to stand alone. As a library it need not be linked.
const GLUE: &str = "
#[macro_use] extern crate precompiled;
use self::precompiled::*;
#[export_name = \"main\"] pub fn entry_of_probe() { std::process::Termination::report(main()); }";

pub struct Precompiled {
    /// Each configuration, with the paths of the interface and of the pruned libraries.
    crates: Vec<(Configuration, [String; 2])>,
    reached: Reached,
}

impl Precompiled {
    /// `whole` is the code before any pruning. `None` if the libraries cannot stand alone.
    pub fn new(whole: &Body, pruned: &Body, reached: Reached, compiler: &Compiler) -> Option<Self> {
        let (outline, configurations) = interface(whole, pruned, compiler)?;
        let sides = [&outline, pruned].map(libraries);
        // Configurations that only the binary tells apart share their crates.
        let mut probes = HashMap::new();
        let crates = Vec::from_iter(configurations.into_iter().map(|configuration| {
            let paths = [0, 1].map(|side| {
                let probe = Probe::new(&sides[side], &configuration);
                let key = Key::of((&probe.listing.text, compiler.fingerprint()));
                let path = compiler.cache.path(key, "lib", ".rlib");
                probes.insert(path.clone(), probe);
                path.display().to_string()
            });
            (configuration, paths)
        }));
        let missing = Vec::from_iter(probes.iter().filter(|(path, _)| !path.exists()));
        let stored = side_by_side(&missing, |(path, probe)| {
            let library = probe.output(compiler, &[AS_CRATE, AS_LIBRARY].concat());
            compiler.cache.store(path, &library.ok()?.ok()?).ok()
        });
        (!stored.contains(&None)).then_some(Precompiled { crates, reached })
    }

    /// Whether the binary of `pruned`, with the pruned libraries, is the same program as the binary
    /// of `whole` with all of theirs.
    pub fn proves(&self, whole: &Body, pruned: &Body, compiler: &Compiler) -> bool {
        let binaries = [whole, pruned].map(binary);
        let probes = self.crates.iter().flat_map(|(configuration, paths)| {
            [0, 1].map(|side| (Probe::new(&binaries[side], configuration), &paths[side]))
        });
        let programs = side_by_side(&Vec::from_iter(probes), |(probe, path)| {
            let library = format!("--extern=precompiled={path}");
            let own = ["--crate-name=binary", "--emit=llvm-ir", &library];
            let ir = probe.output(compiler, &[&AS_CRATE[..], &own].concat());
            Program::read(&String::from_utf8_lossy(&ir.ok()?.ok()?))
        });
        programs.chunks(2).all(|pair| match pair {
            [Some(whole), Some(pruned)] => {
                let mut called = whole.imports.iter().zip(&pruned.imports);
                whole.first_difference(pruned).is_none()
                    && called.all(|(old, new)| self.reached.get(old) == Some(new))
            }
            _ => false,
        })
    }

    pub fn to_json(&self) -> Json {
        let entry = |(configuration, [interface, pruned]): &(Configuration, [String; 2])| {
            Json::object([
                ("options", configuration.options.iter().cloned().collect()),
                ("interface", interface.as_str().into()),
                ("pruned", pruned.as_str().into()),
            ])
        };
        Json::object([
            ("crates", self.crates.iter().map(entry).collect()),
            ("reached", reached_to_json(&self.reached)),
        ])
    }

    pub fn from_json(json: &Json) -> Option<Self> {
        let entry = |entry: &Json| {
            let paths = ["interface", "pruned"].map(|side| string(&entry[side]));
            (Configuration::of(strings(&entry["options"])), paths)
        };
        let crates = Vec::from_iter(json["crates"].items().iter().map(entry));
        let reached = reached_from_json(&json["reached"]);
        (!crates.is_empty()).then_some(Precompiled { crates, reached })
    }
}

/// The libraries as a crate, with what they need at its root.
fn libraries(code: &Body) -> Body {
    let mut tokens = Vec::new();
    for item in items(&code.tokens).filter(|item| item.is_library() || item.is_hoisted()) {
        let (attributes, rest) = item.tokens.split_at(item.keyword);
        tokens.extend_from_slice(attributes);
        if item.is_library() && !item.is_public {
            tokens.extend(snippet(" pub", Origin::default()));
        }
        tokens.extend_from_slice(rest);
    }
    Body::of(tokens)
}

fn binary(code: &Body) -> Body {
    let own = items(&code.tokens).filter(|item| !item.is_library());
    let tokens = own.flat_map(|item: Item| item.tokens).cloned();
    Body::of(tokens.chain(snippet(GLUE, Origin::default())).collect())
}
