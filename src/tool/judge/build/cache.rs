//! A folder of programs that we have built, which several `onefile` processes share.
//!
//! One process at a time builds there. It then pins its program and lets the next one in, so a
//! slow case holds up nobody, and no program is swept away while it is being judged.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{fs, process};

use crate::bundle::SourceMap;
use crate::cli::lock::{remove_unless_pinned, Lock};
use crate::cli::program::Failure;
use crate::project::cache::Key;
use crate::project::files;

const PREFIX: &str = "program-";

pub struct ProgramCache {
    pub folder: PathBuf,
    _lock: Lock,
}

/// A program that stays in its cache for as long as this lives.
#[derive(Debug)]
pub struct Executable {
    pub path: PathBuf,
    pub build: Build,
    _pin: Lock,
}

#[derive(Debug)]
pub enum Build {
    /// What the judge would make of a bundle.
    Judges(SourceMap),
    /// What Cargo makes of the crate, with checks and line tables.
    Debug,
    /// A helper in a compiled language.
    Helper,
    /// A helper that these words run. The file only stands for the folder that goes with it.
    Script(Vec<OsString>),
}

impl ProgramCache {
    pub fn open(folder: PathBuf) -> Result<ProgramCache, Failure> {
        files::create_folder(&folder)?;
        let _lock = Lock::exclusive(&folder)?;
        Ok(ProgramCache { folder, _lock })
    }

    /// Where the program that is made from `ingredients` belongs.
    pub fn place(&self, ingredients: impl Hash) -> PathBuf {
        let name = format!("{PREFIX}{}{EXE_SUFFIX}", Key::of(ingredients));
        self.folder.join(name)
    }

    /// Where to build. A C compiler whose `onefile` was killed may still be writing to its own.
    pub fn workbench(&self) -> PathBuf {
        self.place(process::id())
    }

    /// Only a whole program gets the name that vouches for it. One that has it may be pinned.
    pub fn put(&self, place: &Path) -> Result<(), Failure> {
        if place.is_file() {
            return Ok(());
        }
        fs::rename(self.workbench(), place).map_err(|error| Failure::file("write", place, error))
    }

    /// Pins this program, and removes those that nobody has pinned.
    pub fn take(self, path: PathBuf, build: Build) -> Result<Executable, Failure> {
        let _pin = Lock::pin(&path)?;
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            // A file or folder that differs only in its extension goes with its program.
            let name = entry.file_name().to_string_lossy().into_owned();
            let stem = name.split('.').next().unwrap_or_default();
            let program = self.folder.join(format!("{stem}{EXE_SUFFIX}"));
            if stem.starts_with(PREFIX) && program != path {
                remove_unless_pinned(&program);
                if !program.exists() {
                    let path = entry.path();
                    let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
                }
            }
        }
        Ok(Executable { path, build, _pin })
    }
}
