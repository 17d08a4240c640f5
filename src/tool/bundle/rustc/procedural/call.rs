//! One use of a procedural macro.

use crate::bundle::load::cfg::Config;
use crate::bundle::syntax::token::{Origin, Token};
use crate::project::package::Edition;

pub struct Call<'a> {
    /// What is in the brackets after an attribute's name.
    pub arguments: &'a [Token],
    /// The item, or what is in the brackets after `name!`.
    pub input: &'a [Token],
    pub origin: Origin,
    /// Of the crate that has the call.
    pub edition: Edition,
    pub config: &'a Config,
}
