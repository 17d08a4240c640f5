//! A document as a tree, whose nodes know their lines.

use std::fmt::Display;

/// A line, from 1, and what is wrong on it.
#[derive(Debug, PartialEq)]
pub struct Fault(pub usize, pub String);

#[derive(Debug, Default, PartialEq)]
pub struct Node {
    /// Where it starts, or in a map, where its key is.
    pub line: usize,
    pub value: Value,
}

#[derive(Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault(self.line, cause.to_string())
    }

    /// For a setting that would change a verdict.
    pub fn refusal(&self, setting: impl Display) -> Fault {
        self.fault(format!("onefile cannot honour {setting}"))
    }

    /// `None` unless this is a map that gives `key` a value.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let mut entries = self.entries().ok()?.into_iter();
        entries.find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// A map's entries, without those that have no value.
    pub fn entries(&self) -> Result<Vec<(&str, &Node)>, Fault> {
        match &self.value {
            Value::Null => Ok(Vec::new()),
            Value::Map(entries) => {
                let given = entries.iter().filter(|(_, node)| node.value != Value::Null);
                Ok(given.map(|(key, node)| (key.as_str(), node)).collect())
            }
            _ => Err(self.fault("expected lines of `key: value`")),
        }
    }

    pub fn items(&self) -> Result<&[Node], Fault> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(self.fault("expected a list")),
        }
    }

    pub fn text(&self) -> Result<&str, Fault> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.fault("expected a text")),
        }
    }

    /// A list of texts, or the words of one.
    pub fn words(&self) -> Result<Vec<&str>, Fault> {
        match &self.value {
            Value::List(items) => items.iter().map(Node::text).collect(),
            _ => Ok(self.text()?.split_whitespace().collect()),
        }
    }

    pub fn positive(&self) -> Result<f64, Fault> {
        let text = self.text()?;
        let number = text.parse().ok();
        number
            .filter(|&number: &f64| number > 0.0 && number.is_finite())
            .ok_or_else(|| self.fault(format!("expected a number above 0, not `{text}`")))
    }
}
