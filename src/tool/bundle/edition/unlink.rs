//! Takes the bundle apart into its crates again, so that each can be compiled in any edition.
//!
//! A library stays inside its module, and each crate imports the modules and macros of those that it
//! depends on into its root. So every path of the bundle holds, and a macro keeps its own edition
//! wherever it is called.
//!
//! ```text
//! pub mod grid { … }            fn main() { crate::grid::f() }
//!                               extern crate crate_0; pub use self::crate_0::*;
//! ```
//!
//! The crates' texts lie one after another in one string.

use std::collections::BTreeSet;
use std::ops::Range;

use super::down::shims;
use super::migration::Migration;
use super::text::{Printer, Span, Text};
use crate::bundle::link::Modules;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::token::{Body, Name, Token, Tokens};
use crate::project::dependencies::Dependencies;
use crate::project::package::Edition;

/// Set where a crate is compiled as Cargo would.
pub const OWN_EDITION: &str = "onefile_own_edition";

pub struct Unlinked {
    pub code: Body,
    pub text: Text,
    /// Each after those that it depends on.
    pub crates: Vec<Part>,
    /// The offset of each line.
    lines: Vec<usize>,
}

/// One crate.
pub struct Part {
    pub span: Span,
    pub is_library: bool,
    /// Its own, and the one that it must mean the same in.
    pub editions: [Edition; 2],
    /// The numbers of all the crates that it depends on, in order.
    pub dependencies: Vec<usize>,
    /// The editions of the expansions in it, where they matter and are not its own.
    pub foreign: BTreeSet<Edition>,
    /// The rules of each of its macros.
    pub rules: Vec<Span>,
}

impl Part {
    /// Whether any of its code has another edition in the bundle.
    pub fn is_moved(&self) -> bool {
        self.editions[0] != self.editions[1] || !self.foreign.is_empty()
    }
}

impl Unlinked {
    pub fn new(
        mut code: Body,
        migration: &Migration,
        modules: &Modules,
        graph: &Dependencies,
    ) -> Self {
        let attributes = code.tokens[..attribute::skip_inner(&code.tokens)].spelled();
        let outside = items(&code.tokens).filter(|item| item.kind == ItemKind::ExternCrate);
        let outside: Vec<String> = outside.map(|item| item.tokens.spelled()).collect();
        // In its own edition, an array has its `into_iter` already.
        let hidden = format!("#[cfg(not({OWN_EDITION}))] impl<T");
        let shims = shims::module_for(&code.tokens).replace("impl<T", &hidden);

        let (binary, libraries) = migration.members.split_last().expect("there is a binary");
        let mut parts = Vec::new();
        for library in libraries {
            let name = modules[&library.package];
            parts.extend(module_range(&code.tokens, name).map(|range| (library, name, range)));
        }
        let imports: Vec<String> = (parts.iter().enumerate())
            .map(|(number, (_, name, range))| import(number, name, &code.tokens[range.end - 1]))
            .collect();

        let (mut text, mut crates) = (Text::default(), Vec::new());
        for number in 0..=parts.len() {
            let (member, start) = (
                parts.get(number).map_or(binary, |part| part.0),
                text.all.len(),
            );
            let closure = graph.closure(member.package);
            let dependencies =
                (0..number).filter(|&other| closure.contains(&parts[other].0.package));
            let dependencies: Vec<usize> = dependencies.collect();
            let unseen = parts
                .iter()
                .filter(|part| !closure.contains(&part.0.package));
            let unseen = unseen.map(|part| part.1).collect();
            let mut printer = Printer::new(&mut text, migration, member.edition, unseen);
            if let Some((_, name, range)) = parts.get(number) {
                let outside = outside.join("\n");
                printer.text.all += &format!("{attributes}\n{outside}\npub mod {name} ");
                printer.token(&mut code.tokens[range.end - 1], "", true);
            } else {
                let taken = parts.iter().map(|part| part.2.clone());
                for gap in gaps(taken.collect(), code.tokens.len()) {
                    printer.items(&mut code.tokens[gap]);
                }
            }
            let Printer { foreign, rules, .. } = printer;
            text.all
                .extend(dependencies.iter().map(|&other| &imports[other][..]));
            let has_core = outside.iter().any(|it| it.ends_with(" core;"))
                || number == parts.len() && shims::binds(&code.tokens, "core");
            if member.edition == 2015 && !has_core {
                text.all += "\nextern crate core;";
            }
            text.all += &format!("{shims}\n");
            // 2015 differs from 2018 only in what it can read.
            let judges = migration.edition.max(member.edition.min(2018));
            let (span, editions) = (start..text.all.len(), [member.edition, judges]);
            crates.push(Part {
                span,
                is_library: number < parts.len(),
                editions,
                dependencies,
                foreign,
                rules,
            });
        }
        let breaks = text.all.match_indices('\n').map(|(at, _)| at + 1);
        let lines = [0].into_iter().chain(breaks).collect();
        Unlinked {
            code,
            text,
            crates,
            lines,
        }
    }

