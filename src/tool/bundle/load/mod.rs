//! Reads the binary and each crate that it names, every crate as one tree of tokens.

mod builtins;
mod callers;
pub mod cfg;
mod crates;
mod definitions;
mod environment;
mod expand;
mod known_macros;
mod loader;
mod modules;
mod platform;
mod predicates;
mod procedural;
pub mod provided;
pub mod request;
mod select;
mod splice;
mod trial;
mod variables;
mod walk;

use std::collections::HashMap;
use std::rc::Rc;

use crate::bundle::rustc::package::PackageCompiler;
use crate::bundle::rustc::procedural::Catalogue;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::sources::Sources;
use crate::project::dependencies::PackageId;
use crate::project::Judge;
pub use crates::{Absence, Crate, Crates, FOREIGN_CRATE};
use loader::Loader;
use platform::Platforms;
pub use predicates::warn_of_feature_tests;
use walk::Walker;

pub fn load(
    packages: &PackageCompiler,
    judge: &Judge,
    sources: &mut Sources,
) -> Result<Crates, Error> {
    let (dependencies, binary) = (packages.dependencies, packages.binary);
    let mut loader = Loader {
        packages,
        dependencies,
        binary,
        sources,
        libraries: Vec::new(),
        absent: Vec::new(),
        configs: HashMap::new(),
        platforms: Rc::new(Platforms::new(judge)),
        exported_macros: HashMap::new(),
        procedural: Catalogue::default(),
        has_open_questions: false,
        reads: 0,
        bytes_read: 0,
    };
    let root = dependencies.root;
    let Some(config) = loader.config(root, binary)?.map(Rc::new) else {
        return Err(Error::Rejected(format!(
            "the build script of `{}` links native code, which cannot be bundled\n\
             Move the binary to a package without that build script.",
            dependencies.nodes[root].package.name
        )));
    };
    let mut binary = Walker::new(&mut loader, root, config.clone()).read_crate(binary, true)?;
    loader.settle_exported_macros(&binary, &config)?;
    loader.procedural.drop_imports(&mut binary, false);
    for library in &mut loader.libraries {
        loader.procedural.drop_imports(library, true);
    }
    Ok(Crates {
        binary,
        libraries: loader.libraries,
        absent: loader.absent,
        exported_macros: loader.exported_macros.into_keys().collect(),
        binary_config: config,
        library_configs: loader.configs,
    })
}

impl Loader<'_> {
    /// Reads a package's library, unless that is done or it stays out.
    fn require(&mut self, id: PackageId) -> Result<(), Error> {
        let package = &self.dependencies.nodes[id].package;
        let is_known = self.configs.contains_key(&id) || self.absent.iter().any(|a| a.0 == id);
        let (Some(library), false) = (&package.library, is_known) else {
            return Ok(());
        };
        if self.dependencies.nodes[id].is_provided {
            self.absent.push((id, Absence::Provided));
        } else if package.is_proc_macro {
            self.absent.push((id, Absence::ProcMacro));
            self.procedural.add_crate(id, self.packages, self.sources)?;
        } else if let Some(config) = self.config(id, library)?.map(Rc::new) {
            self.configs.insert(id, config.clone());
            let library = Walker::new(self, id, config).read_crate(library, false)?;
            self.libraries.push(library);
        } else {
            self.absent.push((id, Absence::NativeCode));
        }
        Ok(())
    }
}
