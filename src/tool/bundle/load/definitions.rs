//! Reads each `macro_rules!`, and each import that may lead to a macro.

use std::mem;
use std::rc::Rc;

use super::crates::anchor;
use super::known_macros::{Definition, Import};
use super::walk::{Position, Rest, Walker};
use crate::bundle::macros::Macro;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::{statement_items, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{Name, Token};

impl Walker<'_, '_> {
    /// Takes `macro_rules! name {…}`, whose attributes end `out`.
    pub(super) fn definition(
        &mut self,
        rest: &mut Rest,
        out: &mut Rebuilder,
        position: Position,
    ) -> Result<(), Error> {
        let name = rest.as_slice()[2].name();
        let attributes = attribute::ending(&out.tokens).to_vec();
        out.extend(rest.take(3));
        let mut rules = rest.next().expect("the caller saw it");
        // The conditions in a library's exported macro are its callers' to decide.
        let is_exported = attribute::find(&attributes, "macro_export").is_some();
        if !is_exported || position == Position::Macro || self.library.is_none() {
            let was_in_rules = mem::replace(&mut self.is_in_rules, true);
            rules = self.descend(rules, Position::Macro)?;
            self.is_in_rules = was_in_rules;
        }
        if position != Position::Macro {
            self.define(name, &attributes, rules.inner());
        }
        out.push(rules);
        Ok(())
    }

    pub(super) fn define(&mut self, name: Name, attributes: &[Token], rules: &[Token]) {
        let conditions = [self.conditions.clone(), attribute::conditions(attributes)].concat();
        let definition = Definition::new(self.library, attributes, rules, conditions, &self.config);
        self.loader.has_open_questions |= definition.has_open_question;
        self.macros.textual.define(name, definition.clone());
        // A macro that another one defines is met again in each trial of the call.
        let namesakes = self.macros.own.entry(name).or_default();
        if !namesakes.last().is_some_and(|it| it.is_like(&definition)) {
            namesakes.push(definition);
        }
    }

    /// The macro, ready to be expanded in this crate.
    pub(super) fn compile(&mut self, definition: &Rc<Definition>) -> Rc<Macro> {
        let entry = self.macros.compiled.entry(Rc::as_ptr(definition));
        let (_, compiled) = entry.or_insert_with(|| {
            let mut rules = definition.rules.clone();
            self.config.settle(&mut rules, false);
            let foreign = definition.library.filter(|&it| Some(it) != self.library);
            let compiled = Macro::anchored(&rules, foreign.map_or("$crate", anchor));
            (definition.clone(), Rc::new(compiled))
        });
        compiled.clone()
    }

    /// Brings the imports among `tokens` into scope. They hold before their own place too.
    pub(super) fn note_imports(&mut self, tokens: &[Token], position: Position) {
        let is_in_block = match position {
            Position::Items => false,
            Position::Block => true,
            Position::Code | Position::Macro => return,
        };
        let imports = statement_items(tokens).map(|(_, item)| item);
        let imports =
            imports.filter(|it| it.kind == ItemKind::Use && !self.config.disables(it.tokens));
        for leaf in imports.flat_map(|item| item.leaves()) {
            let (Some(name), path) = (leaf.name, leaf.path) else {
                continue;
            };
            if path.last() != Some(&name) {
                self.loader.aliases.insert(name);
            }
            self.macros
                .imports
                .define(name, Import { path, is_in_block });
        }
    }
}
