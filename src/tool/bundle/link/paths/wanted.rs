//! Where a name cannot be respelled, an import gives it its old meaning.

use super::rewriter::{Rewriter, Setting};
use crate::bundle::link::needs::Need;
use crate::bundle::link::plan::Place;
use crate::bundle::link::scopes::Rivals;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Name, Origin};
use crate::bundle::syntax::{attribute, is_standard_macro};

/// Takes the place of `crate` in an exported macro that several crates call.
pub const CALLERS_ROOT: &str = "calling_crate";

impl Rewriter<'_> {
    /// Notes what the rules of a macro that is called here need.
    pub(super) fn want_needs_of(&mut self, name: Name, setting: Setting) {
        let needs = self.plan.needs.of(name).iter();
        for &need in needs.filter(|_| !setting.is_floating) {
            match need {
                Need::Crate(name) => {
                    let rivals = self.plan.scopes.of_crate(&self.around, name, false);
                    self.want_crate(name, &rivals, setting);
                }
                Need::Macro(name) => self.want_macro(name, setting),
                Need::CallersRoot => {
                    let path = self.own.path(setting.root());
                    self.wanted.push(format!("use {path} as {CALLERS_ROOT};"));
                }
            }
        }
    }

    /// The name is to mean its crate, wherever the judge leaves out all its rivals.
    pub(super) fn want_crate(&mut self, name: Name, rivals: &Rivals, setting: Setting) {
        let import = match self.externs.get(name) {
            _ if rivals.iter().any(Vec::is_empty) => return,
            None => return,
            Some(&Place::Outside(own)) if own == name => return,
            Some(&Place::Module(own)) if own == name && self.is_at_root(setting) => return,
            Some(_) if self.plan.scopes.imports_crate(&self.around, name) => return,
            // With `self`, it imports no function of the same name.
            Some(place @ Place::Module(own)) if *own == name => {
                format!("use {}::{{self}};", place.path(setting.root()))
            }
            Some(place) => format!("use {} as {name};", place.path(setting.root())),
        };
        let each = rivals
            .iter()
            .map(|list| format!("all({})", list.join(", ")));
        self.wanted.push(match each.collect::<Vec<_>>().join(", ") {
            any if any.is_empty() => import,
            any => format!("#[cfg(not(any({any})))] {import}"),
        });
    }

    fn want_macro(&mut self, name: Name, setting: Setting) {
        let Some(module) = self.module_in_scope(name) else {
            return;
        };
        let is_own_root =
            setting.depth == 0 && matches!(self.own, Place::Module(own) if own == module);
        if !is_own_root && !self.plan.scopes.imports_macro(&self.around, name) {
            self.wanted
                .push(format!("use {}::{module}::{name};", setting.root()));
        }
    }

    /// The module to call a macro through, if its bare name would not find it from here.
    pub(super) fn module_in_scope(&self, name: Name) -> Option<Name> {
        if let Some(&through) = self.macros.all(name).last() {
            return through;
        }
        let may_be_offered = !is_standard_macro(name) || self.plan.exports.contested.contains(name);
        (self.has_macro_use && may_be_offered).then_some(())?;
        let library = self.plan.scopes.library_offering(&self.around, name)?;
        Some(self.plan.modules[&library])
    }

    /// Gives a module or a function the imports that have been wanted since `mark`.
    pub(super) fn add_wanted(&mut self, body: &mut Body, mark: usize, is_module: bool) {
        let mut imports = self.wanted.split_off(mark);
        if imports.is_empty() {
            return;
        }
        imports.sort_unstable();
        imports.dedup();
        let start = attribute::skip_inner(&body.tokens);
        let lead = body.tokens.get(start).map_or("", |next| next.lead);
        let margin = lead.rfind('\n').map_or(" ", |at| &lead[at..]);
        let margin = if margin.trim().is_empty() {
            margin
        } else {
            "\n"
        };
        let code: String = imports.iter().flat_map(|import| [margin, import]).collect();
        let at = if is_module { body.tokens.len() } else { start };
        body.tokens.splice(at..at, snippet(code, Origin::default()));
    }
}
