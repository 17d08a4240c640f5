//! Every question that the bundler puts to the compiler, and how its answers are read.

pub mod compiler;
pub mod diagnostics;
pub mod ir;
pub mod lints;
pub mod mir;
pub mod package;
pub mod parallel;
pub mod portability;
pub mod procedural;
pub mod source_map;
pub mod stand_ins;