    /// Reads a span such as `crate_0.rs:5:62: 5:77`. One in `std` gives `None`.
    pub fn span(&self, printed: &str) -> Option<Span> {
        let (file, rest) = printed.split_once(':')?;
        let start = self.start_of(file)?;
        let first_line = self.lines.partition_point(|&at| at < start);
        let offset = |place: &str| {
            let (line, column) = place.split_once(':')?;
            let start = *self
                .lines
                .get(first_line + line.parse::<usize>().ok()? - 1)?;
            let mut characters = self.text.all[start..].char_indices();
            Some(start + characters.nth(column.parse::<usize>().ok()? - 1)?.0)
        };
        let (start, end) = rest.split_once(": ")?;
        Some(offset(start)?..offset(end.split(' ').next()?)?)
    }

    /// The offset of the crate whose file has this name.
    pub fn start_of(&self, file: &str) -> Option<usize> {
        let number = file.strip_prefix("crate_")?.strip_suffix(".rs")?;
        Some(self.crates.get(number.parse::<usize>().ok()?)?.span.start)
    }

    /// All the text that a crate's functions come from: its own, and its dependencies' macros.
    pub fn wording(&self, number: usize) -> Vec<&str> {
        let part = &self.crates[number];
        let rules = (part.dependencies.iter()).flat_map(|&other| &self.crates[other].rules);
        let spans = [&part.span].into_iter().chain(rules);
        spans.map(|span| &self.text.all[span.clone()]).collect()
    }

    /// The same, for a caller that needs only the text.
    pub fn without_code(self) -> Self {
        let code = Body::default();
        Unlinked { code, ..self }
    }

    /// The code, with its tokens' origins back in place.
    pub fn into_code(mut self) -> Body {
        self.text.restore(&mut self.code.tokens);
        self.code
    }
}

/// What the ranges leave of `0..length`.
fn gaps(mut taken: Vec<Range<usize>>, length: usize) -> Vec<Range<usize>> {
    taken.sort_by_key(|range| range.start);
    let starts = [0].into_iter().chain(taken.iter().map(|range| range.end));
    let ends = taken.iter().map(|range| range.start).chain([length]);
    starts.zip(ends).map(|(start, end)| start..end).collect()
}

/// The tokens of the module that a library has become, unless pruning has dropped it.
fn module_range(root: &[Token], name: Name) -> Option<Range<usize>> {
    let mut end = 0;
    let is_it = |item: &Item| {
        end += item.tokens.len();
        item.kind == ItemKind::Module && item.name() == name
    };
    let length = items(root).find(is_it)?.tokens.len();
    Some(end - length..end)
}

/// In the bundle, the module hides what a glob brings. So it is named, unless it may be left out.
fn import(number: usize, name: Name, module: &Token) -> String {
    let attributes = &module.inner()[..attribute::skip_inner(module.inner())];
    let named = if attributes.mentions("cfg") { "" } else { name };
    format!("\nextern crate crate_{number}; pub use self::crate_{number}::{{*, {named}}};")
}
