//! Which edition each token was written in, and which it must mean the same in.

use std::collections::{BTreeSet, HashMap};

use crate::bundle::load::{Absence, Crates};
use crate::bundle::syntax::token::{Origin, Token, Tokens};
use crate::project::dependencies::PackageId;
use crate::project::package::Edition;
use crate::project::version::Version;
use crate::project::Judge;

pub struct Migration {
    /// The bundle's edition.
    pub edition: Edition,
    /// The judge's compiler, if it is known.
    rust: Option<Version>,
    /// The editions that the judge's site offers, each with the name of its row.
    offers: HashMap<Edition, String>,
    /// Each library after those that it depends on, and then the binary.
    pub(super) members: Vec<Member>,
    /// The edition of each file. Empty if every crate has the bundle's.
    files: HashMap<u32, Edition>,
    /// Those of the crates, and of the procedural macros that wrote some of their code.
    pub(super) editions: BTreeSet<Edition>,
}

/// One crate of the bundle.
pub struct Member {
    pub package: PackageId,
    pub edition: Edition,
}

impl Migration {
    /// Notes which crate each file belongs to, which linking will hide.
    pub fn new(crates: &Crates, edition: Edition, judge: &Judge, judges: &[Judge]) -> Migration {
        let mut files = HashMap::new();
        let mut editions: BTreeSet<Edition> = crates.all().map(|each| each.edition).collect();
        let has_macros = crates.absent.iter().any(|it| it.1 == Absence::ProcMacro);
        if has_macros || editions.iter().any(|&own| own != edition) {
            // An expansion holds tokens of the macro's crate, which comes earlier and so owns them.
            for each in crates.all() {
                each.body.tokens.visit(&mut |list, index| {
                    files.entry(list[index].origin.file).or_insert(each.edition);
                    editions.extend(Some(list[index].edition).filter(|&it| it != 0));
                });
            }
            files.remove(&Origin::default().file);
        }
        let members = crates.all().map(|each| Member {
            package: each.package,
            edition: each.edition,
        });
        let shares_site = |other: &&Judge| other.hosts.iter().any(|it| judge.hosts.contains(it));
        let offers = judges.iter().filter(shares_site);
        let offers = offers.filter_map(|other| Some((other.edition?, other.name.clone())));
        Migration {
            edition,
            rust: judge.rust_version(),
            offers: offers.collect(),
            members: members.collect(),
            files,
            editions,
        }
    }

    /// Lines that say what settles any difference for a crate of the edition `own`.
    pub fn advice(&self, own: Edition) -> String {
        let edition = self.edition;
        let offer = self.offers.get(&own).map_or(String::new(), |name| {
            format!(
                "\nThe judge also offers edition {own}: choose it there, and use `--judge {name}`."
            )
        });
        match own == edition {
            true => String::new(),
            false => format!(
                "\nWith `edition = \"{edition}\"` in that file's Cargo.toml, Cargo builds what the judge will.{offer}"
            ),
        }
    }

    /// The edition that the token was written in, unless the bundler wrote it.
    pub(super) fn known_edition(&self, token: &Token) -> Option<Edition> {
        let of_macro = Some(token.edition).filter(|&it| it != 0);
        of_macro.or_else(|| self.files.get(&token.origin.file).copied())
    }

    pub(super) fn edition_of(&self, token: &Token) -> Edition {
        self.known_edition(token).unwrap_or(self.edition)
    }

    /// Whether the bundle has the rules of `edition`, and the token was written without them.
    pub(super) fn gains(&self, edition: Edition, token: &Token) -> bool {
        edition <= self.edition && self.edition_of(token) < edition
    }

    /// Whether the token was written with the rules of `edition`, and the bundle lacks them.
    pub(super) fn loses(&self, edition: Edition, token: &Token) -> bool {
        self.edition < edition && edition <= self.edition_of(token)
    }

    pub(super) fn judge_has(&self, version: Version) -> bool {
        self.rust.map_or(true, |rust| rust >= version)
    }
}
