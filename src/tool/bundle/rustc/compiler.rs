//! Compiles a bundle as its judge would.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use super::diagnostics::{is_warning, Compiled};
use super::package::Absence;
use super::stand_ins::StandIns;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{keep, Body, Name, Tokens};
use crate::cli::program::Failure;
use crate::project::cache::Cache;
use crate::project::dependencies::{Dependencies, PackageId};
use crate::project::package::Edition;
use crate::project::rustc::{Outcome, Rustc};
use crate::project::{Judge, Target};

pub struct Compiler {
    pub edition: Edition,
    pub judge: Judge,
    pub rustc: Rustc,
    /// Those for a check, and those for a program. Each is built when it is first needed.
    pub stand_ins: [OnceLock<Result<StandIns, String>>; 2],
    /// For what is kept between runs.
    pub folder: PathBuf,
    pub cache: Cache,
    pub binary: Target,
    pub dependencies: Dependencies,
    pub absent: Vec<(PackageId, Absence)>,
    pub sources: Sources,
}

impl Compiler {
    pub fn arguments(&self) -> Vec<String> {
        [
            &[format!("--edition={}", self.edition)],
            &self.judge.flags[..],
        ]
        .concat()
    }

    /// The compiler, its arguments and the crates that are linked in. A crate on this machine may
    /// have been edited, so it counts as new every time.
    pub fn fingerprint(&self) -> String {
        let mut text = self.rustc.identity.clone() + &self.arguments().join(" ");
        for id in self.absent_for(Absence::Provided) {
            let node = &self.dependencies.nodes[id];
            text += &match node.package.is_local() {
                false => format!("{} {:?}", node.package.id, node.features),
                true => format!("{:?}", SystemTime::now()),
            };
        }
        text
    }

    /// Compiles `text`, which spells `code`, into `executable`, or without one only checks it.
    /// Returns the warnings of a program.
    pub fn compile(
        &self,
        text: &str,
        code: &Body,
        executable: Option<&Path>,
    ) -> Result<String, Error> {
        let StandIns { rustc, arguments } = self.stand_ins(executable.is_some())?;
        let arguments = [&self.arguments(), &arguments[..]].concat();
        let outcome = match executable {
            Some(path) => rustc.recompile(text, &arguments, path, &self.folder.join("incremental")),
            None => rustc.compile(text, &arguments, None),
        }?;
        let warns = executable.is_some() && outcome.diagnostics.iter().any(is_warning);
        if outcome.succeeded && !warns {
            return Ok(String::new());
        }
        // The user would not know the lines of a text that is minified or formatted.
        let [listing, flat] = [true, false].map(|indents| plain(code, indents).text);
        let is_plain = text.ends_with(listing.trim_start()) || text.ends_with(flat.trim_start());
        let again = (!is_plain).then(|| rustc.compile(&listing, &arguments, None));
        let (text, outcome) = match again.transpose()? {
            Some(again) if again.succeeded == outcome.succeeded => (listing.as_str(), again),
            _ => (text, outcome),
        };
        let compiled = Compiled::new(text, code, &self.sources);
        if outcome.succeeded {
            return Ok(compiled.warnings(&outcome.diagnostics, &self.dependencies));
        }
        let edition = match self.edition == self.binary.edition {
            true => String::new(),
            false => format!(" in the judge's edition, {}", self.edition),
        };
        let report = compiled.errors(&outcome.diagnostics) + &outcome.remarks;
        Err(Error::Rejected(format!(
            "the bundle does not compile{edition}\n{}",
            report.trim_end()
        )))
    }

    pub fn check(&self, text: &str) -> Result<Outcome, Error> {
        let StandIns { rustc, arguments } = self.stand_ins(false)?;
        let arguments = [&self.arguments(), &arguments[..]].concat();
        Ok(rustc.compile(text, &arguments, None)?)
    }

    /// The arguments that give the judge's crates to another compiler, or to this one.
    pub fn externs_for(&self, rustc: &Rustc, links: bool) -> Result<Vec<String>, Failure> {
        let ids: Vec<PackageId> = self.absent_for(Absence::Provided).collect();
        Ok(match *rustc == self.rustc {
            true => self.stand_ins(links)?.arguments.clone(),
            false => StandIns::build(&self.dependencies, &ids, rustc, false)?.arguments,
        })
    }

    /// What takes the place of the judge's own crates. Without `links`, it serves only a check.
    pub fn stand_ins(&self, links: bool) -> Result<&StandIns, Failure> {
        let build = || {
            let ids: Vec<PackageId> = self.absent_for(Absence::Provided).collect();
            let built = StandIns::build(&self.dependencies, &ids, &self.rustc, links);
            built.map_err(|cause| {
                format!("cannot build the crates that the judge provides: {cause}")
            })
        };
        let built = self.stand_ins[usize::from(links)].get_or_init(build);
        built.as_ref().map_err(Failure::new)
    }

    fn crate_name(&self, id: PackageId) -> Name {
        let library = self.dependencies.nodes[id].package.library.as_ref();
        library.map_or("", |library| keep(library.crate_name()))
    }

    fn absent_for(&self, reason: Absence) -> impl Iterator<Item = PackageId> + '_ {
        let absent = self.absent.iter().filter(move |entry| entry.1 == reason);
        absent.map(|entry| entry.0)
    }

    pub fn absent_names(&self, reason: Absence) -> Vec<Name> {
        self.absent_for(reason)
            .map(|id| self.crate_name(id))
            .collect()
    }

    /// Fails if the code still uses a crate that is neither in it nor on the judge.
    pub fn refuse_absent(&self, code: &Body) -> Result<(), Error> {
        for &(id, reason) in &self.absent {
            let what = match reason {
                Absence::Provided => continue,
                Absence::ProcMacro => "has a procedural macro that could not be expanded",
                Absence::NativeCode => "has a build script that links native code",
            };
            let (name, mut used) = (self.crate_name(id), None);
            code.tokens.visit(&mut |list, index| {
                let is_first =
                    list.before(index) != "::" || index < 2 || !list[index - 2].is_segment();
                let is_path = is_first && list.at(index + 1) == "::";
                if list.at(index) == name && (is_path || list.before(index) == "crate") {
                    used = used.or(Some(list[index].origin));
                }
            });
            if let Some(origin) = used {
                let package = &self.dependencies.nodes[id].package.name;
                let through = self.dependencies.direct_user(id, |_| true).unwrap_or(id);
                let through = &self.dependencies.nodes[through].package.name;
                let cause = format!(
                    "`{package}` {what}, so it cannot be bundled\n\
                     If the judge provides `{through}`, leave it out with `--exclude {through}`. \
                     Otherwise do without it."
                );
                return Err(self.sources.error(origin, cause));
            }
        }
        Ok(())
    }
}
