//! A failing input: how it is shown, and saved as a case.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use super::trial::Recipe;
use crate::cli::program::{print, Failure};
use crate::cli::terminal::{counted, short_path, Palette};
use crate::judge::cases::Case;
use crate::judge::diff::quote_start;
use crate::judge::package::Home;
use crate::judge::referee::verdict::{labelled, Judgement};
use crate::judge::report::{indented, row};

/// Its files are those of `Trials::kept`.
pub struct Finding {
    pub recipe: Recipe,
    pub bytes: u64,
    pub judgement: Judgement,
}

impl Finding {
    /// Saves it and shows it. If it cannot be saved, it is still shown.
    pub fn conclude(&self, case: &Case, home: &Home) -> Result<(), Failure> {
        let saved = save(case, home)
            .map_err(|error| Failure::file("save the case in", &home.folder, error));
        let mut evidence = self.judgement.evidence.clone();
        evidence.extend(labelled("input", quote_start(&case.input)?));
        let name = self.recipe.to_string();
        print(row(&name, &self.judgement, None, Palette::stdout()) + &indented(&evidence))?;
        let (saved, size) = (short_path(&saved?), counted(self.bytes as usize, "byte"));
        let answer = match case.expected {
            Some(_) => "the reference's answer beside it",
            None => "no answer, since there is no reference",
        };
        print(format!("Saved as {saved} ({size}), with {answer}\n"))
    }
}

/// Copies the case to the first `stress-N` that is free, and returns its input.
fn save(case: &Case, home: &Home) -> io::Result<PathBuf> {
    fs::create_dir_all(&home.folder)?;
    let path =
        |number: usize, extension: &str| home.folder.join(format!("stress-{number}.{extension}"));
    let taken = |number| {
        ["in", "out", "ans"]
            .iter()
            .any(|extension| path(number, extension).symlink_metadata().is_ok())
    };
    let mut number = 1;
    while taken(number) {
        number += 1;
    }
    let sources = [&case.input].into_iter().chain(&case.expected);
    for (source, extension) in sources.zip(["in", home.answer_extension]) {
        let mut target = File::options()
            .write(true)
            .create_new(true)
            .open(path(number, extension))?;
        io::copy(&mut File::open(source)?, &mut target)?;
    }
    Ok(path(number, "in"))
}
