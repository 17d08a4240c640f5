//! Once the calls are expanded, the imports of the macros lead nowhere, and go.
//!
//! Other code may import such an import in turn. Then a standard macro is imported under the
//! name, which is valid wherever the first was, and which pruning drops if nothing needs it.

use std::collections::HashSet;

use crate::bundle::load::crates::Crate;
use crate::bundle::rustc::procedural::Catalogue;
use crate::bundle::syntax::is_standard_crate;
use crate::bundle::syntax::item::{statement_items, Item, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Name, Token, Tokens};
use crate::bundle::syntax::use_tree::{leaves_at, Leaf};

struct Cleaner {
    /// Each crate of macros by the name that the code calls it, with its macros.
    crates: Vec<(Name, Vec<Name>)>,
    /// What the crate imports from its own modules.
    passed_on: HashSet<Name>,
    is_library: bool,
}

pub fn drop_imports(user: &mut Crate, catalogue: &Catalogue) {
    let crates = user
        .externs
        .iter()
        .map(|(&name, &id)| (name, catalogue.names_in(id)));
    let mut cleaner = Cleaner {
        crates: crates.filter(|(_, macros)| !macros.is_empty()).collect(),
        passed_on: HashSet::new(),
        is_library: !user.is_binary,
    };
    if cleaner.crates.is_empty() {
        return;
    }
    user.body.tokens.visit(&mut |list, index| {
        let leaves = leaves_at(list, index).unwrap_or_default();
        let is_outside = |name| user.externs.contains_key(name) || is_standard_crate(name);
        let own = leaves
            .iter()
            .filter(|leaf| !is_outside(segments(leaf).first().unwrap_or(&"")));
        cleaner
            .passed_on
            .extend(own.filter_map(|leaf| leaf.path.last()));
    });
    cleaner.clean(&mut user.body);
}

fn segments(leaf: &Leaf) -> &[Name] {
    leaf.path.strip_prefix(&["::"]).unwrap_or(&leaf.path)
}

impl Cleaner {
    fn clean(&self, body: &mut Body) {
        let (mut out, mut done) = (Rebuilder::default(), 0);
        for (start, item) in statement_items(&body.tokens) {
            if let Some(tokens) = self.replacement(item, &body.tokens) {
                out.extend(body.tokens[done..start].to_vec());
                out.replace(item.tokens[0].lead, tokens);
                done = start + item.tokens.len();
            }
        }
        if done > 0 {
            out.extend(body.tokens[done..].to_vec());
            out.finish(body);
        }
        for inner in body
            .tokens
            .iter_mut()
            .filter_map(|token| token.body.as_mut())
        {
            self.clean(inner);
        }
    }

    /// `None` if the item, which is one of `scope`, has nothing to do with procedural macros.
    fn replacement(&self, item: Item, scope: &[Token]) -> Option<Vec<Token>> {
        if item.kind == ItemKind::ExternCrate {
            return self
                .macros_of(item.after_keyword().at(1))
                .map(|_| Vec::new());
        }
        let imported: Vec<_> = item
            .leaves()
            .iter()
            .map(|leaf| self.imported(leaf))
            .collect();
        imported.iter().any(Option::is_some).then_some(())?;
        let mut tokens = item
            .with_leaves(imported.iter().map(Option::is_none))
            .unwrap_or_default();
        for &name in imported.iter().flatten().flatten() {
            let is_wanted = item.is_public && self.is_library || self.passed_on.contains(name);
            if is_wanted && !self.has_namesake(scope, name) {
                let start = item.tokens[..=item.keyword].spelled();
                let code = format!("\n{start} ::std::compile_error as {name};");
                tokens.extend(snippet(code, item.tokens[0].origin));
            }
        }
        Some(tokens)
    }

    fn macros_of(&self, name: Name) -> Option<&[Name]> {
        let found = self.crates.iter().find(|entry| entry.0 == name);
        found.map(|entry| &entry.1[..])
    }

    /// The names that a leaf binds to macros, if it leads into one of their crates.
    fn imported(&self, leaf: &Leaf) -> Option<Vec<Name>> {
        let (first, rest) = segments(leaf).split_first()?;
        let macros = self.macros_of(first)?;
        match (rest, leaf.name) {
            ([], None) => Some(macros.to_vec()),
            ([], Some(_)) => Some(Vec::new()),
            ([name], Some(alias)) if macros.contains(name) => Some(vec![alias]),
            _ => None,
        }
    }

    /// A derive often has the name of its trait, which is enough for an import to find.
    fn has_namesake(&self, scope: &[Token], name: Name) -> bool {
        statement_items(scope).any(|(_, item)| match item.kind {
            ItemKind::Use => (item.leaves().iter())
                .any(|leaf| leaf.name == Some(name) && self.imported(leaf).is_none()),
            ItemKind::Trait | ItemKind::Module | ItemKind::Function => item.name() == name,
            _ => false,
        })
    }
}
