//! What loading gives: the crates of a bundle, and those that stay out.

use std::collections::{HashMap, HashSet};

use crate::bundle::resolve::Unit;
use crate::bundle::rustc::package::Absence;
use crate::bundle::syntax::token::{keep, Body, Name};
use crate::project::dependencies::PackageId;
use crate::project::package::Edition;

/// What `$crate` becomes in a library's macro, once that is expanded outside the library.
pub fn anchor(library: PackageId) -> Name {
    keep(format!("$crate#{library}"))
}

/// The library, if the name is an `anchor`.
pub fn anchored_package(name: Name) -> Option<PackageId> {
    name.strip_prefix("$crate#")?.parse().ok()
}

pub struct Crate {
    pub package: PackageId,
    pub is_binary: bool,
    pub name: Name,
    pub edition: Edition,
    pub body: Body,
    /// The dependencies that it mentions, by the names that it calls them.
    pub externs: HashMap<Name, PackageId>,
    /// The macros that are still in scope at its end.
    pub lasting_macros: Vec<Name>,
}

impl Crate {
    /// As the resolver takes it.
    pub fn unit(&self) -> Unit<'_> {
        let externs = self.externs.iter().map(|(&name, &id)| (name, anchor(id)));
        Unit {
            tokens: &self.body.tokens,
            anchor: if self.is_binary {
                "$crate"
            } else {
                anchor(self.package)
            },
            externs: externs.collect(),
            imports_from_root: self.edition == 2015,
        }
    }
}

pub struct Crates {
    pub binary: Crate,
    /// Each comes after those that it depends on.
    pub libraries: Vec<Crate>,
    pub absent: Vec<(PackageId, Absence)>,
    /// The names of the macros that the libraries export.
    pub exported_macros: HashSet<Name>,
}

impl Crates {
    /// The libraries, and then the binary.
    pub fn all(&self) -> impl Iterator<Item = &Crate> + Clone {
        self.libraries.iter().chain([&self.binary])
    }
}
