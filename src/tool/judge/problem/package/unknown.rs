//! Reads a YAML file of another tool, and warns of the settings in it that we do not know.

use std::path::Path;

use super::files::{located, read_text, with_constants};
use super::yaml::{self, Fault, Node};
use crate::cli::program::{note, Failure};
use crate::cli::terminal::{printable, short_path};

/// The settings that we have met and do not know, with their lines. Each is named once.
#[derive(Default)]
pub struct Unknown(Vec<(String, usize)>);

impl Unknown {
    pub fn add(&mut self, setting: &str, node: &Node) {
        if self.0.iter().all(|(known, _)| known != setting) {
            self.0.push((setting.to_owned(), node.line));
        }
    }

    /// Has `interpret` read the YAML in `file`, and warns of what it adds to these.
    pub fn read_yaml<T>(
        &mut self,
        file: &Path,
        constants: &[(String, String)],
        interpret: impl FnOnce(&Node, &mut Unknown) -> Result<T, Fault>,
    ) -> Result<T, Failure> {
        let (text, known) = (with_constants(&read_text(file)?, constants), self.0.len());
        let read = yaml::parse(&text).and_then(|node| interpret(&node, self));
        let read = read.map_err(|fault| located(file, fault))?;
        let named =
            |(setting, line): &(String, usize)| format!("`{}` (line {line})", printable(setting));
        let new: Vec<String> = self.0[known..].iter().map(named).collect();
        if !new.is_empty() {
            let (name, new) = (short_path(file), new.join(", "));
            note(format_args!("warning: {name}: not honoured: {new}"));
        }
        Ok(read)
    }
}
