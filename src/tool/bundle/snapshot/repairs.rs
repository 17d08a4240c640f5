//! Gives unpruned code the repairs that the move to the bundle's edition made in the pruned code.

use std::collections::HashMap;

use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::token::{Body, Origin, Token, Tokens};

/// `None` if an exported macro was repaired, since that holds only for the calls of the time.
pub fn with_repairs(whole: &Body, repaired: &[Token]) -> Option<Body> {
    use ItemKind::{Constant, Function, Impl, MacroDefinition, Module, Trait, Use};

    let mut twins = HashMap::<_, _>::from_iter(items(repaired).map(|it| (identity(it), it)));
    let mut tokens = Vec::new();
    for item in items(&whole.tokens) {
        match (item.kind, twins.remove(&identity(item))) {
            (Module | Impl | Trait, Some(twin)) => {
                let (braces, header) = item.tokens.split_last()?;
                tokens.extend_from_slice(header);
                tokens.push(braces.with_body(with_repairs(braces.body.as_ref()?, twin.body())?));
            }
            (MacroDefinition, Some(twin)) if item.has_attribute("macro_export") => {
                (twin.tokens.spelled() == item.tokens.spelled()).then_some(())?;
                tokens.extend_from_slice(item.tokens);
            }
            (Function | Constant | MacroDefinition, Some(twin)) => {
                tokens.extend_from_slice(twin.tokens)
            }
            _ => tokens.extend_from_slice(item.tokens),
        }
    }
    // All that a repair adds is a shim or an import of one. Any other import was only shortened.
    let is_new = |item: &Item| {
        let may_be_shim = matches!(item.kind, Module | Trait | Impl)
            || item.kind == Use && item.tokens.mentions("edition_shims");
        may_be_shim && twins.contains_key(&identity(*item))
    };
    tokens.extend(
        items(repaired)
            .filter(is_new)
            .flat_map(|it| it.tokens)
            .cloned(),
    );
    Some(Body { tokens, ..*whole })
}

/// What a repair leaves as it is.
fn identity(item: Item) -> (Origin, String) {
    let header = match item.kind {
        ItemKind::Constant if item.name() != "_" => &item.tokens[..item.tokens.find(0, "=")],
        _ => item.header(),
    };
    (item.tokens[0].origin, header.spelled())
}
