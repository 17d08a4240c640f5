//! Moves each crate to the bundle's edition, and proves that it means there what it meant in its
//! own. The manual is `judge/manual/editions.md`.
//!
//! ```text
//! respell -> compile in both editions -> compare -> compare with the original -> finish
//! (up, down)     ^          (proof)         |                                    (down)
//!                +-------- repair ----------+
//! ```
//!
//! The first comparison shows that both editions make the same of the rewritten code, and the
//! second that this does what the code did before. So the bundle means what the crates did. All of
//! it follows pruning, so unused code costs no time and causes no refusal. Paths are the linker's job.

mod constructs;
mod down;
mod migration;
mod objection;
mod paths;
mod proof;
mod repair;
mod template;
mod text;
mod unlink;
mod up;

use super::link::Modules;
use super::rustc::compiler::Compiler;
use super::syntax::error::Error;
use super::syntax::token::{Body, Origin};
pub use migration::Migration;
use objection::Objection;
use proof::Prover;
use text::OUTSIDE;
use unlink::Unlinked;

/// A repair may uncover another, but none takes more than a few rounds for one crate.
const ROUNDS_PER_CRATE: usize = 12;

/// The code with the changes that tokens alone call for.
pub struct Respelled {
    /// What the proof holds the bundle to.
    original: Body,
    /// With the one such change that moves code, if it is needed.
    unchained: Option<Body>,
}

impl Respelled {
    pub fn code(&self) -> &Body {
        self.unchained.as_ref().unwrap_or(&self.original)
    }
}

/// What the comparison of the editions came to.
pub struct Proof {
    /// The new code, if it had to change.
    pub rewritten: Option<Body>,
    /// Why it cannot be compared, if it does not compile in one of the editions.
    pub error: Option<String>,
}

/// An objection as the user is told it.
struct Complaint {
    origin: Origin,
    cause: String,
    is_error: bool,
}

impl Migration {
    pub fn is_needed(&self) -> bool {
        self.editions.iter().any(|&own| own != self.edition)
    }

    pub fn respell(&self, mut code: Body) -> Respelled {
        if self.editions.iter().any(|&own| own < self.edition) {
            up::respell(&mut code, self);
        }
        if self.editions.iter().any(|&own| own > self.edition) {
            down::respell(&mut code, self);
        }
        let unchained = down::branches::unchained(&code, self);
        Respelled {
            original: code,
            unchained,
        }
    }

    /// Rewrites the code until the editions agree on it. The error is a refusal. `links` tells which
    /// stand-ins for the judge's crates are being built in any case.
    pub fn prove(
        &self,
        respelled: &Respelled,
        modules: &Modules,
        compiler: &Compiler,
        links: bool,
    ) -> Result<Proof, Error> {
        // Printing copies every token, so each round hands its code on, and the original's goes.
        let unlink = |code| Unlinked::new(code, self, modules, &compiler.dependencies);
        let (mut prover, mut original) = (Prover::new(compiler, links), None);
        let (mut code, mut previous, mut rounds) = (respelled.code().clone(), None, 0);
        loop {
            if rounds > 0 || respelled.unchained.is_some() {
                original.get_or_insert_with(|| unlink(respelled.original.clone()).without_code());
            }
            let unlinked = unlink(code);
            let Some(objection) = prover.compare(&unlinked, original.as_ref())? else {
                let rewritten = (rounds > 0).then(|| unlinked.into_code());
                return Ok(Proof {
                    rewritten,
                    error: None,
                });
            };
            // A repair that breaks the code leaves the objection that it was meant to meet.
            let earlier = previous.take().filter(|_| objection.is_regression);
            let complaint = earlier.unwrap_or_else(|| self.complaint(&objection, &unlinked));
            let is_changed;
            (code, is_changed) = repair::apply(&objection.repairs, unlinked, self);
            if is_changed && rounds < ROUNDS_PER_CRATE * self.members.len() {
                (previous, rounds) = (Some(complaint), rounds + 1);
            } else if complaint.is_error {
                let error = Some(compiler.sources.message(complaint.origin, complaint.cause));
                let rewritten = (rounds > 0 && !objection.is_regression).then_some(code);
                return Ok(Proof { rewritten, error });
            } else {
                return Err(compiler.sources.error(complaint.origin, complaint.cause));
            }
        }
    }

    /// Takes away the syntax that the judge cannot read.
    pub fn finish(&self, mut code: Body) -> Body {
        if self.editions.iter().any(|&own| own > self.edition) {
            down::finish(&mut code, self);
        }
        code
    }

    fn complaint(&self, objection: &Objection, unlinked: &Unlinked) -> Complaint {
        let (edition, is_error) = (self.edition, objection.is_error);
        let blamed = (objection.place != OUTSIDE).then(|| unlinked.text.token_at(objection.place));
        let mut cause = objection.cause.clone();
        if !is_error {
            cause = format!(
                "this would behave differently in the bundle's edition, {edition}: {cause}"
            );
            cause += &self.advice(blamed.map_or(edition, |token| token.edition));
        }
        let origin = blamed.unwrap_or_default().origin;
        Complaint {
            origin,
            cause,
            is_error,
        }
    }
}
