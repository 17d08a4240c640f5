//! Since 2021 `$p:pat` takes `A | B`, and since 2024 `$e:expr` takes `_` and `const {…}`. An older
//! edition would try the macro's next rule instead. In parentheses, every edition takes them.

use std::collections::HashMap;

use crate::bundle::edition::migration::Migration;
use crate::bundle::edition::template::{fill, replace};
use crate::bundle::macros::{Macro, MAX_DEPTH, TOKEN_BUDGET};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::token::{visit_lists, Name, Token, Tokens};

/// Follows a call into the calls that it expands to, since they may be handed its input.
struct Trace<'a> {
    macros: &'a HashMap<Name, Vec<Token>>,
    migration: &'a Migration,
    budget: usize,
    /// The number of each rule that is taken.
    rules: Vec<usize>,
    /// What an older edition would not capture.
    fragments: Vec<Token>,
    /// Whether parentheses could end up in a string.
    is_quoted: bool,
}

pub fn keep_whole(code: &mut Vec<Token>, migration: &Migration) {
    let (mut macros, mut aliases) = (HashMap::new(), Vec::new());
    code.visit(&mut |list, index| {
        if list.is_macro_definition(index) {
            macros.insert(list[index + 2].name(), list.inner_at(index + 3).to_vec());
        } else if list.at(index) == "as" {
            aliases.push((list.at(index + 1), list.before(index)));
        }
    });
    for (alias, name) in aliases {
        if let Some(rules) = macros.get(name).cloned() {
            macros.entry(alias).or_insert(rules);
        }
    }
    let trace = |call: &[Token]| {
        let mut trace = Trace {
            macros: &macros,
            migration,
            budget: TOKEN_BUDGET,
            rules: Vec::new(),
            fragments: Vec::new(),
            is_quoted: false,
        };
        trace.follow(call, 0);
        trace
    };
    visit_lists(code, &mut |list| {
        for index in 0..list.len() {
            let is_affected = |text: &&str| list.inner_at(index + 2).mentions(text);
            if !list.is_call(index) || !["|", "_", "const"].iter().any(is_affected) {
                continue;
            }
            let mut call = list[index..index + 3].to_vec();
            let before = trace(&call);
            for fragment in &before.fragments {
                parenthesise(&mut call, fragment.inner());
            }
            // Otherwise the call stays as it is, for the proof to find.
            if !before.fragments.is_empty()
                && !before.is_quoted
                && trace(&call).rules == before.rules
            {
                list.splice(index..index + 3, call);
            }
        }
    });
}

impl Trace<'_> {
    fn follow(&mut self, call: &[Token], depth: usize) -> Option<()> {
        self.is_quoted |= call.at(0) == "stringify";
        let rules = self
            .macros
            .get(call[0].name())
            .filter(|_| depth < MAX_DEPTH)?;
        let input = call.inner_at(2);
        // Each rule is a matcher, `=>`, a transcriber and `;`.
        let mut each = rules.chunks(4).map(Macro::new).enumerate();
        let (expansion, number, rule) = each.find_map(|(number, rule)| {
            Some((rule.expand(input, &mut self.budget)?, number, rule))
        })?;
        self.rules.push(number);
        let loses = |edition| self.migration.loses(edition, &rules[0]);
        let is_new = |fragment: &Token| match (fragment.text, fragment.inner()) {
            ("$pat", taken) => loses(2021) && taken.find(0, "|") < taken.len(),
            ("$expr", taken) => loses(2024) && is_among(taken.at(0), "_ const"),
            _ => false,
        };
        (self.fragments).extend(rule.captures(input).into_iter().filter(is_new));
        expansion.visit(&mut |list, index| {
            if list.is_call(index) {
                self.follow(&list[index..], depth + 1);
            }
        });
        Some(())
    }
}

/// A token borrows its text from the source, so the address tells it from a like one.
fn parenthesise(list: &mut Vec<Token>, taken: &[Token]) {
    let is_same = |(one, other): (&Token, &Token)| one.text.as_ptr() == other.text.as_ptr();
    let mut runs = list.windows(taken.len());
    if let Some(start) = runs.position(|run| run.iter().zip(taken).all(is_same)) {
        let tokens = fill("(_0)", taken[0].origin, &[taken]);
        return replace(list, start..start + taken.len(), tokens);
    }
    for body in list.iter_mut().filter_map(|token| token.body.as_mut()) {
        parenthesise(&mut body.tokens, taken);
    }
}
