//! Scores, as heuristic contests need them. The manual is `judge/manual/scores.md`.
//!
//! ```text
//! onefile test   -> judging -> a Run -> store (a folder for each run)
//! onefile scores -> store -> ranking (best scores, best run, intervals) -> listing, page
//! ```
//!
//! Only raw scores are stored. Relative scores change with every new best, so they are worked
//! out anew from all the runs.

mod command;
mod comparison;
mod interval;
mod judging;
mod listing;
mod page;
mod ranking;
mod run;
mod store;
mod summary;
mod vary;

pub use self::command::run_scores;
pub use self::judging::{judge, RunOptions};
