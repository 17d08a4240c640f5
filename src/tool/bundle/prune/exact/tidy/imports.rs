//! Merges the imports of each module into one tree for each place that they start from.
//!
//! ```text
//! use crate::rand::distr::Uniform;        use super::{distr::Uniform, Rng};
//! use crate::rand::Rng;
//! ```

use std::collections::{BTreeMap, HashMap};

use crate::bundle::prune::exact::configuration::Configuration;
use crate::bundle::prune::exact::flatten::margins::margin;
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Graph, NodeId, ROOT};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Name, Tokens};
use crate::bundle::syntax::use_tree::Leaf;
use crate::bundle::syntax::{is_among, is_standard_crate};

/// What crates without `std` import, and every prelude has.
const PRELUDE: &str = "boxed::Box convert::AsMut convert::AsRef default::Default marker::Copy \
    marker::Send marker::Sync option::Option Option::None Option::Some string::String v1::derive \
    vec::Vec";

/// The segments of a path, and then `*`, `self` or `self as name`.
type Branch = Vec<String>;

pub fn merged(code: &Body, _: &[Configuration]) -> Body {
    let graph = &Graph::of_bundle(&code.tokens);
    let mut live = vec![true; graph.nodes.len()];
    // The first import with each module and visibility takes the place of the others.
    let (mut firsts, mut branches) = (HashMap::new(), HashMap::<NodeId, Vec<Branch>>::new());
    for (id, node) in graph.nodes.iter().enumerate() {
        let (item, visibility) = (node.item, node.item.tokens[..node.item.keyword].spelled());
        let is_import = item.kind == ItemKind::Use && node.leaf().is_none() && !node.is_generated;
        let is_plain =
            || !item.tokens.spelled().contains('#') && item.after_keyword().at(0) != "::";
        if is_import && is_plain() && graph.library(id).is_some() {
            let modules = graph.ancestors(node.module).take_while(|&it| it != ROOT);
            let mut home = Vec::from_iter(
                modules
                    .map(|it| graph.nodes[it].item.name())
                    .chain(["crate"]),
            );
            home.reverse();
            let leaves = item
                .leaves()
                .into_iter()
                .filter(|it| visibility == "pub" || !is_in_prelude(it));
            let leaves = Vec::from_iter(leaves.map(|leaf| branch(&leaf, &home)));
            let first = *firsts.entry((node.module, visibility)).or_insert(id);
            live[id] = false;
            live[first] |= !leaves.is_empty();
            branches.entry(first).or_default().extend(leaves);
        }
    }
    rebuild(code, ROOT, graph, &live, &|id, tokens| {
        if let Some(branches) = branches.get(&id) {
            let (lead, start) = (
                tokens[0].lead,
                tokens[..=graph.nodes[id].item.keyword].spelled(),
            );
            let trees = trees(&Vec::from_iter(branches.iter().map(Vec::as_slice))).into_iter();
            let lines =
                trees.map(|tree| format!("\n{}{start} {tree};", margin(lead).unwrap_or_default()));
            *tokens = snippet(String::from_iter(lines), tokens[0].origin);
            tokens[0].lead = lead;
        }
    })
}

fn is_in_prelude(Leaf { path, name }: &Leaf) -> bool {
    let end = &path[path.len().saturating_sub(2)..];
    path.last() == name.as_ref() && is_standard_crate(path[0]) && is_among(&end.join("::"), PRELUDE)
}

/// The leaf as the module with the path `home` writes it.
fn branch(Leaf { path, name }: &Leaf, home: &[Name]) -> Branch {
    let starts = [("self", home), ("super", &home[..home.len() - 1])];
    let relative = starts.into_iter().find_map(|(start, prefix)| {
        let rest = path
            .strip_prefix(prefix)
            .filter(|rest| prefix.len() > 1 && !rest.is_empty())?;
        Some([&[start], rest].concat())
    });
    let end = match *name {
        None => "*".to_owned(),
        Some(name) if path.last() == Some(&name) => "self".to_owned(),
        Some(name) => format!("self as {name}"),
    };
    relative
        .unwrap_or(path.clone())
        .into_iter()
        .map(String::from)
        .chain([end])
        .collect()
}

/// One tree for each first segment.
fn trees(branches: &[&[String]]) -> Vec<String> {
    let mut starts = BTreeMap::<&str, Vec<&[String]>>::new();
    for (first, rest) in branches.iter().filter_map(|it| it.split_first()) {
        starts.entry(first).or_default().push(rest);
    }
    let tree = |(first, rests): (&str, Vec<&[String]>)| match &trees(&rests)[..] {
        [] => first.to_owned(),
        [only] if only == "self" || only.starts_with("self as ") => only.replacen("self", first, 1),
        [only] => format!("{first}::{only}"),
        several => format!("{first}::{{{}}}", several.join(", ")),
    };
    starts.into_iter().map(tree).collect()
}
