//! Since 2021 `$p:pat` takes `A | B`, and since 2024 `$e:expr` takes `_` and `const {…}`. An older
//! edition would try the macro's next rule instead. In parentheses, every edition takes them.

use std::collections::HashMap;

use crate::bundle::edition::constructs::is_specifier;
use crate::bundle::edition::flow::{fill, replace};
use crate::bundle::edition::migration::Migration;
use crate::bundle::macros::{Macro, TOKEN_BUDGET};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::sources::Sources;
use crate::bundle::syntax::token::{visit_lists, Name, Token, Tokens};

pub fn keep_whole(code: &mut Vec<Token>, migration: &Migration, sources: &mut Sources) {
    let mut macros: HashMap<Name, Vec<Token>> = HashMap::new();
    let mut aliases = HashMap::new();
    code.visit(&mut |list, index| {
        if list.is_macro_definition(index) && loses_fragment(list.inner_at(index + 3), migration) {
            macros.insert(list[index + 2].name(), list.inner_at(index + 3).to_vec());
        } else if list.at(index) == "as" {
            aliases.insert(list.at(index + 1), list.before(index));
        }
    });
    if macros.is_empty() {
        return;
    }
    visit_lists(code, &mut |list| {
        for index in 0..list.len() {
            let name = list[index].name();
            let rules = || macros.get(name).or_else(|| macros.get(aliases.get(name)?));
            let Some(rules) = list.is_call(index).then(rules).flatten() else {
                continue;
            };
            let input = &mut list[index + 2].body.as_mut().expect("it is a group").tokens;
            if !["|", "_", "const"].iter().any(|text| input.mentions(text)) {
                continue;
            }
            let rule = rule_taken(rules, input);
            for fragment in Macro::new(rules).captures(input) {
                let taken = fragment.inner();
                let is_new = match fragment.text {
                    "$pat" => migration.loses(2021, &rules[0]) && taken.find(0, "|") < taken.len(),
                    "$expr" => migration.loses(2024, &rules[0]) && is_among(taken.at(0), "_ const"),
                    _ => false,
                };
                if is_new {
                    parenthesise(input, taken);
                }
            }
            if rule_taken(rules, input) != rule {
                let edition = migration.edition;
                let cause =
                    format!("in edition {edition}, this call takes another rule of `{name}!`");
                sources.warn(list[index].origin, cause);
            }
        }
    });
}

/// Each rule is a matcher, `=>`, a transcriber and `;`.
fn rule_taken(rules: &[Token], input: &[Token]) -> Option<usize> {
    let fits = |rule| {
        Macro::new(rule)
            .expand(input, &mut { TOKEN_BUDGET })
            .is_some()
    };
    rules.chunks(4).position(fits)
}

fn loses_fragment(rules: &[Token], migration: &Migration) -> bool {
    let mut found = false;
    rules.visit(&mut |list, index| {
        let since = match list.at(index) {
            "pat" => 2021,
            "expr" => 2024,
            _ => return,
        };
        found |= is_specifier(list, index) && migration.loses(since, &list[index]);
    });
    found
}

/// A token borrows its text from the source, so the address tells it from a like one.
fn parenthesise(list: &mut Vec<Token>, taken: &[Token]) {
    let is_first = |token: &Token| token.text.as_ptr() == taken[0].text.as_ptr();
    if let Some(start) = list.iter().position(is_first) {
        let tokens = fill("(_0)", taken[0].origin, &[taken]);
        return replace(list, start..start + taken.len(), tokens);
    }
    for body in list.iter_mut().filter_map(|token| token.body.as_mut()) {
        parenthesise(&mut body.tokens, taken);
    }
}
