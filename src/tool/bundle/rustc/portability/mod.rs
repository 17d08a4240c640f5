//! Code that compiles here and would not on the judge.

mod syntax;
mod system;
mod version;
mod warnings;

use self::warnings::located;
use super::compiler::Compiler;
use crate::bundle::syntax::token::Body;
use crate::project::version::Version;

/// Whether to ask Clippy for the age of `std`'s items. That may take as long as a compile check.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clippy {
    Skipped,
    Alone,
    /// The judge's crates are being built in full, and Clippy can use those.
    BesideBuild,
}

/// What the judge could not compile, by the user's files and lines.
#[derive(Default)]
pub struct Obstacles {
    found: Vec<String>,
    /// The keys of the judge's row that the findings rest on.
    keys: Vec<&'static str>,
    judge: String,
    /// Why there may be more.
    unchecked: Option<String>,
}

impl Obstacles {
    pub fn in_code(code: &Body, compiler: &Compiler, clippy: Clippy) -> Obstacles {
        let mut obstacles = Obstacles {
            judge: compiler.judge.name.clone(),
            ..Obstacles::default()
        };
        obstacles.add("system", system::foreign_modules(&code.tokens, compiler));
        let Some(theirs) = compiler.judge.rust_version().map(Version::release) else {
            return obstacles;
        };
        let mut newer = syntax::newer_syntax(&code.tokens, theirs);
        if clippy != Clippy::Skipped {
            match version::newer_items(code, theirs, compiler, clippy == Clippy::BesideBuild) {
                Ok(items) => newer.extend(items),
                Err(ours) => {
                    obstacles.unchecked = Some(format!(
                        "{} has Rust {theirs}, and this is {ours}; without Clippy it was not \
                         checked whether the code uses anything newer (`rustup component add clippy`)",
                        obstacles.judge
                    ))
                }
            }
        }
        let name = &compiler.judge.name;
        let worded = |(origin, what, since)| {
            (
                origin,
                format!("{what} needs Rust {since}, and {name} has {theirs}"),
            )
        };
        obstacles.add(
            "rust",
            located(newer.into_iter().map(worded).collect(), &compiler.sources),
        );
        obstacles
    }

    /// For a file that is written all the same.
    pub fn into_warnings(self) -> Vec<String> {
        self.found.into_iter().chain(self.unchecked).collect()
    }

    /// The judge's compile error, if there would be one.
    pub fn rejection(&self) -> Option<String> {
        let errors: String = self
            .found
            .iter()
            .flat_map(|it| ["error: ", it, "\n"])
            .collect();
        let (judge, keys) = (&self.judge, self.keys.join("` and `"));
        (!errors.is_empty()).then(|| {
            format!(
                "{errors}If {judge} has changed, set `{keys}` in \
                 [package.metadata.onefile.judges.{judge}]."
            )
        })
    }

    fn add(&mut self, key: &'static str, found: Vec<String>) {
        self.keys.extend((!found.is_empty()).then_some(key));
        self.found.extend(found);
    }
}
