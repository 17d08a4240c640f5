//! The runs of one problem, on disk.
//!
//! ```text
//! .onefile/runs/PROBLEM/7/main.rs        the submission, if there is one
//!                        /scores.txt     see `format`
//! ```
//!
//! A run claims its number by creating the folder, which only one process can do. Its scores
//! appear last and in one step, and never change. So runs at the same time need no lock, and a
//! run that is killed leaves only a folder that readers pass over.

mod format;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::run::{seconds_since_1970, CaseTable, Run};
use crate::cli::program::Failure;
use crate::judge::problem::Problem;
use crate::project::files;

const SCORES: &str = "scores.txt";
const SUBMISSIONS: [&str; 2] = ["main.rs", "main.c"];

pub struct Store {
    folder: PathBuf,
    /// Where a `scores.json` would be, which holds only each case's last score.
    last_scores: PathBuf,
    /// The cases of every run that has been read or is to be added.
    pub cases: CaseTable,
}

/// What a run has judged.
#[derive(Clone, Copy)]
pub struct Submission<'a> {
    /// Its name tells the language.
    pub file: &'a Path,
    pub text: &'a str,
}

#[derive(Default)]
pub struct History {
    /// The oldest first.
    pub runs: Vec<Run>,
    /// Why some runs are left out.
    pub faults: Vec<Failure>,
}

impl Store {
    /// A command with no problem has no crate, so its runs are kept in the user's cache.
    pub fn of(problem: &Problem) -> Store {
        let folder = match problem.project().zip(problem.name()) {
            Some((project, name)) => {
                let root = project.package.root();
                root.join(".onefile").join("runs").join(name)
            }
            None => problem.store().join("runs"),
        };
        Store {
            folder,
            last_scores: problem.store().join("scores.json"),
            cases: CaseTable::default(),
        }
    }

    pub fn history(&mut self) -> History {
        let mut history = History::default();
        history.faults.extend(self.import_last_scores().err());
        let numbers = self.numbers().unwrap_or_else(|fault| {
            history.faults.push(fault);
            Vec::new()
        });
        for number in numbers {
            let file = self.folder_of(number).join(SCORES);
            let read = match fs::read_to_string(&file) {
                Ok(text) => format::read(&text, &mut self.cases),
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                Err(error) => Err(error.to_string()),
            };
            match read {
                Ok(run) => history.runs.push(Run { number, ..run }),
                Err(cause) => history.faults.push(Failure::file("read", &file, cause)),
            }
        }
        history
    }

    /// Keeps the run, and returns the number that it has got.
    pub fn add(&self, run: &Run, submission: Option<Submission>) -> Result<u64, Failure> {
        let mut number = self.numbers()?.last().map_or(1, |last| last + 1);
        while !self.claim(number)? {
            number += 1;
        }
        self.fill(number, run, submission)?;
        Ok(number)
    }

    pub fn submission(&self, number: u64) -> Result<Vec<u8>, Failure> {
        let mut files = (SUBMISSIONS.iter()).map(|name| self.folder_of(number).join(name));
        let file = files.find(|file| file.exists()).ok_or(format!(
            "run {number} has no submission: it judged a command or a debug build, or it comes \
             from scores.json"
        ))?;
        fs::read(&file).map_err(|error| Failure::file("read", &file, error))
    }

    fn folder_of(&self, number: u64) -> PathBuf {
        self.folder.join(number.to_string())
    }

    /// In rising order, with those that are claimed and not yet filled.
    fn numbers(&self) -> Result<Vec<u64>, Failure> {
        let entries = match fs::read_dir(&self.folder) {
            Ok(entries) => entries.flatten(),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(Failure::file("read", &self.folder, error)),
        };
        let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
        let mut numbers: Vec<u64> = numbers.map(u64::from).collect();
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }

    /// False if another run has this number.
    fn claim(&self, number: u64) -> Result<bool, Failure> {
        if !self.folder.exists() {
            files::create_folder(&self.folder)?;
            files::write(&self.folder.join(".gitignore"), "*\n")?;
        }
        let folder = self.folder_of(number);
        match fs::create_dir(&folder) {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(error) => Err(Failure::file("create", &folder, error)),
        }
    }

    fn fill(&self, number: u64, run: &Run, submission: Option<Submission>) -> Result<(), Failure> {
        let folder = self.folder_of(number);
        if let Some(Submission { file, text }) = submission {
            files::write(&folder.join(file.file_name().unwrap_or_default()), text)?;
        }
        files::replace(&folder.join(SCORES), format::write(run, &self.cases))
    }

    /// Makes `scores.json` the first run. It is then renamed, so that it stays deleted if the user
    /// deletes the runs.
    fn import_last_scores(&mut self) -> Result<(), Failure> {
        let file = &self.last_scores;
        if !file.exists() || !self.numbers()?.is_empty() {
            return Ok(());
        }
        let mut read = || -> io::Result<Run> {
            let results = format::read_last_scores(&fs::read_to_string(file)?, &mut self.cases);
            Ok(Run {
                ended: seconds_since_1970(file.metadata()?.modified()?),
                note: "from scores.json".to_owned(),
                results: results.map_err(io::Error::other)?,
                ..Run::default()
            })
        };
        let run = read().map_err(|error| Failure::file("read", file, error))?;
        if self.claim(1)? {
            self.fill(1, &run, None)?;
            let _ = fs::rename(file, file.with_extension("imported.json"));
        }
        Ok(())
    }
}
