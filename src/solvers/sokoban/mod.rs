//! Sokoban: levels, routes and the searches that find them.

pub mod any;
pub mod bfs;
pub mod budget;
mod engine;
pub mod level;
pub mod one_box;
pub mod optimal;
pub mod route;
pub mod text;
pub mod tiny;
pub mod transcript;
