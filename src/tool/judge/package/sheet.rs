//! One file that holds a problem's samples, as cargo-compete and cph keep them.

use std::path::{Path, PathBuf};

use super::files::{entries_of, has_extension, read_text};
use super::stated::Stated;
use crate::cli::files;
use crate::cli::json::Json;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::short_path;
use crate::judge::cases::{Case, Terms};

#[derive(Default)]
pub struct Sheet {
    pub stated: Stated,
    /// For the cases that have none of their own.
    pub terms: Terms,
    pub samples: Vec<Sample>,
}

#[derive(Default)]
pub struct Sample {
    pub name: String,
    pub input: String,
    pub expected: Option<String>,
    pub terms: Option<Terms>,
}

impl Sample {
    /// Writes its files into `folder`, under `number`.
    pub fn into_case(self, number: usize, folder: &Path, terms: &Terms) -> Result<Case, Failure> {
        let write = |extension: &str, text: String| {
            let path = folder.join(format!("sample-{number}.{extension}"));
            files::write(&path, text)?;
            Ok::<_, Failure>(path)
        };
        Ok(Case {
            // `--save-output` makes a file name of it.
            name: match self.name.as_str() {
                "" => number.to_string(),
                name => name.replace(['/', '\\', ':'], "_"),
            },
            input: write("in", self.input)?,
            expected: self.expected.map(|text| write("out", text)).transpose()?,
            terms: self.terms.unwrap_or_else(|| terms.clone()),
        })
    }
}

/// The sheets in `folder`, the newest first: cph leaves the old one behind when a source moves.
pub fn sheets_in(folder: &Path) -> Vec<PathBuf> {
    let is_suite = |line: &str| {
        let kind = line
            .strip_prefix("type:")
            .and_then(|rest| rest.split_whitespace().next());
        matches!(kind, Some("Batch" | "Interactive"))
    };
    let mut files = entries_of(folder);
    files.retain(|file| match has_extension(file, &["yml"]) {
        true => {
            folder.ends_with("testcases")
                || read_text(file).is_ok_and(|text| text.lines().any(is_suite))
        }
        false => has_extension(file, &["prob"]),
    });
    let modified = |file: &PathBuf| file.metadata().and_then(|data| data.modified()).ok();
    files.sort_by_cached_key(|file| std::cmp::Reverse(modified(file)));
    files
}

/// What a sheet is named after: `a` for `a.yml`, and for cph's `.a.rs_HASH.prob`.
pub fn subject(sheet: &Path) -> Option<&str> {
    let stem = sheet.file_stem()?.to_str()?;
    match has_extension(sheet, &["prob"]) {
        true => Some(stem.strip_prefix('.')?.rsplit_once('.')?.0),
        false => Some(stem),
    }
}

pub fn read_cph(file: &Path) -> Result<Sheet, Failure> {
    let wrong = |cause: &str| Failure::file("read", file, cause);
    let json = Json::parse(&read_text(file)?).map_err(|cause| wrong(&cause))?;
    let sample = |test: &Json| {
        Some(Sample {
            input: test["input"].as_str()?.to_owned(),
            expected: test["output"].as_str().map(str::to_owned),
            ..Sample::default()
        })
    };
    let samples: Option<Vec<Sample>> = json["tests"].items().iter().map(sample).collect();
    if json["customCheckerPath"]
        .as_str()
        .is_some_and(|path| !path.is_empty())
    {
        let name = short_path(file);
        note(format_args!(
            "warning: {name}: not honoured: `customCheckerPath`"
        ));
    }
    let positive = |key| json[key].as_f64().filter(|&number| number > 0.0);
    Ok(Sheet {
        stated: Stated {
            seconds: positive("timeLimit").map(|milliseconds| milliseconds / 1000.0),
            memory_megabytes: positive("memoryLimit"),
            interactive: json["interactive"].as_bool() == Some(true),
            ..Stated::default()
        },
        terms: Terms::default(),
        samples: samples.ok_or_else(|| wrong("a test has no `input`"))?,
    })
}
