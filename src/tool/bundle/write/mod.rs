//! Tokens back to text, for reading or for size.

mod c;
mod compact;
mod debugging;
pub mod file;
pub mod fit;
mod observers;
mod order;
pub mod style;
pub mod submission;
mod weights;

pub use order::top_down;
