//! A problem's cases, and what the files that come with them say about judging them.
//!
//! A suite is a folder of case files, a Kattis package, or a sheet: one file with the samples
//! in it, perhaps beside a folder of more.

mod compete;
mod files;
mod kattis;
mod sheet;
mod stated;
mod yaml;

use std::path::{Path, PathBuf};

use self::files::has_extension;
use self::kattis::Groups;
use self::sheet::{sheets_in, subject, Sample, Sheet};
use self::stated::Stated;
use super::cases::{self, Case, Terms};
use crate::cli::program::{note, Failure};
use crate::cli::terminal::short_path;

/// The problem whose cases are wanted.
pub struct Owner<'a> {
    pub name: &'a str,
    pub source: &'a Path,
    /// Its package's folder, if nobody has said where its cases are.
    pub root: Option<&'a Path>,
}

pub struct Suite {
    pub stated: Stated,
    folder: PathBuf,
    kind: Kind,
}

enum Kind {
    /// With the sheets in it, if we cannot tell which is meant.
    Folder(Vec<PathBuf>),
    Package(Groups),
    Sheet {
        file: PathBuf,
        /// With `file`. The folder of each one's name holds more of its cases.
        all: Vec<PathBuf>,
        terms: Terms,
        samples: Vec<Sample>,
    },
}

/// Where a new case belongs.
pub struct Home {
    pub folder: PathBuf,
    pub answer_extension: &'static str,
    pub terms: Terms,
}

impl Suite {
    /// `path` is a folder, which need not exist yet, a sheet, or a package's manifest.
    pub fn open(path: &Path, owner: Option<Owner>) -> Result<Suite, Failure> {
        if path.is_file() && path.ends_with(kattis::MANIFEST) {
            return Suite::open(&path.with_file_name("."), owner);
        }
        if path.is_file() && has_extension(path, &["yml", "yaml", "prob"]) {
            return Suite::of_sheet(path, &path.with_extension(""), vec![path.to_owned()]);
        }
        if let Some(root) = kattis::root_of(path) {
            let (stated, groups) = kattis::read(&root)?;
            let folder = path.canonicalize()?;
            return Ok(Suite {
                stated,
                folder: if folder == root {
                    root.join("data")
                } else {
                    folder
                },
                kind: Kind::Package(groups),
            });
        }
        let places = [path.to_owned(), path.join("testcases"), path.join(".cph")];
        let sheets: Vec<PathBuf> = places.iter().flat_map(|place| sheets_in(place)).collect();
        let only = sheets.first().filter(|_| sheets.len() == 1).cloned();
        if let Some(file) = owner.and_then(|owner| owner.sheet(&sheets)).or(only) {
            return Suite::of_sheet(&file, path, sheets);
        }
        let checkers = ["checker.cpp", "check.cpp"].map(|name| path.join(name));
        Ok(Suite {
            stated: Stated {
                checker: checkers.into_iter().find(|file| file.is_file()),
                ..Stated::default()
            },
            folder: path.to_owned(),
            kind: Kind::Folder(sheets),
        })
    }

    fn of_sheet(file: &Path, folder: &Path, all: Vec<PathBuf>) -> Result<Suite, Failure> {
        let Sheet {
            stated,
            terms,
            samples,
        } = match has_extension(file, &["prob"]) {
            true => sheet::read_cph(file)?,
            false => compete::read(file)?,
        };
        let file = file.to_owned();
        Ok(Suite {
            stated,
            folder: folder.to_owned(),
            kind: Kind::Sheet {
                file,
                all,
                terms,
                samples,
            },
        })
    }

    /// It is an error if there are none. A sheet's samples become files in `scratch`.
    pub fn cases(self, scratch: &Path) -> Result<Vec<Case>, Failure> {
        match self.kind {
            Kind::Folder(sheets) if sheets.is_empty() => cases::find(&self.folder, &[])?.or_none(),
            Kind::Folder(sheets) => {
                let (folder, example) = (short_path(&self.folder), short_path(&sheets[0]));
                let advice = format!(
                    "{folder} has the samples of {} problems; choose one, as in --dir {example}",
                    sheets.len()
                );
                let cases = cases::find(&self.folder, &[])?
                    .or_none()
                    .map_err(|_| advice.clone())?;
                note(format_args!("warning: {advice}"));
                Ok(cases)
            }
            Kind::Package(mut groups) => {
                let skipped = [self.folder.join("valid_output")];
                let mut cases = cases::find(&self.folder, &skipped)?.or_none()?;
                for case in &mut cases {
                    case.terms = groups.of_case(case)?;
                }
                Ok(cases)
            }
            Kind::Sheet {
                file,
                all,
                terms,
                samples,
            } => {
                let numbered = samples.into_iter().zip(1..);
                let samples =
                    numbered.map(|(sample, number)| sample.into_case(number, scratch, &terms));
                let mut cases = samples.collect::<Result<Vec<_>, _>>()?;
                let skipped: Vec<PathBuf> =
                    all.iter().map(|file| file.with_extension("")).collect();
                let mut folders = vec![self.folder, file.with_extension("")];
                folders.dedup();
                for folder in folders.iter().filter(|folder| folder.is_dir()) {
                    let found = cases::find(folder, &skipped)?.cases.into_iter();
                    cases.extend(found.map(|case| Case {
                        terms: terms.clone(),
                        ..case
                    }));
                }
                match cases.is_empty() {
                    true => Err(format!("no cases in {}: it lists none", short_path(&file)).into()),
                    false => Ok(cases),
                }
            }
        }
    }

    pub fn home(self) -> Result<Home, Failure> {
        let (mut folder, mut answer_extension) = (self.folder, "out");
        let terms = match self.kind {
            Kind::Folder(_) => Terms::default(),
            Kind::Sheet { terms, .. } => terms,
            Kind::Package(mut groups) => {
                answer_extension = "ans";
                if folder.ends_with("data") {
                    folder.push("secret");
                }
                groups.of_folder(&folder)?
            }
        };
        Ok(Home {
            folder,
            answer_extension,
            terms,
        })
    }
}

impl Owner<'_> {
    /// Its own among `sheets`, or where cargo-compete or cph would have put that.
    fn sheet(&self, sheets: &[PathBuf]) -> Option<PathBuf> {
        let places = self
            .root
            .map(|root| [root.join("testcases"), self.source.with_file_name(".cph")]);
        let usual = places.iter().flatten().flat_map(|place| sheets_in(place));
        let names = [Some(self.name), self.source.file_stem()?.to_str()];
        let mut all = sheets.iter().cloned().chain(usual);
        all.find(|sheet| names.contains(&subject(sheet)))
    }
}
