//! A file of levels, with their titles, credits and stored solutions.

mod contents;
mod gap;
mod markup;
mod note;
mod original;
mod selection;
mod slc;
pub mod sok;
mod xsb;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use onefile::kit::InputError;
use onefile::sokoban::text::decode;

use crate::cli::program::{note, Failure};
use crate::cli::terminal::printable;

pub use contents::{Collection, Entry, StoredSolution};
pub use note::{is_comment, without_labels};
pub use original::lines;
pub use selection::Selection;

const MAX_MEGABYTES: usize = 32;
const MAX_LINES: usize = 3_000_000;

impl Collection {
    /// Reads a file, or standard input for `-`. One without levels is an error.
    pub fn load(path: &str) -> Result<Collection, Failure> {
        let FileContent { bytes, text } = read_file(path)?;
        let mut collection = Collection::parse(path, &text);
        collection.bytes = bytes;
        if collection.entries.is_empty() {
            let hint = "a level is rows of # @ + $ * . and spaces";
            return Err(format!("{}: no level found; {hint}", collection.name).into());
        }
        Ok(collection)
    }

    pub fn parse(path: &str, text: &str) -> Collection {
        let mut collection = if slc::recognises(text) {
            slc::read(text)
        } else {
            xsb::read(&markup::unwrapped(text))
        };
        collection.name = name_of(path);
        for (entry, number) in collection.entries.iter_mut().zip(1..) {
            entry.number = number;
        }
        collection
    }

    /// "easy.xsb: level 2, line 9: no player"
    pub fn locate(&self, entry: &Entry, error: &InputError) -> String {
        format!("{}: {}", self.name, entry.locate(error))
    }
}

pub fn name_of(path: &str) -> String {
    printable(if path == "-" { "standard input" } else { path })
}

pub struct FileContent {
    pub bytes: Vec<u8>,
    /// As `decode` reads them.
    pub text: String,
}

/// Reads a file, or standard input for `-`, unless it is past the limits.
pub fn read_file(path: &str) -> Result<FileContent, Failure> {
    let name = name_of(path);
    let most_bytes = MAX_MEGABYTES << 20;
    let mut bytes = Vec::new();
    let source: io::Result<Box<dyn Read>> = if path == "-" {
        if io::stdin().is_terminal() {
            note("Reading from the terminal: paste the text, then press Ctrl-D.");
        }
        Ok(Box::new(io::stdin()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    source
        .and_then(|source| source.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Failure::file("read", Path::new(&name), cause))?;
    if bytes.len() > most_bytes {
        return Err(format!("{name}: larger than {MAX_MEGABYTES} MB; split it").into());
    }
    let text = decode(&bytes);
    if text.lines().nth(MAX_LINES).is_some() {
        return Err(format!("{name}: more than {MAX_LINES} lines; split it").into());
    }
    Ok(FileContent { bytes, text })
}
