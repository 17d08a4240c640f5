//! The options that describe a problem, read once. Nothing below a command sees its arguments.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::helper::Role;
use super::stated::Stated;
use crate::cli::args::Args;
use crate::cli::program::Failure;
use crate::judge::compare::{finite_number, Wishes};
use crate::judge::score::Objective;
use crate::project::Language;

#[derive(Clone, Default)]
pub struct Options {
    /// The program to judge in place of the problem's bundle.
    pub command: Option<String>,
    pub dir: Option<PathBuf>,
    pub judge: Option<String>,
    pub manifest: Option<PathBuf>,
    pub language: Option<Language>,
    pub exclude: Vec<String>,
    /// As the user has typed them.
    pub helpers: BTreeMap<Role, String>,
    pub stated: Stated,
}

impl Options {
    /// A command need not take all of them.
    pub fn read(args: &Args) -> Result<Options, Failure> {
        let text = |name| given(args, name).and_then(|args| args.value(name));
        let line = |name: &str| {
            let filled = |line: &str| (!line.trim().is_empty()).then(|| line.to_owned());
            read(args, name, |args, name| {
                args.converted(name, "a command", filled)
            })
        };
        let mut helpers = BTreeMap::new();
        for role in Role::ALL {
            helpers.extend(line(&format!("--{}", role.key()))?.map(|line| (role, line)));
        }
        let stated = stated(args)?;
        if helpers.contains_key(&Role::Checker) && !stated.wishes.is_empty() {
            return Err(args.misuse(
                "--checker alone decides; drop --tokens, --tolerance, --exact and --ignore-case",
            ));
        }
        let lists = given(args, "--exclude").map_or(Vec::new(), |args| args.values("--exclude"));
        let excluded = lists.into_iter().flat_map(|list| list.split(','));
        Ok(Options {
            command: line("--command")?,
            dir: text("--dir").map(PathBuf::from),
            judge: text("--judge").map(str::to_owned),
            manifest: text("--manifest-path").map(PathBuf::from),
            language: read(args, "--lang", |args, name| {
                args.converted(name, "`rust` or `c`", Language::from_name)
            })?,
            exclude: excluded.map(str::to_owned).collect(),
            helpers,
            stated,
        })
    }
}

fn stated(args: &Args) -> Result<Stated, Failure> {
    let has = |name| given(args, name).is_some();
    let wishes = Wishes {
        exact: has("--exact"),
        tokens: has("--tokens"),
        tolerance: read(args, "--tolerance", |args, name| {
            let error = |text: &str| finite_number(text).filter(|&error| error >= 0.0);
            args.converted(name, "a number from 0 up", error)
        })?,
        ignore_case: has("--ignore-case").then_some(true),
    };
    if wishes.is_contradictory() {
        return Err(args.misuse("--exact rules out --tokens and --tolerance"));
    }
    Ok(Stated {
        time: read(args, "--time-limit", Args::seconds)?,
        memory: read(args, "--memory-limit", Args::megabytes)?,
        stack: read(args, "--stack-limit", Args::megabytes)?,
        output: read(args, "--output-limit", Args::megabytes)?,
        objective: read(args, "--objective", |args, name| {
            args.converted(name, "`min` or `max`", Objective::from_name)
        })?,
        self_scored: has("--self-scored"),
        wishes,
        ..Stated::default()
    })
}

fn given<'a>(args: &'a Args, name: &str) -> Option<&'a Args> {
    (args.takes(name) && args.has(name)).then_some(args)
}

fn read<T>(
    args: &Args,
    name: &str,
    convert: impl FnOnce(&Args, &str) -> Result<Option<T>, Failure>,
) -> Result<Option<T>, Failure> {
    given(args, name).map_or(Ok(None), |args| convert(args, name))
}
