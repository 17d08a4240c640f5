//! `use` and `extern crate`.

use super::rewriter::{Rewriter, Setting};
use super::start::Usage;
use crate::bundle::link::plan::Place;
use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::is_standard_crate;
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Name, Token, Tokens};
use crate::bundle::syntax::use_tree;

impl Rewriter<'_> {
    /// An `extern crate` at a crate's root names a crate, or imports macros, for all its modules.
    pub(super) fn read_extern_crates(&mut self) {
        let mut aliases = Vec::new();
        for item in
            items(&self.source.body.tokens).filter(|item| item.kind == ItemKind::ExternCrate)
        {
            let place = self.crate_called(item.tokens[item.keyword..].at(2));
            aliases.push((item.name(), place));
            match (attribute::find(item.tokens, "macro_use"), place) {
                (Some(_), Place::Module(..)) => self.has_macro_use = true,
                // The bundle has the standard macros anyway, and the binary keeps its own item.
                (Some(_), Place::Outside(name))
                    if !is_standard_crate(name) && !matches!(self.own, Place::Root) =>
                {
                    self.outside.push((name, true));
                }
                _ => {}
            }
        }
        self.externs.extend(aliases);
    }

    fn crate_called(&self, name: Name) -> Place {
        match name {
            "self" => self.own,
            _ => self
                .externs
                .get(name)
                .copied()
                .unwrap_or(Place::Outside(name)),
        }
    }

    /// Takes `extern crate …;`, whose attributes end `out`. Returns its length.
    pub(super) fn extern_crate(
        &mut self,
        ahead: &[Token],
        out: &mut Rebuilder,
        setting: Setting,
    ) -> usize {
        let written = &ahead[..ahead.len().min(ahead.find(0, ";") + 1)];
        let alias = written.at(if written.at(3) == "as" { 4 } else { 2 });
        let is_at_root = matches!(self.own, Place::Root) && setting.depth == 0;
        let start = attribute::item_start(&out.tokens, out.tokens.len());
        let place = self.crate_called(written[2].name());
        let (keywords, path) = match place {
            Place::Module(module) if is_at_root && module == alias => {
                let lead = out.tokens.get(start).unwrap_or(&written[0]).lead;
                out.tokens.truncate(start);
                out.remove(lead);
                return written.len();
            }
            Place::Outside(name) => ("extern crate", name.to_owned()),
            _ => ("use", place.path("crate")),
        };
        if !is_at_root || keywords == "use" {
            let header = out.tokens.split_off(start);
            let (attributes, visibility) = header.split_at(attribute::skip_outer(&header, 0));
            for pair in attributes.chunks(2) {
                match pair.inner_at(1).mentions("macro_use") {
                    true => out.skip(pair[0].lead),
                    false => out.extend(pair.to_vec()),
                }
            }
            out.extend(visibility.to_vec());
        }
        let code = match path.rsplit("::").next() == Some(alias) {
            true => format!("{keywords} {path};"),
            false => format!("{keywords} {path} as {alias};"),
        };
        out.replace(written[0].lead, snippet(code, written[0].origin));
        written.len()
    }

    /// Takes a `use` item up to its semicolon. Returns its length.
    pub(super) fn import(
        &mut self,
        ahead: &[Token],
        out: &mut Rebuilder,
        setting: Setting,
    ) -> Option<usize> {
        let end = Some(ahead.find(0, ";")).filter(|&end| end < ahead.len())?;
        out.push(ahead[0].clone());
        out.extend(self.tree(ahead[1..end].to_vec(), setting));
        Some(end)
    }

    /// Paths start at the front of a tree, or of each branch if it opens with braces.
    fn tree(&mut self, mut tree: Vec<Token>, setting: Setting) -> Vec<Token> {
        if tree.at(0) == "::" && tree.at(1) == "{" {
            tree[1].lead = tree[0].lead;
            tree.remove(0);
        }
        if let ("{", Some(body)) = (tree.at(0), tree.first_mut().and_then(|t| t.body.as_mut())) {
            let commas = body.tokens.iter().filter(|token| token.text == ",");
            let mut commas = commas.cloned().collect::<Vec<_>>().into_iter();
            let mut tokens = Vec::new();
            for branch in split_commas(&body.tokens) {
                tokens.extend(
                    self.tree(branch.to_vec(), setting)
                        .into_iter()
                        .chain(commas.next()),
                );
            }
            body.tokens = tokens;
            return tree;
        }
        let is_whole = |length| tree.len() == length || tree.at(length) == "as";
        let through = (self.source.edition > 2015 && is_whole(1))
            .then(|| self.module_of_macro(tree.at(0), setting));
        let leaves = use_tree::leaves(&tree).unwrap_or_default();
        let first = tree
            .iter()
            .find(|token| token.text != "::")
            .map(Token::name);
        let is_namesake = leaves.iter().any(|leaf| leaf.name == first);
        let usage = if is_namesake {
            Usage::Namesake
        } else {
            Usage::Import
        };
        let change = match through.flatten() {
            Some(module) => Some((1, format!("crate::{module}::{}", tree.at(0)))),
            None => self.new_start(&tree, usage, setting),
        };
        if let Some((length, mut code)) = change {
            let name = tree.at(length - 1);
            // An import of the crate itself must go on binding the name that it had.
            if code.rsplit("::").next() != Some(name) {
                let is_alone = tree.len() == length;
                match tree.get_mut(length + 1).and_then(|it| it.body.as_mut()) {
                    Some(branches) => rename_self(&mut branches.tokens, name),
                    None if is_alone => code += &format!(" as {name}"),
                    None => {}
                }
            }
            let mut start = snippet(code, tree[0].origin);
            start[0].lead = tree[0].lead;
            tree.splice(..length, start);
        }
        tree
    }
}

/// Turns the `self` among an import's branches into `self as name`.
fn rename_self(branches: &mut Vec<Token>, name: Name) {
    let index = branches.find(0, "self");
    if index < branches.len() && matches!(branches.at(index + 1), "" | ",") {
        let alias = snippet(format!(" as {name}"), branches[index].origin);
        branches.splice(index + 1..index + 1, alias);
    }
}
