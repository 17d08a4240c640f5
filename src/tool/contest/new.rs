//! `onefile new`: adds problems by name.

use std::path::Path;

use super::add;
use super::edit::{exists, Edit};
use crate::cli::args::{Args, Syntax};
use crate::cli::interrupt;
use crate::cli::program::{print, Answer, Failure};
use crate::cli::terminal::short_path;
use crate::cli::units::megabytes;
use crate::judge::problem::{DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT};
use crate::project::{Problem, Project};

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
  --time-limit SECS     [default: 2]
  --memory-limit MB     [default: 1024]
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
    let template = add::template(&project)?;
    let mut problems = Vec::new();
    for name in &args.positional {
        let problem = described(name, args, &project)?;
        let (source, folder) = (add::source(&project, name), &problem.folder);
        let is_fresh = !exists(&source) && !exists(folder);
        edit.ensure_file(&source, template.as_deref().unwrap_or(add::SUM.as_bytes()))?;
        match (is_fresh, &template) {
            (true, None) => add::case(&mut edit, folder, "sample", ["1 2\n", "3\n"])?,
            // Two files to paste the statement's sample into.
            (true, Some(_)) => add::case(&mut edit, folder, "sample", ["", ""])?,
            (false, _) => edit.ensure_folder(folder)?,
        }
        problems.push(problem);
    }
    add::declare(edit, &project.package.manifest, &problems)
}

fn described(name: &str, args: &Args, project: &Project) -> Result<Problem, Failure> {
    if project.problem(name).is_some() {
        let manifest = short_path(&project.package.manifest);
        return Err(format!("{manifest} already declares the problem `{name}`").into());
    }
    let judge = args.value("--judge").map(|judge| project.judge(judge));
    let judge = judge.transpose()?.or(project.judge_of(name));
    let time = args.seconds("--time-limit")?.unwrap_or(DEFAULT_TIME_LIMIT);
    let memory = args.megabytes("--memory-limit")?;
    Ok(Problem {
        title: args.value("--title").map(str::to_owned),
        judge: judge.map(|judge| judge.name.clone()),
        time_limit: Some(time.as_secs_f64()),
        memory_limit: Some(megabytes(memory.unwrap_or(DEFAULT_MEMORY_LIMIT))),
        ..Problem::named(name, &project.package)
    })
}
