//! The variables of `[env]` in Cargo's configuration.
//!
//! Stable Cargo has no command that prints them. But the compiler lists each variable that it read,
//! with its value, in the `.d` file beside its output.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::PackageCompiler;
use crate::bundle::syntax::error::Error;
use crate::project::dependencies::PackageId;
use crate::project::package::strings;

impl PackageCompiler<'_> {
    /// The value that Cargo gives `name` for this package. Any other is the judge's to set.
    pub fn configured_variable(&self, id: PackageId, name: &str) -> Result<Option<String>, Error> {
        let is_named = |file: PathBuf| fs::read_to_string(file).is_ok_and(|it| it.contains(name));
        if name != "CARGO_PRIMARY_PACKAGE" && !configuration_files().any(is_named) {
            return Ok(None);
        }
        // The shell's value would take the place of the configured one. Cargo itself needs some.
        let is_of_tools = name == "PATH" || name.ends_with("HOME");
        let without_shell;
        let messages = match env::var_os(name) {
            Some(_) if is_of_tools => return Ok(None),
            Some(_) => {
                without_shell = self.check(Some(name)).map_err(Error::Rejected)?;
                &without_shell
            }
            None => self.messages()?,
        };
        let package = &self.dependencies.nodes[id].package.id;
        let own = messages
            .iter()
            .filter(|message| message["package_id"].as_str() == Some(package));
        let mut outputs = own.flat_map(|message| strings(&message["filenames"]));
        Ok(outputs.find_map(|output| value_read(Path::new(&output), name)))
    }
}

/// Where Cargo looks for its configuration.
pub fn configuration_files() -> impl Iterator<Item = PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let home = env::var_os("HOME").or(env::var_os("USERPROFILE"));
    let parents = here.ancestors().chain(home.iter().map(Path::new));
    let mut folders: Vec<PathBuf> = parents.map(|folder| folder.join(".cargo")).collect();
    folders.extend(env::var_os("CARGO_HOME").map(PathBuf::from));
    (folders.into_iter()).flat_map(|folder| ["config.toml", "config"].map(|it| folder.join(it)))
}

/// The list for `libname-hash.rmeta` is `name-hash.d`.
fn value_read(output: &Path, name: &str) -> Option<String> {
    let stem = output.file_stem()?.to_str()?.strip_prefix("lib")?;
    let list = fs::read_to_string(output.with_file_name(format!("{stem}.d"))).ok()?;
    let prefix = format!("# env-dep:{name}=");
    let escaped = list.lines().find_map(|line| line.strip_prefix(&prefix))?;
    let parts = escaped.split("\\\\");
    let parts = parts.map(|part| part.replace("\\n", "\n").replace("\\r", "\r"));
    Some(parts.collect::<Vec<_>>().join("\\"))
}
