//! Definitions of macros, and calls by a bare name that would no longer find their macro.

use super::rewriter::{Rewriter, Setting};
use crate::bundle::link::plan::Place;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Name, Token, Tokens};
use crate::bundle::syntax::{attribute, is_standard_macro};

impl Rewriter<'_> {
    /// Brings a macro into scope, whose attributes end `out`. Returns its name in the bundle, and
    /// the setting of its rules.
    pub(super) fn define(
        &mut self,
        written: &Token,
        out: &mut Rebuilder,
        outer: Setting,
    ) -> (Token, Setting) {
        let (name, mut written, mut through) = (written.name(), written.clone(), None);
        let mut setting = Setting {
            in_rules: true,
            is_floating: true,
            is_quoted: false,
            ..outer
        };
        let start = attribute::item_start(&out.tokens, out.tokens.len());
        let attributes = out.tokens[start..]
            .iter_mut()
            .filter_map(|it| it.body.as_mut());
        for content in attributes.filter(|body| body.tokens.at(0) == "macro_export") {
            let export = self.plan.exports.find(self.source.package, name);
            let (Place::Module(module), Some(export)) = (self.own, export) else {
                continue;
            };
            setting.callers = Some(self.plan.needs.callers(name));
            setting.has_local_inner_macros = content.tokens.mentions("local_inner_macros");
            content.tokens.truncate(1);
            if export.root_name != name {
                (written.text, through) = (export.root_name, Some(module));
            }
        }
        self.macros.define(name, through);
        (written, setting)
    }

    /// Takes the name of a call, if it must become a path.
    pub(super) fn call(
        &self,
        name: &Token,
        out: &mut Rebuilder,
        setting: Setting,
    ) -> Option<usize> {
        let module = self.module_of_macro(name.name(), setting)?;
        let path = format!("{}::{module}::{}", setting.root(), name.text);
        out.replace(name.lead, snippet(path, name.origin));
        Some(1)
    }

    /// The module to call a macro through, if its bare name will not do.
    pub(super) fn module_of_macro(&self, name: Name, setting: Setting) -> Option<Name> {
        if let (Place::Module(module), true) = (self.own, setting.has_local_inner_macros) {
            return Some(module);
        }
        let in_scope = self.macros.all(name).last();
        let is_exported = setting.callers.is_some();
        let export = self.plan.exports.find(self.source.package, name);
        let own = match (self.own, export) {
            (Place::Module(module), Some(export)) if setting.in_rules => Some((module, export)),
            _ => None,
        };
        let is_callers = setting.is_floating && self.plan.exports.contested.contains(name);
        match own {
            // Each caller imports what it means by the name.
            _ if is_callers && (is_exported || in_scope.is_none()) => None,
            // The rules may be expanded anywhere, and before the macro that they call is defined.
            Some((module, export)) if is_exported || export.root_name != name => {
                let is_imported = || self.plan.scopes.imports_macro(&self.around, name);
                let is_meant = in_scope.is_none() && !is_standard_macro(name) && !is_imported();
                let is_itself = in_scope == Some(&None) && export.root_name == name;
                (is_meant || is_itself)
                    .then_some(module)
                    .or_else(|| self.module_in_scope(name))
            }
            // An exported macro may call one that only its callers have imported.
            None if is_exported && in_scope.is_none() && !is_standard_macro(name) => {
                let owner = self.plan.exports.only_owner(name);
                owner
                    .map(|package| self.plan.modules[&package])
                    .or_else(|| self.module_in_scope(name))
            }
            _ => self.module_in_scope(name),
        }
    }
}
