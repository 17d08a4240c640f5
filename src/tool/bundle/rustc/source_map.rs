//! Which line of the user's files each place in a bundle came from.
//!
//! Every token of the code knows its origin, but the text may have been minified or have been
//! through rustfmt. So the text is read back into tokens, and the two lists are walked in step.
//! Where they differ, as when rustfmt has sorted some imports, both skip to where they agree again.

use crate::bundle::syntax::lexer::lex;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{keep, Body, Origin, Token, Tokens};
use crate::cli::json::Json;
use crate::project::package::strings;

/// What the compiler calls every bundle.
pub const BUNDLE_NAME: &str = "main.rs";
/// The lists agree again where this many tokens in a row are equal.
const AGREEMENT: usize = 8;
/// The search for that takes time quadratic in this many tokens.
const LONGEST_SKIP: usize = 2000;

#[derive(Debug)]
pub struct SourceMap {
    /// `Origin::file` counts them from 1.
    files: Vec<String>,
    /// In the order of the text.
    marks: Vec<Mark>,
}

/// A line and a column of the bundle, counted from 1, and the origin of the code from there on.
#[derive(Debug)]
struct Mark {
    line: u32,
    column: u32,
    origin: Origin,
}

impl SourceMap {
    /// `text` spells `code`.
    pub fn new(text: &str, code: &Body, sources: &Sources) -> SourceMap {
        let text = keep(text);
        let spelled = lex(text, 0).unwrap_or_default();
        let mut marks: Vec<Mark> = Vec::new();
        for (written, original) in aligned(&telling_tokens(&spelled), &telling_tokens(code)) {
            let (line, origin) = (written.origin.line, original.origin);
            if marks.last().map(|last| (last.line, last.origin)) != Some((line, origin)) {
                let offset = written.text.as_ptr() as usize - text.as_ptr() as usize;
                let before = text[..offset].chars().rev().take_while(|&c| c != '\n');
                let column = 1 + before.count() as u32;
                marks.push(Mark {
                    line,
                    column,
                    origin,
                });
            }
        }
        let files = sources.names();
        SourceMap { files, marks }
    }

    /// Without a column, the origin of the line's first token. `None` for what the bundler wrote.
    pub(super) fn origin(&self, line: u32, column: Option<u32>) -> Option<Origin> {
        let place = (line, column.unwrap_or(0));
        let next = (self.marks).partition_point(|mark| (mark.line, mark.column) <= place);
        let around = &self.marks[next.saturating_sub(1)..self.marks.len().min(next + 1)];
        let on_line = around.iter().find(|mark| mark.line == line);
        // A line with no mark, such as a comment's, counts on from the one before it.
        let mark = on_line.or(around.first())?;
        let line = mark.origin.line + line.checked_sub(mark.line)?;
        let Origin { file, .. } = mark.origin;
        (file != 0).then_some(Origin { file, line })
    }

    pub(super) fn file(&self, origin: Origin) -> &str {
        (self.files.get(origin.file as usize - 1)).map_or(BUNDLE_NAME, String::as_str)
    }

    /// Turns each `main.rs:70:9` in what a program or the compiler wrote into `src/grid.rs:2`.
    pub fn translate(&self, text: &str) -> String {
        let prefix = format!("{BUNDLE_NAME}:");
        let mut pieces = text.split(&prefix);
        let mut translated = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let is_longer_path = translated.ends_with(|c: char| c.is_alphanumeric() || c == '/');
            let place = position(piece).filter(|_| !is_longer_path);
            let found = |(line, column, rest)| Some((self.origin(line, column)?, rest));
            translated += &match place.and_then(found) {
                Some((origin, rest)) => format!("{}:{}{rest}", self.file(origin), origin.line),
                None => format!("{prefix}{piece}"),
            };
        }
        translated
    }

    pub fn to_json(&self) -> Json {
        let numbers = |mark: &Mark| [mark.line, mark.column, mark.origin.file, mark.origin.line];
        let marks = self.marks.iter().flat_map(numbers).map(Json::from);
        let files = self.files.iter().map(|file| file.as_str().into());
        Json::object([
            ("files", Json::Array(files.collect())),
            ("marks", Json::Array(marks.collect())),
        ])
    }

    pub fn from_json(json: &Json) -> SourceMap {
        let mark = |numbers: &[Json]| {
            let number = |index: usize| numbers[index].as_f64().unwrap_or_default() as u32;
            let (file, line) = (number(2), number(3));
            Mark {
                line: number(0),
                column: number(1),
                origin: Origin { file, line },
            }
        };
        SourceMap {
            files: strings(&json["files"]),
            marks: json["marks"].items().chunks_exact(4).map(mark).collect(),
        }
    }
}

/// Reads the `70:9` or `70` that `text` starts with, and returns the rest too.
pub(super) fn position(text: &str) -> Option<(u32, Option<u32>, &str)> {
    fn number(text: &str) -> Option<(u32, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (line, rest) = number(text)?;
    Some(match rest.strip_prefix(':').and_then(number) {
        Some((column, rest)) => (line, Some(column), rest),
        None => (line, None, rest),
    })
}

/// All but the punctuation that rustfmt adds and drops.
fn telling_tokens(body: &Body) -> Vec<&Token> {
    let mut tokens = Vec::new();
    (body.tokens).visit(&mut |list, index| tokens.push(&list[index]));
    tokens.retain(|token| !matches!(token.text, "," | ";" | "{"));
    tokens
}

fn aligned<'a>(mut left: &[&'a Token], mut right: &[&'a Token]) -> Vec<(&'a Token, &'a Token)> {
    let mut pairs = Vec::new();
    while let ([one, ..], [other, ..]) = (left, right) {
        let skips = if one.text == other.text {
            pairs.push((*one, *other));
            (1, 1)
        } else if let Some(skips) = shortest_skips(left, right) {
            skips
        } else {
            break;
        };
        (left, right) = (&left[skips.0..], &right[skips.1..]);
    }
    pairs
}

fn shortest_skips(left: &[&Token], right: &[&Token]) -> Option<(usize, usize)> {
    let texts = |tokens: &[&Token], skip: usize| -> Option<[&str; AGREEMENT]> {
        let rest = tokens.get(skip..).filter(|rest| !rest.is_empty())?;
        Some(std::array::from_fn(|i| rest.get(i).map_or("", |t| t.text)))
    };
    let splits = |total: usize| (0..=total).map(move |skip| (skip, total - skip));
    (1..LONGEST_SKIP)
        .flat_map(splits)
        .find(|&(one, other)| texts(left, one).is_some_and(|run| Some(run) == texts(right, other)))
}
