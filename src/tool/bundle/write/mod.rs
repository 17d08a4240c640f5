//! Tokens back to text, for reading or for size.

pub mod file;
pub mod fit;
mod minified;
mod observers;
mod order;
pub mod submission;
pub mod threads;
mod weights;

pub use order::top_down;
