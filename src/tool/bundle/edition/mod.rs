//! Moves each crate to the bundle's edition, and proves that it means there what it meant in its
//! own. The manual is `judge/manual/editions.md`.
//!
//! ```text
//! respell -> compile in both editions -> compare -> finish
//! (up, down)     ^          (proof)         |       (down)
//!                +-------- repair ----------+
//! ```
//!
//! No rewrite before the comparison changes what a crate means in its own edition. So once both
//! editions make the same of the rewritten code, the bundle means what the crates did. All of it
//! follows pruning, so unused code costs no time and causes no refusal. Paths are the linker's job.

mod constructs;
mod down;
mod migration;
mod objection;
mod paths;
mod proof;
mod repair;
mod template;
mod unlink;
mod up;

use super::link::Modules;
use super::rustc::compiler::Compiler;
use super::syntax::error::Error;
use super::syntax::token::{Body, Origin};
pub use migration::Migration;
use objection::Objection;
use unlink::Unlinked;

/// A repair may uncover another, but none takes more than a few rounds for one crate.
const ROUNDS_PER_CRATE: usize = 12;

/// What the comparison of the editions came to.
pub struct Proof {
    /// The new code, if it had to change.
    pub rewritten: Option<Body>,
    /// Why it cannot be compared, if it does not compile in one of the editions.
    pub error: Option<String>,
}

impl Migration {
    pub fn is_needed(&self) -> bool {
        self.editions().any(|own| own != self.edition)
    }

    /// Makes the changes that tokens alone call for.
    pub fn respell(&self, mut code: Body) -> Body {
        if self.editions().any(|own| own < self.edition) {
            up::respell(&mut code, self);
        }
        if self.editions().any(|own| own > self.edition) {
            down::respell(&mut code, self);
        }
        code
    }

    /// Rewrites `code` until the editions agree on it. The error is a refusal. `links` tells which
    /// stand-ins for the judge's crates are being built in any case.
    pub fn prove(
        &self,
        code: &Body,
        modules: &Modules,
        compiler: &Compiler,
        links: bool,
    ) -> Result<Proof, Error> {
        let (mut rewritten, mut rounds) = (None, ROUNDS_PER_CRATE * self.members.len());
        loop {
            let current = rewritten.as_ref().unwrap_or(code);
            let unlinked = Unlinked::new(current.clone(), self, modules, &compiler.dependencies);
            let Some(objection) = proof::compare(&unlinked, compiler, links)? else {
                return Ok(Proof {
                    rewritten,
                    error: None,
                });
            };
            let origin = unlinked.origin(objection.place);
            match repair::apply(&objection.repairs, unlinked, self).filter(|_| rounds > 0) {
                Some(repaired) => (rewritten, rounds) = (Some(repaired), rounds - 1),
                None if objection.is_error => {
                    let error = Some(compiler.sources.message(origin, objection.cause));
                    return Ok(Proof { rewritten, error });
                }
                None => return Err(self.refusal(origin, &objection, compiler)),
            }
        }
    }

    /// Takes away the syntax that the judge cannot read.
    pub fn finish(&self, mut code: Body) -> Body {
        if self.editions().any(|own| own > self.edition) {
            down::finish(&mut code, self);
        }
        code
    }

    fn refusal(&self, origin: Origin, objection: &Objection, compiler: &Compiler) -> Error {
        let (own, edition) = (self.edition_at(origin), self.edition);
        let cause = format!(
            "this would behave differently in the bundle's edition, {edition}: {}{}",
            objection.cause,
            self.advice(own)
        );
        compiler.sources.error(origin, cause)
    }
}
