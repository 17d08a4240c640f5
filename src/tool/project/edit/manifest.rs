//! Sets keys in the text of a `Cargo.toml`, and leaves every other line and every comment as it is.
//!
//! A table is known only by its header line, and Cargo checks the result.

use std::fs;
use std::path::Path;

use super::statements::{self, Statement};
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::cli::terminal::short_path;
use crate::project::cargo;
use crate::project::files;
use crate::project::rustc::Scratch;

/// Keys to set in one table.
pub struct Change {
    /// Such as `[dependencies]`.
    header: String,
    /// Each key with its value. Null takes the key away.
    entries: Vec<(String, Json)>,
}

impl Change {
    pub fn to(header: impl Into<String>) -> Self {
        Change {
            header: header.into(),
            entries: Vec::new(),
        }
    }

    pub fn with(mut self, key: &str, value: impl Into<Json>) -> Self {
        self.entries.push((key.to_owned(), value.into()));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn as_table(&self) -> String {
        let set = self.entries.iter().filter(|(_, value)| !value.is_null());
        let lines: Vec<String> = set.map(|entry| assignment(entry) + "\n").collect();
        format!("{}\n{}", self.header, lines.concat())
    }

    fn apply(&self, text: &str) -> String {
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = text.to_owned() + if text.ends_with('\n') { "" } else { line_end };
        let statements = statements::split(&text);
        let is_array = self.header.starts_with("[[");
        let is_ours = |it: &Statement| !is_array && it.header().as_ref() == Some(&self.header);
        let Some(header) = statements.iter().position(is_ours) else {
            return text + &format!("\n{}", self.as_table()).replace('\n', line_end);
        };
        let mut lines: Vec<String> = statements
            .iter()
            .map(|it| [it.code, it.rest].concat())
            .collect();
        for entry @ (key, value) in &self.entries {
            let mut body =
                (header + 1..lines.len()).take_while(|&at| statements[at].header().is_none());
            match body.find(|&at| statements[at].key().as_ref() == Some(key)) {
                Some(at) => lines[at] = reassigned(&statements[at], entry),
                None if value.is_null() => {}
                // Next to the header, a new key parts no comment from the line that it is about.
                None => lines[header] += &(assignment(entry) + line_end),
            }
        }
        lines.concat()
    }
}

/// The statement with its own indentation and comment, and the new value.
fn reassigned(old: &Statement, entry: &(String, Json)) -> String {
    let indentation = &old.code[..old.code.len() - old.code.trim_start().len()];
    match entry.1 {
        Json::Null => old.rest.trim_start().to_owned(),
        _ => [indentation, &assignment(entry), old.rest].concat(),
    }
}

fn assignment((key, value): &(String, Json)) -> String {
    let Json::Object(members) = value else {
        // Our JSON's strings, numbers and arrays are also TOML's.
        return format!("{key} = {value}");
    };
    let members: Vec<String> = members.iter().map(assignment).collect();
    format!("{key} = {{ {} }}", members.join(", "))
}

/// Makes all the changes in one step, or none.
pub fn apply(manifest: &Path, changes: &[Change]) -> Result<(), Failure> {
    let read = || fs::read_to_string(manifest).map_err(|e| Failure::file("read", manifest, e));
    let changed = |old| (changes.iter()).fold(old, |text: String, new| new.apply(&text));
    let old = read()?;
    if let Some(cause) = new_objection(&old, &changed(old.clone()))? {
        let tables: Vec<String> = changes.iter().map(Change::as_table).collect();
        return Err(Failure::new(format!(
            "cannot add this to {}, so nothing has changed:\n\n{}\n\
             Add it by hand, or give each inline table on its way a [header] of its own.\n\
             With it added to a copy, {cause}",
            short_path(manifest),
            tables.join("\n")
        )));
    }
    // An editor takes no lock, and may have saved the file while Cargo ran.
    files::replace(manifest, changed(read()?))
}

/// What Cargo has against the new text and not against the old. An inline table, for one, takes
/// no more keys. Cargo reads a copy, away from the crate, so it may well object to both.
fn new_objection(old: &str, new: &str) -> Result<Option<Failure>, Failure> {
    let folder = Scratch::new()?;
    let copy = folder.path.join("Cargo.toml");
    fs::create_dir(folder.path.join("src"))?;
    files::replace(&folder.path.join("src/lib.rs"), "")?;
    let objection = |text| -> Result<_, Failure> {
        files::replace(&copy, text)?;
        Ok(cargo::metadata(&copy, &["--no-deps"]).err())
    };
    Ok(match objection(new)? {
        Some(cause) if objection(old)?.as_ref() != Some(&cause) => Some(cause),
        _ => None,
    })
}
