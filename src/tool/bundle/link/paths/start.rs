//! The start of a path: the only part that depends on where its crate is, and on the edition.

use super::rewriter::{Rewriter, Setting};
use super::wanted::CALLERS_ROOT;
use crate::bundle::link::needs::Callers;
use crate::bundle::link::plan::Place;
use crate::bundle::load::anchored_package;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Kind, Name, Token, Tokens};

/// What a path is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    Code,
    Import,
    /// An import that binds its own first name, as `use dsu::dsu` does.
    Namesake,
}

impl Rewriter<'_> {
    /// Takes the start of a path, if one is ahead and must change. Returns its length.
    pub(super) fn path_start(
        &mut self,
        ahead: &[Token],
        out: &mut Rebuilder,
        setting: Setting,
    ) -> Option<usize> {
        let continues = ahead.at(1) == "::" && ahead.at(2) != "<";
        if ahead.at(0) != "::" && !continues && !ahead.at(0).starts_with("$crate") {
            // The macro may make a path of it.
            let name = ahead[0].name();
            if setting.is_quoted && self.externs.contains_key(name) {
                let rivals = self.plan.scopes.of_crate(&self.around, name, false);
                self.want_crate(name, &rivals, setting);
            }
            return None;
        }
        let (length, code) = self.new_start(ahead, Usage::Code, setting)?;
        out.replace(ahead[0].lead, snippet(code, ahead[0].origin));
        Some(length)
    }

    /// How many of a path's first tokens change, and the code that they become.
    pub(super) fn new_start(
        &mut self,
        path: &[Token],
        usage: Usage,
        setting: Setting,
    ) -> Option<(usize, String)> {
        let length = 1 + usize::from(path.at(0) == "::");
        let first = path
            .get(length - 1)
            .filter(|first| first.kind == Kind::Word)?;
        let root = setting.root();
        let code = match (first.name(), setting.callers) {
            ("self" | "super" | "Self", _) | ("crate", Some(Callers::Binary)) => return None,
            // In an exported macro, it means the caller's crate.
            ("crate", Some(Callers::Library(package))) => self.plan.place(package).path(root),
            ("crate", Some(Callers::Several)) => CALLERS_ROOT.to_owned(),
            ("crate", None) if matches!(self.own, Place::Root) => return None,
            ("crate" | "$crate", _) => self.own.path(root),
            (name, _) => match anchored_package(name) {
                Some(package) => self.plan.place(package).path(root),
                None => self.named_start(first, length == 2, usage, setting)?,
            },
        };
        Some((length, code))
    }

    /// What a first name becomes. `is_global` is whether `::` stands before it.
    fn named_start(
        &mut self,
        first: &Token,
        is_global: bool,
        usage: Usage,
        setting: Setting,
    ) -> Option<String> {
        let (name, root, (from, to)) = (first.name(), setting.root(), self.editions());
        let is_from_root = from == 2015 && (is_global || usage != Usage::Code);
        let Some(place) = self.crate_meant(name, is_global || is_from_root, usage, setting) else {
            return if is_from_root {
                Some(format!("{}::{}", self.own.path(root), first.text))
            } else {
                // No path of 2015 leads into a block.
                let is_relative = to == 2015 && usage != Usage::Code && !is_global;
                let is_in_block = || self.plan.scopes.is_in_block(&self.around, name);
                (is_relative && !is_in_block()).then(|| format!("self::{}", first.text))
            };
        };
        match place {
            Place::Module(own) if own == name && !is_global && self.is_at_root(setting) => None,
            Place::Outside(own) => {
                if own == "alloc" || own != "std" && to == 2015 {
                    self.outside.push((own, false));
                }
                (own != name).then(|| place.path(root))
            }
            _ => Some(place.path(root)),
        }
    }

    /// The crate that a first name stands for, unless the name is to stay as it is.
    fn crate_meant(
        &mut self,
        name: Name,
        is_global: bool,
        usage: Usage,
        setting: Setting,
    ) -> Option<Place> {
        let (needs, scopes) = (&self.plan.needs, &self.plan.scopes);
        // An exported macro may name a crate that only its callers depend on.
        let of_callers = || {
            needs
                .plain_crates
                .get(name)
                .filter(|_| setting.callers.is_some())
        };
        let place = self.externs.get(name).copied();
        let place = place.or_else(|| Some(self.plan.place(*of_callers()?)))?;
        if is_global {
            let is_hidden = self.source.edition == 2015
                && !scopes
                    .of_crate(&self.around[..1], name, usage == Usage::Namesake)
                    .is_empty();
            return (!is_hidden).then_some(place);
        } else if setting.is_floating && needs.contested_crates.contains(name)
            || usage == Usage::Code && self.generics.contains(&name)
        {
            return None;
        }
        let rivals = scopes.of_crate(&self.around, name, usage == Usage::Namesake);
        let is_quoted =
            setting.is_quoted && usage == Usage::Code && !matches!(place, Place::Outside(_));
        if rivals.is_empty() && !is_quoted {
            return Some(place);
        }
        self.want_crate(name, &rivals, setting);
        None
    }
}
