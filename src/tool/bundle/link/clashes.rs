//! What else may have the name of an exported macro, once that is at the root of the bundle.

use std::collections::{HashMap, HashSet};

use crate::bundle::load::Crates;
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::token::{Kind, Name, Token, Tokens};
use crate::bundle::syntax::use_tree::{leaves_at, Leaf};
use crate::bundle::syntax::{is_among, is_standard_crate};
use crate::project::dependencies::PackageId;

/// The macros in the modules of `std`, and what code can name both there and with no import.
const STANDARD_NAMES: &str = "addr_of addr_of_mut align_of align_of_val asm assert_matches \
    debug_assert_matches drop global_asm naked_asm offset_of pin ready size_of size_of_val";

/// Where the globs of the binary's root bring names from, beside the bundle's libraries.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Globs {
    None,
    Standard,
    /// They could bring any name.
    Any,
}

/// The names of all items but macros, and the names that macros of several crates may go by.
pub fn declared_names(crates: &Crates) -> (HashSet<Name>, HashSet<Name>) {
    let (mut taken, mut shared) = (HashSet::new(), HashSet::new());
    let mut macro_owners: HashMap<Name, usize> = HashMap::new();
    for (number, each) in crates.all().enumerate() {
        let mut defined = each.lasting_macros.clone();
        each.body.tokens.visit(&mut |list, index| {
            let name = list[index].name();
            if list.is_macro_definition(index) {
                defined.push(list[index + 2].name());
            } else if list.before(index) == "as" {
                shared.insert(name);
            } else if list.is(index, Kind::Word) && is_declaring(list, index) {
                taken.insert(name);
            } else if let Some(leaves) = leaves_at(list, index) {
                let standard = leaves.iter().filter(|it| is_standard(it));
                taken.extend(standard.filter_map(|leaf| leaf.name));
            }
        });
        defined.retain(|name| *macro_owners.entry(name).or_insert(number) != number);
        shared.extend(defined);
    }
    taken.extend(&shared);
    (taken, shared)
}

/// Adds the names that the root imports from outside the bundle.
pub fn outside_imports(crates: &Crates, taken: &mut HashSet<Name>) -> Globs {
    let binary = &crates.binary;
    let is_bundled = |name| {
        let package = binary.externs.get(name);
        crates
            .libraries
            .iter()
            .any(|library| Some(&library.package) == package)
    };
    let mut globs = Globs::None;
    for item in items(&binary.body.tokens) {
        let is_outside =
            item.kind == ItemKind::ExternCrate && !is_bundled(item.tokens.at(item.keyword + 2));
        if is_outside && item.has_attribute("macro_use") {
            globs = Globs::Any;
        }
        for leaf in item.leaves() {
            if !leaf
                .path
                .iter()
                .find(|&&name| name != "::")
                .is_some_and(|first| is_bundled(first))
            {
                globs = globs.max(match leaf.name {
                    Some(_) => Globs::None,
                    None if is_standard(&leaf) => Globs::Standard,
                    None => Globs::Any,
                });
                taken.extend(leaf.name);
            }
        }
    }
    globs
}

/// Whether the word at `index` is the name of a new item.
fn is_declaring(list: &[Token], index: usize) -> bool {
    matches!(
        list.before(index),
        "mod" | "fn" | "const" | "static" | "struct" | "enum" | "union" | "type" | "trait"
    )
}

/// Whether a library's macro must keep clear of what a glob of `std` brings to the root. A library
/// that imports its macro back gets any item of that name too, which matters only if it may use one.
pub fn may_meet_standard_item(name: Name, package: PackageId, crates: &Crates) -> bool {
    let mut has_glob = false;
    for library in crates.libraries.iter().filter(|it| it.package == package) {
        library.body.tokens.visit(&mut |list, index| {
            let mut leaves = leaves_at(list, index).into_iter().flatten();
            has_glob |= leaves.any(|leaf| leaf.name.is_none() && is_standard(&leaf));
        });
    }
    has_glob || is_among(name, STANDARD_NAMES) || name.starts_with(char::is_uppercase)
}

fn is_standard(leaf: &Leaf) -> bool {
    leaf.path.iter().any(|it| is_standard_crate(it))
}
