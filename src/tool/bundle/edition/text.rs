//! The text that the proof compiles. The compiler's answers are offsets into it, so printing puts
//! each token's offset in the place of its origin.
//!
//! An expansion that was written out has the edition of its macro, not that of the crate around it.
//! An item with such *foreign* tokens is printed in a call that gives them their edition back:
//!
//! ```text
//! edition_2021::adopt! { fn f() { … } [the offset of each] }
//! ```

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::migration::Migration;
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::merging::would_merge;
use crate::bundle::syntax::token::{visit_mut, Name, Origin, Token, Tokens};
use crate::project::package::Edition;

/// The `file` of an origin whose `line` is the token's offset.
const PRINTED: u32 = u32::MAX;
/// Likewise for a token that a repair has added near that offset.
const ADDED: u32 = u32::MAX - 1;

/// Stands for an offset in the source of a standard macro.
pub const OUTSIDE: usize = usize::MAX;

pub type Span = Range<usize>;

#[derive(Default)]
pub struct Text {
    pub all: String,
    /// In order.
    tokens: Vec<Printed>,
    /// Where each group ends, by its offset.
    ends: HashMap<usize, usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Printed {
    pub offset: usize,
    pub origin: Origin,
    pub edition: Edition,
}

/// Adds one crate to the text.
pub struct Printer<'a> {
    pub text: &'a mut Text,
    migration: &'a Migration,
    edition: Edition,
    /// The crate's offset.
    start: usize,
    /// The modules of the libraries that the crate cannot name.
    unseen: Vec<Name>,
    previous: &'static str,
    /// The edition of each foreign token of the current item, and its offset in the crate.
    pending: Vec<(Edition, usize)>,
    /// The editions of the crate's foreign tokens.
    pub foreign: BTreeSet<Edition>,
    /// The rules of each of its macros.
    pub rules: Vec<Span>,
}

impl Text {
    /// The last token that starts at `offset` or before it.
    pub fn token_at(&self, offset: usize) -> Printed {
        let count = self.tokens.partition_point(|it| it.offset <= offset);
        self.tokens[..count].last().copied().unwrap_or_default()
    }

    /// That of the token, or of the one near which it was added.
    pub fn edition_of(&self, token: &Token) -> Edition {
        self.token_at(token.origin.line as usize).edition
    }

    /// The offset of a token from the same line of source as that at `offset` in the other text.
    pub fn offset_like(&self, other: &Text, offset: usize) -> usize {
        let origin = (offset != OUTSIDE).then(|| other.token_at(offset).origin);
        let like = self.tokens.iter().find(|it| Some(it.origin) == origin);
        like.map_or(OUTSIDE, |it| it.offset)
    }

    /// Where the token is, unless a repair has added it.
    pub fn extent(&self, token: &Token) -> Option<Span> {
        let start = (token.origin.file == PRINTED).then_some(token.origin.line as usize)?;
        Some(start..*self.ends.get(&start).unwrap_or(&(start + token.text.len())))
    }

    /// Puts the tokens' origins back in place.
    pub fn restore(&self, tokens: &mut [Token]) {
        visit_mut(tokens, &mut |token| {
            if token.origin.file >= ADDED {
                token.origin = self.token_at(token.origin.line as usize).origin;
            }
        });
    }
}

/// The origin for tokens that a repair adds at this offset.
pub fn added_at(offset: usize) -> Origin {
    let line = offset as u32;
    Origin { file: ADDED, line }
}

impl<'a> Printer<'a> {
    pub fn new(
        text: &'a mut Text,
        migration: &'a Migration,
        edition: Edition,
        unseen: Vec<Name>,
    ) -> Self {
        Printer {
            start: text.all.len(),
            text,
            migration,
            edition,
            unseen,
            previous: "",
            pending: Vec::new(),
            foreign: BTreeSet::new(),
            rules: Vec::new(),
        }
    }

    pub fn items(&mut self, mut rest: &mut [Token]) {
        let shapes: Vec<_> = items(rest).map(|it| (it.kind, it.tokens.len())).collect();
        for (kind, length) in shapes {
            let (item, mut editions);
            ((item, rest), editions) = (rest.split_at_mut(length), BTreeSet::new());
            if !matches!(
                kind,
                ItemKind::Module | ItemKind::Use | ItemKind::Struct | ItemKind::Enum
            ) {
                item.visit(&mut |list, index| editions.extend(self.foreign_edition(&list[index])));
            }
            for edition in editions.iter().rev() {
                self.text.all += &format!("\nedition_{edition}::adopt! {{ ");
            }
            self.pending.clear();
            self.list(item, kind == ItemKind::Module);
            for edition in &editions {
                let own = self.pending.iter().filter(|it| it.0 == *edition);
                self.text.all += &format!(" {:?} }}", Vec::from_iter(own.map(|it| it.1)));
            }
            self.foreign.extend(editions);
        }
    }

    /// The token's edition, if that gives it another meaning than the crate's would.
    fn foreign_edition(&self, token: &Token) -> Option<Edition> {
        let changes: &[Edition] = match token.text {
            "{" | "if" | "gen" | "extern" | "no_mangle" => &[2024],
            "|" | "||" | "move" => &[2021],
            "into_iter" => &[2021, 2024],
            _ => return None,
        };
        let own = self.migration.known_edition(token)?;
        let lies_between = |&change: &Edition| (own < change) != (self.edition < change);
        changes.iter().any(lies_between).then_some(own.max(2018))
    }

    /// `is_module` says that braces in the list hold items.
    fn list(&mut self, list: &mut [Token], is_module: bool) {
        for index in 0..list.len() {
            // A macro may call one of a library that only its callers have.
            if list.at(index) == "$crate" && self.unseen.contains(&list.at(index + 2)) {
                list[index].text = "crate";
            }
            let (next, start) = (list.at(index + 1), self.text.all.len());
            self.token(&mut list[index], next, is_module);
            if index >= 3 && list.is_macro_definition(index - 3) {
                self.rules.push(start..self.text.all.len());
            }
        }
    }

    pub fn token(&mut self, token: &mut Token, next: &str, is_module: bool) {
        self.trivia(token.lead);
        if would_merge(self.previous, token.text, next) {
            self.text.all.push(' ');
        }
        let offset = self.text.all.len();
        let foreign = self.foreign_edition(token);
        self.pending
            .extend(foreign.map(|it| (it, offset - self.start)));
        self.text.tokens.push(Printed {
            offset,
            origin: token.origin,
            edition: self.migration.edition_of(token),
        });
        (token.origin.file, token.origin.line) = (PRINTED, offset as u32);
        self.text.all += token.text;
        self.previous = token.text;
        let closer = token.closer();
        if let Some(body) = &mut token.body {
            self.trivia(body.head);
            match is_module && closer == "}" {
                true => self.items(&mut body.tokens),
                false => self.list(&mut body.tokens, false),
            }
            self.trivia(body.tail);
            self.text.all += closer;
            self.previous = closer;
            self.text.ends.insert(offset, self.text.all.len());
        }
    }

    fn trivia(&mut self, trivia: &str) {
        self.text.all += trivia;
        if (trivia.rsplit('\n').next()).is_some_and(|line| line.contains("//")) {
            self.text.all.push('\n');
        }
        if !trivia.is_empty() {
            self.previous = "";
        }
    }
}
