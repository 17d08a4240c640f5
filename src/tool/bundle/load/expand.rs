//! Calls of the user's macros. A call stays as it is written, unless the bundle would get it wrong.
//! Then its expansion takes its place. That is when
//!
//! - it declares a module in a file, an exported macro, an `extern crate` or the name of a crate;
//! - it puts together a question that only Cargo can answer: a feature, a variable or a file;
//! - it quotes such a question, which would show as its answer;
//! - it would not expand the same once the linker has respelled `crate` in its arguments;
//! - it is a dependency's, and only chooses among its arguments, as `cfg_if!` does.

use std::collections::HashSet;
use std::rc::Rc;

use super::known_macros::{Definition, Meaning};
use super::splice::{Choice, Placement};
use super::trial::Verdict;
use super::walk::{Position, Rest, Walker};
use crate::bundle::macros::{self, looks_like_variable, matchers, transcribers, TOKEN_BUDGET};
use crate::bundle::syntax::error::Error;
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
        let (definitions, inside) = match (position != Position::Macro).then(|| self.callee(&call))
        {
            Some(Meaning::Standard(name)) if is_standard_macro(name) => {
                (Vec::new(), Position::Code)
            }
            Some(Meaning::Rules(definitions)) => (definitions, Position::Macro),
            _ => (Vec::new(), Position::Macro),
        };
        let mut verdict = Verdict::Expand;
        if !self.must_expand(&definitions, &call, placement) {
            let arguments = call.pop().expect("a call has arguments");
            call.push(self.descend(arguments, inside)?);
            verdict = match position == Position::Macro || inside == Position::Code {
                true => Verdict::Keep,
                false => self.try_call(&call, placement)?,
            };
        }
        if verdict == Verdict::Expand {
            if let Some(choices) = self.expansions(&definitions, &call) {
                return self.write_out(choices, &call, placement, rest, out);
            }
        }
        if verdict == Verdict::Refuse || verdict == Verdict::Expand && self.hides_question(&call) {
            let cause = format!(
                "`{}!` cannot be followed, and may hide a feature or a variable that only Cargo \
                 sets; write `cfg(feature = \"…\")` or `env!(\"…\")` out, outside the macro",
                call.at(call.len() - 3)
            );
            self.loader.sources.mark(call[0].origin, cause);
        }
        out.extend(match position {
            Position::Macro => call,
            _ => macros::unwrap_fragments(call, false),
        });
        Ok(())
    }

    /// Splices the latest expansion, knowing which of its words may be its caller's variables too.
    fn write_out(
        &mut self,
        choices: Vec<Choice>,
        call: &[Token],
        placement: Placement,
        rest: &mut Rest,
        out: &mut Rebuilder,
    ) -> Result<(), Error> {
        let mut own = HashSet::new();
        for Choice { tokens, .. } in &choices {
            tokens.visit(&mut |list, index| {
                if list[index].expansion == self.loader.expansions
                    && looks_like_variable(list, index)
                {
                    own.insert(list.at(index));
                }
            });
        }
        let is_statement = placement == Placement::Statement;
        own.retain(|word| call.mentions(word) || is_statement && rest.as_slice().mentions(word));
        let outer = self.shared_words.len();
        self.shared_words.extend(own);
        (choices.iter()).try_for_each(|it| self.require_mentioned(&it.tokens))?;
        self.splice(choices, call, placement, rest, out)?;
        self.shared_words.truncate(outer);
        Ok(())
    }

    /// What can be told before the questions in the arguments are answered.
    fn must_expand(
        &mut self,
        definitions: &[Rc<Definition>],
        call: &[Token],
        placement: Placement,
    ) -> bool {
        let is_dependency = self.package != self.loader.dependencies.root;
        // Only the expansion shows whether such a word declares a variable, which needs a new name.
        let mut has_shared_word = false;
        call.inner_at(call.len() - 1).visit(&mut |list, index| {
            has_shared_word |=
                list[index].expansion != 0 && self.shared_words.contains(&list.at(index));
        });
        let is_needed = |definition: &Rc<Definition>| {
            let rules = &definition.rules;
            has_shared_word
                || call.mentions("feature") && matchers(rules).any(|it| it.mentions("feature"))
                || is_dependency
                    && placement == Placement::Item
                    && only_chooses(rules, call.at(call.len() - 3))
        };
        definitions.iter().any(is_needed) || !definitions.is_empty() && self.quotes_question(call)
    }

    /// One step of expansion by each macro that the judge may choose, to be written out.
    fn expansions(
        &mut self,
        definitions: &[Rc<Definition>],
        call: &[Token],
    ) -> Option<Vec<Choice>> {
        self.loader.expansions += 1;
        let mut choices = self.choices(definitions, call, |walker, definition| {
            let (number, arguments) = (walker.loader.expansions, call.inner_at(call.len() - 1));
            let compiled = walker.compile(definition);
            compiled.expand_as(number, arguments, &mut { TOKEN_BUDGET })
        })?;
        let (first, others) = choices.split_first()?;
        match others
            .iter()
            .all(|it| it.tokens.spelled() == first.tokens.spelled())
        {
            true => Some(Choice::only(choices.swap_remove(0).tokens)),
            false => Some(choices),
        }
    }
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
