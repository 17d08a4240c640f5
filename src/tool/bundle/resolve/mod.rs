//! Name resolution: which items a path may mean.
//!
//! The loader and the linker ask it of the crates as they were written,
//! and the pruner of the linked bundle.
//!
//! ```text
//! graph  <-  lookup  <-  imports, macros  <-  collect, expand        <-  build
//! items      one name    whole paths          items and macro calls      the whole graph
//! ```
//!
//! Conditions that the judge decides are still open and namespaces are mostly ignored, so a path
//! can have several meanings. The true one is always among them.

mod build;
mod collect;
mod expand;
mod graph;
mod imports;
mod lookup;
mod macros;
mod tables;
mod visibility;

pub use graph::{Found, Graph, Node, NodeId, Target, Unit, ROOT};
pub use tables::{Map, Set};
