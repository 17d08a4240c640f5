//! What every reader of a package returns.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::grading::Group;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::short_path;
use crate::judge::cases::{self, Case, Terms};
use crate::judge::problem::helper::Helper;
use crate::judge::problem::stated::Stated;
use crate::project::files;

pub struct Package {
    pub stated: Stated,
    /// What its format's judges usually take where the package is silent.
    pub usual: Stated,
    pub conventions: Conventions,
    pub grading: Option<Grading>,
    pub home: Home,
    pub(super) samples: Vec<Sample>,
    pub(super) listed: Vec<Case>,
    /// Folders of more cases, which are walked only when the cases are wanted.
    pub(super) searched: Vec<PathBuf>,
    pub(super) skipped: Vec<PathBuf>,
    pub(super) shortage: Shortage,
}

/// What to say about the cases that a package lacks.
pub(super) enum Shortage {
    /// If there are none, tell what `searched` holds in their place.
    Files,
    /// The error if there are none.
    IfNone(String),
    /// The same, and otherwise a warning.
    Always(String),
}

/// Where a new case belongs.
#[derive(Clone)]
pub struct Home {
    pub folder: PathBuf,
    pub answer_extension: &'static str,
    pub terms: Terms,
}

/// The rules that only a package can set.
#[derive(Default)]
pub struct Conventions {
    /// That of its own checker and interactor.
    pub protocol: Protocol,
    /// How many times its validator may have the program run again on one case.
    pub further_passes: usize,
    pub counts_stderr_as_output: bool,
    pub arbiter_time: Option<Duration>,
    /// The most bytes that a submission may have.
    pub code_limit: Option<usize>,
    pub timing: Option<Timing>,
    /// Where its C++ sources look for headers.
    pub includes: Vec<PathBuf>,
    /// The name and the text of each header that its own tools would generate.
    pub headers: Vec<(String, String)>,
    /// What each `{{name}}` in its sources stands for.
    pub constants: Vec<(String, String)>,
}

/// How a checker or an interactor is called, and how it answers. `referee::arbiter` has a table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    CargoCompete,
    Cph,
}

/// How a missing time limit follows from the package's own solutions.
pub struct Timing {
    pub solutions: Vec<PathBuf>,
    /// All of them, even if the user has asked for one group.
    pub cases: Vec<Case>,
    pub multiplier: f64,
    /// The limit is a multiple of this many seconds.
    pub resolution: f64,
}

/// How the cases' results add up to the problem's score.
pub struct Grading {
    pub root: Group,
    /// The program for the groups that have a custom grader.
    pub grader: Option<Helper>,
}

/// A case whose texts stand in the package's own file.
#[derive(Default)]
pub struct Sample {
    pub name: String,
    pub input: String,
    pub expected: Option<String>,
    pub terms: Option<Terms>,
}

impl Package {
    /// A package that states nothing, and whose cases are the files under `folder`.
    pub(super) fn of_folder(folder: &Path) -> Package {
        Package {
            stated: Stated::default(),
            usual: Stated::default(),
            conventions: Conventions::default(),
            grading: None,
            home: Home {
                folder: folder.to_owned(),
                answer_extension: "out",
                terms: Terms::default(),
            },
            samples: Vec::new(),
            listed: Vec::new(),
            searched: vec![folder.to_owned()],
            skipped: Vec::new(),
            shortage: Shortage::Files,
        }
    }

    /// It is an error if there are none. The samples become files in `scratch`.
    pub fn cases(&self, scratch: &Path) -> Result<Vec<Case>, Failure> {
        let (terms, mut cases) = (&self.home.terms, Vec::new());
        for (sample, number) in self.samples.iter().zip(1..) {
            cases.push(sample.to_case(number, scratch, terms)?);
        }
        cases.extend(self.listed.iter().cloned());
        let mut walked = Vec::new();
        for folder in &self.searched {
            let found = cases::find(folder, &self.skipped)?;
            let mut found = match self.shortage {
                Shortage::Files => found.or_none()?,
                _ => found.cases,
            };
            // One of the folders may lie in another, or be named twice.
            let real = |case: &Case| case.input.parent().and_then(|it| it.canonicalize().ok());
            found.retain(|case| walked.is_empty() || !walked.contains(&real(case)));
            if self.searched.len() > 1 {
                walked.extend(found.iter().map(real));
                walked.dedup();
            }
            cases.extend(found.into_iter().map(|case| Case {
                terms: terms.clone(),
                ..case
            }));
        }
        match &self.shortage {
            Shortage::IfNone(cause) | Shortage::Always(cause) if cases.is_empty() => {
                return Err(Failure::new(cause))
            }
            Shortage::Always(cause) => note(format_args!("warning: {cause}")),
            _ => {}
        }
        Ok(cases)
    }
}

impl Shortage {
    pub fn in_list(file: &Path) -> Shortage {
        Shortage::IfNone(format!("no cases in {}: it lists none", short_path(file)))
    }
}

impl Sample {
    /// Writes its files into `folder`, under `number`.
    fn to_case(&self, number: usize, folder: &Path, terms: &Terms) -> Result<Case, Failure> {
        let write = |extension: &str, text: &String| {
            let path = folder.join(format!("sample-{number}.{extension}"));
            files::write(&path, text).map(|()| path)
        };
        let expected = self.expected.as_ref();
        Ok(Case {
            // `--save-output` makes a file name of it.
            name: match self.name.as_str() {
                "" => number.to_string(),
                name => name.replace(['/', '\\', ':'], "_"),
            },
            input: write("in", &self.input)?,
            expected: expected.map(|text| write("out", text)).transpose()?,
            terms: self.terms.as_ref().unwrap_or(terms).clone(),
        })
    }
}
