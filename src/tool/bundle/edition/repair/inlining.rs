//! A slot cannot reach a temporary in a macro's rules, so the call gives way to its expansion.
//!
//! That is done only for a macro of a module that writes one plain expression. With no block and no
//! closure it binds no names, and it means the same in the caller's edition.

use std::collections::{HashMap, HashSet};

use crate::bundle::edition::template::{fill, replace};
use crate::bundle::macros::{transcribers, unwrap_fragments, CallGraph, Macro, TOKEN_BUDGET};
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::token::{Name, Token, Tokens};

/// Expands each call that leads to one of these macros, by one step.
pub fn expose(code: &mut Vec<Token>, names: Vec<Name>) {
    let graph = CallGraph::new([&code[..]]);
    let callers = graph.leading_to(names).into_iter();
    let macros = callers.filter_map(|name| Some((name, simple_macro(code, &graph, name)?)));
    let (macros, quoting) = (macros.collect(), graph.leading_to(vec!["stringify"]));
    expand_in(code, &macros, &quoting);
}

fn expand_in(list: &mut Vec<Token>, macros: &HashMap<Name, Macro>, quoting: &HashSet<Name>) {
    let mut start = 0;
    while start < list.len() {
        let input = list.call_arguments(start);
        let (index, name) = input.map_or((start, ""), |input| (input, list.at(input - 2)));
        let is_rules = start >= 3 && list.is_macro_definition(start - 3);
        if let Some(body) = list[index]
            .body
            .as_mut()
            .filter(|_| !is_rules && !quoting.contains(name))
        {
            expand_in(&mut body.tokens, macros, quoting);
        }
        let expand = |it: &Macro| it.expand(list.inner_at(index), &mut { TOKEN_BUDGET });
        match macros.get(name).and_then(expand) {
            Some(tokens) => {
                let tokens = fill(
                    "(_0)",
                    list[start].origin,
                    &[&unwrap_fragments(tokens, false)],
                );
                replace(list, start..index + 1, tokens);
                start += 1;
            }
            None => start = index + 1,
        }
    }
}

fn simple_macro(code: &[Token], graph: &CallGraph, name: Name) -> Option<Macro> {
    let mut definitions = graph.definitions().iter().filter(|it| it.0 == name);
    let rules = definitions
        .next()
        .filter(|_| definitions.next().is_none())?
        .1;
    let is_plain = |code: &[Token]| {
        !["{", ";", "|", "||", "into_iter"]
            .iter()
            .any(|it| code.mentions(it))
    };
    let is_simple = transcribers(rules).all(is_plain) && is_in_module(code, name);
    is_simple.then(|| Macro::anchored(rules, "crate"))
}

/// One in a function may name its variables.
fn is_in_module(module: &[Token], name: Name) -> bool {
    items(module).any(|item| match item.kind {
        ItemKind::Module => is_in_module(item.body(), name),
        kind => kind == ItemKind::MacroDefinition && item.name() == name,
    })
}
