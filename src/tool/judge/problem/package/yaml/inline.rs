//! What stands within one line: keys, plain and quoted texts, `[…]` and `{…}`.

use super::node::{Fault, Node, Value};

pub const MAX_DEPTH: usize = 32;
pub const TOO_DEEP: &str = "this is nested too deeply";
const BLANKS: [char; 2] = [' ', '\t'];
/// A plain text cannot start with one of these.
const INDICATORS: &str = "&*!%@`|>[]{},#";

/// The value that is all of `text`, but for a comment.
pub fn value(text: &str, line: usize) -> Result<Value, Fault> {
    let mut scanner = Scanner { rest: text, line };
    let value = scanner.value(0)?;
    match without_comment(scanner.rest) {
        "" => Ok(value),
        _ if scanner.rest.starts_with(':') => Err(scanner.fault("a text with `: ` needs quotes")),
        rest => Err(scanner.fault(&format!("`{rest}` follows a whole value"))),
    }
}

/// The key that `text` starts with, and what follows its colon.
pub fn key(text: &str) -> Option<(String, &str)> {
    let mut scanner = Scanner {
        rest: text,
        line: 0,
    };
    let key = scanner.text(0).ok()?;
    let rest = after_mark(scanner.rest.trim_start_matches(BLANKS), ':')?;
    Some((key, rest.trim_start_matches(BLANKS)))
}

/// A `-`, `?` or `:` means something only before a blank.
pub fn after_mark(text: &str, mark: char) -> Option<&str> {
    let rest = text.strip_prefix(mark)?;
    (rest.is_empty() || rest.starts_with(BLANKS)).then_some(rest)
}

pub fn without_comment(text: &str) -> &str {
    let mut hashes = text.match_indices('#').map(|(start, _)| &text[..start]);
    let before = hashes.find(|before| before.is_empty() || before.ends_with(BLANKS));
    before.unwrap_or(text).trim_matches(BLANKS)
}

/// `depth` is always the number of open brackets.
struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl Scanner<'_> {
    fn value(&mut self, depth: usize) -> Result<Value, Fault> {
        if depth > MAX_DEPTH {
            Err(self.fault(TOO_DEEP))
        } else if self.eat('[') {
            self.series(']', |this| this.node(depth + 1))
                .map(Value::List)
        } else if self.eat('{') {
            self.series('}', |this| this.entry(depth + 1))
                .map(Value::Map)
        } else {
            let is_plain = !self.rest.starts_with(['"', '\'']);
            Ok(match self.text(depth)? {
                text if is_plain && matches!(&*text, "~" | "null" | "Null" | "NULL") => Value::Null,
                text => Value::Text(text),
            })
        }
    }

    fn node(&mut self, depth: usize) -> Result<Node, Fault> {
        let (line, value) = (self.line, self.value(depth)?);
        Ok(Node { line, value })
    }

    fn entry(&mut self, depth: usize) -> Result<(String, Node), Fault> {
        let key = self.text(depth)?;
        match self.eat(':') {
            true => Ok((key, self.node(depth)?)),
            false => Err(self.fault("expected `key: value`")),
        }
    }

    fn series<T>(
        &mut self,
        close: char,
        item: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut items = Vec::new();
        while !self.eat(close) {
            let at_end = without_comment(self.rest).is_empty();
            if !at_end {
                items.push(item(self)?);
            }
            if at_end || !(self.eat(',') || self.rest.starts_with(close)) {
                return Err(self.fault(&format!("expected `,` or `{close}` on this line")));
            }
        }
        Ok(items)
    }

    fn text(&mut self, depth: usize) -> Result<String, Fault> {
        let Some(first) = self.rest.chars().next() else {
            return Err(self.fault("a value is missing"));
        };
        if first == '"' || first == '\'' {
            return self.quoted(first);
        }
        let is_mark = "-?:".contains(first) && after_mark(self.rest, first).is_some();
        if is_mark || INDICATORS.contains(first) {
            return Err(self.fault(&format!(
                "`{first}` here is YAML that onefile does not read"
            )));
        }
        let rest = self.rest;
        let ends = |&(index, character): &(usize, char)| match character {
            ':' => after_mark(&rest[index..], ':').is_some(),
            '#' => rest[..index].ends_with(BLANKS),
            _ => depth > 0 && ",[]{}".contains(character),
        };
        let length = rest
            .char_indices()
            .find(ends)
            .map_or(rest.len(), |(index, _)| index);
        self.rest = &rest[length..];
        Ok(rest[..length].trim_end_matches(BLANKS).to_owned())
    }

    fn quoted(&mut self, quote: char) -> Result<String, Fault> {
        let (mut characters, mut text) = (self.rest[1..].chars(), String::new());
        while let Some(character) = characters.next() {
            if character == '\\' && quote == '"' {
                text.push(escaped(&mut characters).ok_or_else(|| self.fault("an unknown escape"))?);
            } else if character != quote {
                text.push(character);
            } else if quote == '\'' && characters.as_str().starts_with(quote) {
                text.extend(characters.next());
            } else {
                self.rest = characters.as_str();
                return Ok(text);
            }
        }
        Err(self.fault("the quote must close on this line"))
    }

    /// Skips blanks, and then `mark` if it is next.
    fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start_matches(BLANKS);
        let rest = self.rest.strip_prefix(mark);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn fault(&self, cause: &str) -> Fault {
        Fault(self.line, cause.to_owned())
    }
}

/// The character that follows a backslash stands for.
fn escaped(characters: &mut impl Iterator<Item = char>) -> Option<char> {
    let digits = match characters.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        '0' => return Some('\0'),
        same @ ('"' | '\\' | '/' | ' ') => return Some(same),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ => return None,
    };
    let code = (0..digits).try_fold(0, |code, _| {
        Some(code * 16 + characters.next()?.to_digit(16)?)
    });
    char::from_u32(code?)
}
