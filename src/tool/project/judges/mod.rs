//! What we know of online judges. One `Judge` holds all of it, and no code tests a judge's name.

mod built_in;
mod declared;
mod facts;
mod judge;
pub mod table;

use crate::cli::args::suggestion;
pub use built_in::{built_in, GENERIC};
pub use declared::KEYS;
pub use facts::{Language, Matching, ProvidedCrate, SizeLimit, Spacing, Stack, System};
pub use judge::Judge;

pub fn find<'a>(judges: &'a [Judge], name: &str) -> Result<&'a Judge, String> {
    let wanted = name.to_lowercase().replace([' ', '_'], "-");
    let mut all = judges.iter();
    all.find(|judge| judge.name.replace([' ', '_'], "-") == wanted)
        .ok_or_else(|| {
            let names: Vec<&str> = judges.iter().map(|judge| judge.name.as_str()).collect();
            let hint = suggestion(&wanted, names.iter().copied());
            format!(
                "unknown judge `{name}`{hint}\nThe judges: {}",
                names.join(", ")
            )
        })
}
