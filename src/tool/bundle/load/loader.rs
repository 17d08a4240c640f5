//! What the reading of all the crates shares.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::cfg::Config;
use super::crates::Crate;
use super::hollow::Hollow;
use super::known_macros::Definition;
use super::platform::Platforms;
use crate::bundle::rustc::package::{Absence, PackageCompiler};
use crate::bundle::rustc::procedural::Catalogue;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{keep, Name};
use crate::project::dependencies::{Dependencies, PackageId};
use crate::project::Target;

pub(super) struct Loader<'a> {
    pub packages: &'a PackageCompiler<'a>,
    pub dependencies: &'a Dependencies,
    pub binary: &'a Target,
    pub sources: &'a mut Sources,
    pub hollow: &'a Hollow,
    pub libraries: Vec<Crate>,
    pub absent: Vec<(PackageId, Absence)>,
    /// The configuration of each library that has been begun.
    pub configs: HashMap<PackageId, Rc<Config>>,
    pub platforms: Rc<Platforms>,
    pub exported_macros: HashMap<Name, Vec<Rc<Definition>>>,
    /// The names that imports give to things of other names.
    pub aliases: HashSet<Name>,
    /// How many expansions have been written out.
    pub expansions: u32,
    pub procedural: Catalogue,
    /// Whether a macro asks for a feature, a variable or a file that its caller names.
    pub has_open_questions: bool,
    pub reads: usize,
    pub bytes_read: usize,
}

impl Loader<'_> {
    /// `None` if the package needs native code.
    pub fn config(&self, id: PackageId, target: &Target) -> Result<Option<Rc<Config>>, Error> {
        let source = self.dependencies.nodes[id].package.field("source");
        let config = Config {
            settings: self.packages.settings(id, target)?,
            platforms: self.platforms.clone(),
            is_published: source.is_some_and(|it| !it.starts_with("git+")),
        };
        Ok((!config.settings.links_native_code).then(|| Rc::new(config)))
    }

    /// The crates that this package's code can name. A binary can also name its own library.
    pub fn externs(&self, id: PackageId, is_binary: bool) -> HashMap<Name, PackageId> {
        let node = &self.dependencies.nodes[id];
        let own = node.package.library.as_ref().filter(|_| is_binary);
        let own = own.map(|library| (library.crate_name(), id));
        let all = node.dependencies.iter().cloned().chain(own);
        all.map(|(name, id)| (keep(name), id)).collect()
    }
}
