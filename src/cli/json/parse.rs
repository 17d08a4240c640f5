//! A recursive-descent JSON reader.

use super::Json;

const MAX_DEPTH: usize = 128;

impl Json {
    pub fn parse(text: &str) -> Result<Json, String> {
        let mut parser = Parser { rest: text };
        match parser.value(0) {
            Some(value) if parser.rest.trim_start().is_empty() => Ok(value),
            _ => Err(format!(
                "invalid JSON at byte {}",
                text.len() - parser.rest.len()
            )),
        }
    }
}

/// Each method returns `None` with `rest` at the fault.
struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Option<Json> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat("\"") {
            self.string().map(Json::String)
        } else if self.eat("[") {
            self.list("]", |parser| parser.value(depth + 1))
                .map(Json::Array)
        } else if self.eat("{") {
            self.list("}", |parser| parser.member(depth + 1))
                .map(Json::Object)
        } else if self.eat("null") {
            Some(Json::Null)
        } else if self.eat("true") {
            Some(Json::Bool(true))
        } else if self.eat("false") {
            Some(Json::Bool(false))
        } else {
            let number = self.take_while(|byte| b"0123456789+-.eE".contains(&byte));
            let whole = number.parse::<i128>().map(Json::from);
            whole.or_else(|_| number.parse().map(Json::Number)).ok()
        }
    }

    fn member(&mut self, depth: usize) -> Option<(String, Json)> {
        self.expect("\"")?;
        let key = self.string()?;
        self.expect(":")?;
        Some((key, self.value(depth)?))
    }

    fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    /// The rest of a string whose opening quote has been read.
    fn string(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            text += self.take_while(|byte| byte != b'"' && byte != b'\\');
            if self.take(1)? == "\"" {
                return Some(text);
            }
            text.push(match self.take(1)? {
                "\"" => '"',
                "\\" => '\\',
                "/" => '/',
                "b" => '\x08',
                "f" => '\x0c',
                "n" => '\n',
                "r" => '\r',
                "t" => '\t',
                "u" => self.unicode_escape()?,
                _ => return None,
            });
        }
    }

    fn unicode_escape(&mut self) -> Option<char> {
        let first = u16::from_str_radix(self.take(4)?, 16).ok()?;
        char::from_u32(first.into()).or_else(|| {
            let second = u16::from_str_radix(self.take(6)?.strip_prefix("\\u")?, 16).ok()?;
            char::decode_utf16([first, second]).next()?.ok()
        })
    }

    /// Skips spacing, and then `token` if it is next.
    fn eat(&mut self, token: &str) -> bool {
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.rest.starts_with(token) && self.take(token.len()).is_some()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let taken = self.rest.get(..length)?;
        self.rest = &self.rest[length..];
        Some(taken)
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a str {
        let length = self.rest.bytes().take_while(|&byte| wanted(byte)).count();
        self.take(length).unwrap_or_default()
    }
}
