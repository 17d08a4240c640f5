//! Libraries that are loaded without their code, because a snapshot has that.

use std::collections::HashMap;

use super::crates::{Crate, Crates};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, Body, Name, Origin};
use crate::project::dependencies::PackageId;
use crate::project::package::Edition;
use crate::project::Target;

/// The default has none, so that every library is read.
#[derive(Clone, Default)]
pub struct Hollow {
    /// The libraries in their order, and then the packages that stay out of the bundle.
    pub packages: Vec<PackageId>,
    /// The bundle's, which is that of a snapshot's code.
    pub edition: Edition,
    /// Whether a library with macros has its own edition instead, so that the binary's calls of
    /// them are compared in both.
    pub macros_keep_editions: bool,
    /// The names of all the macros that the libraries export.
    pub exported_macros: Vec<Name>,
    /// The macros of each library that the linker must know of, as code.
    pub declarations: HashMap<PackageId, String>,
}

impl Hollow {
    pub fn like(crates: &Crates, edition: Edition) -> Hollow {
        let libraries = crates.libraries.iter().map(|it| it.package);
        Hollow {
            packages: (libraries.chain(crates.absent.iter().map(|it| it.0))).collect(),
            edition,
            macros_keep_editions: false,
            exported_macros: crates.exported_macros.iter().copied().collect(),
            declarations: HashMap::new(),
        }
    }

    pub(super) fn library(&self, package: PackageId, target: &Target) -> Crate {
        let code = self.declarations.get(&package).cloned().unwrap_or_default();
        Crate {
            package,
            is_binary: false,
            name: keep(target.crate_name()),
            edition: match self.macros_keep_editions && !code.is_empty() {
                true => target.edition,
                false => self.edition,
            },
            body: Body::of(snippet(code, Origin::default())),
            externs: HashMap::new(),
            lasting_macros: Vec::new(),
        }
    }
}
