//! Runs a program on one case and reaches a verdict.
//!
//! `attempt` runs it by the `rules`, alone, `interactive`ly or under a `tester`. Then `text` compares the output, or
//! an `arbiter` such as a checker decides. `batch` does so for many cases.

mod arbiter;
mod attempt;
pub mod batch;
mod crash;
mod feedback;
mod interactive;
mod rules;
mod ruling;
pub mod score_text;
pub mod staging;
pub mod stderr;
mod tester;
mod text;
pub mod verdict;

pub use self::arbiter::Arbiter;
pub use self::attempt::Referee;
pub use self::rules::{Comparison, Origins, Rules};
