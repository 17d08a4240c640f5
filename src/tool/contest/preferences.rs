//! What a user sets up once for all their crates: `template.rs` and `config.toml`, in the system's
//! folder for settings.
//!
//! ```toml
//! editor = "code --reuse-window"
//!
//! [dependencies]
//! mylib = { path = "~/contests/mylib" }
//! ```

use std::path::{Path, PathBuf};

use super::template::{self, read_if_there};
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::project::edit::statements::{self, Statement};
use crate::project::files;
use crate::project::rustc::Scratch;
use crate::project::table::Table;
use crate::project::text::without_mark;
use crate::project::{cargo, user_folders};

#[derive(Default)]
pub struct Preferences {
    pub template: Option<String>,
    /// A program and its first arguments. Empty if the user names none.
    pub editor: Vec<String>,
    /// As in a manifest, with each `path` absolute.
    pub dependencies: Vec<(String, Json)>,
}

impl Preferences {
    pub fn load() -> Result<Preferences, Failure> {
        let Some(folder) = user_folders::settings() else {
            return Ok(Preferences::default());
        };
        let mut preferences = Preferences {
            template: read_if_there(&folder.join(template::FILE_NAME))?,
            ..Preferences::default()
        };
        let file = folder.join("config.toml");
        if let Some(text) = read_if_there(&file)? {
            let read = as_json(without_mark(&text)).and_then(|it| preferences.read(&it, &folder));
            read.map_err(|cause| Failure::file("use", &file, cause))?;
        }
        Ok(preferences)
    }

    fn read(&mut self, json: &Json, folder: &Path) -> Result<(), Failure> {
        let table = Table::new("config.toml".to_owned(), json, "editor dependencies")?;
        self.editor = table.list("editor")?.unwrap_or_default();
        if let Some(dependencies) = table.inner("dependencies")? {
            self.dependencies = dependencies.json.members().to_vec();
        }
        for (name, source) in &mut self.dependencies {
            let Json::Object(members) = source else {
                continue;
            };
            for (_, path) in members.iter_mut().filter(|(key, _)| key == "path") {
                let library = absolute(path.as_str().unwrap_or_default(), folder);
                if !library.join("Cargo.toml").is_file() {
                    let library = library.display();
                    return Err(
                        format!("the path of `{name}`, {library}, has no Cargo.toml").into(),
                    );
                }
                *path = library.display().to_string().into();
            }
        }
        Ok(())
    }
}

/// Cargo is our TOML parser: it reads the text as the metadata of an empty workspace.
fn as_json(text: &str) -> Result<Json, Failure> {
    let scratch = Scratch::new()?;
    let manifest = scratch.path.join("Cargo.toml");
    let ask_cargo = |text: &str| {
        files::write(&manifest, text)?;
        cargo::metadata(&manifest, &["--no-deps"])
    };
    let nested = |statement: &Statement| match statement.header() {
        Some(_) => statement.code.replacen('[', "[workspace.metadata.", 1) + statement.rest,
        None => [statement.code, statement.rest].concat(),
    };
    let nested: String = statements::split(text).iter().map(nested).collect();
    match ask_cargo(&format!("[workspace.metadata]\n{nested}")) {
        Ok(metadata) => Ok(metadata["metadata"].clone()),
        // Given the text alone, Cargo tells the same mistake with the user's own line numbers.
        Err(nested_cause) => {
            let cause = ask_cargo(text).err().unwrap_or(nested_cause).to_string();
            let renamed =
                |line: &str| match line.split_once("--> ").zip(line.split_once("Cargo.toml")) {
                    Some(((margin, _), (_, place))) => format!("{margin}--> config.toml{place}"),
                    None => line.to_owned(),
                };
            Err(cause
                .lines()
                .map(renamed)
                .collect::<Vec<_>>()
                .join("\n")
                .into())
        }
    }
}

fn absolute(path: &str, folder: &Path) -> PathBuf {
    match (path.strip_prefix("~/"), user_folders::home()) {
        (Some(below), Some(home)) => home.join(below),
        _ => folder.join(path),
    }
}
