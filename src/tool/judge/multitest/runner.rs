//! Runs the programs on inputs that we put together. Whatever goes wrong gives `None`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::judge::cases::Case;
use crate::judge::referee::stderr::first_panic;
use crate::judge::referee::verdict::{Judgement, Verdict};
use crate::judge::referee::Referee;
use crate::project::text::without_mark;

/// Bytes. A larger file is not worth the time, or the memory.
const LARGEST_FILE: u64 = 16 << 20;

/// What a program printed, or if it crashed, words that tell this crash from others.
pub type Reading = Result<String, String>;

pub struct Runner<'a> {
    pub program: Referee<'a>,
    pub reference: Option<Referee<'a>>,
    pub whole: &'a Case,
    pub deadline: Instant,
}

impl Runner<'_> {
    /// Runs the program whose reading defines the format: the reference, if there is one.
    pub fn read(&self, input: &str) -> Option<Reading> {
        let reader = self.reference.unwrap_or(self.program);
        let run = reader.run(&self.case(input, None)?).ok()?;
        match run.verdict {
            Verdict::Accepted => text_of(&reader.output()).map(Ok),
            Verdict::RuntimeError => Some(Err(match first_panic(&run.stderr) {
                // The rest names the thread by a number that differs from run to run.
                Some(panic) => panic.places.concat() + &panic.message,
                None => run.reason + &String::from_utf8_lossy(&run.stderr),
            })),
            _ => None,
        }
    }

    /// Judges the program, and leaves the case's files and its output in the scratch folder.
    pub fn judge(&self, input: &str, expected: Option<&str>) -> Option<(Case, Judgement)> {
        let case = self.case(input, expected)?;
        let judgement = self.program.judge(&case).ok()?;
        (judgement.verdict != Verdict::Fail).then_some((case, judgement))
    }

    fn case(&self, input: &str, expected: Option<&str>) -> Option<Case> {
        if Instant::now() > self.deadline {
            return None;
        }
        let write = |name: &str, text: &str| -> Option<PathBuf> {
            let path = self.program.scratch.join(name);
            // Some file systems flush a file that was truncated, which is slow.
            let _ = fs::remove_file(&path);
            fs::write(&path, text).ok().map(|()| path)
        };
        Some(Case {
            input: write("input", input)?,
            expected: match expected {
                Some(text) => Some(write("answer", text)?),
                None => None,
            },
            ..self.whole.clone()
        })
    }
}

pub fn text_of(path: &Path) -> Option<String> {
    fs::metadata(path)
        .ok()
        .filter(|it| it.len() <= LARGEST_FILE)?;
    Some(without_mark(&fs::read_to_string(path).ok()?).to_owned())
}
