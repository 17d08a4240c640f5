//! Compiles a problem's program and its helpers. Every program is kept in a `ProgramCache`.

mod c_family;
pub mod cache;
pub mod debug;
mod programs;
mod rules;
mod rust_helper;
mod source;
mod submission;
mod time_limit;

pub use self::programs::{for_debugger, helper, program, Profile};
pub use self::rules::provisional_rules;
pub use self::submission::Built;
pub use self::time_limit::{rules, with_derived_time_limit};
