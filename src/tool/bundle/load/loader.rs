//! What the reading of all the crates shares.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::cfg::Config;
use super::crates::{Absence, Crate};
use super::known_macros::Definition;
use super::platform::Platforms;
use crate::bundle::rustc::package::PackageCompiler;
use crate::bundle::rustc::procedural::Catalogue;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{keep, Name};
use crate::project::dependencies::{Dependencies, PackageId};
use crate::project::Target;

pub(super) struct Loader<'a> {
    pub packages: &'a PackageCompiler<'a>,
    pub dependencies: &'a Dependencies,
    pub binary: &'a Target,
    pub sources: &'a mut Sources,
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
    /// The crates that this package's code can name. A binary can also name its own library.
    pub fn externs(&self, id: PackageId, is_binary: bool) -> HashMap<Name, PackageId> {
        let node = &self.dependencies.nodes[id];
        let own = node.package.library.as_ref().filter(|_| is_binary);
        let own = own.map(|library| (library.crate_name(), id));
        let all = node.dependencies.iter().cloned().chain(own);
        all.map(|(name, id)| (keep(name), id)).collect()
    }
}
