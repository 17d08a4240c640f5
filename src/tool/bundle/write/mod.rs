//! Tokens back to text, for reading or for size.

mod c;
mod compact;
pub mod file;
pub mod fit;
mod observers;
mod order;
pub mod submission;
mod weights;

pub use order::top_down;
