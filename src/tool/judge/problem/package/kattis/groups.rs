//! The settings of each folder of cases, and of each case. A key is inherited from the nearest
//! folder above that has it, but for those that say what a 2025-09 group is worth.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::flags;
use super::manifest::Manifest;
use crate::cli::program::Failure;
use crate::judge::cases::{Case, Terms};
use crate::judge::compare::finite_number;
use crate::judge::problem::package::grading::Aggregation;
use crate::judge::problem::package::unknown::Unknown;
use crate::judge::problem::package::yaml::{Fault, Node};

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// Keys that have no bearing on a verdict.
const DESCRIPTIVE: &str = "input_validator_flags input_validator_args input_visualizer_args \
    output_visualizer_args answer_validator_args full_feedback hint description";
/// The grader's flags that let a group pass although a case has failed.
const FORGIVING: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

#[derive(Clone, Default)]
pub struct Settings {
    pub terms: Terms,
    pub legacy: LegacyScoring,
    pub own: OwnScoring,
}

#[derive(Clone, Default)]
pub struct LegacyScoring {
    pub continues: bool,
    pub has_custom_grader: bool,
    pub grader_flags: Vec<String>,
    pub accept_score: Option<f64>,
    pub reject_score: f64,
    pub maximum: Option<f64>,
}

#[derive(Clone, Default)]
pub struct OwnScoring {
    pub has_file: bool,
    /// Infinite if it is `unbounded`.
    pub max_score: Option<f64>,
    pub aggregation: Option<Aggregation>,
    pub required: Vec<String>,
}

pub struct Groups<'a> {
    data: &'a Path,
    manifest: &'a Manifest,
    /// Whether we stand in for Kattis's default validator, and so must understand the flags.
    is_default: bool,
    common: Settings,
    known: HashMap<PathBuf, Settings>,
    unknown: Unknown,
    /// Drafts of the later versions kept the legacy keys for a while.
    pub scores_as_legacy: bool,
}

impl<'a> Groups<'a> {
    pub fn new(data: &'a Path, manifest: &'a Manifest, is_default: bool) -> Result<Self, Failure> {
        let mut groups = Groups {
            data,
            manifest,
            is_default,
            common: Settings::default(),
            known: HashMap::new(),
            unknown: Unknown::default(),
            scores_as_legacy: manifest.is_legacy,
        };
        let mut terms = Terms::default();
        let flagged = groups.set_flags(&mut terms, Vec::new(), manifest.flags.0);
        flagged.map_err(|fault| Manifest::blame(data.parent().unwrap_or(data), fault))?;
        groups.common.terms = terms;
        Ok(groups)
    }

    pub fn of_case(&mut self, case: &Case) -> Result<Terms, Failure> {
        let mut settings = self.of_folder(case.input.parent().unwrap_or(&case.input))?;
        self.amend(&mut settings, &case.input.with_extension("yaml"))?;
        settings.terms.needs_answer = true;
        let files = case.input.with_extension("files");
        settings.terms.files = files.is_dir().then_some(files);
        Ok(settings.terms)
    }

    pub fn of_folder(&mut self, folder: &Path) -> Result<Settings, Failure> {
        if let Some(settings) = self.known.get(folder) {
            return Ok(settings.clone());
        }
        let mut settings = match folder.parent().filter(|_| folder != self.data) {
            Some(parent) => self.of_folder(parent)?,
            None => self.common.clone(),
        };
        settings.own = OwnScoring::default();
        for name in GROUP_FILES {
            self.amend(&mut settings, &folder.join(name))?;
        }
        self.known.insert(folder.to_owned(), settings.clone());
        Ok(settings)
    }

    fn amend(&mut self, settings: &mut Settings, file: &Path) -> Result<(), Failure> {
        if !file.is_file() {
            return Ok(());
        }
        settings.own.has_file = true;
        let mut unknown = std::mem::take(&mut self.unknown);
        unknown.read_yaml(file, &self.manifest.constants, |top, unknown| {
            let mut entries = top.entries()?.into_iter();
            entries.try_for_each(|(key, node)| self.read_key(settings, key, node, unknown))
        })?;
        self.unknown = unknown;
        Ok(())
    }

    fn read_key(
        &mut self,
        Settings { terms, legacy, own }: &mut Settings,
        key: &str,
        node: &Node,
        unknown: &mut Unknown,
    ) -> Result<(), Fault> {
        match key {
            "output_validator_flags" | "output_validator_args" => {
                self.set_flags(terms, flags::words(node)?, node.line)?
            }
            "args" => terms.arguments = flags::words(node)?,
            "max_score" if node.text()? == "unbounded" => own.max_score = Some(f64::INFINITY),
            "max_score" => own.max_score = Some(number(node)?),
            "score_aggregation" => own.aggregation = Some(aggregation(node)?),
            "require_pass" => own.required = flags::words(node)?,
            "static_validation_score" | "static_validator_args" => {
                return Err(node.refusal("static validation"))
            }
            _ if legacy.read_key(key, node)? => {
                self.scores_as_legacy = true;
                if !self.manifest.is_scored && legacy.may_forgive() {
                    return Err(node.refusal(format!("`{key}` in a problem without scores")));
                }
            }
            _ if DESCRIPTIVE.split(' ').any(|known| known == key) => {}
            _ => unknown.add(key, node),
        }
        Ok(())
    }

    /// The package's flags come first, and then `more`.
    fn set_flags(&self, terms: &mut Terms, more: Vec<String>, line: usize) -> Result<(), Fault> {
        terms.flags = [self.manifest.flags.1.clone(), more].concat();
        // If an option overrules the package's validator, we compare as the default one does.
        let understood = if self.is_default {
            &terms.flags[..]
        } else {
            &[]
        };
        terms.leniency = Some(flags::leniency(understood, line)?);
        Ok(())
    }
}

impl LegacyScoring {
    /// False if the key is none of its own.
    fn read_key(&mut self, key: &str, node: &Node) -> Result<bool, Fault> {
        match key {
            "on_reject" => self.continues = node.text()? == "continue",
            "grading" => self.has_custom_grader = node.text()? == "custom",
            "grader_flags" => self.grader_flags = flags::words(node)?,
            "accept_score" => self.accept_score = Some(number(node)?),
            "reject_score" => self.reject_score = number(node)?,
            "range" => self.maximum = node.words()?.last().and_then(|it| finite_number(it)),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn may_forgive(&self) -> bool {
        self.has_custom_grader
            || self
                .grader_flags
                .iter()
                .any(|it| FORGIVING.contains(&&**it))
    }
}

fn number(node: &Node) -> Result<f64, Fault> {
    let text = node.text()?;
    finite_number(text).ok_or_else(|| node.fault(format!("expected a number, not `{text}`")))
}

fn aggregation(node: &Node) -> Result<Aggregation, Fault> {
    match node.text()? {
        "pass-fail" => Ok(Aggregation::AllOrNothing),
        "sum" => Ok(Aggregation::Sum),
        "min" => Ok(Aggregation::Least),
        _ => Err(node.fault("expected `pass-fail`, `sum` or `min`")),
    }
}
