//! What another tool's files say about a problem, and how such a file is read.

use std::path::{Path, PathBuf};

use super::files::read_text;
use super::kattis::validator::Validator;
use super::yaml::{self, Fault, Node};
use crate::cli::program::{note, Failure};
use crate::cli::terminal::{printable, short_path};

#[derive(Default)]
pub struct Stated {
    pub seconds: Option<f64>,
    pub memory_megabytes: Option<f64>,
    pub output_megabytes: Option<f64>,
    pub interactive: bool,
    pub validator: Option<Validator>,
    /// The source of a testlib checker, which is the user's to build.
    pub checker: Option<PathBuf>,
}

/// The settings that we have met and do not honour. Each is named once.
#[derive(Default)]
pub struct Ignored(Vec<(String, usize)>);

impl Ignored {
    pub fn add(&mut self, setting: &str, node: &Node) {
        if self.0.iter().all(|(known, _)| known != setting) {
            self.0.push((setting.to_owned(), node.line));
        }
    }

    /// Has `interpret` read the YAML in `file`, and warns of what it adds to these.
    pub fn read_yaml<T>(
        &mut self,
        file: &Path,
        interpret: impl FnOnce(&Node, &mut Ignored) -> Result<T, Fault>,
    ) -> Result<T, Failure> {
        let (name, known) = (short_path(file), self.0.len());
        let read = yaml::parse(&read_text(file)?).and_then(|node| interpret(&node, self));
        let read =
            read.map_err(|Fault(line, cause)| format!("{name}:{line}: {}", printable(&cause)))?;
        let named =
            |(setting, line): &(String, usize)| format!("`{}` (line {line})", printable(setting));
        let new: Vec<String> = self.0[known..].iter().map(named).collect();
        if !new.is_empty() {
            note(format_args!(
                "warning: {name}: not honoured: {}",
                new.join(", ")
            ));
        }
        Ok(read)
    }
}
