//! Reads the binary and each crate that it names, every crate as one tree of tokens.

mod builtins;
mod callers;
mod cfg;
mod crates;
mod definitions;
mod expand;
mod flatten;
mod hollow;
mod known_macros;
mod loader;
mod modules;
mod names;
mod platform;
mod procedural;
pub mod provided;
pub mod request;
mod select;
mod splice;
mod trial;
mod walk;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use crate::bundle::macros::rename_variables;
pub use crate::bundle::rustc::package::Absence;
use crate::bundle::rustc::package::PackageCompiler;
use crate::bundle::rustc::procedural::Catalogue;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::sources::Sources;
use crate::project::dependencies::PackageId;
use crate::project::{Judge, Target};
use cfg::Config;
pub use crates::{anchored_package, Crate, Crates};
pub use hollow::Hollow;
use loader::Loader;
use platform::Platforms;
use procedural::drop_imports;
use walk::Walker;

pub fn load(
    packages: &PackageCompiler,
    judge: &Judge,
    sources: &mut Sources,
    hollow: &Hollow,
) -> Result<Crates, Error> {
    let (dependencies, binary) = (packages.dependencies, packages.binary);
    let mut loader = Loader {
        packages,
        dependencies,
        binary,
        sources,
        hollow,
        libraries: Vec::new(),
        absent: Vec::new(),
        configs: HashMap::new(),
        platforms: Rc::new(Platforms::new(judge)),
        exported_macros: HashMap::new(),
        aliases: HashSet::new(),
        expansions: 0,
        procedural: Catalogue::default(),
        has_open_questions: false,
        reads: 0,
        bytes_read: 0,
    };
    let root = dependencies.root;
    let Some(config) = loader.config(root, binary)? else {
        return Err(Error::Rejected(format!(
            "the build script of `{}` links native code, which cannot be bundled\n\
             Move the binary to a package without that build script.",
            dependencies.nodes[root].package.name
        )));
    };
    // The packages may have changed since they were listed, which their stamp will show.
    let mut listed = (hollow.packages.iter()).filter(|&&id| id < dependencies.nodes.len());
    listed.try_for_each(|&id| loader.require(id))?;
    let mut binary = loader.read_crate(root, binary, &config)?;
    loader.settle_exported_macros(&binary, &config)?;
    drop_imports(&mut binary, &loader.procedural);
    for library in &mut loader.libraries {
        drop_imports(library, &loader.procedural);
    }
    Ok(Crates {
        binary,
        libraries: loader.libraries,
        absent: loader.absent,
        exported_macros: (loader.exported_macros.into_keys())
            .chain(hollow.exported_macros.iter().copied())
            .collect(),
    })
}

impl Loader<'_> {
    /// Reads a crate until it is certain which macro each of its calls means.
    fn read_crate(
        &mut self,
        id: PackageId,
        target: &Target,
        config: &Rc<Config>,
    ) -> Result<Crate, Error> {
        let (mut resolved, expansions) = (BTreeMap::new(), self.expansions);
        let (mut read, own_macros) = loop {
            let mut walker = Walker::new(self, id, config.clone());
            walker.macros.resolved = resolved;
            let read = walker.read_root(target)?;
            if !walker.corrects_assumptions(&read) {
                break (read, walker.macros.own);
            }
            resolved = walker.macros.resolved;
        };
        for (name, mut definitions) in own_macros {
            definitions.retain(|it| it.is_exported && !read.is_binary);
            if !definitions.is_empty() {
                self.exported_macros
                    .entry(name)
                    .or_default()
                    .extend(definitions);
            }
        }
        if self.expansions > expansions {
            let imported: Vec<_> = self
                .libraries
                .iter()
                .map(|it| &it.body.tokens[..])
                .collect();
            for word in rename_variables(&mut read.body.tokens, &imported) {
                let cause = format!(
                    "this macro must be written out, and another may declare a new `{0}` before \
                     its call; pass `{0}` to it as an argument",
                    word.text
                );
                self.sources.mark(word.origin, cause);
            }
        }
        Ok(read)
    }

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
        } else if let Some(config) = self.config(id, library)? {
            self.configs.insert(id, config.clone());
            let library = match self.hollow.packages.contains(&id) {
                true => self.hollow.library(id, library),
                false => self.read_crate(id, library, &config)?,
            };
            self.libraries.push(library);
        } else {
            self.absent.push((id, Absence::NativeCode));
        }
        Ok(())
    }
}
