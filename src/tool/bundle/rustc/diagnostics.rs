//! The compiler's errors and warnings about a bundle, as it renders them, but with the user's own
//! files and lines in the margin:
//!
//! ```text
//!   --> main.rs:41:21                 --> src/lib.rs:4:17
//!    |                                 |
//! 41 |         let _: u8 = "";       4 |         let _: u8 = "";
//!    |                     ^^          |                     ^^
//! ```

use super::source_map::{position, SourceMap, BUNDLE_NAME};
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{Body, Origin};
use crate::cli::json::Json;
use crate::cli::terminal::{Color, Palette};
use crate::project::dependencies::Dependencies;
use crate::project::package::string;

const MOST_SHOWN: usize = 10;
/// These can be the bundler's doing, when it has dropped the code that used the item.
const LINTS_OF_PRUNING: [&str; 2] = ["unused_imports", "unused_macros"];

/// A text that was compiled, and where it came from.
pub(super) struct Compiled<'a> {
    lines: Vec<&'a str>,
    map: SourceMap,
    sources: &'a Sources,
}

/// A line of a rendering, parted at its margin.
enum Row {
    Plain(String),
    Margined(Option<u32>, String),
}

impl<'a> Compiled<'a> {
    pub fn new(text: &'a str, code: &Body, sources: &'a Sources) -> Self {
        Compiled {
            lines: text.lines().collect(),
            map: SourceMap::new(text, code, sources),
            sources,
        }
    }

    pub fn errors(&self, diagnostics: &[Json]) -> String {
        let errors = diagnostics.iter().filter(|it| is_error(it));
        listed(errors.map(|error| self.render(error)))
    }

    /// Those about the binary's own package.
    pub fn warnings(&self, diagnostics: &[Json], dependencies: &Dependencies) -> String {
        let is_own = |warning: &&Json| {
            let line = primary_span(warning).and_then(|span| span["line_start"].as_f64());
            let origin = line.and_then(|line| self.map.origin(line as u32, None));
            let path = origin.and_then(|origin| self.sources.path(origin.file));
            path.is_some_and(|path| dependencies.is_own_file(&path))
        };
        let warnings = diagnostics
            .iter()
            .filter(|it| is_warning(it))
            .filter(is_own);
        listed(warnings.map(|warning| self.render(warning)))
    }

    fn render(&self, diagnostic: &Json) -> String {
        let rows = self.rows(&string(&diagnostic["rendered"]));
        let digits = |row: &Row| match row {
            Row::Margined(Some(number), _) => number.to_string().len(),
            _ => 1,
        };
        let width = rows.iter().map(digits).max().unwrap_or(1);
        let line = |row| match row {
            Row::Plain(text) => text + "\n",
            Row::Margined(Some(number), rest) => format!("{number:width$}{rest}\n"),
            Row::Margined(None, rest) => format!("{:width$}{rest}\n", ""),
        };
        rows.into_iter().map(line).collect()
    }

    fn rows(&self, rendered: &str) -> Vec<Row> {
        let arrow = |line: &str| line.find("--> ").filter(|_| line.starts_with(' '));
        let width = rendered.lines().find_map(arrow).unwrap_or(0);
        let (mut rows, mut is_in_bundle, mut file) = (Vec::new(), true, None);
        for line in rendered.lines() {
            let Some((number, rest)) = split_margin(line, width) else {
                // A suggestion is for the bundle, and has no heading to say so.
                is_in_bundle |= line.starts_with("help");
                rows.push(Row::Plain(self.map.translate(line)));
                continue;
            };
            if let Some(place) = rest.strip_prefix("--> ").or(rest.strip_prefix("::: ")) {
                is_in_bundle = place.starts_with(BUNDLE_NAME);
                let found = self.locate(place);
                file = found.as_ref().map(|(origin, _)| origin.file);
                let place = match &found {
                    Some((_, place)) => place,
                    None if is_in_bundle => "code that the bundler wrote",
                    None => place,
                };
                rows.push(Row::Margined(None, format!("{}{place}", &rest[..4])));
            } else if let (Some(number), true) = (number, is_in_bundle) {
                // What was one file to the compiler may be several to the user.
                let origin = self.map.origin(number, None);
                if let Some(origin) = origin.filter(|origin| file != Some(origin.file)) {
                    file = Some(origin.file);
                    let heading = format!("::: {}:{}", self.map.file(origin), origin.line);
                    rows.push(Row::Margined(None, heading));
                }
                rows.push(Row::Margined(origin.map(|it| it.line), rest.to_owned()));
            } else {
                rows.push(Row::Margined(number, self.map.translate(rest)));
            }
        }
        rows
    }

