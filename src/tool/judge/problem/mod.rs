//! What to judge, and by which rules.
//!
//! ```text
//! options, keys, package, files found by name, judge, guesses  ->  Problem
//! ```
//!
//! Each source is read into one `Stated`, and the leftmost that speaks of a rule decides it. The
//! rule keeps its `Origin`, so that a failure which rests on a guess can say so. Making a `Problem`
//! builds nothing and runs nothing.

pub mod choice;
pub mod helper;
mod options;
pub mod package;
mod sources;
pub mod stated;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::choice::Chosen;
pub use self::helper::{Helper, Role};
pub use self::options::Options;
use self::package::{Home, Owner, Package};
pub use self::stated::{Origin, Rule};
use crate::cli::program::Failure;
use crate::cli::units::MEGABYTE;
use crate::judge::cases::{self, Case};
use crate::judge::compare::Wishes;
use crate::judge::score::Objective;
use crate::project::judges::{self, Stack};
use crate::project::{cache, Judge, Language, ProblemKeys, Project};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
pub const DEFAULT_MEMORY_LIMIT: u64 = 1024 * MEGABYTE;

/// Sizes are in bytes.
pub struct Problem {
    /// `None` for a command alone, which needs no crate.
    pub chosen: Option<Chosen>,
    /// The program to judge, if it is not the bundle of the problem's binary.
    pub command: Option<Helper>,
    pub judge: Option<Judge>,
    pub language: Option<Language>,
    pub exclude: Vec<String>,
    /// Its cases, or the file that lists them.
    pub folder: PathBuf,
    pub time_limit: Rule<Duration>,
    pub memory_limit: Rule<u64>,
    pub stack_limit: Rule<u64>,
    pub output_limit: Option<Rule<u64>>,
    pub wishes: Wishes,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// It may be known to be so while it has no interactor yet.
    pub interactive: bool,
    pub objective: Option<Objective>,
    pub self_scored: bool,
    pub helpers: BTreeMap<Role, Rule<Helper>>,
    pub package: Package,
}

impl Problem {
    /// The problems that `names` and the options mean. `None` stands for a command alone.
    pub fn choose(options: &Options, names: &[String]) -> Result<Vec<Option<Chosen>>, Failure> {
        if names.is_empty() && options.command.is_some() {
            return Ok(vec![None]);
        }
        let chosen = choice::chosen(options.manifest.as_deref(), names)?;
        if chosen.len() > 1 && (options.command.is_some() || options.dir.is_some()) {
            let option = options.dir.as_ref().map_or("--command", |_| "--dir");
            return Err(format!("{option} is for one problem; name just one").into());
        }
        Ok(chosen.into_iter().map(Some).collect())
    }

    /// The problem that is named, or else the command alone, or else the one saved last.
    pub fn one(options: &Options, names: &[String]) -> Result<Problem, Failure> {
        let chosen = match names {
            [] if options.command.is_none() => Some(choice::current(options.manifest.as_deref())?),
            [] | [_] => Problem::choose(options, names)?.remove(0),
            _ => return Err(format!("name one problem of: {}", names.join(", ")).into()),
        };
        Problem::new(options, chosen)
    }

