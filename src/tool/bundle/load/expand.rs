//! Calls of the user's macros. A call stays as it is written, unless the bundle would get it wrong.
//! Then its expansion takes its place. That is when
//!
//! - it declares a module in a file, an exported macro or an `extern crate`;
//! - it puts together a question that only Cargo can answer: a feature, a variable or a file;
//! - it would not expand the same once the linker has respelled `crate` in its arguments;
//! - it is a dependency's, and only chooses among its arguments, as `cfg_if!` does.

use std::rc::Rc;

use super::splice::Placement;
use super::walk::{Position, Rest, Walker};
use crate::bundle::macros::{self, matchers, transcribers, Macro, TOKEN_BUDGET};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::item::Item;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{Kind, Token, Tokens};
use crate::bundle::syntax::{is_among, is_standard_macro};

impl Walker<'_, '_> {
    /// Takes a call that is not one of the built-in questions to Cargo.
    pub(super) fn user_call(
        &mut self,
        mut call: Vec<Token>,
        rest: &mut Rest,
        out: &mut Rebuilder,
        position: Position,
    ) -> Result<(), Error> {
        let placement = Placement::of(&call, &out.tokens, rest.as_slice(), position);
        let path = Item::first(&call).call().0;
        let definition = (position != Position::Macro).then(|| self.macro_called(path));
        let definition = definition.flatten();
        let is_forced =
            (definition.as_ref()).is_some_and(|it| self.must_expand(it, &call, placement));
        if !is_forced {
            let is_code = is_standard_macro(self.standard_name(&call));
            let arguments = call.pop().expect("a call has arguments");
            let inside = if is_code && position != Position::Macro {
                Position::Code
            } else {
                Position::Macro
            };
            call.push(self.descend(arguments, inside)?);
        }
        let expansion = match definition {
            Some(definition) if is_forced || self.needs_expansion(&call, placement)? => {
                written_expansion(definition, &call, placement, rest)
            }
            _ => None,
        };
        let Some(tokens) = expansion else {
            out.extend(match position {
                Position::Macro => call,
                _ => macros::unwrap_fragments(call, false),
            });
            return Ok(());
        };
        self.require_mentioned(&tokens)?;
        self.splice(tokens, &call, placement, rest, out)
    }

    /// What can be told before the conditions in the arguments are applied.
    fn must_expand(&self, definition: &Macro, call: &[Token], placement: Placement) -> bool {
        let rules = &definition.tokens;
        let is_dependency = self.package != self.loader.dependencies.root;
        let reads_features = || matchers(rules).any(|matcher| matcher.mentions("feature"));
        call.mentions("feature") && reads_features()
            || is_dependency
                && placement == Placement::Item
                && only_chooses(rules, call.at(call.len() - 3))
    }
}

/// One step of expansion, as it can be written among the caller's code.
fn written_expansion(
    mut definition: Rc<Macro>,
    call: &[Token],
    placement: Placement,
    rest: &Rest,
) -> Option<Vec<Token>> {
    let later = if placement == Placement::Statement {
        rest.as_slice()
    } else {
        &[]
    };
    let is_callers = |name| call.mentions(name) || later.mentions(name);
    if let Some(rules) = macros::rename_variables(&definition.tokens, is_callers) {
        definition = Rc::new(Macro::new(&rules));
    }
    definition.expand(call.inner_at(call.len() - 1), &mut { TOKEN_BUDGET })
}

/// Whether the rules write nothing but their arguments, conditions and calls of themselves.
fn only_chooses(rules: &[Token], name: &str) -> bool {
    let is_bare = |code: &[Token]| {
        let mut is_bare = true;
        code.visit(&mut |list, index| {
            let word = list.at(index);
            is_bare &= !list.is(index, Kind::Word)
                || matches!(list.before(index), "$" | "@")
                || word == name
                || word.starts_with("$crate")
                || is_among(word, "cfg all any not");
        });
        is_bare
    };
    transcribers(rules).all(is_bare) && rules.mentions("cfg")
}
