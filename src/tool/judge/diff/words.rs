//! Says a difference in words.

use std::io;

use super::excerpt::Excerpt;
use super::visible::{self, Spaces};
use crate::cli::terminal::counted;
use crate::judge::compare::{finite_number, is_spacing, Files};
use crate::project::text::BYTE_ORDER_MARK;

const TOKEN_WIDTH: usize = 24;

pub fn describe(files: Files, expected: &Excerpt, output: &Excerpt) -> io::Result<String> {
    let (line, column) = (output.position.line, output.position.column);
    if output.position.offset == 0 && output.after.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        return Ok("the output starts with a byte order mark".to_owned());
    }
    if let Some(words) = blank_difference(expected, output) {
        return Ok(words);
    }
    if let Some(words) = length_difference(files, expected, output)? {
        return Ok(words);
    }
    let words =
        spacing_difference(expected, output).unwrap_or_else(|| token_difference(expected, output));
    Ok(format!("line {line}, column {column}: {words}"))
}

/// Final newlines, empty lines and trailing whitespace.
fn blank_difference(expected: &Excerpt, output: &Excerpt) -> Option<String> {
    let (line, at_start) = (output.position.line, output.position.column == 1);
    let (wanted, got) = (expected.rest_of_line(), output.rest_of_line());
    let is_blank = |text: &[u8]| text.iter().all(|&byte| is_spacing(byte));
    let skips_to = |side: &Excerpt, text: &[u8]| {
        side.lines()
            .find(|line| !line.is_empty())
            .unwrap_or_default()
            == text
    };
    Some(match (expected.byte(), output.byte()) {
        (Some(_), None) if output.position.offset == 0 => "the output is empty".to_owned(),
        (_, None) if !at_start && expected.after == b"\n" => {
            "the output has no final newline".to_owned()
        }
        (_, Some(b'\n')) if at_start && skips_to(output, wanted) => {
            format!("line {line} is an extra empty line")
        }
        (Some(b'\n'), _) if at_start && skips_to(expected, got) => {
            format!("an empty line is missing at line {line}")
        }
        _ if !is_blank(wanted) || !is_blank(got) => return None,
        _ if wanted.is_empty() && !got.is_empty() => format!("line {line} has {}", trailing(got)),
        _ if got.is_empty() && !wanted.is_empty() => {
            format!("line {line} lacks {}", trailing(wanted))
        }
        _ => return None,
    })
}

fn trailing(blanks: &[u8]) -> String {
    let name = match blanks[0] {
        first if blanks.iter().any(|&byte| byte != first) => {
            return "trailing whitespace".to_owned()
        }
        b' ' => "trailing space",
        b'\t' => "trailing tab",
        b'\r' => "trailing carriage return",
        _ => return "trailing whitespace".to_owned(),
    };
    match blanks.len() {
        1 => format!("a {name}"),
        count => counted(count, name),
    }
}

/// One file has whole lines after the other has ended.
fn length_difference(
    files: Files,
    expected: &Excerpt,
    output: &Excerpt,
) -> io::Result<Option<String>> {
    let verb = match (expected.byte(), output.byte()) {
        (None, _) => "is too long",
        (_, None) => "ends early",
        _ => return Ok(None),
    };
    let (wanted, got) = files.cursors()?;
    let (wanted, got) = (wanted.count_lines()?, got.count_lines()?);
    let lines = counted(got as usize, "line");
    Ok((wanted != got).then(|| format!("the output {verb}: it has {lines}, not {wanted}")))
}

/// The two sides go on with the same character, after different whitespace.
fn spacing_difference(expected: &Excerpt, output: &Excerpt) -> Option<String> {
    let next_visible = |side: &Excerpt| side.after.iter().copied().find(|&byte| !is_spacing(byte));
    if next_visible(expected) != next_visible(output) {
        return None;
    }
    match (spacing_name(expected), spacing_name(output)) {
        (Some(wanted), Some(got)) => Some(format!("expected a {wanted}, got a {got}")),
        (Some(wanted), None) => Some(format!("a {wanted} is missing")),
        (None, Some(got)) => Some(format!("an extra {got}")),
        (None, None) => None,
    }
}

fn spacing_name(side: &Excerpt) -> Option<&'static str> {
    Some(match side.byte()? {
        b' ' => "space",
        b'\t' => "tab",
        b'\n' => "line break",
        b'\r' => "carriage return",
        b'\x0b' => "vertical tab",
        b'\x0c' => "form feed",
        _ => return None,
    })
}

fn token_difference(expected: &Excerpt, output: &Excerpt) -> String {
    let (wanted, got) = (expected.token(), output.token());
    if wanted == got {
        return format!(
            "expected {}, got {}",
            what_follows(expected),
            what_follows(output)
        );
    }
    if wanted.len().max(got.len()) > TOKEN_WIDTH && !wanted.is_empty() && !got.is_empty() {
        return format!(
            "expected {}, got {}",
            what_follows(expected),
            what_follows(output)
        );
    }
    let fraction = |token: &[u8]| finite_number(std::str::from_utf8(token).ok()?);
    let remark = match (fraction(&wanted), fraction(&got)) {
        _ if wanted.eq_ignore_ascii_case(&got) => " (only the letter case differs)".to_owned(),
        (Some(left), Some(right)) if wanted.contains(&b'.') || got.contains(&b'.') => {
            match (left - right).abs() {
                error if error > 0.0 => format!(" (off by {error:.1e})"),
                _ => " (the same number, written differently)".to_owned(),
            }
        }
        _ => String::new(),
    };
    let name = |token: &[u8], side| {
        if token.is_empty() {
            what_follows(side)
        } else {
            quoted(token)
        }
    };
    format!(
        "expected {}, got {}{remark}",
        name(&wanted, expected),
        name(&got, output)
    )
}

/// The next word of the line, or the end that comes first.
fn what_follows(side: &Excerpt) -> String {
    let mut words = side.rest_of_line().split(|&byte| is_spacing(byte));
    match words.find(|word| !word.is_empty()) {
        Some(word) => quoted(word),
        None if side.after.is_empty() => "the end of the output".to_owned(),
        None if side.position.column == 1 => "an empty line".to_owned(),
        None => "the end of the line".to_owned(),
    }
}

fn quoted(token: &[u8]) -> String {
    format!("`{}`", visible::start_of(token, TOKEN_WIDTH, Spaces::Plain))
}
