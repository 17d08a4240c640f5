//! Adds a clicked problem to the crate, or brings it up to date.

use std::path::{Path, PathBuf};

use super::name::{Identity, Likeness};
use super::record::Record;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::terminal::{counted, printable, short_path, Color, Palette};
use crate::contest::add;
use crate::contest::browser::Task;
use crate::contest::template::Template;
use crate::project::edit::{exists, Edit};
use crate::project::judges::GENERIC;
use crate::project::{Judge, ProblemKeys, Project};

const UNKNOWN_SITE: &str = "Its site is unknown: tokens are compared, and all crates are bundled.";

/// What a click has done.
pub struct Clicked {
    pub name: String,
    pub source: PathBuf,
    /// Whether the source is a fresh copy of the template.
    pub is_new: bool,
    /// Some lines for the user.
    pub report: String,
}

pub fn add_task(mut task: Task, manifest: &Path) -> Result<Clicked, Failure> {
    let title = printable(&task.title);
    let added = Edit::of_package(Some(manifest)).and_then(|(edit, project)| {
        if judge_at(&project, &task).is_some_and(|judge| judge.has_made_up_limits) {
            task.drop_made_up_limits();
        }
        add_to(&project, edit, &task)
    });
    added.map_err(|cause| format!("{title}: {cause}").into())
}

fn add_to(project: &Project, mut edit: Edit, task: &Task) -> Result<Clicked, Failure> {
    let identity = Identity::of(&task.url, &task.title, &project.settings.judges);
    let known = known_problem(project, &identity, task);
    let fresh = || ProblemKeys::named(&free_name(project, &identity.name()), &project.package);
    let ProblemKeys { name, folder, .. } = known.cloned().unwrap_or_else(fresh);
    let (mut change, mut remarks) = (add::table_of(&name), Vec::new());
    if known.is_none() {
        let judge = judge_at(project, task).map(|judge| judge.name.as_str());
        change = (change.with("title", task.title.as_str()))
            .with("url", task.url.as_str())
            .with("judge", judge.unwrap_or(GENERIC));
        remarks.extend(judge.is_none().then(|| UNKNOWN_SITE.to_owned()));
    }

    let source = add::source(project, &name);
    let is_new = !exists(&source);
    if is_new {
        let text = Template::of(project)?.filled(&task.title, &task.url);
        edit.ensure_file(&source, text)?;
    }
    edit.ensure_folder(&folder)?;
    let mut record = Record::of(&folder);
    let (change, kept) = record.update_keys(site_keys(task), table(project, &name), change);
    remarks.extend(kept);
    remarks.extend(record.update_samples(&mut edit, &task.samples)?);
    (record.title, record.group) = (Some(task.title.clone()), task.group.clone());
    record.save(&mut edit)?;
    let changes = Vec::from_iter(Some(change).filter(|change| !change.is_empty()));
    add::declare(edit, project, std::slice::from_ref(&name), changes)?;

    let project = Project::load(Some(&project.package.manifest))?;
    remarks.extend(unsupported(task, &name, table(&project, &name)));
    let verb = if is_new { "created" } else { "kept" };
    let summary = summary(table(&project, &name), task.samples.len());
    let deed = format!("{verb} {}: {summary}", short_path(&source));
    Ok(Clicked {
        report: report(&name, &task.title, &deed, &remarks),
        name,
        source,
        is_new,
    })
}

fn report(name: &str, title: &str, deed: &str, remarks: &[String]) -> String {
    let palette = Palette::stdout();
    let name = palette.paint(Color::Bold, name);
    let mut report = format!("{name}  {}\n  {deed}\n", printable(title));
    for remark in remarks {
        report += &format!("  {}\n", palette.paint(Color::Yellow, remark));
    }
    report
}

