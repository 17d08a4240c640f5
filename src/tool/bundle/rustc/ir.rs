//! Reads unoptimised LLVM IR: which functions a program instantiates, and what they do.
//!
//! A symbol's name changes when an impl near it goes, so programs are compared without names.
//! Functions and statics are numbered in the order in which a walk from `main` meets them, and
//! constants and types stand for their content. If the two walks read the same, the
//! programs call the same instructions on the same data.

use std::collections::{HashMap, HashSet};

use super::source_map::BUNDLE_NAME;
use crate::project::cache::Key;

/// The line of each function of the bundle that has code. The IR must have debug info.
pub fn function_lines(ir: &str) -> Vec<usize> {
    let is_bundle = format!("!DIFile(filename: \"{BUNDLE_NAME}\"");
    let nodes = ir.lines().filter_map(|line| line.split_once(" = "));
    let files = nodes.clone().filter(|node| node.1.starts_with(&is_bundle));
    let files: HashSet<&str> = files.map(|(name, _)| name).collect();
    let line_of = |(_, node): (_, &str)| {
        let fields = node.strip_prefix("distinct !DISubprogram(")?;
        let (file, rest) = fields.split_once(", file: ")?.1.split_once(", line: ")?;
        let line = rest.split(',').next()?.parse().ok();
        line.filter(|_| files.contains(file))
    };
    nodes.filter_map(line_of).collect()
}

/// The name of the bundle's crate, as a path and a symbol spell it.
const CRATE_IN_PATH: &str = "main";
const CRATE_IN_SYMBOL: &str = "4main";

pub struct Program {
    /// The path and the digest of each function and static that it can reach.
    items: Vec<(String, Key)>,
    /// The paths of those that it takes from libraries that were compiled apart. The digests have
    /// only their places in this list.
    pub imports: Vec<String>,
}

impl Program {
    /// `None` if it has no entry point.
    pub fn read(ir: &str) -> Option<Program> {
        let mut walk = Walk::default();
        let (mut roots, mut comment) = (Vec::new(), None);
        for definition in definitions(ir) {
            // A function's path stands above it, after an empty line.
            match definition.strip_prefix("; ") {
                Some(text) if !text.starts_with("Function Attrs") => comment = Some(text),
                None if definition.is_empty() => comment = None,
                _ => {}
            }
            let Some(name) = words(definition).find(|word| is_name(word, definition)) else {
                continue;
            };
            walk.definitions.insert(name, definition);
            // A static has only its symbol, which starts with a hash of its crate.
            let inside = name.find(CRATE_IN_SYMBOL).map_or(name, |at| &name[at..]);
            let path = comment.take().filter(|_| definition.starts_with("de"));
            walk.paths.insert(name, path.unwrap_or(inside));
            roots.extend(is_root(name, definition).then_some(name));
        }
        roots.sort_unstable();
        roots.iter().find(|&&name| name == "@main")?;
        roots.into_iter().for_each(|name| _ = walk.reference(name));
        let mut items = Vec::new();
        while let Some(&name) = walk.met.get(items.len()) {
            items.push((walk.paths[name].to_owned(), walk.digest(name)));
        }
        let imports = walk.imports.into_iter().map(String::from).collect();
        Some(Program { items, imports })
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|(path, _)| &path[..])
    }

    /// Whether it may have a function of this name. Symbols spell the names that are ASCII.
    pub fn may_have(&self, name: &str) -> bool {
        !name.is_ascii() || self.paths().any(|path| path.contains(name))
    }

    /// The path of the first function or static that `other` does not have in the same form.
    pub fn first_difference(&self, other: &Program) -> Option<&str> {
        // A function that only one of them reaches shows in the digest of its caller.
        let mut pairs = self.items.iter().zip(&other.items);
        let differing = pairs.find(|(one, other)| one.1 != other.1);
        differing.map(|(one, _)| &one.0[..])
    }
}

#[derive(Default)]
struct Walk<'a> {
    definitions: HashMap<&'a str, &'a str>,
    paths: HashMap<&'a str, &'a str>,
    /// The functions and statics so far.
    met: Vec<&'a str>,
    imports: Vec<&'a str>,
    /// What stands for each name.
    references: HashMap<&'a str, Key>,
}

