//! Moves each crate to the bundle's edition, so that it means there what it meant in its own.
//! The manual is `judge/manual/editions.md`.
//!
//! What a token shows by itself is respelled here, and what depends on types is asked of the
//! compiler. Both happen after pruning, so that unused code costs no time and gets no warning.
//! Paths are the linker's job.

mod constructs;
mod destructors;
mod down;
mod flow;
mod member;
mod migration;
mod up;

use super::syntax::token::Body;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::error::Error;
pub use migration::Migration;

impl Migration {
    /// Makes the changes that are left after `rewrite_files`.
    pub fn finish(&self, code: &mut Body, compiler: &mut Compiler) -> Result<(), Error> {
        let editions = || self.members.iter().map(|member| member.target.edition);
        if editions().any(|own| own < self.edition) {
            up::finish(code, self, compiler);
        }
        if editions().any(|own| own > self.edition) {
            down::finish(code, self, compiler)?;
        }
        Ok(())
    }
}