/// When in doubt it finds none, since a second problem overwrites nothing.
fn known_problem<'a>(
    project: &'a Project,
    identity: &Identity,
    task: &Task,
) -> Option<&'a ProblemKeys> {
    let likeness = |problem: &ProblemKeys| {
        let url = problem.url.as_ref()?;
        let title = Record::of(&problem.folder).title.or(problem.title.clone());
        let theirs = Identity::of(url, &title.unwrap_or_default(), &project.settings.judges);
        Some(identity.compare(&theirs))
    };
    let with =
        |wanted| (project.settings.problems.iter()).filter(move |it| likeness(it) == Some(wanted));
    let is_translation = |problem: &&ProblemKeys| {
        let record = Record::of(&problem.folder);
        let title = record.title.as_ref().or(problem.title.as_ref());
        let has_other_script = title.is_some_and(|it| it.is_ascii() != task.title.is_ascii());
        // The language is chosen in the address, or else by a cookie.
        match problem.url.as_ref() != Some(&task.url) {
            true => identity.is_on_known_site() || record.agrees_with(&task.samples),
            false => has_other_script && record.agrees_with(&task.samples),
        }
    };
    // A site may give each contest's first problem the same title and address.
    let is_same = |problem: &&ProblemKeys| {
        let record = Record::of(&problem.folder);
        record.group.is_none() || record.group == task.group || record.agrees_with(&task.samples)
    };
    with(Likeness::Same)
        .find(is_same)
        .or_else(|| with(Likeness::Retitled).find(is_translation))
}

/// Where `onefile test` cannot do what the judge does until the user has set a key.
fn unsupported(task: &Task, name: &str, table: &Json) -> Vec<String> {
    let mut remarks = Vec::new();
    if task.interactive && table["interactor"].is_null() {
        remarks.push(format!(
            "It is interactive: talk to it with `onefile run {name}`, or give it an `interactor`. \
             `onefile submit {name} --force` sends it untested."
        ));
    }
    remarks.extend(task.unclear_files.iter().map(|file| {
        format!(
            "`{}` is no plain file name; if it uses a file, set `input-file` or `output-file`.",
            printable(file)
        )
    }));
    remarks
}

/// The problem's keys as the manifest has them.
fn table<'a>(project: &'a Project, name: &str) -> &'a Json {
    &project.package.json["metadata"]["onefile"]["problems"][name]
}

/// The keys that follow the site.
fn site_keys(task: &Task) -> Json {
    Json::object([
        ("time-limit", task.time_limit.into()),
        ("memory-limit", task.memory_limit.into()),
        ("input-file", task.input_file.clone().into()),
        ("output-file", task.output_file.clone().into()),
        ("interactive", task.interactive.then_some(true).into()),
    ])
}

/// A site may have a row for each edition, and the crate's default tells which one is wanted.
fn judge_at<'a>(project: &'a Project, task: &Task) -> Option<&'a Judge> {
    let default = project.settings.judge.as_ref();
    let default = default.and_then(|name| project.judge(name).ok());
    let judges = || default.into_iter().chain(&project.settings.judges);
    // A judge with no hosts runs anywhere, as DOMjudge does. The user or the extension names it.
    let group = task.group.as_deref().unwrap_or_default();
    let is_named = |judge: &Judge| {
        default.is_some_and(|it| it.name == judge.name) || group.eq_ignore_ascii_case(&judge.name)
    };
    let anywhere = || judges().find(|judge| judge.hosts.is_empty() && is_named(judge));
    judges()
        .find(|judge| judge.serves(&task.url))
        .or_else(anywhere)
}

/// `wanted`, or else the first of `wanted-2`, `wanted-3` and so on that nothing else has.
fn free_name(project: &Project, wanted: &str) -> String {
    let is_taken = |name: &str| {
        add::check_name(name).is_err()
            || project.problem(name).is_some()
            || exists(&add::source(project, name))
            || exists(&ProblemKeys::named(name, &project.package).folder)
    };
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}

/// "atcoder, 2 s, 256 MB, reads input.txt, 3 samples"
fn summary(table: &Json, samples: usize) -> String {
    let text = |key| table[key].as_str().map(printable);
    let facts = [
        text("judge"),
        table["time-limit"]
            .as_f64()
            .map(|seconds| format!("{seconds} s")),
        table["memory-limit"]
            .as_f64()
            .map(|amount| format!("{amount} MB")),
        text("input-file").map(|file| format!("reads {file}")),
        text("output-file").map(|file| format!("writes {file}")),
        Some(counted(samples, "sample")),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
