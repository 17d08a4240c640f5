//! Code that compiles here and would not on the judge.

mod system;
mod version;
mod warnings;

pub use system::foreign_modules;
pub use version::newer_items;
