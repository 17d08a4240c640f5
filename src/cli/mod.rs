//! What the `onefile` and `sokoban` programs share. Each includes it with `#[path]`, so the few
//! items that only one of them uses are marked `allow(dead_code)`.

pub mod args;
pub mod commands;
pub mod interrupt;
pub mod json;
pub mod lock;
pub mod markup;
pub mod program;
pub mod replace;
pub mod terminal;
pub mod units;
