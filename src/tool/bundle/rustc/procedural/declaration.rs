//! How a crate declares a procedural macro.

use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::token::{Name, Tokens};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Function,
    Attribute,
    Derive,
}

/// The name, form and helper attributes of the macro that a function of a crate's root is.
pub fn declared(item: Item) -> Option<(Name, Form, Vec<Name>)> {
    let mut contents = attribute::contents(item.tokens).filter(|_| item.kind == ItemKind::Function);
    contents.find_map(|content| match content.at(0) {
        "proc_macro" => Some((item.name(), Form::Function, Vec::new())),
        "proc_macro_attribute" => Some((item.name(), Form::Attribute, Vec::new())),
        "proc_macro_derive" => {
            let arguments = content.inner_at(1);
            let helpers = split_commas(arguments.inner_at(3)).map(|helper| helper[0].name());
            Some((arguments.first()?.name(), Form::Derive, helpers.collect()))
        }
        _ => None,
    })
}
