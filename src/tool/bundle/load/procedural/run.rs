//! Which procedural macro a path means, and what it returns.

use std::rc::Rc;

use crate::bundle::load::known_macros::Meaning;
use crate::bundle::load::splice::Placement;
use crate::bundle::load::walk::Walker;
use crate::bundle::rustc::procedural::{Call, Form, ProcMacro};
use crate::bundle::syntax::attribute::split_commas;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::token::{Kind, Token, Tokens};

/// What takes the place of a call, or of an item with its attributes.
pub struct Replacement {
    /// How many tokens it replaces.
    pub length: usize,
    /// For an item, a call that stands for it.
    pub call: Vec<Token>,
    /// The item's `#[cfg]`s, which hold for whatever the macro writes.
    pub conditions: Vec<Token>,
    pub placement: Placement,
    pub tokens: Vec<Token>,
}

impl Walker<'_, '_> {
    pub(super) fn procedural_macro(&self, path: &[Token], form: Form) -> Option<Rc<ProcMacro>> {
        match self.meaning(path, form) {
            Meaning::Procedural(found) => Some(found),
            _ => None,
        }
    }

    /// Whether an attribute with this content calls a procedural macro.
    pub(super) fn is_procedural(&self, content: &[Token]) -> bool {
        let mut parts = split_commas(content.inner_at(1));
        let is = |path, form| self.procedural_macro(path, form).is_some();
        match content.at(0) {
            "derive" => parts.any(|path| is(path, Form::Derive)),
            "cfg_attr" => parts.skip(1).any(|inner| self.is_procedural(inner)),
            _ => is(attribute_path(content), Form::Attribute),
        }
    }

    /// Whether the code calls a procedural macro anywhere.
    pub(in crate::bundle::load) fn calls_procedural(&self, tokens: &[Token]) -> bool {
        let calls_at = |index| {
            let end = tokens
                .call_arguments(index)
                .filter(|_| tokens.before(index) != "::");
            let is_rules = index >= 3 && tokens.is_macro_definition(index - 3);
            end.is_some_and(|end| {
                matches!(self.callee(&tokens[index..=end]), Meaning::Procedural(_))
            }) || tokens.before(index) == "#" && self.is_procedural(tokens.inner_at(index))
                || !is_rules && self.calls_procedural(tokens.inner_at(index))
        };
        !self.loader.procedural.is_empty() && (0..tokens.len()).any(calls_at)
    }

    /// What the macro returns. `site` is the first token of its path.
    pub(super) fn run(
        &mut self,
        found: &ProcMacro,
        arguments: &[Token],
        input: &[Token],
        site: &Token,
    ) -> Result<Vec<Token>, Error> {
        self.loader.expansions += 1;
        let packages = self.loader.packages;
        let call = Call {
            arguments,
            input,
            site,
            expansion: self.loader.expansions,
            edition: self.edition,
            variables: &self.config.settings.variables,
            build: self.library.and_then(|id| packages.build_stamp(id).ok()),
        };
        let earlier = self.procedural_calls.entry(found.package()).or_default();
        found.expand(&call, earlier, packages)?.map_err(|cause| {
            let cause = format!("the macro `{}` failed: {cause}", found.name);
            self.loader.sources.error(site.origin, cause)
        })
    }
}

/// The path that an attribute's content starts with.
pub fn attribute_path(content: &[Token]) -> &[Token] {
    let is_part = |token: &&Token| token.kind == Kind::Word || token.text == "::";
    &content[..content.iter().take_while(is_part).count()]
}
