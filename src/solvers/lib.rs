//! Reference solvers, fit for a judge: `std` only, any edition, no files and no threads.

pub mod abbott;
pub mod kit;
pub mod sokoban;

/// Runs the example in the map of the source. Here it would go into every bundle.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
pub struct Map;

// The files of `support` name this crate as other programs do.
#[cfg(test)]
extern crate self as onefile;

/// The unit tests check the searches as the problems' references do, and on the same levels.
#[cfg(test)]
#[path = "../../judge/support"]
pub mod support {
    pub mod naive;
    pub mod random_level;
    pub mod stretched;
}
