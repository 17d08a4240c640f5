//! Which edition each token was written in, and which it must mean the same in.

use std::collections::{BTreeSet, HashMap};

use super::member::Member;
use super::up::lints::Finding;
use crate::bundle::load::Crates;
use crate::bundle::rustc::package::PackageCompiler;
use crate::bundle::syntax::token::{Origin, Token, Tokens};
use crate::project::package::Edition;
use crate::project::version::Version;

pub struct Migration {
    /// The bundle's edition.
    pub edition: Edition,
    /// The judge's compiler, if it is known.
    pub(super) rust: Option<Version>,
    /// Empty if every crate has the bundle's edition.
    pub(super) members: Vec<Member>,
    /// For each file, an index into `members`.
    pub(super) owners: HashMap<u32, usize>,
    /// What the compiler found in older crates and could not mend.
    pub(super) doubts: Vec<Finding>,
}

impl Migration {
    pub fn new(edition: Edition, rust: Option<Version>) -> Migration {
        Migration {
            edition,
            rust,
            members: Vec::new(),
            owners: HashMap::new(),
            doubts: Vec::new(),
        }
    }

    /// Learns which crate each file belongs to, which linking will hide.
    pub fn note_crates(&mut self, crates: &Crates, packages: &PackageCompiler) {
        let libraries = crates.libraries.iter().filter_map(|each| {
            let package = &packages.dependencies.nodes[each.package].package;
            Some((
                each,
                package.library.as_ref()?,
                &crates.library_configs[&each.package],
            ))
        });
        let all = libraries.chain([(&crates.binary, packages.binary, &crates.binary_config)]);
        (self.members, self.owners) = Default::default();
        if all.clone().all(|(each, ..)| each.edition == self.edition) {
            return;
        }
        // An expansion holds tokens of the macro's crate, which comes earlier and so owns them.
        for (each, target, config) in all {
            let mut files = BTreeSet::new();
            each.body.tokens.visit(&mut |list, index| {
                files.insert(list[index].origin.file);
            });
            files.remove(&Origin::default().file);
            for &file in &files {
                self.owners.entry(file).or_insert(self.members.len());
            }
            self.members.push(Member {
                package: each.package,
                target: target.clone(),
                config: config.clone(),
                files,
            });
        }
    }

    pub(super) fn owner(&self, origin: Origin) -> Option<&Member> {
        Some(&self.members[*self.owners.get(&origin.file)?])
    }

    pub(super) fn edition_at(&self, origin: Origin) -> Edition {
        let owner = self.owner(origin);
        owner.map_or(self.edition, |member| member.target.edition)
    }

    /// Whether the bundle has the rules of `edition`, and the token was written without them.
    pub(super) fn gains(&self, edition: Edition, token: &Token) -> bool {
        edition <= self.edition && self.edition_at(token.origin) < edition
    }

    /// Whether the token was written with the rules of `edition`, and the bundle lacks them.
    pub(super) fn loses(&self, edition: Edition, token: &Token) -> bool {
        self.edition < edition && edition <= self.edition_at(token.origin)
    }

    pub(super) fn judge_has(&self, version: Version) -> bool {
        self.rust.map_or(true, |rust| rust >= version)
    }
}
