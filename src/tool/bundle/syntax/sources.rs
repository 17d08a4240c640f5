//! The files that a bundle is made from, and errors that point into them.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::error::Error;
use super::layout::detach_head;
use super::lexer::lex;
use super::token::{keep, Body, Origin, Tokens};
use crate::cli::terminal::short_path;
use crate::project::cache::Key;
use crate::project::text::without_mark;

#[derive(Default)]
pub struct Sources {
    /// The path and text of each Rust file. `Origin::file` counts them from 1.
    code: Vec<(PathBuf, &'static str)>,
    /// The files that the output must not overwrite.
    pub inputs: Vec<PathBuf>,
    /// Those that libraries have read, each with a hash of what it held.
    pub library_files: Vec<(PathBuf, Key)>,
    /// Lines that the bundle would get wrong, each with the cause.
    marked: Vec<(Origin, String)>,
}

impl Sources {
    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        // A pipe or a device might never end.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        self.inputs.push(path.to_owned());
        fs::read(path)
    }

    /// Takes Rust as the compiler does: without a BOM or a `#!` line, and with CRLF as LF. Returns
    /// the file's number and its text.
    pub fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(u32, &'static str), Error> {
        let text = decode(path, bytes)?.replace("\r\n", "\n");
        let text = keep(without_shebang(without_mark(&text)));
        self.code.push((path.to_owned(), text));
        Ok((self.code.len() as u32, text))
    }

    pub fn parse(&mut self, path: &Path, bytes: Vec<u8>) -> Result<Body, Error> {
        let (file, text) = self.add(path, bytes)?;
        let mut body = lex(text, file).map_err(|error| {
            let line = error.line;
            self.error(Origin { file, line }, error.cause)
        })?;
        detach_head(&mut body, true);
        Ok(body)
    }

    /// The place, as in `src/main.rs:12`, and the text of that line.
    pub fn locate(&self, origin: Origin) -> Option<(String, &'static str)> {
        let (path, text) = self.code.get((origin.file as usize).checked_sub(1)?)?;
        let line = text.lines().nth((origin.line as usize).saturating_sub(1));
        let place = format!("{}:{}", shown(path), origin.line);
        Some((place, line.unwrap_or_default()))
    }

    /// The path of each Rust file, for messages.
    pub fn names(&self) -> Vec<String> {
        self.code.iter().map(|(path, _)| shown(path)).collect()
    }

    /// The canonical path of the file with this number.
    pub fn path(&self, file: u32) -> Option<PathBuf> {
        let (path, _) = self.code.get((file as usize).checked_sub(1)?)?;
        Some(canonical(path))
    }

    pub fn error(&self, origin: Origin, cause: impl Display) -> Error {
        Error::Rejected(self.message(origin, cause))
    }

    /// Notes a line that the bundle would get wrong, which matters only if the program uses it.
    pub fn mark(&mut self, origin: Origin, cause: String) {
        self.marked.push((origin, cause));
    }

    /// Fails if the code has a line that is marked.
    pub fn refuse_marked(&self, code: &Body) -> Result<(), Error> {
        let mut lines = HashSet::new();
        if !self.marked.is_empty() {
            code.tokens.visit(&mut |list, index| {
                lines.insert(list[index].origin);
            });
        }
        let used = self.marked.iter().find(|(at, _)| lines.contains(at));
        used.map_or(Ok(()), |(origin, cause)| Err(self.error(*origin, cause)))
    }

    /// `cause`, after its place if that is known.
    pub fn message(&self, origin: Origin, cause: impl Display) -> String {
        match self.locate(origin) {
            Some((place, _)) => format!("{place}: {cause}"),
            None => cause.to_string(),
        }
    }
}

pub fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<String, Error> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
        let cause = "this is not valid UTF-8; save the file in that encoding";
        Error::Rejected(format!("{}:{line}: {cause}", shown(path)))
    })
}

fn without_shebang(text: &str) -> &str {
    match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            &text[text.find('\n').unwrap_or(text.len())..]
        }
        _ => text,
    }
}

/// A path for a message: from the current folder, if it lies there.
pub fn shown(path: &Path) -> String {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        if component != Component::ParentDir || !tidy.pop() {
            tidy.push(component);
        }
    }
    short_path(&tidy)
}
