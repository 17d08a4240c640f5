//! Finds the files that a source or a command names, wherever they lie.
//!
//! A build reads them through `include!`, `#[path]` or `mod`, and a run by opening them. No one
//! tool could list them all, and code that does not compile must be watched too. So any word or
//! string that is the path of a file counts. A wrong guess costs only a needless round.

use std::fs;
use std::path::{Path, PathBuf};

const SOURCE_EXTENSIONS: [&str; 9] = ["rs", "toml", "py", "c", "cc", "cpp", "h", "hpp", "sh"];
/// Bytes. A larger source is a generated table.
const LARGEST_SOURCE: u64 = 1 << 20;
/// Bytes. No system has a longer name for a file.
const LONGEST_PATH: usize = 4096;
/// What lies here changes by itself.
const SYSTEM_FOLDERS: [&str; 3] = ["/dev", "/proc", "/sys"];

pub fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    SOURCE_EXTENSIONS.iter().any(|known| extension == *known)
}

/// The files and crates that `source` names, from its own folder or from one of `bases`.
pub fn in_source(source: &Path, bases: &[&Path]) -> Vec<PathBuf> {
    let is_small = source
        .metadata()
        .is_ok_and(|file| file.len() <= LARGEST_SOURCE);
    if !is_source(source) || !is_small {
        return Vec::new();
    }
    let text = fs::read_to_string(source).unwrap_or_default();
    let folder = source.parent().unwrap_or(source);
    let bases = [bases, &[folder]].concat();
    match source.extension().and_then(|it| it.to_str()) {
        Some("toml") => in_manifest(&text, folder),
        Some("rs") => {
            let strings = text.split('"').filter(is_like_path);
            [existing(strings, &bases), modules(&text, source)].concat()
        }
        _ => [in_command(&text, &bases), modules(&text, source)].concat(),
    }
}

/// Only the keys for paths count. Other strings name all the problems, or all the members.
fn in_manifest(text: &str, folder: &Path) -> Vec<PathBuf> {
    let lines = text
        .lines()
        .filter(|line| line.contains("path") || line.starts_with("build"));
    let strings = lines.flat_map(|line| line.split(['"', '\'']));
    let paths = strings
        .filter(|it| !it.is_empty())
        .map(|it| folder.join(it));
    let found = paths.filter(|path| path.is_file() || path.join("Cargo.toml").is_file());
    found.filter_map(|path| path.canonicalize().ok()).collect()
}

/// The files behind Rust's `mod NAME` and Python's `import NAME`.
fn modules(text: &str, source: &Path) -> Vec<PathBuf> {
    let extension = source.extension().unwrap_or_default();
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_declaration = |pair: &&[&str]| ["mod", "import", "from"].contains(&pair[0]);
    let files = words.windows(2).filter(is_declaration).flat_map(|pair| {
        let name = Path::new(pair[1].trim_end_matches([';', ',']));
        [name.with_extension(extension), name.join("mod.rs")]
    });
    existing(
        files,
        &[
            source.parent().unwrap_or(source),
            &source.with_extension(""),
        ],
    )
}

/// The files that a line of shell names.
pub fn in_command(line: &str, bases: &[&Path]) -> Vec<PathBuf> {
    let quoted = line.split(['"', '\'']);
    let words = line.split(|it: char| it.is_whitespace() || "\"'<>|&;()=".contains(it));
    existing(quoted.chain(words).filter(is_like_path), bases)
}

fn is_like_path(text: &&str) -> bool {
    text.len() <= LONGEST_PATH && !text.contains('\n') && text.contains(['.', '/', '\\'])
}

fn existing(names: impl Iterator<Item = impl AsRef<Path>>, bases: &[&Path]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for name in names {
        let name = name.as_ref();
        // In `concat!(env!("CARGO_MANIFEST_DIR"), "/table.txt")` the slash is no root.
        let below = name.strip_prefix("/").ok();
        let paths = bases
            .iter()
            .flat_map(|base| [name].into_iter().chain(below).map(|it| base.join(it)));
        found.extend(paths.filter(|path| path.is_file()));
    }
    found.retain(|path| !SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder)));
    found
}
