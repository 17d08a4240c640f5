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

use super::resolve::{Found, Graph, ROOT};
use super::syntax::token::{Body, Name};
use mark::{Cuts, Rules};
use rebuild::rebuild;

/// `macro_crates` are the outside crates that have only macros, and so no traits.
pub fn prune(bundle: &Body, macro_crates: &[Name]) -> Body {
    let graph = Graph::of_bundle(&bundle.tokens);
    let main = graph.first_segment(ROOT, "main");
    let starts = Vec::from_iter(main.iter().flat_map(Found::nodes));
    let live = Rules::of(&graph, macro_crates).live_nodes(&graph, &Cuts::default(), &starts);
    rebuild(bundle, ROOT, &graph, &live, &|_, _| {})
}
