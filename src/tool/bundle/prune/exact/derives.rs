//! The standard derives of a type, which go together if none of them is instantiated.

use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Name, Token, Tokens};

/// Each trait, and the methods that a call may miss without it.
pub const DERIVES: [(Name, &str); 8] = [
    ("Clone", "clone clone_from"),
    ("Debug", "fmt"),
    ("Default", "default"),
    ("Eq", ""),
    ("Hash", "hash"),
    ("Ord", "clamp cmp max min"),
    ("PartialEq", "eq ne"),
    ("PartialOrd", "ge gt le lt partial_cmp"),
];

/// The traits that an attribute derives.
fn derived(content: &[Token]) -> Vec<Name> {
    let last = content.len().saturating_sub(1);
    let paths = split_commas(content.inner_at(last)).filter(|_| content.before(last) == "derive");
    paths.map(|path| path.before(path.len())).collect()
}

/// Those that the item can lose. `Copy` changes what code means, so it stays, with `Clone`.
pub fn optional(item: Item) -> Vec<Name> {
    let mut all = Vec::from_iter(attribute::contents(item.tokens).flat_map(derived));
    if all.contains(&"Copy") {
        all.retain(|name| !matches!(*name, "Copy" | "Clone"));
    }
    // An enum's `#[default]` needs its derive.
    let is_type =
        matches!(item.kind, ItemKind::Struct | ItemKind::Enum) && !item.body().mentions("default");
    let is_standard = |name: &Name| DERIVES.iter().any(|it| it.0 == *name);
    match is_type && all.iter().all(is_standard) {
        true => all,
        false => Vec::new(),
    }
}

pub fn drop_optional(tokens: &mut Vec<Token>) {
    let (mut out, end) = (Rebuilder::default(), attribute::skip_outer(tokens, 0));
    for pair in tokens[..end].chunks(2) {
        match derived(pair.inner_at(1)) {
            names if names.is_empty() => out.extend(pair.to_vec()),
            names if names.contains(&"Copy") => out.replace(
                pair[0].lead,
                snippet("#[derive(Clone, Copy)]", pair[0].origin),
            ),
            _ => out.skip(pair[0].lead),
        }
    }
    out.extend(tokens.drain(end..));
    *tokens = out.tokens;
}
