//! Reads the program's lines of JSON without its own parser. They are flat objects.

pub struct Json(String);

impl Json {
    pub fn new(line: &str) -> Json {
        assert!(
            line.starts_with('{') && line.trim_end().ends_with('}'),
            "{line}"
        );
        Json(line.to_owned())
    }

    /// What follows a key. Within a text every quote is escaped, so none can pass for one.
    fn after(&self, key: &str) -> Option<&str> {
        Some(self.0.split_once(&format!("\"{key}\":"))?.1)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.after(key)?.split([',', '}']).next()?.parse().ok()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        let mut letters = self.after(key)?.strip_prefix('"')?.chars();
        let mut text = String::new();
        loop {
            text.push(match letters.next()? {
                '"' => return Some(text),
                '\\' => match letters.next()? {
                    'u' => {
                        let digits: String = letters.by_ref().take(4).collect();
                        char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                    }
                    'n' => '\n',
                    't' => '\t',
                    letter => letter,
                },
                letter => letter,
            });
        }
    }
}
