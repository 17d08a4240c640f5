//! A checkout of yosupo06/library-checker-problems. It has a folder `CATEGORY/NAME` for each
//! problem, and no cases: its `generate.py` makes those, as `in/*.in` and `out/*.out`.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::cli::json::Json;
use crate::cli::lock::Lock;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::{printable, short_path};
use crate::cli::units::MEGABYTE;
use crate::judge::process::{self, Limits, Program};
use crate::project::package::string;
use crate::project::rustc::Scratch;

const SCRIPT: &str = "generate.py";
const HASHES: &str = "hash.json";
/// The reference solutions recurse deeply, and on Linux the script leaves their stack to us.
const SCRIPT_LIMITS: Limits = Limits {
    time: Duration::from_secs(3600),
    memory: 16 * 1024 * MEGABYTE,
    stack: 1024 * MEGABYTE,
    output: 1024 * MEGABYTE,
};
/// How the SHA-256 of an empty file starts.
const HASH_OF_NOTHING: &str = "e3b0c44298fc1c14";
/// How much of a failed script's output is shown. It ends with the cause.
const LINES_QUOTED: usize = 8;

pub struct Checkout {
    root: PathBuf,
    problems: Vec<PathBuf>,
}

/// One problem of a checkout.
pub struct ProblemFolder {
    root: PathBuf,
    name: String,
    pub folder: PathBuf,
}

/// The problem's name, if `url` is one of Library Checker's.
pub fn problem_name(url: &str) -> Option<&str> {
    let (host, path) = url.split_once("://")?.1.split_once('/')?;
    let name = path.strip_prefix("problem/")?.split(['/', '?', '#']).next();
    name.filter(|_| host.to_ascii_lowercase().ends_with("judge.yosupo.jp"))
}

impl Checkout {
    pub fn open(path: &Path) -> Result<Checkout, Failure> {
        fs::read_dir(path).map_err(|error| Failure::file("read", path, error))?;
        let root = std::env::current_dir()?.join(path);
        let categories = entries(&root).into_iter();
        let mut problems: Vec<PathBuf> = categories.flat_map(|it| entries(&it)).collect();
        problems.retain(|folder| folder.join("info.toml").is_file());
        if problems.is_empty() {
            return Err(Failure::new(format!(
                "{} is no checkout of yosupo06/library-checker-problems: it has no \
                 CATEGORY/NAME/info.toml",
                short_path(path)
            )));
        }
        Ok(Checkout { root, problems })
    }

    pub fn problem(&self, name: &str) -> Result<ProblemFolder, Failure> {
        let is_named = |folder: &&PathBuf| folder.file_name() == Some(name.as_ref());
        let folder = self.problems.iter().find(is_named).ok_or_else(|| {
            let (root, name) = (short_path(&self.root), printable(name));
            format!("{root} has no problem `{name}`; correct the address, or pull the checkout")
        })?;
        Ok(ProblemFolder {
            root: self.root.clone(),
            name: name.to_owned(),
            folder: folder.clone(),
        })
    }
}

impl ProblemFolder {
    /// The files that fix its limits, its checker and, by their hashes, its cases.
    pub fn definition(&self) -> Vec<PathBuf> {
        let own = ["info.toml", HASHES, "checker.cpp"].map(|name| self.folder.join(name));
        [&own[..], &[self.root.join("common").join("testlib.h")]].concat()
    }

    /// The inputs and answers that have been made.
    pub fn cases(&self) -> Vec<PathBuf> {
        ["in", "out"]
            .map(|name| entries(&self.folder.join(name)))
            .concat()
    }

    /// Several programs may share the problem, so one makes its cases while the others wait.
    pub fn make_missing_cases(&self) -> Result<(), Failure> {
        let _lock = Lock::exclusive(&self.folder)?;
        self.remove_wrongly_empty_files();
        if self.has_cases() {
            return Ok(());
        }
        note(format_args!(
            "Making the cases of {}",
            printable(&self.name)
        ));
        let before = self.answers_with_times();
        let made = self.run_script();
        if made.is_err() {
            // The script would take an answer that was cut short for a whole one.
            for written in self
                .answers_with_times()
                .iter()
                .filter(|it| !before.contains(it))
            {
                let _ = fs::remove_file(&written.0);
            }
        }
        made
    }

    /// Whether each file that `hash.json` lists has been made since that last changed.
    fn has_cases(&self) -> bool {
        let (listed, date) = (self.listed_files(), modified(&self.folder.join(HASHES)));
        let is_fresh = |(file, _): &(PathBuf, String)| file.exists() && modified(file) >= date;
        !entries(&self.folder.join("out")).is_empty() && listed.iter().all(is_fresh)
    }

    /// Run by hand with a small stack, the script leaves an empty answer where the reference has
    /// crashed, and makes it again only once it is gone.
    fn remove_wrongly_empty_files(&self) {
        for (file, hash) in self.listed_files() {
            if file.metadata().is_ok_and(|it| it.len() == 0) && !hash.starts_with(HASH_OF_NOTHING) {
                let _ = fs::remove_file(file);
            }
        }
    }

    /// Each input and answer that the problem should have, with its SHA-256.
    fn listed_files(&self) -> Vec<(PathBuf, String)> {
        let text = fs::read_to_string(self.folder.join(HASHES)).unwrap_or_default();
        let place = |(name, hash): &(String, Json)| {
            let name = Path::new(name);
            let folder = self.folder.join(name.extension()?);
            Some((folder.join(name.file_name()?), string(hash)))
        };
        let hashes = Json::parse(&text).unwrap_or(Json::Null);
        hashes.members().iter().filter_map(place).collect()
    }

    fn answers_with_times(&self) -> Vec<(PathBuf, Option<SystemTime>)> {
        let answers = entries(&self.folder.join("out")).into_iter();
        answers
            .map(|file| (file.clone(), modified(&file)))
            .collect()
    }

    fn run_script(&self) -> Result<(), Failure> {
        let (script, scratch) = (self.root.join(SCRIPT), Scratch::new()?);
        let (program, output) = (
            Program::Words(Program::python(&script)),
            scratch.path.join("output"),
        );
        let arguments = ["-p", &self.name].map(OsStr::new);
        let run = process::run(&program, &arguments, None, &output, SCRIPT_LIMITS)?;
        let Some(fault) = run.fault() else {
            return Ok(());
        };
        let said = String::from_utf8_lossy(&run.stderr_end);
        let lines: Vec<String> = said.lines().map(printable).collect();
        let mut message = format!("{SCRIPT} {fault}\n");
        message += &lines[lines.len().saturating_sub(LINES_QUOTED)..].join("\n");
        if !self.answers_with_times().is_empty() {
            let (script, name) = (short_path(&script), printable(&self.name));
            message += &format!("\nTo start afresh, run: python3 {script} --clean -p {name}");
        }
        Err(message.into())
    }
}

/// Sorted. What is no folder has none.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|it| it.modified()).ok()
}
