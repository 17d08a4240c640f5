//! One use of a procedural macro.

use std::collections::HashMap;

use crate::bundle::syntax::token::Token;
use crate::project::cache::Key;
use crate::project::package::Edition;

pub struct Call<'a> {
    /// What is in the brackets after an attribute's name.
    pub arguments: &'a [Token],
    /// The item, or what is in the brackets after `name!`.
    pub input: &'a [Token],
    /// The first token of the macro's path.
    pub site: &'a Token,
    /// The number for the words that are private to the macro.
    pub expansion: u32,
    /// Of the crate that has the call.
    pub edition: Edition,
    /// What Cargo sets for that crate.
    pub variables: &'a HashMap<String, String>,
    /// Changes whenever Cargo compiles that crate again. Without it, the result is not cached.
    pub build: Option<Key>,
}
