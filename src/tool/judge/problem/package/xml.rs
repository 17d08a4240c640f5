//! The part of XML that Polygon writes: elements, attributes, text, comments and a declaration.

use super::yaml::Fault;

/// Polygon's own files are under ten levels deep. The tree is freed by recursion.
const MOST_LEVELS: usize = 100;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub line: usize,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
    text: String,
}

impl Element {
    /// `None` if it is absent or empty.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    /// The elements at a path such as `tests/test` below this one.
    pub fn all(&self, path: &str) -> Vec<&Element> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents.into_iter().flat_map(|parent| &parent.children);
            children.filter(|child| child.name == name).collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<&Element> {
        self.all(path).first().copied()
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault(self.line, cause.to_string())
    }
}

/// Returns a nameless element that holds the document's root.
pub fn parse(mut rest: &str) -> Result<Element, Fault> {
    let (mut current, mut parents, mut line) = (Element::default(), Vec::new(), 1);
    while let Some(start) = rest.find('<') {
        current.text += &unescaped(&rest[..start]);
        line += rest[..start].matches('\n').count();
        rest = &rest[start..];
        let fault = |cause: &str| Fault(line, cause.to_owned());
        let length = tag_length(rest).ok_or_else(|| fault("this tag is never closed"))?;
        let (tag, inside) = (&rest[..length], &rest[1..length - 1]);
        let mut closes = inside.ends_with('/');
        if let Some(text) = tag.strip_prefix("<![CDATA[") {
            current.text += text.strip_suffix("]]>").unwrap_or(text);
        } else if inside.starts_with(['?', '!']) {
            closes = false;
        } else if let Some(name) = inside.strip_prefix('/') {
            if name.trim() != current.name || parents.is_empty() {
                return Err(fault(&format!("`{tag}` closes no element that is open")));
            }
            closes = true;
        } else if parents.len() == MOST_LEVELS {
            return Err(fault("the elements are nested too deeply"));
        } else {
            let opened = opening(inside.trim_end_matches('/'), line);
            let opened =
                opened.ok_or_else(|| fault("expected attributes like `name=\"value\"`"))?;
            parents.push(std::mem::replace(&mut current, opened));
        }
        if let Some(parent) = closes.then(|| parents.pop()).flatten() {
            let closed = std::mem::replace(&mut current, parent);
            current.children.push(closed);
        }
        line += tag.matches('\n').count();
        rest = &rest[length..];
    }
    match parents.is_empty() {
        true => Ok(current),
        false => Err(current.fault(format!("`<{}>` is never closed", current.name))),
    }
}

/// With its brackets. A `>` in a comment or between quotes does not end it.
fn tag_length(text: &str) -> Option<usize> {
    for (start, end) in [("<!--", "-->"), ("<![CDATA[", "]]>")] {
        if text.starts_with(start) {
            return Some(text.find(end)? + end.len());
        }
    }
    let mut quote = None;
    let last = text.bytes().position(|byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    });
    last.map(|last| last + 1)
}

fn opening(inside: &str, line: usize) -> Option<Element> {
    let (name, mut rest) = inside
        .split_once(char::is_whitespace)
        .unwrap_or((inside, ""));
    let mut attributes = Vec::new();
    while !rest.trim().is_empty() {
        let (key, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let quote = after.chars().next().filter(|it| "\"'".contains(*it))?;
        let value;
        (value, rest) = after[1..].split_once(quote)?;
        attributes.push((key.trim().to_owned(), unescaped(value)));
    }
    Some(Element {
        name: name.to_owned(),
        line,
        attributes,
        ..Element::default()
    })
}

fn unescaped(text: &str) -> String {
    let text = text.replace("&lt;", "<").replace("&gt;", ">");
    let text = text.replace("&quot;", "\"").replace("&apos;", "'");
    text.replace("&amp;", "&")
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn markup_in_comments_and_quotes_is_text() {
        let text = "<?xml v='1'?>\n<a><!-- <b/> -->\n<b c = 'x>y' d=\"&amp;lt;\"/><b> 7\n</b ></a>";
        let document = parse(text).unwrap();
        let [empty, full] = document.all("a/b")[..] else {
            panic!("expected two elements");
        };
        let attributes = [empty.attribute("c"), empty.attribute("d")];
        assert_eq!(attributes, [Some("x>y"), Some("&lt;")]);
        assert_eq!((full.text(), full.line), ("7", 3));
    }

    #[test]
    fn broken_markup_is_refused_with_its_line() {
        for second_line in ["<b", "<b>", "</b></a>", "<b c=1/></a>", &"<b>".repeat(9999)] {
            let fault = parse(&format!("<a>\n{second_line}")).err();
            assert_eq!(fault.map(|fault| fault.0), Some(2), "{second_line}");
        }
    }
}
