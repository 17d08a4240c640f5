//! The record of a task's last pass, which tells whether it must run again.
//!
//! Everything is known by its contents and not by its date, since CI checks out afresh.

use std::fs;
use std::path::{Path, PathBuf};

use super::outcome::Outcome;
use super::task::Task;
use crate::bundle::{self, Request};
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::judge::process::in_subprocess;
use crate::project::cache::{Cache, Key};
use crate::project::files;
use crate::project::{Judge, Language, Project};

/// All that a verdict depends on.
#[derive(PartialEq)]
pub struct Stamp {
    /// The bundle, the compiler and the rules.
    pub program: String,
    /// `None` for cases that are not made yet, and that `program` fixes by their hashes.
    pub cases: Option<String>,
}

pub struct LastPass {
    file: PathBuf,
}

impl LastPass {
    pub fn of(task: &Task, project: &Project) -> LastPass {
        let is_example = task.package.has_example(task.binary);
        let key = Key::of((&task.package.name, is_example, &task.url));
        let name = format!("{}-{key}.json", task.binary.name);
        LastPass {
            file: project.work_folder(".verified").join(name),
        }
    }

    /// Its outcome, if nothing has changed since.
    pub fn if_unchanged(&self, stamp: &Stamp) -> Option<Outcome> {
        let record = Json::parse(&fs::read_to_string(&self.file).ok()?).ok()?;
        let has = |key, value: &String| record[key].as_str() == Some(value);
        let has_same_cases = stamp.cases.iter().all(|cases| has("cases", cases));
        (has("program", &stamp.program) && has_same_cases).then(|| Outcome {
            is_unchanged: true,
            ..Outcome::unpack(&record["outcome"])
        })
    }

    pub fn record(&self, stamp: Stamp, outcome: &Outcome) -> Result<(), Failure> {
        let record = Json::object([
            ("program", stamp.program.into()),
            ("cases", stamp.cases.into()),
            ("outcome", outcome.pack()),
        ]);
        files::create_folder(self.file.parent().unwrap_or(Path::new("")))?;
        files::replace(&self.file, record.to_string())
    }
}

/// Stands for the bundle and its compiler, and compiles nothing. `None` if bundling fails.
pub fn bundle_key(task: &Task, project: &Project, judge: &Judge) -> Option<String> {
    let request = Request {
        judge: Some(judge),
        language: Some(Language::Rust),
        check: false,
        ..Request::new(task.binary)
    };
    let key = in_subprocess(|| match bundle::submission(project, &request) {
        Ok(bundle) => Key::of((&bundle.text, bundle.fingerprint())).to_string(),
        Err(_) => String::new(),
    });
    key.ok().filter(|key| !key.is_empty())
}

/// Stands for what the files hold. Cases run to hundreds of megabytes, so they are read again
/// only once a size or a date has changed.
pub fn contents_key(paths: &[PathBuf], project: &Project) -> String {
    let size_and_date = |file: &PathBuf| {
        let metadata = file.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()))
    };
    let dated: Vec<_> = paths.iter().map(|it| (it, size_and_date(it))).collect();
    let (cache, question) = (Cache::new(&project.target_dir), Key::of(dated));
    cache.read(question).unwrap_or_else(|| {
        let each: Vec<_> = paths.iter().map(|it| files::hash(it).ok()).collect();
        let key = Key::of(each).to_string();
        cache.write(question, &key);
        key
    })
}
