//! A failing input: how it is cut down to one test, shown, and saved as a case.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::recipe::{Measure, Recipe};
use super::trial::{Outcome, Trials};
use crate::cli::program::{print, Failure};
use crate::cli::terminal::{counted, short_path, Palette};
use crate::judge::cases::Case;
use crate::judge::compare::Files;
use crate::judge::multitest;
use crate::judge::problem::package::Home;
use crate::judge::referee::verdict::Judgement;
use crate::judge::report::{indented, row};
use crate::judge::small_failure;
use crate::project::rustc::Scratch;

pub struct Finding {
    pub recipe: Recipe,
    pub measure: Measure,
    pub judgement: Judgement,
    pub needs_checks: bool,
    pub case: Case,
    output: Option<PathBuf>,
    /// Where it stood in the generator's input, if it was cut out.
    place: Option<multitest::Place>,
    _files: Scratch,
}

impl Finding {
    /// Keeps the last trial, which has failed.
    pub fn of(trials: &Trials, recipe: &Recipe, outcome: Outcome) -> Result<Finding, Failure> {
        let case = trials.case(!outcome.is_unanswered);
        let output = small_failure::output_of(trials.referee);
        Ok(Finding {
            needs_checks: outcome.needs_checks,
            ..Finding::keep(recipe, outcome.judgement, case, output.as_deref())?
        })
    }

    fn keep(
        recipe: &Recipe,
        judgement: Judgement,
        case: Case,
        output: Option<&Path>,
    ) -> Result<Finding, Failure> {
        let files = Scratch::new()?;
        // A run that went wrong may have left no answer or no output.
        let moved = |file: &Path, name| {
            let kept = files.path.join(name);
            fs::rename(file, &kept).ok().map(|()| kept)
        };
        let case = Case {
            input: moved(&case.input, "input").unwrap_or_default(),
            expected: case.expected.as_deref().and_then(|it| moved(it, "answer")),
            ..case
        };
        Ok(Finding {
            recipe: recipe.clone(),
            measure: Measure::of(&case.input)?,
            judgement,
            needs_checks: false,
            case,
            output: output.and_then(|it| moved(it, "output")),
            place: None,
            _files: files,
        })
    }

    /// The failing test alone, if the input has several and it is certain which.
    pub fn isolated(self, trials: &Trials) -> Result<Finding, Failure> {
        let reference = trials.reference_referee();
        let found = multitest::isolate(trials.referee, reference, &self.case, &self.judgement);
        // After an interrupt, the whole input is still worth saving.
        let Ok(Some(test)) = found else {
            return Ok(self);
        };
        Ok(Finding {
            place: Some(test.place),
            needs_checks: self.needs_checks,
            ..Finding::keep(&self.recipe, test.judgement, test.case, Some(&test.output))?
        })
    }

    pub fn is_cut_out(&self) -> bool {
        self.place.is_some()
    }

    /// Its verdict, and the lines that show the cause.
    pub fn show(&self) -> Result<(), Failure> {
        let mut name = self.recipe.to_string();
        if let Some(place) = self.place {
            name += &format!(", {place}");
        }
        let mut lines = Vec::from_iter(self.place.and_then(|place| place.remark()));
        if self.needs_checks {
            lines.push("It fails in a build with overflow checks, as --debug makes.".to_owned());
        }
        lines.extend(self.evidence());
        print(row(&name, &self.judgement, None, Palette::stdout()) + &indented(&lines))
    }

    pub fn evidence(&self) -> Vec<String> {
        small_failure::with_input(&self.case, self.output.as_deref(), &self.judgement)
    }

    /// Adds it to the cases, unless one of them has this input. Returns what to tell the user.
    pub fn save(&self, home: &Home) -> Result<String, Failure> {
        (self.save_in(home)).map_err(|error| Failure::file("save the case in", &home.folder, error))
    }

    fn save_in(&self, home: &Home) -> io::Result<String> {
        fs::create_dir_all(&home.folder)?;
        let size = counted(self.measure.bytes, "byte");
        let is_input = |path: &PathBuf| path.extension().is_some_and(|it| it == "in");
        let files = fs::read_dir(&home.folder)?.flatten().map(|it| it.path());
        let twin = files
            .filter(is_input)
            .filter(|it| is_same(it, &self.case.input))
            .min();
        let (lead, input) = match twin {
            Some(twin) => ("Already saved", twin),
            None => (
                "Saved",
                copy_new(&self.case.input, free_name(&home.folder))?,
            ),
        };
        let mut answers = ["out", "ans"]
            .map(|it| input.with_extension(it))
            .into_iter();
        let answer = match (&self.case.expected, answers.find(|it| it.exists())) {
            (None, None) => "no answer, since no reference gave one",
            (None, Some(_)) => "an answer beside it",
            (Some(new), Some(old)) if !is_same(new, &old) => {
                "an answer that is not the reference's"
            }
            (Some(new), old) => {
                if old.is_none() {
                    copy_new(new, input.with_extension(home.answer_extension))?;
                }
                "the reference's answer beside it"
            }
        };
        let input = short_path(input.strip_prefix(".").unwrap_or(&input));
        Ok(format!("{lead} as {input} ({size}), with {answer}\n"))
    }
}

fn is_same(expected: &Path, output: &Path) -> bool {
    Files { expected, output }.identical().unwrap_or(false)
}

/// The first `stress-N.in` that has neither an input nor an answer.
fn free_name(folder: &Path) -> PathBuf {
    let is_taken = |input: &PathBuf| {
        let files = ["in", "out", "ans"].map(|it| input.with_extension(it));
        files.iter().any(|file| file.symlink_metadata().is_ok())
    };
    let mut names = (1..).map(|number| folder.join(format!("stress-{number}.in")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn copy_new(source: &Path, target: PathBuf) -> io::Result<PathBuf> {
    let mut file = File::options().write(true).create_new(true).open(&target)?;
    io::copy(&mut File::open(source)?, &mut file)?;
    Ok(target)
}
