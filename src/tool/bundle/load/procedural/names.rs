//! Which procedural macro a path means.
//!
//! The crate is not complete yet, so the path cannot be followed through re-exports. But few
//! macros share a name, and the crate that the path or its import starts in tells those apart.

use std::rc::Rc;

use crate::bundle::load::crates::FOREIGN_CRATE;
use crate::bundle::load::walk::{Position, Walker};
use crate::bundle::rustc::procedural::{Form, ProcMacro};
use crate::bundle::syntax::attribute::split_commas;
use crate::bundle::syntax::item::{statement_items, ItemKind};
use crate::bundle::syntax::token::{Kind, Name, Token, Tokens};
use crate::bundle::syntax::use_tree::Leaf;
use crate::bundle::syntax::{is_among, is_standard_crate, is_standard_macro};

/// Only an import or a path can give these names another meaning.
const BUILT_IN: &str = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd \
    allow cfg cold deprecated doc inline path repr test";

impl Walker<'_, '_> {
    /// Brings the imports among `tokens` into scope, and returns those that were.
    pub(in crate::bundle::load) fn enter_imports(
        &mut self,
        tokens: &[Token],
        position: Position,
    ) -> Vec<Leaf> {
        let outer = self.imports.clone();
        if self.loader.procedural.is_empty()
            || !matches!(position, Position::Items | Position::Block)
        {
            return outer;
        } else if position == Position::Items {
            self.imports.clear();
        }
        let uses = statement_items(tokens).filter(|(_, item)| item.kind == ItemKind::Use);
        for leaf in uses.flat_map(|(_, item)| item.leaves()) {
            let (Some(alias), Some(&name)) = (leaf.name, leaf.path.last()) else {
                continue;
            };
            if !self.loader.procedural.named(name).is_empty() && !is_standard(&leaf.path) {
                self.loader.procedural.add_alias(name, alias);
                self.imports.push(leaf);
            }
        }
        outer
    }

    /// The macro of this form that `written`, a path, means.
    pub(super) fn procedural_macro(&self, written: &[Token], form: Form) -> Option<Rc<ProcMacro>> {
        let words = written.iter().filter(|token| token.kind == Kind::Word);
        let mut path: Vec<Name> = words.map(Token::name).collect();
        if let [name] = path[..] {
            match self.imports.iter().rfind(|leaf| leaf.name == Some(name)) {
                _ if form == Form::Function && !self.macros.textual.all(name).is_empty() => {
                    return None
                }
                Some(leaf) => path.clone_from(&leaf.path),
                None if is_among(name, BUILT_IN) || is_standard_macro(name) => return None,
                None => {}
            }
        }
        let (first, name) = (*path.iter().find(|&&it| it != "::")?, *path.last()?);
        let candidates = self.loader.procedural.named(name);
        if candidates.is_empty() || is_standard(&path) {
            return None;
        }
        let anchored = first
            .strip_prefix(FOREIGN_CRATE)
            .and_then(|id| id.parse().ok());
        let named = self.externs.get(first).copied().filter(|_| path.len() > 1);
        let start = anchored.or(named).unwrap_or(self.package);
        let dependencies = self.loader.dependencies;
        let found = dependencies.closure(start).into_iter().find_map(|id| {
            let mut candidates = candidates.iter();
            candidates.find(|it| it.form == form && it.package() == id)
        })?;
        // A library may wrap its procedural macro in a `macro_rules!` of the same name.
        let is_wrapped = form == Form::Function
            && found.package() != start
            && self.loader.exported_macros.contains_key(name);
        (!is_wrapped && !dependencies.nodes[start].is_provided).then(|| found.clone())
    }

    /// Whether an attribute with this content calls a procedural macro.
    pub(super) fn is_procedural(&self, content: &[Token]) -> bool {
        let mut parts = split_commas(content.inner_at(1));
        match content.at(0) {
            "derive" => parts.any(|path| self.procedural_macro(path, Form::Derive).is_some()),
            "cfg_attr" => parts.skip(1).any(|inner| self.is_procedural(inner)),
            _ => self
                .procedural_macro(attribute_path(content), Form::Attribute)
                .is_some(),
        }
    }

    /// Whether the code calls a procedural macro anywhere.
    pub(in crate::bundle::load) fn calls_procedural(&self, tokens: &[Token]) -> bool {
        (0..tokens.len()).any(|index| {
            let end = tokens
                .call_arguments(index)
                .filter(|_| tokens.before(index) != "::");
            let path = end.map_or(&[][..], |end| &tokens[index..end - 1]);
            let is_rules = index >= 3 && tokens.is_macro_definition(index - 3);
            self.procedural_macro(path, Form::Function).is_some()
                || tokens.before(index) == "#" && self.is_procedural(tokens.inner_at(index))
                || !is_rules && self.calls_procedural(tokens.inner_at(index))
        })
    }
}

fn is_standard(path: &[Name]) -> bool {
    let first = path.iter().find(|&&name| name != "::");
    path.len() > 1 && first.is_some_and(|first| is_standard_crate(first))
}

/// The path that an attribute's content starts with.
pub fn attribute_path(content: &[Token]) -> &[Token] {
    let is_part = |token: &&Token| token.kind == Kind::Word || token.text == "::";
    &content[..content.iter().take_while(is_part).count()]
}
