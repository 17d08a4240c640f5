//! Reads the MIR that rustc prints, to tell whether two functions do the same: one text in two
//! editions (`Steps`), or a text and its rewritten form (`first_change`).
//!
//! Each line of a function is a step, with the span of the code that it came from:
//!
//! ```text
//! _3 = Loud::get(move _4) -> [return: bb1, unwind: bb8]; // scope 2 at main.rs:5:62: 5:77
//! ```
//!
//! The format is not stable. But both sides of a comparison come from one compiler, and a line that
//! is not understood is compared as it stands, so a new format can cause a refusal, not a pass.

mod bisimulation;
mod control;
mod events;
mod function;
mod owners;
mod places;
mod printed;
mod steps;
#[cfg(test)]
mod tests;

pub use bisimulation::first_difference;
pub use events::first_change;
pub use function::Function;
pub use printed::{read, split, Printed};
pub use steps::Steps;

/// MIR as it is built, with spans and whole paths. Stable Rust takes these flags with
/// `RUSTC_BOOTSTRAP`. The passes that are turned off add checks wherever a pointer is read.
pub const FLAGS: [&str; 5] = [
    "-Zmir-opt-level=0",
    "-Zmir-include-spans=on",
    "-Ztrim-diagnostic-paths=no",
    "-Zmir-enable-passes=-CheckAlignment,-CheckNull,-CheckEnums",
    "-Zno-codegen",
];
