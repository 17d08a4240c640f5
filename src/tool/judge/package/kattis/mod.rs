//! A problem package in Kattis's format: the versions `legacy`, `2023-07` and `2025-09` of
//! <https://github.com/Kattis/problem-package-format>.

mod groups;
pub mod validator;

use std::path::{Path, PathBuf};

pub use self::groups::Groups;
use self::validator::Validator;
use super::stated::{Ignored, Stated};
use super::yaml::{Fault, Node};
use crate::cli::program::{note, Failure};
use crate::cli::terminal::short_path;

pub const MANIFEST: &str = "problem.yaml";
/// Keys that have no bearing on a verdict.
const DESCRIPTIVE: &str = "name uuid version author credits source source_url license \
    rights_owner keywords embargo_until";

/// The package that `folder` is, or in whose `data` it lies.
pub fn root_of(folder: &Path) -> Option<PathBuf> {
    let real = folder.canonicalize().ok()?;
    if real.join(MANIFEST).is_file() {
        if real.join("data").is_dir() {
            return Some(real);
        }
        let manifest = short_path(&folder.join(MANIFEST));
        note(format_args!(
            "warning: {manifest} is ignored: a Kattis package has its cases in data/"
        ));
    }
    let data = real.ancestors().filter(|path| path.ends_with("data"));
    let mut roots = data.filter_map(Path::parent);
    roots
        .find(|root| root.join(MANIFEST).is_file())
        .map(Path::to_owned)
}

pub fn read(root: &Path) -> Result<(Stated, Groups), Failure> {
    let (mut stated, groups) =
        Ignored::default().read_yaml(&root.join(MANIFEST), |top, ignored| {
            let mut manifest = Manifest::read(top, ignored)?;
            // The later versions have no key for it: a validator that is there is used.
            if manifest.custom || !manifest.is_legacy {
                manifest.stated.validator = Validator::of(root);
            }
            let is_default = manifest.stated.validator.is_none();
            if is_default && manifest.custom {
                let cause = "this needs a validator in output_validator/ or output_validators/";
                return Err(Fault(manifest.kind_line, cause.to_owned()));
            }
            let groups = Groups::new(root.join("data"), is_default, manifest.flags, ignored)?;
            Ok((manifest.stated, groups))
        })?;
    if stated.seconds.is_none() {
        stated.seconds = recorded_time_limit(root)?;
    }
    Ok((stated, groups))
}

/// Kattis derives a limit from the authors' solutions, and its tools keep that in this file.
fn recorded_time_limit(root: &Path) -> Result<Option<f64>, Failure> {
    let file = root.join(".timelimit");
    let read = || Ignored::default().read_yaml(&file, |node, _| node.positive());
    file.is_file().then(read).transpose()
}

#[derive(Default)]
struct Manifest<'a> {
    stated: Stated,
    is_legacy: bool,
    custom: bool,
    /// The line that asks for a validator.
    kind_line: usize,
    flags: Option<&'a Node>,
}

impl<'a> Manifest<'a> {
    fn read(top: &'a Node, ignored: &mut Ignored) -> Result<Self, Fault> {
        let mut manifest = Manifest {
            is_legacy: true,
            ..Manifest::default()
        };
        for (key, node) in top.entries()? {
            match key {
                "problem_format_version" => manifest.is_legacy = node.text()?.starts_with("legacy"),
                "type" | "validation" => manifest.read_kind(node)?,
                "validator_flags" => manifest.flags = Some(node),
                "limits" => manifest.read_limits(node, ignored)?,
                _ if DESCRIPTIVE.split(' ').any(|known| known == key) => {}
                _ => ignored.add(key, node),
            }
        }
        Ok(manifest)
    }

    fn read_kind(&mut self, node: &Node) -> Result<(), Fault> {
        for word in node.words()? {
            match word {
                "pass-fail" | "scoring" | "default" | "score" => continue,
                "custom" => self.custom = true,
                "interactive" => (self.custom, self.stated.interactive) = (true, true),
                // Judging `multi-pass` or `submit-answer` as usual would give false verdicts.
                _ => return Err(node.fault(format!("onefile cannot judge `{word}` problems"))),
            }
            self.kind_line = node.line;
        }
        Ok(())
    }

    fn read_limits(&mut self, limits: &Node, ignored: &mut Ignored) -> Result<(), Fault> {
        for (key, node) in limits.entries()? {
            match key {
                "time_limit" => self.stated.seconds = Some(node.positive()?),
                "memory" => self.stated.memory_megabytes = Some(node.positive()?),
                "output" => self.stated.output_megabytes = Some(node.positive()?),
                _ => ignored.add(key, node),
            }
        }
        Ok(())
    }
}
