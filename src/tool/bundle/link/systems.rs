//! Libraries that are dependencies on one system only.

use crate::bundle::load::Crate;
use crate::bundle::syntax::layout::after_blank_line;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::Origin;
use crate::project::dependencies::Dependencies;

/// A dependency that is for one system need not compile on the other.
pub fn confine(libraries: &mut [Crate], dependencies: &Dependencies) {
    for library in libraries {
        if let Some(condition) = &dependencies.nodes[library.package].condition {
            let attribute = snippet(format!("#![cfg({condition})]"), Origin::default());
            if let Some(first) = library.body.tokens.first_mut() {
                first.lead = after_blank_line(first.lead);
            }
            library.body.tokens.splice(..0, attribute);
        }
    }
}
