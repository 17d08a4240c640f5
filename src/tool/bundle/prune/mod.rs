//! Drops what the program cannot use, item by item.
//!
//! Starting from `main`, it marks what live code names. It knows no types, so it errs towards
//! keeping: whatever a name could mean stays.
//!
//! | What | Stays when |
//! |---|---|
//! | function, type, trait, constant, macro, import | a path in live code leads to or through it |
//! | inherent method | its type is live, and live code has `.name(` or `Type::name` |
//! | trait | it is named, or it is in scope where one of its methods is |
//! | method of one of the bundle's traits | its name is used after `.` or `::` anywhere |
//! | trait impl | its trait and its type are live; for an outside trait, with all its methods |
//! | macro call that declares items | any of them is live, and then they all are |
//! | argument of a macro that handles each on its own | the same, for the items of that argument |
//! | module | anything in it is live |
//!
//! Behaviour cannot change. Code runs unnamed only through the traits of other crates, such as
//! `Drop` or `Iterator`, and those impls stay whole for as long as their type exists. And since
//! every candidate for a name that is used stays, no name comes to mean something else.

mod arguments;
mod context;
pub mod exact;
mod facts;
mod mark;
mod marker;
mod outside;
mod paths;
mod rebuild;
mod roots;
mod rules;
mod scan;
mod traits;

use super::resolve::{Found, Graph, NodeId, Target, ROOT};
use super::syntax::token::{Body, Name};
use mark::{Cuts, Rules};
use rebuild::rebuild;

/// `macro_crates` are the outside crates that have only macros, and so no traits.
pub fn prune(bundle: &Body, macro_crates: &[Name]) -> Body {
    let graph = Graph::of_bundle(&bundle.tokens);
    let live = live_nodes(&graph, macro_crates, &Cuts::default(), []);
    rebuild(bundle, ROOT, &graph, &live, &|_, _| {})
}

/// Prunes only the binary's code, against libraries that are pruned exactly. An import of something
/// that they have lost is taken for unused. `None` if the binary has no use for one of them.
pub fn prune_binary(bundle: &Body, macro_crates: &[Name]) -> Option<Body> {
    let graph = Graph::of_bundle(&bundle.tokens);
    let (in_libraries, own): (Vec<NodeId>, Vec<NodeId>) =
        (0..graph.nodes.len()).partition(|&id| graph.library(id).is_some());
    let is_lost = |id: &NodeId| {
        graph.imports.get(id).is_some_and(|import| {
            let enters_library = import.prefix.iter().any(|&it| graph.library(it).is_some());
            enters_library && import.meanings[0].target == Target::Outside(*id)
        })
    };
    let cuts = Cuts {
        dropped: own.into_iter().filter(is_lost).collect(),
        ..Cuts::default()
    };
    let used = live_nodes(&graph, macro_crates, &cuts, []);
    let mut libraries = in_libraries.iter().filter_map(|&id| graph.library(id));
    libraries.all(|id| used[id]).then_some(())?;
    let live = live_nodes(&graph, macro_crates, &cuts, in_libraries);
    Some(rebuild(bundle, ROOT, &graph, &live, &|_, _| {}))
}

/// What `main` and these other nodes lead to.
fn live_nodes(
    graph: &Graph,
    macro_crates: &[Name],
    cuts: &Cuts,
    others: impl IntoIterator<Item = NodeId>,
) -> Vec<bool> {
    let main = graph.first_segment(ROOT, "main");
    let starts = Vec::from_iter(main.iter().flat_map(Found::nodes).chain(others));
    Rules::of(graph, macro_crates).live_nodes(graph, cuts, &starts)
}
