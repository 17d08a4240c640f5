//! The local judge, on which `test`, `stress`, `scores` and `contest` are built.
//!
//! `problem` says what to run and by which rules, from the options, the keys and the `package`.
//! `build` compiles it, `process` runs it under limits, `referee` reaches a verdict with the help
//! of `compare` and `diff`, and `report` prints it.

pub mod build;
pub mod cases;
pub mod compare;
pub mod diff;
pub mod grade;
pub mod multitest;
pub mod problem;
pub mod process;
pub mod referee;
pub mod report;
pub mod score;
pub mod small_failure;
pub mod trial;
