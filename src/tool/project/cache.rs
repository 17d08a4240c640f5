//! Answers that took a run of Cargo or of the compiler, kept in `target/onefile/.cache`.
//!
//! An entry is named after a hash of all that it depends on, and appears in one step. So none
//! goes stale, and runs that share the folder need no lock.

use std::collections::hash_map::DefaultHasher;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::user_folders;
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::project::files;

/// A hash that stands for a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(value: impl Hash) -> Key {
        let mut hasher = DefaultHasher::new();
        value.hash(&mut hasher);
        Key(hasher.finish())
    }

    /// Tells one build of this tool from another.
    pub fn of_tool() -> Key {
        let built = env::current_exe().and_then(|path| path.metadata()?.modified());
        Key::of(built.ok())
    }
}

/// As part of a file's name.
impl Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    tool: Key,
}

impl Cache {
    pub fn new(target_dir: &Path) -> Cache {
        Cache {
            folder: target_dir.join("onefile").join(".cache"),
            tool: Key::of_tool(),
        }
    }

    /// Where the entry is, or would be.
    pub fn path(&self, key: Key, prefix: &str, suffix: &str) -> PathBuf {
        let key = Key::of((self.tool, key));
        self.folder.join(format!("{prefix}{key}{suffix}"))
    }

    pub fn read(&self, key: Key) -> Option<String> {
        fs::read_to_string(self.path(key, "", "")).ok()
    }

    pub fn read_json(&self, key: Key) -> Option<Json> {
        Json::parse(&self.read(key)?).ok()
    }

    /// An answer that cannot be kept costs only time, so that is no error.
    pub fn write(&self, key: Key, answer: &impl Display) {
        let _ = self.store(&self.path(key, "", ""), answer.to_string().as_bytes());
    }

    pub fn remove(&self, key: Key) {
        let _ = fs::remove_file(self.path(key, "", ""));
    }

    pub fn store(&self, path: &Path, content: &[u8]) -> Result<(), Failure> {
        files::create_folder(&self.folder)?;
        files::replace(path, content)
    }
}

/// The place for a folder of cases that belongs to no crate, in the user's cache.
pub fn folder_outside_crates(cases: &Path) -> PathBuf {
    let cache = user_folders::cache().unwrap_or_else(|| ".cache/onefile".into());
    cache.join(Key::of(cases.canonicalize().ok()).to_string())
}
