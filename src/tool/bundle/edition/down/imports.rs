//! In 2015 an import cannot start at a name that a block declares. So that enum, module or import
//! moves out to the block's module under a new name, and the block imports it back:
//!
//! ```text
//! fn f() { enum E { X } use E::*; }     fn f() { use self::E_0 as E; use self::E_0::*; }
//!                                       enum E_0 { X }
//! ```

use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::migration::Migration;
use crate::bundle::edition::template::replace;
use crate::bundle::syntax::item::{statement_items, Item, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, visit_lists, Name, Token, Tokens};

pub fn hoist(module: &mut Vec<Token>, migration: &Migration) {
    let mut hoisted = Vec::new();
    descend(module, &mut hoisted, migration);
    module.extend(hoisted.concat());
}

fn descend(list: &mut [Token], hoisted: &mut Vec<Vec<Token>>, migration: &Migration) {
    for index in 0..list.len() {
        let is_module = list.at(index.wrapping_sub(2)) == "mod";
        let is_opaque =
            is_macro_input(list, index) || list.at(index.wrapping_sub(3)) == "macro_rules";
        let is_moved = migration.loses(2018, &list[index]);
        match list[index].body.as_mut().map(|body| &mut body.tokens) {
            Some(inner) if is_module => hoist(inner, migration),
            Some(inner) if is_moved && !is_opaque => {
                while hoist_one(inner, hoisted).is_some() {}
                descend(inner, hoisted, migration);
            }
            _ => {}
        }
    }
}

/// Moves one declaration of the block that an import starts at, if there is one.
fn hoist_one(block: &mut Vec<Token>, hoisted: &mut Vec<Vec<Token>>) -> Option<()> {
    let mut starts = Vec::new();
    block.visit(&mut |list, index| {
        starts.extend(
            (list.before(index) == "use" && list.at(index + 1) == "::").then(|| list.at(index)),
        );
    });
    let (start, item, name) = statement_items(block).find_map(|(start, item)| {
        let name = starts.iter().find(|&&name| declares(item, name))?;
        Some((start, item, *name))
    })?;
    let (alias, origin) = (
        keep(format!("{name}_{}", hoisted.len())),
        item.tokens[0].origin,
    );
    let mut moved = match item.leaves().iter().find(|leaf| leaf.name == Some(name)) {
        Some(leaf) => {
            let path = leaf.path.join("::").replace("::::", "::");
            snippet(format!("use {path} as {alias};"), origin)
        }
        None => {
            let (moved, range) = (renamed(item, alias), start..start + item.tokens.len());
            replace(
                block,
                range,
                snippet(format!("use self::{alias} as {name};"), origin),
            );
            moved
        }
    };
    moved[0].lead = "\n\n";
    hoisted.push(moved);
    visit_lists(block, &mut |list| {
        for index in (0..list.len()).rev() {
            if (list.before(index), list.at(index), list.at(index + 1)) == ("use", name, "::") {
                replace(
                    list,
                    index..index + 1,
                    snippet(format!("self::{alias}"), origin),
                );
            }
        }
    });
    Some(())
}

fn declares(item: Item, name: Name) -> bool {
    match item.kind {
        ItemKind::Enum | ItemKind::Module => item.name() == name,
        // `use name::name;` imports a function or a macro, which no path starts at.
        ItemKind::Use => {
            (item.leaves().iter()).any(|leaf| leaf.name == Some(name) && leaf.path[0] != name)
        }
        _ => false,
    }
}

/// An enum may name itself in the fields of its variants too.
fn renamed(item: Item, alias: Name) -> Vec<Token> {
    let (name, mut tokens) = (item.name(), item.tokens.to_vec());
    tokens[item.keyword + 1].text = alias;
    let body = tokens.last_mut().filter(|_| item.kind == ItemKind::Enum);
    let variants = body.map_or(&mut [][..], Token::inner_mut);
    for fields in variants.iter_mut().filter_map(|token| token.body.as_mut()) {
        visit_lists(&mut fields.tokens, &mut |list| {
            for index in 0..list.len() {
                if list.at(index) == name && list.before(index) != "::" {
                    list[index].text = alias;
                }
            }
        });
    }
    tokens
}
