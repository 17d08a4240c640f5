//! Cuts the printed MIR into its functions.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::places;

/// In some versions of Rust, the `panic!` of 2021 declares a function with this in its path.
pub const PANIC_HELPER: &str = "::panic_cold_";

/// A function, a closure or a constant, not yet parsed. Most are the same to the letter.
#[derive(PartialEq, Eq)]
pub struct Printed<'a> {
    pub header: &'a str,
    pub body: &'a str,
    /// The bodies of the constants that the compiler has moved out of it.
    pub promoted: Vec<&'a str>,
}

/// The file may be huge, so this leaves out its margins and the remarks that nothing reads.
pub fn read(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    for row in BufReader::new(File::open(path)?).lines() {
        let row = row?;
        let (code, margin) = (
            row.trim_start(),
            if row.starts_with(' ') { " " } else { "" },
        );
        if !code.starts_with("//") || code.starts_with("// + span: ") || code.contains("promoted[")
        {
            text.extend([margin, code, "\n"]);
        }
    }
    Ok(text)
}

/// In the order of their definitions.
pub fn split(mir: &str) -> Vec<Printed<'_>> {
    let mut functions: Vec<Printed> = Vec::new();
    let mut rest = mir;
    while let Some((header, after)) = rest.split_once('\n') {
        let length = header.ends_with('{').then(|| after.find("\n}\n")).flatten();
        let body = &after[..length.unwrap_or(0)];
        rest = &after[length.map_or(0, |length| length + 2)..];
        let is_data = header.starts_with("alloc") && header.contains("size: ");
        match functions.last_mut() {
            _ if is_data || header.is_empty() || header.starts_with("//") => {}
            Some(last) if header.contains("promoted[") => last.promoted.push(body),
            _ if header.starts_with("alloc") && body.is_empty() => {}
            _ => functions.push(Printed {
                header,
                body,
                promoted: Vec::new(),
            }),
        }
    }
    functions.retain(|it| !it.header.contains(PANIC_HELPER));
    functions
}

impl<'a> Printed<'a> {
    /// A function's path, or a constant's whole declaration.
    pub fn name(&self) -> String {
        let function = self
            .header
            .split_once('(')
            .filter(|_| self.header.starts_with("fn "));
        places::erased(function.map_or(self.header, |(name, _)| name))
    }

    /// Whether it differs from the other in nothing but places in the source.
    pub fn is_like(&self, other: &Printed) -> bool {
        self.code().eq(other.code()) && self.strings().eq(other.strings())
    }

    /// The pieces of its lines, between the spans that name closures and `impl`s.
    fn code(&self) -> impl Iterator<Item = &'a str> {
        let rows = self
            .body
            .lines()
            .map(|row| row.rsplit_once(" // ").map_or(row, |it| it.0));
        let is_of_span = |it: char| it.is_ascii_digit() || it == ':' || it == ' ';
        let pieces = rows.flat_map(|row| row.split(".rs:"));
        pieces.map(move |piece| piece.trim_start_matches(is_of_span).trim_end())
    }

    /// Its string literals as they are spelled, but for the messages of `assert!` and `dbg!`.
    pub fn strings(&self) -> impl Iterator<Item = &'a str> + '_ {
        let rows = (self.promoted.iter().chain([&self.body])).flat_map(|body| body.lines());
        let steps = rows.filter(|row| !row.trim_start().starts_with("//"));
        let strings = steps.filter_map(|row| Some(row.split_once('"')?.1.rsplit_once('"')?.0));
        strings.filter(|text| !text.contains("assertion") && !text.contains(".rs"))
    }

    /// The name and the type of each.
    pub(super) fn parameters(&self) -> Vec<(&'a str, &'a str)> {
        let list = self
            .header
            .find("(_1: ")
            .map_or("", |at| &self.header[at + 1..]);
        let list = &list[..places::closing_parenthesis(list)];
        let ends = list
            .match_indices(", _")
            .map(|(at, _)| at)
            .chain([list.len()]);
        let mut start = 0;
        let each = ends.map(|end| &list[std::mem::replace(&mut start, end + 2)..end]);
        each.filter_map(|it| it.split_once(": ")).collect()
    }

    /// The type that it drops, if it may be a destructor.
    pub fn dropped_type(&self) -> Option<&'a str> {
        let (_, parameter) = self.header.split_once("::drop(_1: &mut ")?;
        parameter.split(['<', ')']).next()?.rsplit("::").next()
    }

    /// The span of the `|…|`, if it is a closure. That also names its type.
    pub fn closure(&self) -> Option<&'a str> {
        let (_, parameters) = self.header.split_once("}(_1: ")?;
        let (_, span) = parameters.split_once("{closure@")?;
        span.split('}').next()
    }
}
