//! `onefile verify`: judges the programs with which a library proves its algorithms. The manual is
//! `judge/manual/verify.md`.
//!
//! ```text
//! workspace -> a Task for each comment -> unchanged? -> cases -> build -> judge -> Outcome
//!              (task, comment)            (passes)      (checkout)   (check)      (outcome)
//! ```

mod check;
mod checkout;
mod command;
mod comment;
mod outcome;
mod passes;
mod task;

pub use self::command::run_verify;
