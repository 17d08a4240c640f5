//! What this package's checkers, generators, references and tests share.
//!
//! Each of those programs declares this module as `crate::support`. A test that includes one as a
//! module gives it that name itself, so that all of them share one copy.

pub mod naive;
pub mod orientations;
pub mod random_level;
pub mod seeded;
pub mod stretched;
pub mod testlib;
pub mod transcript;
