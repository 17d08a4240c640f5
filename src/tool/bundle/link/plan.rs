//! What the rewriting of every crate must agree on.

use std::collections::{BTreeSet, HashMap};

use super::exports::Exports;
use super::names;
use super::needs::Needs;
use super::scopes::Scopes;
use crate::bundle::load::Crates;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, Name, Origin, Token};
use crate::project::dependencies::{Dependencies, PackageId};
use crate::project::package::Edition;

pub struct Plan<'a> {
    pub dependencies: &'a Dependencies,
    pub edition: Edition,
    /// The module that each bundled library becomes.
    pub modules: HashMap<PackageId, Name>,
    pub exports: Exports,
    pub scopes: Scopes<'a>,
    pub needs: Needs,
}

/// What the name of a crate stands for in the bundle.
#[derive(Clone, Copy)]
pub enum Place {
    Module(Name),
    Root,
    /// The standard library, or a crate that the judge provides.
    Outside(Name),
}

/// What the libraries need at the root of the bundle, as code.
#[derive(Default)]
pub struct Hoisted {
    pub attributes: BTreeSet<String>,
    /// Each outside crate, and whether its macros are imported.
    pub crates: BTreeSet<(Name, bool)>,
}

impl<'a> Plan<'a> {
    pub fn new(crates: &'a Crates, dependencies: &'a Dependencies, edition: Edition) -> Self {
        let scopes = Scopes::new(crates, &names::of_crates_and_macros(crates));
        let outside = crates
            .absent
            .iter()
            .map(|entry| crate_name(dependencies, entry.0));
        let modules = names::modules(crates, &scopes, outside.collect());
        let exports = Exports::plan(crates, &modules);
        Plan {
            dependencies,
            edition,
            needs: Needs::find(crates, &scopes, &exports.contested),
            modules,
            exports,
            scopes,
        }
    }

    pub fn place(&self, package: PackageId) -> Place {
        match self.modules.get(&package) {
            Some(module) => Place::Module(module),
            None => Place::Outside(crate_name(self.dependencies, package)),
        }
    }
}

fn crate_name(dependencies: &Dependencies, package: PackageId) -> Name {
    let library = dependencies.nodes[package].package.library.as_ref();
    library.map_or("", |library| keep(library.crate_name()))
}

impl Place {
    pub fn path(self, root: &str) -> String {
        match self {
            Place::Module(name) => format!("{root}::{name}"),
            Place::Root => root.to_owned(),
            Place::Outside(name) => format!("::{name}"),
        }
    }
}

impl Hoisted {
    pub fn tokens(&self, binary: &[Token]) -> Vec<Token> {
        let mut code: String = self
            .attributes
            .iter()
            .flat_map(|line| ["\n", line])
            .collect();
        let declared = names::bound_in(binary);
        for &(name, has_macros) in &self.crates {
            let is_bound = declared.contains(name) || self.crates.contains(&(name, true));
            if has_macros {
                let rename = if declared.contains(name) { " as _" } else { "" };
                code += &format!("\n#[macro_use]\nextern crate {name}{rename};");
            } else if !is_bound {
                code += &format!("\nextern crate {name};");
            }
        }
        snippet(code, Origin::default())
    }
}
