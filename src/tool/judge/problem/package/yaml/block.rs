//! What indentation gives: maps, lists, and texts of several lines.

use std::collections::HashSet;

use super::inline::{self, without_comment, MAX_DEPTH, TOO_DEEP};
use super::node::{Fault, Node, Value};

pub fn parse(text: &str) -> Result<Node, Fault> {
    let mut parser = Parser {
        lines: text.lines().map(Line::new).collect(),
        next: 0,
    };
    parser.skip_marker("---")?;
    let node = parser.node(0, 0)?;
    parser.skip_marker("...")?;
    match parser.peek(0)? {
        None => Ok(node),
        Some(_) => Err(parser.fault("this line continues nothing above it")),
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    indent: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn new(whole: &'a str) -> Self {
        let text = whole.trim_start_matches(' ');
        let indent = whole.len() - text.len();
        Line { indent, text }
    }

    /// The item of a list, as a line of its own.
    fn item(self) -> Option<Line<'a>> {
        let mut item = Line::new(inline::after_mark(self.text, '-')?);
        item.indent += self.indent + 1;
        Some(item)
    }
}

/// `least` is always the indent that a line needs to belong to the value being read.
struct Parser<'a> {
    lines: Vec<Line<'a>>,
    next: usize,
}

impl<'a> Parser<'a> {
    fn node(&mut self, least: usize, depth: usize) -> Result<Node, Fault> {
        let first = self.peek(least)?;
        let line = self.next + 1;
        let value = match first {
            None => Value::Null,
            Some(_) if depth > MAX_DEPTH => return Err(self.fault(TOO_DEEP)),
            Some(first) if first.item().is_some() => self.list(first.indent, depth)?,
            Some(first) if inline::key(first.text).is_some() => self.map(first.indent, depth)?,
            Some(first) => self.scalar(first.text, least)?,
        };
        Ok(Node { line, value })
    }

    fn list(&mut self, indent: usize, depth: usize) -> Result<Value, Fault> {
        let mut items = Vec::new();
        while let Some(item) = self.sibling(indent)?.and_then(Line::item) {
            self.lines[self.next] = item;
            items.push(self.node(indent + 1, depth + 1)?);
        }
        Ok(Value::List(items))
    }

    fn map(&mut self, indent: usize, depth: usize) -> Result<Value, Fault> {
        let (mut entries, mut keys) = (Vec::new(), HashSet::new());
        while let Some(Line { text, .. }) = self.sibling(indent)? {
            let line = self.next + 1;
            if without_comment(text) == "..." {
                break;
            }
            let (key, rest) =
                inline::key(text).ok_or_else(|| self.fault("expected `key: value`"))?;
            if !keys.insert(key.clone()) {
                return Err(self.fault(&format!("`{key}` is given twice")));
            }
            let value = if without_comment(rest).is_empty() {
                self.next += 1;
                // A list may stand at the indent of its key.
                let is_list = self.peek(indent)?.and_then(Line::item).is_some();
                self.node(indent + usize::from(!is_list), depth + 1)?.value
            } else {
                self.scalar(rest, indent + 1)?
            };
            entries.push((key, Node { line, value }));
        }
        Ok(Value::Map(entries))
    }

    /// The value that starts with `text`, which is the rest of the next line.
    fn scalar(&mut self, text: &str, least: usize) -> Result<Value, Fault> {
        if text.starts_with(['|', '>']) {
            return self
                .block_text(without_comment(text), least)
                .map(Value::Text);
        }
        let mut value = inline::value(text, self.next + 1)?;
        self.next += 1;
        if let (Value::Text(whole), false) = (&mut value, text.starts_with(['"', '\''])) {
            let mut after_last = self.next;
            while let Some(more) = self.peek(least.max(1))? {
                if inline::key(more.text).is_some() {
                    return Err(self.fault("a key cannot be indented under a text"));
                }
                *whole += &folded_break(self.next - after_last);
                *whole += without_comment(more.text);
                self.next += 1;
                after_last = self.next;
            }
        }
        Ok(value)
    }

    /// `header` is `|` or `>`, perhaps with an indent and with `-` or `+` for the final newlines.
    fn block_text(&mut self, header: &str, least: usize) -> Result<String, Fault> {
        let digit = header[1..].trim_matches(['+', '-']);
        if header.len() > 3 || !matches!(digit.as_bytes(), [] | [b'1'..=b'9']) {
            return Err(self.fault("a block starts on the line after its `|` or `>`"));
        }
        self.next += 1;
        let rest = &self.lines[self.next..];
        let indent = match digit.parse::<usize>() {
            Ok(more) => least.saturating_sub(1) + more,
            Err(_) => {
                let first = rest.iter().find(|line| !line.text.is_empty());
                first.map_or(usize::MAX, |line| line.indent.max(least))
            }
        };
        let inside = rest
            .iter()
            .take_while(|line| line.indent >= indent || line.text.is_empty());
        let lines: Vec<String> = inside
            .map(|line| " ".repeat(line.indent.saturating_sub(indent)) + line.text)
            .collect();
        self.next += lines.len();
        Ok(joined(&lines, header))
    }

    /// The next line that is not blank, if it is indented far enough.
    fn peek(&mut self, least: usize) -> Result<Option<Line<'a>>, Fault> {
        while let Some(&line) = self.lines.get(self.next) {
            if without_comment(line.text).is_empty() {
                self.next += 1;
            } else if line.text.starts_with('\t') {
                return Err(self.fault("YAML indents with spaces, and this is a tab"));
            } else {
                return Ok((line.indent >= least).then_some(line));
            }
        }
        Ok(None)
    }

    /// The next line of a map or a list.
    fn sibling(&mut self, indent: usize) -> Result<Option<Line<'a>>, Fault> {
        match self.peek(indent)? {
            Some(line) if line.indent > indent => Err(self.fault("this line is indented too far")),
            line => Ok(line),
        }
    }

    fn skip_marker(&mut self, marker: &str) -> Result<(), Fault> {
        let found = self
            .peek(0)?
            .is_some_and(|line| without_comment(line.text) == marker);
        self.next += usize::from(found);
        Ok(())
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault(self.next + 1, cause.to_owned())
    }
}

fn joined(lines: &[String], header: &str) -> String {
    // `>` joins lines into paragraphs, but not those that are indented further.
    let folds = |line: &str| header.starts_with('>') && !line.starts_with([' ', '\t']);
    let (mut text, mut previous, mut empty_lines) = (String::new(), None, 0);
    for line in lines {
        if line.is_empty() {
            empty_lines += 1;
            continue;
        }
        text += &match previous {
            Some(previous) if folds(previous) && folds(line) => folded_break(empty_lines),
            _ => "\n".repeat(empty_lines + usize::from(previous.is_some())),
        };
        text += line;
        (previous, empty_lines) = (Some(line.as_str()), 0);
    }
    let own_newline = usize::from(previous.is_some() && !header.contains('-'));
    text + &"\n".repeat(own_newline + if header.contains('+') { empty_lines } else { 0 })
}

/// What stands between two folded lines that have so many empty ones between them.
fn folded_break(empty_lines: usize) -> String {
    match empty_lines {
        0 => " ".to_owned(),
        _ => "\n".repeat(empty_lines),
    }
}
