//! Which of a crate's problems the user means: by name, by source file, by letter, or by having
//! saved it last.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use super::edit::statements;
use super::Project;
use crate::cli::program::note;
use crate::cli::terminal::printable;

/// The declared problems, or else the binaries.
pub fn names(project: &Project) -> Vec<&str> {
    match &project.settings.problems[..] {
        [] => (project.package.binaries.iter().map(|it| it.name.as_str())).collect(),
        problems => problems.iter().map(|it| it.name.as_str()).collect(),
    }
}

pub fn saved_last(project: &Project) -> Option<&str> {
    (names(project).into_iter()).max_by_key(|name| saved_at(project, name))
}

/// The problem or binary that `typed` stands for. For a letter, it says which that is.
pub fn meant<'a>(project: &'a Project, typed: &str) -> Option<&'a str> {
    let binary = project.binary(Some(typed)).ok().map(|it| &it.name);
    if let Some(exact) = binary.or(project.problem(typed).map(|it| &it.name)) {
        return Some(exact);
    }
    let found = newest_with_letter(project, typed)?;
    note(format_args!(
        "Taking {}, the newest problem that ends in `{typed}`.",
        printable(found)
    ));
    Some(found)
}

fn saved_at(project: &Project, name: &str) -> Option<SystemTime> {
    fn latest(path: &Path) -> Option<SystemTime> {
        if path.extension().is_some_and(|extension| extension == "rs") {
            return path.metadata().ok()?.modified().ok();
        }
        let entries = fs::read_dir(path).ok()?.flatten();
        entries.filter_map(|entry| latest(&entry.path())).max()
    }
    latest(project.binary(Some(name)).ok()?.own_files())
}

/// For a letter such as `a`, `C1` or AtCoder's `Ex`.
fn newest_with_letter<'a>(project: &'a Project, letter: &str) -> Option<&'a str> {
    let letter = letter.to_ascii_lowercase();
    if !matches!(
        letter.as_bytes(),
        [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex"
    ) {
        return None;
    }
    // Cargo sorts the tables by name, but in the text each new one is the last.
    let manifest = fs::read_to_string(&project.package.manifest).unwrap_or_default();
    let headers: Vec<String> = (statements::split(&manifest)
        .iter()
        .filter_map(|it| it.header()))
    .collect();
    let ranked = names(project).into_iter().filter_map(|name| {
        // `listen` adds `-2` to a name that is taken.
        let is_copy = |(_, number): &(&str, &str)| number.parse::<u32>().is_ok();
        let plain = name
            .rsplit_once('-')
            .filter(is_copy)
            .map_or(name, |it| it.0);
        // The `a` of `abc1a` is a letter, and that of `pizza` only if nothing better ends in it.
        let stands_apart =
            !(plain.to_ascii_lowercase().strip_suffix(&letter)?).ends_with(char::is_alphabetic);
        let own = format!(".onefile.problems.{name}]");
        let position = headers.iter().position(|header| header.ends_with(&own));
        Some(((stands_apart, position, saved_at(project, name)), name))
    });
    ranked.max().map(|(_, name)| name)
}
