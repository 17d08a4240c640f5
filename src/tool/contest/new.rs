//! `onefile new`: adds problems by name.

use std::path::Path;

use super::add;
use super::template::Template;
use crate::cli::args::{Args, Syntax};
use crate::cli::interrupt;
use crate::cli::program::{print, Answer, Failure};
use crate::cli::terminal::short_path;
use crate::cli::units::megabytes;
use crate::project::edit::{exists, Change, Edit};
use crate::project::{ProblemKeys, Project};

const SYNTAX: Syntax = Syntax {
    command: "onefile new",
    help: "\
Adds problems to this crate. Each gets the binary src/bin/PROBLEM.rs, which is a copy of
template.rs if there is one, the folder judge/PROBLEM for its cases, and its table in
Cargo.toml. What is already there is kept.

Usage: onefile new PROBLEM... [OPTIONS]

Options:
  --judge NAME          Where it will be submitted [default: the crate's, from `onefile init`]
  --title TEXT          What the bundle's opening comment calls it
  --time-limit SECS     As the statement gives it
  --memory-limit MB     As the statement gives it
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Examples:
  onefile new a b c d e f
  onefile new sum --judge codeforces --time-limit 1 --memory-limit 256
",
    flags: &[],
    options: &[
        "--judge",
        "--title",
        "--time-limit",
        "--memory-limit",
        "--manifest-path",
    ],
};

pub fn run_new(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    check_names(&args)?;
    let report = interrupt::deferred(|| add_problems(&args))?;
    let advice = match &args.positional[..] {
        [name] => format!("Judge it with `onefile test {name}`."),
        names => format!("Judge the first with `onefile test {}`.", names[0]),
    };
    print(format!("{report}{advice}\n"))?;
    Ok(Answer::Success)
}

fn check_names(args: &Args) -> Result<(), Failure> {
    let names = &args.positional;
    if names.is_empty() {
        return Err(args.misuse("give one name for each problem"));
    }
    if names.len() > 1 && args.has("--title") {
        return Err(args.misuse("--title is for one problem; name just one"));
    }
    for (index, name) in names.iter().enumerate() {
        add::check_name(name)?;
        // Some file systems take `a` and `A` for one name.
        if (names[..index].iter()).any(|earlier| earlier.eq_ignore_ascii_case(name)) {
            return Err(args.misuse(format!("`{name}` is named twice")));
        }
    }
    Ok(())
}

fn add_problems(args: &Args) -> Result<String, Failure> {
    let (mut edit, project) = Edit::of_package(args.value("--manifest-path").map(Path::new))?;
    let template = Template::of(&project)?;
    let mut tables = Vec::new();
    for name in &args.positional {
        tables.push(table(name, args, &project)?);
        let source = add::source(&project, name);
        let folder = ProblemKeys::named(name, &project.package).folder;
        let is_fresh = !exists(&source) && !exists(&folder);
        let title = args.value("--title").unwrap_or(name);
        edit.ensure_file(&source, template.filled(title, ""))?;
        if is_fresh {
            let [input, output] = template.sample;
            edit.ensure_file(&folder.join("sample.in"), input)?;
            edit.ensure_file(&folder.join("sample.out"), output)?;
        } else {
            edit.ensure_folder(&folder)?;
        }
    }
    add::declare(edit, &project, &args.positional, tables)
}

/// It has only the limits that the user gave, so that a default is never taken for a fact.
fn table(name: &str, args: &Args, project: &Project) -> Result<Change, Failure> {
    if project.problem(name).is_some() {
        let manifest = short_path(&project.package.manifest);
        return Err(format!("{manifest} already declares the problem `{name}`").into());
    }
    let judge = args.value("--judge").map(|judge| project.judge(judge));
    let judge = judge.transpose()?.or(project.judge_of(name));
    let time = args.seconds("--time-limit")?;
    Ok(add::table_of(name)
        .with("title", args.value("--title"))
        .with("judge", judge.map(|judge| judge.name.as_str()))
        .with("time-limit", time.map(|time| time.as_secs_f64()))
        .with(
            "memory-limit",
            args.megabytes("--memory-limit")?.map(megabytes),
        ))
}
