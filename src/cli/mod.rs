//! What the `onefile` and `sokoban` programs share. Each includes it with `#[path]`.

// Each program uses its own part of this module.
#![allow(dead_code)]

pub mod args;
pub mod commands;
pub mod files;
pub mod interrupt;
pub mod json;
pub mod lock;
pub mod program;
pub mod table;
pub mod terminal;
pub mod text;
pub mod units;
