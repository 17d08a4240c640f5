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
//! The crates' texts lie one after another in one string. The compiler's answers are offsets into
//! it, so each token has its offset in the place of its origin, until `into_code`.

use std::collections::HashMap;
use std::ops::Range;

use super::down::shims;
use super::migration::Migration;
use crate::bundle::link::Modules;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::merging::would_merge;
use crate::bundle::syntax::token::{visit_mut, Body, Name, Origin, Token, Tokens};
use crate::project::dependencies::Dependencies;
use crate::project::package::Edition;

/// The `file` of an origin whose `line` is the token's offset.
const PRINTED: u32 = u32::MAX;
/// Likewise for a token that a repair has added near that offset.
const ADDED: u32 = u32::MAX - 1;

/// Stands for an offset in the source of a standard macro.
pub const OUTSIDE: usize = usize::MAX;

/// Set where a crate is compiled as Cargo would.
pub const OWN_EDITION: &str = "onefile_own_edition";

/// Offsets into `Unlinked::text`.
pub type Span = Range<usize>;

pub struct Unlinked {
    pub code: Body,
    pub text: Text,
    /// Each after those that it depends on.
    pub crates: Vec<Part>,
}

/// One crate.
pub struct Part {
    pub span: Span,
    pub is_library: bool,
    /// Its own, and the one that it must mean the same in.
    pub editions: [Edition; 2],
    /// The numbers of all the crates that it depends on, in order.
    pub dependencies: Vec<usize>,
}

#[derive(Default)]
pub struct Text {
    pub all: String,
    /// The offset and the origin of each token, in order.
    origins: Vec<(usize, Origin)>,
    /// Where each group ends, by its offset.
    ends: HashMap<usize, usize>,
    lines: Vec<usize>,
    previous: &'static str,
    /// The modules of the libraries that the crate being printed cannot name.
    unseen: Vec<Name>,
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
        let mut own: Vec<usize> = (0..code.tokens.len()).collect();
        own.retain(|index| !parts.iter().any(|(_, _, range)| range.contains(index)));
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
            text.unseen = unseen.map(|part| part.1).collect();
            if let Some((_, name, range)) = parts.get(number) {
                text.all += &format!("{attributes}\n{}\npub mod {name} ", outside.join("\n"));
                text.token(&mut code.tokens[range.end - 1], "");
            } else {
                own.iter()
                    .for_each(|&index| text.token(&mut code.tokens[index], ""));
            }
            text.all
                .extend(dependencies.iter().map(|&other| &imports[other][..]));
            if member.edition == 2015 && !outside.iter().any(|it| it.ends_with(" core;")) {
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
            });
        }
        let breaks = text.all.match_indices('\n').map(|(at, _)| at + 1);
        text.lines = [0].into_iter().chain(breaks).collect();
        Unlinked { code, text, crates }
    }

    /// Reads a span such as `crate_0.rs:5:62: 5:77`. One in `std` gives `None`.
    pub fn span(&self, printed: &str) -> Option<Span> {
        let (file, rest) = printed.split_once(':')?;
        let start = self.start_of(file)?;
        let first_line = self.text.lines.partition_point(|&at| at < start);
        let offset = |place: &str| {
            let (line, column) = place.split_once(':')?;
            let start = *self
                .text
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

    pub fn origin(&self, offset: usize) -> Origin {
        match offset {
            OUTSIDE => Origin::default(),
            _ => self.text.token_at(offset).1,
        }
    }

    /// The code, with its tokens' origins back in place.
    pub fn into_code(mut self) -> Body {
        visit_mut(&mut self.code.tokens, &mut |token| {
            if token.origin.file >= ADDED {
                token.origin = self.text.token_at(token.origin.line as usize).1;
            }
        });
        self.code
    }
}

impl Text {
    fn token(&mut self, token: &mut Token, next: &str) {
        self.trivia(token.lead);
        if would_merge(self.previous, token.text, next) {
            self.all.push(' ');
        }
        let start = self.all.len();
        self.origins.push((start, token.origin));
        (token.origin.file, token.origin.line) = (PRINTED, start as u32);
        self.all += token.text;
        self.previous = token.text;
        let closer = token.closer();
        if let Some(body) = &mut token.body {
            self.trivia(body.head);
            for index in 0..body.tokens.len() {
                let next = body.tokens.at(index + 1);
                // A macro may call one of a library that only its callers have.
                if body.tokens.at(index) == "$crate"
                    && self.unseen.contains(&body.tokens.at(index + 2))
                {
                    body.tokens[index].text = "crate";
                }
                self.token(&mut body.tokens[index], next);
            }
            self.trivia(body.tail);
            self.all += closer;
            self.previous = closer;
            self.ends.insert(start, self.all.len());
        }
    }

    fn trivia(&mut self, trivia: &str) {
        self.all += trivia;
        if trivia
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.contains("//"))
        {
            self.all.push('\n');
        }
        if !trivia.is_empty() {
            self.previous = "";
        }
    }

    /// The offset and the origin of the last token that starts at `offset` or before it.
    pub fn token_at(&self, offset: usize) -> (usize, Origin) {
        let count = self.origins.partition_point(|&(start, _)| start <= offset);
        self.origins[..count].last().copied().unwrap_or_default()
    }

    /// Where the token is, unless a repair has added it.
    pub fn extent(&self, token: &Token) -> Option<Span> {
        let start = (token.origin.file == PRINTED).then_some(token.origin.line as usize)?;
        Some(start..*self.ends.get(&start).unwrap_or(&(start + token.text.len())))
    }
}

/// The origin for tokens that a repair adds at this offset.
pub fn added_at(offset: usize) -> Origin {
    let line = offset as u32;
    Origin { file: ADDED, line }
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
