//! `problem.yaml`, and the files in which tools record a time limit.

use std::path::Path;
use std::time::Duration;

use super::flags;
use crate::cli::program::Failure;
use crate::cli::units::{bytes, duration};
use crate::judge::problem::package::files::{assignments, located, positive, read_text};
use crate::judge::problem::package::unknown::Unknown;
use crate::judge::problem::package::yaml::{Fault, Node, Value};
use crate::judge::problem::stated::Stated;
use crate::judge::score::Objective;

const KATTIS: &str = "problem.yaml";
const DOMJUDGE: &str = "domjudge-problem.ini";
pub const MANIFESTS: [&str; 2] = [KATTIS, DOMJUDGE];

/// Keys that have no bearing on the verdict of a program that has been built.
const DESCRIPTIVE: &str = "name uuid version author credits source source_url license \
    rights_owner keywords embargo_until languages allow_file_writing libraries";
const IDLE_LIMITS: &str = "time_safety_margin compilation_time compilation_memory \
    validation_memory validation_output";

#[derive(Default)]
pub struct Manifest {
    pub stated: Stated,
    pub is_legacy: bool,
    pub is_scored: bool,
    /// The line that does.
    pub asks_for_validator: Option<usize>,
    /// The line of the validator's flags, and those.
    pub flags: (usize, Vec<String>),
    pub constants: Vec<(String, String)>,
    pub time_resolution: f64,
    pub validation_time: Option<Duration>,
    pub code_limit: Option<usize>,
    time_multiplier: Option<f64>,
    is_multi_pass: bool,
    passes: Option<usize>,
}

impl Manifest {
    pub fn read(root: &Path) -> Result<Manifest, Failure> {
        let mut manifest = Manifest {
            is_legacy: true,
            time_resolution: 1.0,
            ..Manifest::default()
        };
        let [kattis, domjudge, recorded] = [KATTIS, DOMJUDGE, ".timelimit"].map(|it| root.join(it));
        if kattis.is_file() {
            Unknown::default().read_yaml(&kattis, &[], |top, unknown| {
                manifest.read_keys(top, unknown)
            })?;
        }
        if domjudge.is_file() {
            let read = manifest.read_domjudges(&read_text(&domjudge)?);
            read.map_err(|fault| located(&domjudge, fault))?;
        }
        if manifest.stated.time.is_none() && recorded.is_file() {
            let seconds = Unknown::default().read_yaml(&recorded, &[], |it, _| it.positive())?;
            manifest.stated.time = Some(duration(seconds));
        }
        Ok(manifest)
    }

    /// A fault at this line of `problem.yaml`.
    pub fn blame(root: &Path, fault: Fault) -> Failure {
        located(&root.join(KATTIS), fault)
    }

    pub fn time_multiplier(&self) -> f64 {
        let usual = if self.is_legacy { 5.0 } else { 2.0 };
        self.time_multiplier.unwrap_or(usual)
    }

    pub fn further_passes(&self) -> usize {
        match self.is_multi_pass {
            true => self.passes.unwrap_or(2).saturating_sub(1),
            false => 0,
        }
    }

    fn read_keys(&mut self, top: &Node, unknown: &mut Unknown) -> Result<(), Fault> {
        for (key, node) in top.entries()? {
            match key {
                "problem_format_version" => {
                    // Later versions go by their dates.
                    self.is_legacy = !node.text()?.starts_with(|it: char| it.is_ascii_digit())
                }
                "type" | "validation" => self.read_kind(node)?,
                "validator_flags" => self.flags = (node.line, flags::words(node)?),
                "limits" => self.read_limits(node, unknown)?,
                "constants" => self.read_constants(node)?,
                "grading" | "scoring" => {
                    let objective = node.get("objective").map(Node::text).transpose()?;
                    self.stated.objective = objective.and_then(Objective::from_name);
                }
                _ if DESCRIPTIVE.split(' ').any(|known| known == key) => {}
                _ => unknown.add(key, node),
            }
        }
        if self.is_scored {
            self.stated.objective.get_or_insert(Objective::Max);
        }
        Ok(())
    }

    fn read_kind(&mut self, node: &Node) -> Result<(), Fault> {
        for word in node.words()? {
            match word {
                "pass-fail" | "default" | "score" | "custom" => {}
                "scoring" => self.is_scored = true,
                "interactive" => self.stated.interactive = true,
                "multi-pass" => self.is_multi_pass = true,
                _ => return Err(node.fault(format!("onefile cannot judge `{word}` problems"))),
            }
            if matches!(word, "custom" | "interactive" | "multi-pass") {
                self.asks_for_validator = Some(node.line);
            }
        }
        Ok(())
    }

    fn read_limits(&mut self, limits: &Node, unknown: &mut Unknown) -> Result<(), Fault> {
        for (key, node) in limits.entries()? {
            match key {
                "time_limit" => self.stated.time = Some(duration(node.positive()?)),
                "memory" => self.stated.memory = Some(bytes(node.positive()?)),
                "output" => self.stated.output = Some(bytes(node.positive()?)),
                "code" => self.code_limit = Some((node.positive()? * 1024.0) as usize),
                "time_multiplier" => self.time_multiplier = Some(node.positive()?),
                "time_multipliers" => {
                    let multiplier = node.get("ac_to_time_limit").map(Node::positive);
                    self.time_multiplier = multiplier.transpose()?;
                }
                "time_resolution" => self.time_resolution = node.positive()?,
                "validation_time" => self.validation_time = Some(duration(node.positive()?)),
                "validation_passes" => self.passes = Some(node.positive()? as usize),
                _ if IDLE_LIMITS.split(' ').any(|known| known == key) => {}
                _ => unknown.add(key, node),
            }
        }
        Ok(())
    }

    /// A constant may be a map of its spellings, of which `value` is the plain one.
    fn read_constants(&mut self, constants: &Node) -> Result<(), Fault> {
        for (name, node) in constants.entries()? {
            let spellings = match node.value {
                Value::Map(_) => node.entries()?,
                _ => vec![("value", node)],
            };
            for (spelling, text) in spellings {
                let text = text.text()?.to_owned();
                if spelling == "value" {
                    self.constants.push((name.to_owned(), text.clone()));
                }
                self.constants.push((format!("{name}.{spelling}"), text));
            }
        }
        Ok(())
    }

    fn read_domjudges(&mut self, text: &str) -> Result<(), Fault> {
        for entry in assignments(text).filter(|entry| !entry.value.is_empty()) {
            let key = entry.key.to_ascii_lowercase();
            match key.as_str() {
                "timelimit" => {
                    let limit = duration(positive(entry.value, entry.line)?);
                    self.stated.time.get_or_insert(limit);
                }
                // These name scripts that are on a DOMjudge server, unless the package has its own.
                "special_run" | "special_compare" if self.asks_for_validator.is_none() => {
                    return Err(Fault(entry.line, format!("onefile cannot honour `{key}`")));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
