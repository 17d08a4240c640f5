//! The kit: what a Rust generator draws its input with.
//!
//! It is compiled into the user's generator, as one file `kit.rs` beside it. So it uses `std`
//! alone and builds in every edition. The tool itself shares only `tape` and `random` with it.

#[cfg(test)]
mod generator;
pub mod random;
#[cfg(test)]
mod recorder;
#[cfg(test)]
mod repair;
#[cfg(test)]
mod sampler;
pub mod tape;
#[cfg(test)]
pub mod tests;

use std::fs;
use std::path::Path;

use crate::cli::program::Failure;
use crate::project::files;

pub const FILE: &str = "kit.rs";
const FIRST_LINE: &str = "//! The kit of `onefile stress`, for the generator beside it. @generated";

const OPENING: &str = "\
// Each generator uses only a part of it.
#![allow(dead_code, unused_imports)]

pub use self::generator::{line, Generator, LOWERCASE, UPPERCASE};
";

const MODULES: [(&str, &str); 6] = [
    ("generator", include_str!("generator.rs")),
    ("random", include_str!("random.rs")),
    ("recorder", include_str!("recorder.rs")),
    ("repair", include_str!("repair.rs")),
    ("sampler", include_str!("sampler.rs")),
    ("tape", include_str!("tape.rs")),
];

/// The whole of `kit.rs`.
pub fn text() -> String {
    let mut text = format!("{FIRST_LINE}\n\n{OPENING}");
    for (name, code) in MODULES {
        text += &format!("\nmod {name} {{\n");
        for line in code.lines() {
            text += format!("    {line}").trim_end();
            text.push('\n');
        }
        text += "}\n";
    }
    text
}

/// Writes the kit beside a generator that declares it and has none. Returns whether the generator
/// uses our kit, and not a module of the user's with that name.
pub fn provide(generator: &Path) -> Result<bool, Failure> {
    let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    let declares = |line: &str| {
        line.split("//")
            .next()
            .is_some_and(|it| it.contains("mod kit;"))
    };
    if !read(generator).lines().any(declares) {
        return Ok(false);
    }
    let file = generator.with_file_name(FILE);
    let is_elsewhere = generator.with_file_name("kit").join("mod.rs").exists();
    if !file.exists() && !is_elsewhere {
        files::replace(&file, text())?;
    }
    Ok(read(&file).contains(FIRST_LINE))
}