    /// Turns `main.rs:41:21` into `src/lib.rs:4:17`. The bundle indents a file within its module.
    fn locate(&self, place: &str) -> Option<(Origin, String)> {
        let (line, column, _) = position(place.strip_prefix(BUNDLE_NAME)?.strip_prefix(':')?)?;
        let origin = self.map.origin(line, column)?;
        let (place, source) = self.sources.locate(origin)?;
        let indent = |text: &str| text.len() - text.trim_start().len();
        let bundled = self.lines.get(line as usize - 1)?;
        let column = (column? as usize + indent(source)).saturating_sub(indent(bundled));
        Some((origin, format!("{place}:{}", column.max(1))))
    }
}

/// The line number in the margin, if it has one, and what follows the margin.
fn split_margin(line: &str, width: usize) -> Option<(Option<u32>, &str)> {
    let (margin, rest) = (line.get(..width)?, line.get(width..)?);
    match margin.trim() {
        _ if width == 0 => None,
        "" => Some((None, rest)),
        number => Some((Some(number.parse().ok()?), rest)),
    }
}

fn primary_span(diagnostic: &Json) -> Option<&Json> {
    let mut spans = diagnostic["spans"].items().iter();
    let span = spans.find(|span| span["is_primary"].as_bool() == Some(true))?;
    Some(span).filter(|span| span["file_name"].as_str() == Some(BUNDLE_NAME))
}

/// Where a span starts, or for one inside a standard macro, where the call does.
pub fn offset_in_bundle(span: &Json) -> Option<usize> {
    match span["file_name"].as_str()? {
        BUNDLE_NAME => Some(span["byte_start"].as_f64()? as usize),
        _ => offset_in_bundle(&span["expansion"]["span"]),
    }
}

/// The closing count of errors is none itself.
pub fn is_error(diagnostic: &Json) -> bool {
    string(&diagnostic["level"]).starts_with("error")
        && !string(&diagnostic["message"]).starts_with("aborting due to")
}

pub fn is_warning(diagnostic: &Json) -> bool {
    diagnostic["level"].as_str() == Some("warning")
        && primary_span(diagnostic).is_some()
        && !LINTS_OF_PRUNING.contains(&string(&diagnostic["code"]["code"]).as_str())
}

/// The first few renderings. More would push the first, which matters most, off the screen.
pub fn listed(renderings: impl Iterator<Item = String>) -> String {
    let mut renderings: Vec<String> = renderings.collect();
    renderings.dedup();
    let more = renderings.len().saturating_sub(MOST_SHOWN);
    renderings.truncate(MOST_SHOWN);
    renderings.extend((more > 0).then(|| format!("and {more} more\n")));
    renderings.concat()
}

/// Renderings for stderr, with their headings and carets in colour on a terminal.
pub fn painted(renderings: &str) -> String {
    let (palette, mut color) = (Palette::stderr(), Color::Red);
    let paint = |line: &str| match line.split_once('|') {
        _ if line.starts_with("error") || line.starts_with("warning") => {
            let is_error = line.starts_with("error");
            color = if is_error { Color::Red } else { Color::Yellow };
            palette.paint(color, line)
        }
        Some((margin, carets)) if margin.trim().is_empty() => {
            format!("{margin}|{}", palette.paint(color, carets))
        }
        _ => line.to_owned(),
    };
    let lines: Vec<String> = renderings.trim_end().lines().map(paint).collect();
    lines.join("\n")
}
