//! Reads each `macro_rules!`, and tells which of them a call means.
//!
//! The crate is not complete yet, so its paths cannot be resolved. Where a name could mean two
//! macros, it means none here, and the call stays as it is written.

use std::mem;
use std::rc::Rc;

use super::crates::FOREIGN_CRATE;
use super::known_macros::KnownMacros;
use super::walk::{Position, Rest, Walker};
use crate::bundle::macros::Macro;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, visit_lists, Name, Token, Tokens};
use crate::bundle::syntax::{attribute, is_among, is_standard_crate, is_standard_macro};

impl Walker<'_, '_> {
    /// Takes `macro_rules! name {…}`, whose attributes end `out`.
    pub(super) fn definition(
        &mut self,
        rest: &mut Rest,
        out: &mut Rebuilder,
        position: Position,
    ) -> Result<(), Error> {
        let name = rest.as_slice()[2].name();
        let attributes = &out.tokens[attribute::item_start(&out.tokens, out.tokens.len())..];
        let is_exported = attribute::find(attributes, "macro_export").is_some();
        let is_conditional = self.is_conditional || attribute::find(attributes, "cfg").is_some();
        let has_local_inner_macros = attributes.mentions("local_inner_macros");
        out.extend(rest.take(3));
        let mut rules = rest.next().expect("the caller saw it");
        let mut own_calls = has_local_inner_macros.then(|| rules.inner().to_vec());
        own_calls
            .iter_mut()
            .for_each(|rules| visit_lists(rules, &mut call_through_crate));
        if is_exported && position != Position::Macro && !self.is_binary {
            let known = self.loader.exported_macros.entry(name).or_default();
            known.push((
                self.package,
                own_calls.as_deref().unwrap_or(rules.inner()).into(),
            ));
        } else {
            let was_conditional = mem::replace(&mut self.is_conditional, true);
            rules = self.descend(rules, Position::Macro)?;
            self.is_conditional = was_conditional;
        }
        if position != Position::Macro {
            self.define(
                name,
                own_calls.as_deref().unwrap_or(rules.inner()),
                is_conditional,
            );
        }
        out.push(rules);
        Ok(())
    }

    pub(super) fn define(&mut self, name: Name, rules: &[Token], is_conditional: bool) {
        rules.visit(&mut |list, index| {
            let is_open_call = is_among(
                list.at(index),
                "env option_env include include_str include_bytes",
            ) && list.inner_at(index + 2).mentions("$");
            let is_open_test = list.at(index) == "feature" && list.at(index + 2) == "$";
            self.loader.has_open_questions |= is_open_call || is_open_test;
        });
        let definition = Some(self.compile(rules, "$crate"));
        let KnownMacros {
            textual, anywhere, ..
        } = &mut self.macros;
        let has_rival = is_conditional && !textual.all(name).is_empty();
        textual.define(name, definition.clone().filter(|_| !has_rival));
        anywhere
            .entry(name)
            .and_modify(|old| *old = None)
            .or_insert(definition);
    }

    fn compile(&self, rules: &[Token], anchor: Name) -> Rc<Macro> {
        let mut rules = rules.to_vec();
        self.config.settle(&mut rules, false);
        Rc::new(Macro::anchored(&rules, anchor))
    }

    /// The macro that a call with this path means.
    pub(super) fn macro_called(&mut self, mut path: Vec<Name>) -> Option<Rc<Macro>> {
        if let [name] = path[..] {
            if let Some(definition) = self.macros.textual.all(name).last() {
                return definition.clone();
            }
            match self.macros.imports.get(name) {
                Some(imported) => path.clone_from(imported),
                None if is_standard_macro(name) => return None,
                None => {}
            }
        }
        let (first, name) = (*path.iter().find(|&&it| it != "::")?, *path.last()?);
        let anchored = first
            .strip_prefix(FOREIGN_CRATE)
            .and_then(|id| id.parse().ok());
        let owner = anchored.or(self.externs.get(first).copied().filter(|_| path.len() > 1));
        let is_absent = self
            .loader
            .absent
            .iter()
            .any(|entry| Some(entry.0) == owner);
        if is_absent || is_standard_crate(first) {
            return None;
        } else if let (None, Some(own)) = (owner, self.macros.anywhere.get(name)) {
            return own.clone();
        }
        let exported = self.loader.exported_macros.get(name)?;
        let named: Vec<_> = exported.iter().filter(|it| Some(it.0) == owner).collect();
        let (package, rules) = match (&named[..], &exported[..]) {
            (&[only], _) | ([], [only]) => only,
            _ => return None,
        };
        let key = (*package, name);
        if !self.macros.foreign.contains_key(&key) {
            let definition = self.compile(rules, keep(format!("{FOREIGN_CRATE}{package}")));
            self.macros.foreign.insert(key, definition);
        }
        self.macros.foreign.get(&key).cloned()
    }
}

/// What `local_inner_macros` means: each bare `name!` is `$crate::name!`.
fn call_through_crate(list: &mut Vec<Token>) {
    for index in (0..list.len()).rev() {
        if list.is_call(index) && !matches!(list.before(index), "::" | "$") {
            let mut path = snippet("$crate::", list[index].origin);
            path[0].lead = mem::take(&mut list[index].lead);
            list.splice(index..index, path);
        }
    }
}
