//! The validator's flags for each case: those of `problem.yaml`, and then those of the case's
//! own file or else of the nearest group that has any.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::cli::program::Failure;
use crate::judge::cases::{Case, Terms};
use crate::judge::compare::{finite_number, Leniency, Tolerance};
use crate::judge::package::stated::Ignored;
use crate::judge::package::yaml::{Fault, Node, Value};
use crate::project::judges::{Matching, Spacing};

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// Keys that have no bearing on a verdict.
const DESCRIPTIVE: &str = "input_validator_flags input_validator_args input_visualizer_args \
    output_visualizer_args full_feedback hint description";

pub struct Groups {
    data: PathBuf,
    /// Whether we stand in for Kattis's default validator, and so must understand the flags.
    is_default: bool,
    common: Terms,
    known: HashMap<PathBuf, Terms>,
    ignored: Ignored,
}

impl Groups {
    pub fn new(
        data: PathBuf,
        is_default: bool,
        flags: Option<&Node>,
        ignored: &mut Ignored,
    ) -> Result<Groups, Fault> {
        let tokens = Leniency::from(Matching {
            spacing: Spacing::Tokens,
            ignore_case: true,
        });
        let plain = Terms {
            leniency: Some(tokens),
            flags: Vec::new(),
        };
        Ok(Groups {
            data,
            is_default,
            common: flags.map_or(Ok(plain.clone()), |node| {
                extended(plain, node, is_default, ignored)
            })?,
            known: HashMap::new(),
            ignored: Ignored::default(),
        })
    }

    pub fn of_case(&mut self, case: &Case) -> Result<Terms, Failure> {
        let inherited = self.of_folder(case.input.parent().unwrap_or(&case.input))?;
        if case.input.with_extension("files").is_dir() {
            let files = case.input.with_extension("files");
            return Err(Failure::file(
                "give the program",
                &files,
                "it gets only its stdin",
            ));
        }
        self.amended(inherited, &case.input.with_extension("yaml"))
    }

    pub fn of_folder(&mut self, folder: &Path) -> Result<Terms, Failure> {
        if let Some(terms) = self.known.get(folder) {
            return Ok(terms.clone());
        }
        let mut terms = match folder.parent().filter(|_| folder != self.data) {
            Some(parent) => self.of_folder(parent)?,
            None => self.common.clone(),
        };
        for name in GROUP_FILES {
            terms = self.amended(terms, &folder.join(name))?;
        }
        self.known.insert(folder.to_owned(), terms.clone());
        Ok(terms)
    }

    fn amended(&mut self, mut terms: Terms, file: &Path) -> Result<Terms, Failure> {
        if !file.is_file() {
            return Ok(terms);
        }
        self.ignored.read_yaml(file, |top, ignored| {
            for (key, node) in top.entries()? {
                match (key, &node.value) {
                    // A map gives flags to one validator of several.
                    (
                        "output_validator_flags" | "output_validator_args",
                        Value::Text(_) | Value::List(_),
                    ) => {
                        terms = extended(self.common.clone(), node, self.is_default, ignored)?;
                    }
                    _ if DESCRIPTIVE.split(' ').any(|known| known == key) => {}
                    _ => ignored.add(key, node),
                }
            }
            Ok(terms)
        })
    }
}

fn extended(
    mut terms: Terms,
    flags: &Node,
    is_default: bool,
    ignored: &mut Ignored,
) -> Result<Terms, Fault> {
    terms
        .flags
        .extend(flags.words()?.into_iter().map(str::to_owned));
    if is_default {
        terms.leniency = Some(leniency(&terms.flags, flags, ignored)?);
    }
    Ok(terms)
}

/// What the default validator does with these flags. `node` is where to point the user.
fn leniency(flags: &[String], node: &Node, ignored: &mut Ignored) -> Result<Leniency, Fault> {
    let (mut spacing, mut ignore_case) = (Spacing::Tokens, true);
    let (mut absolute, mut relative) = (None, None);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut error = || {
            let number = flags.next().and_then(|word| finite_number(word));
            let missing = || node.fault(format!("`{flag}` needs a number from 0 up"));
            number
                .filter(|&error| error >= 0.0)
                .ok_or_else(missing)
                .map(Some)
        };
        match flag.as_str() {
            "case_sensitive" => ignore_case = false,
            "space_change_sensitive" => spacing = Spacing::Exact,
            "float_absolute_tolerance" => absolute = error()?,
            "float_relative_tolerance" => relative = error()?,
            "float_tolerance" => [absolute, relative] = [error()?; 2],
            _ => ignored.add(flag, node),
        }
    }
    Ok(Leniency {
        matching: Matching {
            spacing,
            ignore_case,
        },
        tolerance: Tolerance::for_all_numbers(absolute, relative),
    })
}
