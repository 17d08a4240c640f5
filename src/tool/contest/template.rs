//! What a new problem's binary starts as.
//!
//! The built-in templates keep to Rust 1.56, which is the oldest that a known judge has.

use std::path::Path;
use std::{fs, io};

use crate::cli::program::Failure;
use crate::cli::terminal::one_line;
use crate::project::text::without_mark;
use crate::project::{Judge, Project};

/// In the package's folder, and in the user's folder of settings.
pub const FILE_NAME: &str = "template.rs";

pub struct Template {
    text: String,
    /// An input and its answer, for a problem that comes with none.
    pub sample: [&'static str; 2],
}

impl Template {
    /// The crate's own, or else a program that adds two numbers.
    pub fn of(project: &Project) -> Result<Template, Failure> {
        let (text, sample) = match read_if_there(&project.package.root().join(FILE_NAME))? {
            // Two empty files, to paste the statement's sample into.
            Some(text) => (text, ["", ""]),
            None => (include_str!("templates/sum.rs").into(), ["1 2\n", "3\n"]),
        };
        Ok(Template { text, sample })
    }

    /// With these in the place of `{{title}}` and `{{url}}`.
    pub fn filled(&self, title: &str, url: &str) -> String {
        let fill = |line: &str| {
            let is_comment = without_mark(line).trim_start().starts_with("//");
            let [title, url] = [title, url].map(|text| match is_comment {
                true => one_line(text),
                false => inert(text),
            });
            // Splitting first leaves alone a title that spells a placeholder.
            let pieces = line.split("{{title}}");
            let pieces: Vec<String> = pieces.map(|piece| piece.replace("{{url}}", &url)).collect();
            pieces.join(&title)
        };
        self.text.split_inclusive('\n').map(fill).collect()
    }
}

/// What `init` gives a user who has no template of their own.
pub fn built_in(judge: Option<&Judge>, has_proconio: bool) -> &'static str {
    if judge.is_some_and(|judge| judge.reads_to_end) {
        include_str!("templates/to_end.rs")
    } else if has_proconio {
        include_str!("templates/proconio.rs")
    } else {
        include_str!("templates/std.rs")
    }
}

pub fn read_if_there(path: &Path) -> Result<Option<String>, Failure> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => Ok(Some(
            read.map_err(|error| Failure::file("read", path, error))?,
        )),
    }
}

/// Text from a web page, less what could end a string or a block comment, or be formatted.
fn inert(text: &str) -> String {
    let substitute = |character| match character {
        '"' => '\'',
        '\\' => '/',
        '*' => '∗',
        '{' => '(',
        '}' => ')',
        other => other,
    };
    one_line(text).chars().map(substitute).collect()
}

#[cfg(test)]
mod tests {
    use super::Template;

    #[test]
    fn title_stays_text_wherever_the_template_puts_it() {
        let template = Template {
            text: "// {{title}} {{url}}\n/* {{title}} */ \"{{title}}\"\n".to_owned(),
            sample: ["", ""],
        };
        assert_eq!(
            template.filled("\"*/\\\n{{url}}", "u"),
            "// \"*/\\ {{url}} u\n/* '∗// ((url)) */ \"'∗// ((url))\"\n"
        );
    }
}
