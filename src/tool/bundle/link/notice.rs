//! The comment that credits a dependency and carries its licence.

use std::fs;
use std::path::PathBuf;

use crate::bundle::syntax::is_among;
use crate::project::package::strings;
use crate::project::text::without_mark;
use crate::project::Package;

/// These ask for no notice, so their name is enough.
const PUBLIC_DOMAIN: &str = "CC0-1.0 Unlicense 0BSD MIT-0";

/// A licence up to this size, such as MIT or BSD, is quoted whole.
const QUOTED_BYTES: usize = 3000;

/// It names people only as far as a licence asks for that, since the library may be the user's own.
pub fn notice(package: &Package) -> String {
    let mut text = format!("{} {}", package.name, package.version);
    let licence = package.field("license");
    let choices = licence.unwrap_or_default().split(" OR ");
    let mut choices = choices.flat_map(|choice| choice.split('/'));
    let is_free = choices.any(|choice| is_among(choice.trim(), PUBLIC_DOMAIN));
    let terms = terms(package).filter(|_| !is_free);
    let is_licensed = licence.is_some() || terms.is_some();
    if is_licensed && !is_free && !package.is_local() {
        let has_claim = terms.as_ref().is_some_and(|it| it.lines().any(is_claim));
        let authors = author_names(package);
        if !has_claim && !authors.is_empty() {
            text += &format!(", by {}", authors.join(", "));
        }
        text.extend(package.field("repository").map(|it| format!("\n{it}")));
    }
    if is_licensed {
        text += &format!("\nLicense: {}", licence.unwrap_or("as follows"));
    }
    text.extend(terms.map(|terms| format!("\n\n{terms}")));
    let lines = text
        .lines()
        .map(|line| format!("// {}", line.replace('\r', " ")));
    lines
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

/// Without their addresses.
fn author_names(package: &Package) -> Vec<String> {
    let name = |author: &String| {
        let words = author.split('<').next()?.split_whitespace();
        let words: Vec<&str> = words.filter(|word| !word.contains('@')).collect();
        (!words.is_empty()).then(|| words.join(" "))
    };
    let authors = strings(&package.json["authors"]);
    authors.iter().filter_map(name).collect()
}

/// Whether the line says whose the copyright is.
fn is_claim(line: &str) -> bool {
    line.trim_start().starts_with("Copyright") && line.contains(char::is_numeric)
}

/// The shortest licence file. Of a long one, only the title and the copyright lines.
fn terms(package: &Package) -> Option<String> {
    let entries = fs::read_dir(package.root()).ok()?.flatten();
    let entries = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        ["license", "licence", "copying"]
            .iter()
            .any(|start| name.starts_with(start))
    });
    let named = package
        .field("license_file")
        .map(|file| package.root().join(file));
    let paths: Vec<PathBuf> = entries.map(|entry| entry.path()).chain(named).collect();
    let files = paths
        .iter()
        .filter(|path| path.is_file())
        .filter_map(|path| fs::read(path).ok());
    let shortest = files.min_by_key(|bytes| (bytes.len(), bytes.clone()))?;
    let text = String::from_utf8_lossy(&shortest);
    let text = without_mark(&text).trim();
    if text.len() <= QUOTED_BYTES {
        return Some(text.to_owned());
    }
    let mut lines = text.lines().map(str::trim);
    let title = lines.next();
    Some(
        title
            .into_iter()
            .chain(lines.filter(|line| is_claim(line)))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}