impl<'a> Walk<'a> {
    fn digest(&mut self, name: &'a str) -> Key {
        let (mut digest, mut locals) = (Vec::new(), HashMap::new());
        let definition = self.definitions[name];
        let is_own_name = |word: &str| word == name && !is_numbered(definition);
        for line in definition.lines() {
            let is_label = |word: &str| {
                line.strip_prefix(word)
                    .is_some_and(|it| it.starts_with(':'))
            };
            for word in words(line).filter(|word| !is_own_name(word)) {
                digest.push(match word {
                    _ if self.definitions.contains_key(word) => self.reference(word),
                    _ if word.starts_with('%') || is_label(word) => {
                        let next = locals.len();
                        Key::of(*locals.entry(word.trim_start_matches('%')).or_insert(next))
                    }
                    // Metadata and attributes are for the optimiser.
                    _ if word.starts_with(['!', '#']) => continue,
                    _ => Key::of(word),
                });
            }
        }
        Key::of(digest)
    }

    fn reference(&mut self, name: &'a str) -> Key {
        if let Some(&known) = self.references.get(name) {
            return known;
        }
        let definition = self.definitions[name];
        let path = self.paths[name];
        let mut paths = path.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        let is_bundled = path.starts_with(CRATE_IN_SYMBOL)
            || paths.any(|it| it.split_once("::").is_some_and(|it| it.0 == CRATE_IN_PATH));
        let reference = if is_outside(definition) && is_bundled {
            self.imports.push(path);
            Key::of(("import", self.imports.len()))
        } else if is_outside(definition) {
            Key::of(name)
        } else if is_numbered(definition) {
            self.met.push(name);
            Key::of(("symbol", self.met.len()))
        } else if self.is_location(definition) {
            Key::of("a place in the bundle")
        } else {
            self.digest(name)
        };
        *self.references.entry(name).or_insert(reference)
    }

    /// Whether it is the file, line and column that a panic reports.
    fn is_location(&self, constant: &str) -> bool {
        let file = format!("c\"{BUNDLE_NAME}");
        let mut parts = words(constant)
            .skip(1)
            .filter_map(|it| self.definitions.get(it));
        constant.contains("<{ ptr, [16 x i8] }>") && parts.any(|part| part.contains(&file))
    }
}

/// Each line at the top level, and each function with its body.
fn definitions(mut ir: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = if ir.starts_with("define ") {
            "\n}\n"
        } else {
            "\n"
        };
        let definition;
        (definition, ir) = ir.split_once(end)?;
        Some(definition)
    })
}

/// Whether a definition binds this word, if it binds none before it.
fn is_name(word: &str, definition: &str) -> bool {
    match definition.split(' ').next() {
        Some("define" | "declare") => word.starts_with('@'),
        _ => definition.starts_with(['@', '%']),
    }
}

fn is_outside(definition: &str) -> bool {
    definition.starts_with("declare") || words(definition).nth(2) == Some("external")
}

/// Whether it has an identity apart from its content, as a constant without a name has not.
fn is_numbered(definition: &str) -> bool {
    let is_static = definition.starts_with('@') && words(definition).nth(2) != Some("private");
    is_static || definition.starts_with("define")
}

/// Whether the system or the standard library finds it by its name.
fn is_root(name: &str, definition: &str) -> bool {
    let bare = name.trim_start_matches(['@', '"']);
    let is_mangled = bare.starts_with("_ZN") || bare.starts_with("_R");
    is_numbered(definition) && !is_outside(definition) && (!is_mangled || name.contains("__rust_"))
}

/// The names, strings and signs of a line, up to its comment.
fn words(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let is_letter = |c: char| c.is_alphanumeric() || "@%#!$._-".contains(c);
        let first = rest.chars().next().filter(|&first| first != ';')?;
        let mut end = rest.find(|c| !is_letter(c)).unwrap_or(rest.len());
        if let Some(quoted) = rest[end..].strip_prefix('"') {
            end += quoted.find('"')? + 2;
        }
        let word;
        (word, rest) = rest.split_at(end.max(first.len_utf8()));
        Some(word)
    })
}
