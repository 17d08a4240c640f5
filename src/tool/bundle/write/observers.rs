//! The macros that can see how their arguments are laid out.
//!
//! `stringify!` shows whether two tokens had space between them, and to any macro a doc comment is
//! an attribute. Most macros only pass attributes on, so their doc comments can go like any other.

use std::collections::HashSet;

use crate::bundle::macros::{matchers, transcribers, CallGraph};
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::lexer::lex;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::{keep, Body, Name, Token, Tokens};

pub struct Observers {
    /// The macros that the code defines.
    defined: HashSet<Name>,
    /// `stringify`, those that read attributes, and those that lead to any of them.
    observing: HashSet<Name>,
}

impl Observers {
    pub fn of(code: &[Token]) -> Observers {
        let calls = CallGraph::new([code]);
        let mut readers = calls.defined_with(reads_attributes);
        readers.push("stringify");
        Observers {
            defined: calls.defined_with(|_| true).into_iter().collect(),
            observing: calls.leading_to(readers),
        }
    }

    /// Whether the group at `index` is the arguments of one of the code's own macros.
    pub fn are_arguments(&self, tokens: &[Token], index: usize) -> bool {
        called(tokens, index).is_some_and(|name| self.defined.contains(name))
    }

    /// Whether the group at `index` is the arguments of an observer, or of a macro that is given one.
    pub fn are_observed(&self, tokens: &[Token], index: usize) -> bool {
        let arguments = tokens.inner_at(index);
        let is_passed =
            |at: usize| self.observing.contains(arguments.at(at)) && !arguments.is_call(at);
        called(tokens, index).is_some_and(|name| self.observing.contains(name))
            || self.are_arguments(tokens, index) && (0..arguments.len()).any(is_passed)
    }
}

fn called(tokens: &[Token], index: usize) -> Option<Name> {
    (index >= 2 && tokens.is_call(index - 2)).then(|| tokens[index - 2].name())
}

/// Whether the rules can match a doc comment, and do more with it than to write it out again.
fn reads_attributes(rules: &[Token]) -> bool {
    matchers(rules)
        .zip(transcribers(rules))
        .any(|(matcher, transcriber)| {
            let mut reads = false;
            matcher.visit(&mut |list, index| {
                if list.at(index) != "#" {
                    return;
                }
                // `#$name:tt`, `#[$name:meta]` or `#[$($name:tt)*]`
                let content = list.get(index + 1..).unwrap_or_default();
                let content = if content.at(0) == "[" {
                    content.inner_at(0)
                } else {
                    content
                };
                reads |= match (content.at(0), content.at(1), content.at(3)) {
                    ("doc", ..) => true,
                    ("$", "(", _) if content.inner_at(1).at(3) == "tt" => {
                        !is_written_out(content.inner_at(1).at(1), transcriber)
                    }
                    ("$", name, "meta" | "tt") => !is_written_out(name, transcriber),
                    (first, ..) => first == "$",
                };
                // Outside a repetition, the rule fits only if there is one.
                reads |= content.at(0) == "$" && std::ptr::eq(list, matcher);
            });
            reads
        })
}

/// Whether the variable is used only as an attribute, or as the content of one.
fn is_written_out(name: Name, code: &[Token]) -> bool {
    (0..code.len()).all(|index| match code.at(index) {
        _ if attribute::opens(code, index) => true,
        "$" if code.at(index + 1) == name => code.before(index) == "#",
        _ => is_written_out(name, code.inner_at(index)),
    })
}

/// The formatted text, but with the old arguments wherever a macro could tell the difference.
pub fn with_arguments_of(original: &str, formatted: String) -> String {
    let (Ok(mut old), Ok(mut new)) = (lex(keep(original), 0), lex(keep(&formatted), 0)) else {
        return formatted;
    };
    let observers = Observers::of(&old.tokens);
    let (mut written, mut has_changed) = (Vec::new(), false);
    visit_arguments(&mut old, &observers, &mut |group, _| {
        written.push(group.clone())
    });
    let mut written = written.into_iter();
    visit_arguments(&mut new, &observers, &mut |group, is_observed| {
        let seen = |group: &Token| match group.inner().spelled() {
            code if is_observed => code,
            code => code.replace(' ', ""),
        };
        if let Some(old) = written.next().filter(|old| seen(old) != seen(group)) {
            (*group, has_changed) = (old, true);
        }
    });
    match has_changed {
        true => plain(&new, true).text,
        false => formatted,
    }
}

/// Calls `action` with each call's arguments, and whether they are observed.
fn visit_arguments(
    body: &mut Body,
    observers: &Observers,
    action: &mut impl FnMut(&mut Token, bool),
) {
    for index in 0..body.tokens.len() {
        let is_observed = observers.are_observed(&body.tokens, index);
        let is_arguments = is_observed || observers.are_arguments(&body.tokens, index);
        if is_arguments {
            action(&mut body.tokens[index], is_observed);
        }
        if let Some(inner) = body.tokens[index].body.as_mut().filter(|_| !is_observed) {
            visit_arguments(inner, observers, action);
        }
    }
}