    pub fn new(options: &Options, chosen: Option<Chosen>) -> Result<Problem, Failure> {
        let declared = chosen.as_ref().map(|it| it.keys.folder.as_path());
        let folder = (options.dir.as_deref().or(declared)).unwrap_or(Path::new("."));
        let package = package::open(folder, chosen.as_ref().and_then(|it| owner(it, folder)))?;
        let judge = judge_of(options, chosen.as_ref())?;
        let sources = sources::gather(options, chosen.as_ref(), folder, &package, judge.as_ref())?;

        let memory_limit = sources.first_or(DEFAULT_MEMORY_LIMIT, |it| it.memory);
        let mut stack_limit = sources.first_or(memory_limit.value, |it| it.stack);
        let is_unlimited = |judge: &Judge| matches!(judge.stack, Some(Stack::Unlimited));
        if stack_limit.origin == Origin::Guess && judge.as_ref().is_some_and(is_unlimited) {
            stack_limit = memory_limit;
        }
        let helpers = sources::helpers(&sources);
        let command = options.command.as_deref();
        Ok(Problem {
            command: command.and_then(|line| Helper::named(line, None, None)),
            language: options.language,
            exclude: options.exclude.clone(),
            folder: folder.to_owned(),
            time_limit: sources.first_or(DEFAULT_TIME_LIMIT, |it| it.time),
            memory_limit,
            stack_limit,
            output_limit: sources.first(|it| it.output),
            wishes: sources.wishes(),
            input_file: sources.value(|it| it.input_file.clone()),
            output_file: sources.value(|it| it.output_file.clone()),
            interactive: sources.any(|it| it.interactive)
                || helpers.contains_key(&Role::Interactor),
            objective: sources.value(|it| it.objective),
            self_scored: sources.any(|it| it.self_scored),
            helpers,
            chosen,
            judge,
            package,
        })
    }

    pub fn name(&self) -> Option<&str> {
        Some(&self.chosen.as_ref()?.keys.name)
    }

    pub fn project(&self) -> Option<&Project> {
        Some(&self.chosen.as_ref()?.project)
    }

    pub fn helper(&self, role: Role) -> Option<&Helper> {
        self.helpers.get(&role).map(|rule| &rule.value)
    }

    /// How to supply a helper that the problem lacks.
    pub fn advice_for(&self, role: Role) -> String {
        let key = role.key();
        match self.name() {
            Some(name) => format!(
                "give --{key}, or set `{key}` in [package.metadata.onefile.problems.{name}]"
            ),
            None => format!("--{key} is missing"),
        }
    }

    /// It is an error if there are none. Samples that share one file become files in `scratch`.
    pub fn cases(&self, scratch: &Path) -> Result<Vec<Case>, Failure> {
        let mut cases = self.package.cases(scratch)?;
        // `new` leaves its sample empty. Beside the user's own cases, it would only crash.
        if cases.len() > 1 {
            cases.retain(|case| !(case.name == "sample" && case.is_blank()));
        }
        for case in &mut cases {
            // An empty case was never filled in, and a program that does nothing would pass that.
            let may_be_unfilled = self.command.is_none() || case.name.starts_with("sample");
            if may_be_unfilled && case.is_blank() {
                (case.expected, case.terms.needs_answer) = (None, false);
            }
        }
        cases::mark_long_decimals(&mut cases);
        Ok(cases)
    }

    /// Where a new case belongs.
    pub fn home(&self) -> &Home {
        &self.package.home
    }

    /// Where to keep what a later run can use, and can do without.
    pub fn store(&self) -> PathBuf {
        match &self.chosen {
            Some(Chosen { project, keys }) => project.work_folder(&keys.name),
            None => cache::folder_outside_crates(&self.folder),
        }
    }
}

fn owner<'a>(chosen: &'a Chosen, folder: &Path) -> Option<Owner<'a>> {
    let Chosen { project, keys } = chosen;
    let usual = ProblemKeys::named(&keys.name, &project.package).folder;
    Some(Owner {
        name: &keys.name,
        source: &project.binary(Some(&keys.name)).ok()?.source,
        root: (folder == usual).then(|| project.package.root()),
    })
}

fn judge_of(options: &Options, chosen: Option<&Chosen>) -> Result<Option<Judge>, Failure> {
    Ok(match (chosen, options.judge.as_deref()) {
        (Some(Chosen { project, .. }), Some(name)) => Some(project.judge(name)?.clone()),
        (Some(Chosen { project, keys }), None) => project.judge_of(&keys.name).cloned(),
        (None, Some(name)) => {
            let known = Project::judges_near(options.manifest.as_deref())?;
            Some(judges::find(&known, name)?.clone())
        }
        (None, None) => None,
    })
}
