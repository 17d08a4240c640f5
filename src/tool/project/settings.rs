//! `[package.metadata.onefile]`. `judge/manual/keys.md` describes the keys.

use std::path::{Path, PathBuf};

use super::judges::{self, Judge};
use super::package::Package;
use super::table::Table;
use crate::cli::json::Json;

const KEYS: &str = "rustfmt minify exclude judge judges problems library-checker";
const PROBLEM_KEYS: &str = "title url judge time-limit memory-limit stack-limit checker generator \
    reference interactor interactive exact tokens ignore-case tolerance dir input-file output-file \
    output-limit tester objective self-scored minify";

pub struct Settings {
    /// Whether plain bundles go through rustfmt.
    pub rustfmt: bool,
    /// Whether every bundle is minified whole.
    pub minify: bool,
    /// Crates that the judge provides.
    pub exclude: Vec<String>,
    /// The judge of a problem that names none.
    pub judge: Option<String>,
    /// The built-in judges, with the user's changes and additions.
    pub judges: Vec<Judge>,
    pub problems: Vec<ProblemKeys>,
    /// A checkout of Library Checker's problems, from the workspace's folder.
    pub library_checker: Option<PathBuf>,
}

#[derive(Clone, Debug, Default)]
pub struct ProblemKeys {
    /// Also the name of its binary.
    pub name: String,
    pub title: Option<String>,
    /// The address of its statement.
    pub url: Option<String>,
    pub judge: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    /// In MB.
    pub stack_limit: Option<f64>,
    /// In MB.
    pub output_limit: Option<f64>,
    /// The file that the program reads in place of its stdin.
    pub input_file: Option<String>,
    /// The file that it writes in place of its stdout.
    pub output_file: Option<String>,
    pub minify: Option<bool>,
    pub checker: Option<String>,
    pub generator: Option<String>,
    pub reference: Option<String>,
    pub interactor: Option<String>,
    pub tester: Option<String>,
    /// `min` or `max`.
    pub objective: Option<String>,
    /// Whether the program prints its own score on stderr.
    pub self_scored: bool,
    /// It may be known to be so while it has no interactor yet.
    pub interactive: bool,
    pub exact: bool,
    pub tokens: bool,
    pub ignore_case: Option<bool>,
    pub tolerance: Option<f64>,
    /// Its cases: `dir`, or else `judge/<name>`, from the package's folder.
    pub folder: PathBuf,
}

impl ProblemKeys {
    /// What an empty table would declare.
    pub fn named(name: &str, package: &Package) -> ProblemKeys {
        ProblemKeys {
            name: name.to_owned(),
            folder: package.root().join("judge").join(name),
            ..ProblemKeys::default()
        }
    }
}

impl Settings {
    /// `workspace` is `[workspace.metadata.onefile]`, which gives every member its defaults.
    pub fn read(package: &Package, workspace: &Json) -> Result<Settings, String> {
        let mut settings = Settings {
            rustfmt: false,
            minify: false,
            exclude: Vec::new(),
            judge: None,
            judges: judges::built_in(),
            problems: Vec::new(),
            library_checker: None,
        };
        let own = &package.json["metadata"]["onefile"];
        let tables = [
            ("workspace", workspace, Path::new("")),
            ("package", own, package.root()),
        ];
        for (owner, json, folder) in tables {
            Table::new(format!("{owner}.metadata.onefile"), json, KEYS)
                .and_then(|table| settings.add(&table, package, folder))
                .map_err(|cause| format!("{}: {cause}", package.manifest.display()))?;
        }
        Ok(settings)
    }

    /// `folder` holds the table's manifest.
    fn add(&mut self, table: &Table, package: &Package, folder: &Path) -> Result<(), String> {
        if let Some(path) = table.text("library-checker")? {
            self.library_checker = Some(folder.join(path));
        }
        self.rustfmt = table.flag("rustfmt")?.unwrap_or(self.rustfmt);
        self.minify = table.flag("minify")?.unwrap_or(self.minify);
        self.exclude
            .extend(table.list("exclude")?.unwrap_or_default());
        for (name, judge) in table.children("judges", judges::KEYS)? {
            self.add_judge(&name.to_lowercase(), &judge)?;
        }
        self.judge = self.judge_in(table)?.or(self.judge.take());
        for (name, problem) in table.children("problems", PROBLEM_KEYS)? {
            self.add_problem(name, &problem, package)?;
        }
        Ok(())
    }

    fn add_problem(&mut self, name: &str, table: &Table, package: &Package) -> Result<(), String> {
        let is_set = |key| table.flag(key).map(|flag| flag == Some(true));
        let file_name = |key| {
            let plain = |name: &str| is_file_name(name).then(|| name.to_owned());
            table.word(key, "a file's name, with no folder", plain)
        };
        let direction = |word: &str| matches!(word, "min" | "max").then(|| word.to_owned());
        let interactor = table.text("interactor")?;
        let mut problem = ProblemKeys {
            title: table.text("title")?,
            url: table.text("url")?,
            judge: self.judge_in(table)?,
            time_limit: table.positive("time-limit")?,
            memory_limit: table.positive("memory-limit")?,
            stack_limit: table.positive("stack-limit")?,
            output_limit: table.positive("output-limit")?,
            input_file: file_name("input-file")?,
            output_file: file_name("output-file")?,
            minify: table.flag("minify")?,
            tester: table.text("tester")?,
            objective: table.word("objective", "`min` or `max`", direction)?,
            self_scored: is_set("self-scored")?,
            checker: table.text("checker")?,
            generator: table.text("generator")?,
            reference: table.text("reference")?,
            interactive: is_set("interactive")? || interactor.is_some(),
            interactor,
            exact: is_set("exact")?,
            tokens: is_set("tokens")?,
            ignore_case: table.flag("ignore-case")?,
            tolerance: table.positive("tolerance")?,
            ..ProblemKeys::named(name, package)
        };
        if let Some(dir) = table.text("dir")? {
            problem.folder = package.root().join(dir);
        }
        self.problems.push(problem);
        Ok(())
    }

    fn add_judge(&mut self, name: &str, table: &Table) -> Result<(), String> {
        let known = self.judges.iter().position(|judge| judge.name == name);
        let index = known.unwrap_or_else(|| {
            self.judges.push(Judge::named(name));
            self.judges.len() - 1
        });
        self.judges[index].amend(table)
    }

    /// The value of the key `judge`, which must name one.
    fn judge_in(&self, table: &Table) -> Result<Option<String>, String> {
        let name = table.text("judge")?;
        if let Some(name) = &name {
            judges::find(&self.judges, name)
                .map_err(|cause| format!("[{}]: {cause}", table.name))?;
        }
        Ok(name)
    }
}

/// Whether joining `name` to a folder gives a file directly in it, on every system.
pub fn is_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', ':', '\0'])
}
