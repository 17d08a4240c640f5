//! A slot cannot reach a temporary in a macro's rules, so the call gives way to its expansion.
//!
//! That is done only for a macro of a module that writes one plain expression. With no block and no
//! closure it binds no names, and it means the same in the caller's edition.

use crate::bundle::edition::objection::Temporary;
use crate::bundle::edition::template::{fill, replace};
use crate::bundle::edition::unlink::{added_at, Unlinked};
use crate::bundle::macros::{transcribers, unwrap_fragments, CallGraph, Macro, TOKEN_BUDGET};
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::token::{visit_lists, Name, Token, Tokens};

/// Expands the calls that lead to the temporary, in the statement or the tail that ends it.
pub fn expose(unlinked: &mut Unlinked, temporary: &Temporary) -> Option<()> {
    let (name, _) = unlinked.macro_around(&unlinked.path_to(temporary.span.as_ref()?.start)?)?;
    let (offset, mut path) = (temporary.end?, unlinked.path_to(temporary.end?)?);
    let graph = CallGraph::new([&unlinked.code.tokens[..]]);
    let macros = graph.leading_to(vec![name]).into_iter();
    let macros = macros.filter_map(|name| Some((name, simple_macro(unlinked, &graph, name)?)));
    let macros: Vec<(Name, Macro)> = macros.collect();

    let end = path.pop()?;
    let list = unlinked.list_mut(&path);
    let start = list[..end]
        .iter()
        .rposition(|it| it.text == ";")
        .map_or(0, |at| at + 1);
    let mut statement: Vec<Token> = list.drain(start..=end).collect();
    visit_lists(&mut statement, &mut |list| {
        for start in (0..list.len()).rev() {
            let Some(input) = list.call_arguments(start).filter(|_| {
                list.before(start) != "::"
                    && !(list.at(start) == "::" && start > 0 && list[start - 1].is_segment())
            }) else {
                continue;
            };
            let called = macros
                .iter()
                .filter(|it| it.0 == list.at(input - 2) && !list.inner_at(input).mentions("$"));
            if let Some(tokens) = called
                .filter_map(|it| it.1.expand(list.inner_at(input), &mut { TOKEN_BUDGET }))
                .next()
            {
                let tokens = fill(
                    "(_0)",
                    added_at(offset),
                    &[&unwrap_fragments(tokens, false)],
                );
                replace(list, start..input + 1, tokens);
            }
        }
    });
    list.splice(start..start, statement);
    Some(())
}

fn simple_macro(unlinked: &Unlinked, graph: &CallGraph, name: Name) -> Option<Macro> {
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
    let is_simple = transcribers(rules).all(is_plain) && is_in_module(&unlinked.code.tokens, name);
    is_simple.then(|| Macro::anchored(rules, "crate"))
}

/// One in a function may name its variables.
fn is_in_module(module: &[Token], name: Name) -> bool {
    items(module).any(|item| match item.kind {
        ItemKind::Module => is_in_module(item.body(), name),
        kind => kind == ItemKind::MacroDefinition && item.name() == name,
    })
}
