//! An outline of the libraries that serves whatever the binary's code becomes.
//!
//! A missing item is an error in most places, which is safe. It changes the meaning of code only
//! where something else takes its place: a method, or a name that a glob would have brought. So the
//! *interface* has every member of each type and trait that the binary can get hold of, and all
//! that its globs bring. It has only the bodies that the pruned code has.

use std::collections::HashSet;

use super::configuration::{configurations, Configuration};
use super::flatten::flatten;
use super::liveness::Liveness;
use super::pruner::{is_stub, Pruner};
use super::record::Record;
use super::selection::can_be_emptied;
use crate::bundle::prune::mark::Cuts;
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Found, Graph, NodeId, ROOT};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::is_standard_crate;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::token::{Body, Name, Origin, Tokens};
use crate::bundle::syntax::use_tree::leaves_at;

/// The interface of the `whole` code, and the configurations that tell it apart.
pub fn interface(
    whole: &Body,
    pruned: &Body,
    compiler: &Compiler,
) -> Option<(Body, Vec<Configuration>)> {
    let all = configurations(whole, compiler).ok()?;
    let kept = Graph::of_bundle(&pruned.tokens);
    let kept = kept.nodes.iter().map(|node| node.item);
    let kept = kept.filter(|&item| item.kind == ItemKind::Function && !is_stub(item));
    let kept = HashSet::from_iter(kept.map(identity));

    // Most of the whole is out of reach, and is not worth flattening.
    let (near, _) = widened(whole, &kept)?;
    let near = rebuild(
        whole,
        ROOT,
        &near.graph,
        &near.after(&Cuts::default()),
        &|_, _| {},
    );
    let record = Record::read(compiler)?;
    let flat = flatten(&near, &all, &record.faulty());
    let (flat, emptied) = widened(&flat, &kept)?;
    let outline = Pruner::new(&flat, &all, compiler).outline(&emptied);
    Some((
        record.matched(outline, compiler),
        flat.telling(&all, &emptied),
    ))
}

/// What flattening and tidying leave alone. The functions that one macro writes may share it.
fn identity(function: Item) -> (Name, Origin) {
    (function.name(), function.tokens[function.keyword].origin)
}

/// Liveness that starts at the whole interface, and the functions whose bodies are not `kept`.
fn widened<'a>(
    code: &'a Body,
    kept: &HashSet<(Name, Origin)>,
) -> Option<(Liveness<'a>, HashSet<NodeId>)> {
    let mut liveness = Liveness::of(code);
    let graph = &liveness.graph;
    let item = |id: NodeId| graph.nodes[id].item;
    let has_body = |&id: &NodeId| graph.library(id).is_some() && can_be_emptied(item(id));
    let mut cuts = Cuts {
        emptied: (0..graph.nodes.len()).filter(has_body).collect(),
        spares_members: true,
        ..Cuts::default()
    };
    liveness.starts.extend(brought_by_globs(graph)?);
    let is_in_reach = liveness.after(&cuts);
    cuts.emptied
        .retain(|&id| !kept.contains(&identity(item(id))));
    liveness.starts = (0..is_in_reach.len())
        .filter(|&id| is_in_reach[id])
        .collect();
    Some((liveness, cuts.emptied))
}

/// All that the binary's globs bring from libraries. `None` if one of them cannot be followed.
fn brought_by_globs(graph: &Graph) -> Option<Vec<NodeId>> {
    let (mut globs, mut modules) = (Vec::new(), HashSet::new());
    for (id, node) in graph.nodes.iter().enumerate() {
        let is_own = graph.library(id).is_none() && node.item.kind != ItemKind::Module;
        let code = if is_own { node.item.tokens } else { &[] };
        code.visit(&mut |list, index| {
            let leaves = leaves_at(list, index).into_iter().flatten();
            globs.extend(
                leaves
                    .filter(|it| it.name.is_none())
                    .map(|it| (node.module, it.path)),
            );
        });
    }
    for (module, path) in globs {
        let meanings = graph.resolve(module, &path, &mut Vec::new());
        // What starts with a capital is an enum, which a block may have declared.
        let is_harmless =
            |name: &Name| is_standard_crate(name) || name.starts_with(char::is_uppercase);
        (!meanings.is_empty() || path.iter().any(is_harmless)).then_some(())?;
        modules.extend(meanings.iter().filter_map(Found::node));
    }
    modules.retain(|&id| graph.library(id).is_some() && graph.kind(id) == ItemKind::Module);
    let brought = modules.into_iter().flat_map(|module| {
        let names = graph.by_name.keys().chain(&graph.variants);
        names.flat_map(move |name| graph.lookup(module, name, ROOT))
    });
    Some(
        brought
            .flat_map(|found| Vec::from_iter(found.nodes()))
            .collect(),
    )
}
