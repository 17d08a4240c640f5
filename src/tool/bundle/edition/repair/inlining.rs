//! A temporary and the scope that ends it may lie on different sides of a macro's call, where no
//! rewrite reaches both. Then the call gives way to its expansion, whose tokens keep their edition.

use std::collections::{HashMap, HashSet};

use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::template::{fill, replace};
use crate::bundle::edition::unlink::Unlinked;
use crate::bundle::macros::{rename_variables, unwrap_fragments, CallGraph, Macro, TOKEN_BUDGET};
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::item::{items, Item, ItemKind};
use crate::bundle::syntax::token::{Name, Token, Tokens};

struct Inliner {
    macros: HashMap<Name, Macro>,
    /// The macros that may print their input.
    quoting: HashSet<Name>,
    expansions: u32,
}

/// The macros in whose rules or input this offset lies.
pub fn macros_at(unlinked: &Unlinked, offset: usize) -> Vec<Name> {
    let path = unlinked.path_to(offset).unwrap_or_default();
    let groups = (1..path.len()).map(|length| unlinked.around(&path[..length]));
    let inputs = groups.filter(|&(list, index)| is_macro_input(list, index));
    let called = inputs.map(|(list, index)| list[index - 2].name());
    let defined = unlinked.macro_around(&path).map(|(name, _)| name);
    called.chain(defined).collect()
}

/// In the function around `offset`, expands each call that leads to one of these macros, by one
/// step. Returns nothing if there is none.
pub fn expose(unlinked: &mut Unlinked, offset: usize, names: Vec<Name>) -> Option<()> {
    let path = unlinked.path_to(offset).filter(|_| !names.is_empty())?;
    let body = &path[..(1..=path.len()).find(|&it| !holds_items(unlinked, &path[..it]))?];
    let (list, index) = unlinked.around(body);
    let is_code = list.at(index) == "{" && list.before(index) != "!";
    (is_code && !list.is_macro_definition(index.saturating_sub(3))).then_some(())?;

    let (before, code) = (unlinked.code.tokens.clone(), &unlinked.code.tokens[..]);
    let graph = CallGraph::new([code]);
    let callers = graph.leading_to(names).into_iter();
    let mut inliner = Inliner {
        macros: HashMap::from_iter(
            callers.filter_map(|it| Some((it, only_macro(code, &graph, it)?))),
        ),
        quoting: graph.leading_to(vec!["stringify"]),
        expansions: 0,
    };
    inliner.expand_in(unlinked.list_mut(body));
    let is_done =
        inliner.expansions > 0 && rename_variables(&mut unlinked.code.tokens, &[]).is_empty();
    if !is_done {
        unlinked.code.tokens = before;
    }
    is_done.then_some(())
}

/// Whether the path leads to the braces of a module, an `impl` or a trait.
fn holds_items(unlinked: &Unlinked, path: &[usize]) -> bool {
    let ((list, index), mut end) = (unlinked.around(path), 0);
    let holder = items(list).find(|item| {
        end += item.tokens.len();
        index < end
    });
    holder.is_some_and(|Item { kind, .. }| {
        matches!(kind, ItemKind::Module | ItemKind::Impl | ItemKind::Trait)
    })
}

impl Inliner {
    fn expand_in(&mut self, list: &mut Vec<Token>) {
        let mut start = 0;
        while start < list.len() {
            let input = list.call_arguments(start);
            let (index, name) = input.map_or((start, ""), |input| (input, list.at(input - 2)));
            let is_rules = start >= 3 && list.is_macro_definition(start - 3);
            let is_open = !is_rules && !self.quoting.contains(name);
            if let Some(body) = list[index].body.as_mut().filter(|_| is_open) {
                self.expand_in(&mut body.tokens);
            }
            let Some(tokens) = self.expression(name, list.inner_at(index)) else {
                start = index + 1;
                continue;
            };
            // A call in braces may be a statement with no `;`.
            let is_statement =
                list.at(index) == "{" && Rule::BlockLike.end(&tokens, 0) == Some(tokens.len());
            let code = if is_statement { "_0" } else { "(_0)" };
            let tokens = fill(code, list[start].origin, &[&tokens]);
            let next = start + tokens.len();
            replace(list, start..index + 1, tokens);
            start = next;
        }
    }

    /// What the call expands to, if that is one expression.
    fn expression(&mut self, name: Name, input: &[Token]) -> Option<Vec<Token>> {
        let (definition, number) = (self.macros.get(name)?, self.expansions + 1);
        let expansion = definition.expand_as(number, input, &mut { TOKEN_BUDGET })?;
        let tokens = unwrap_fragments(expansion, false);
        (Rule::Expression.end(&tokens, 0)? == tokens.len()).then_some(())?;
        self.expansions += 1;
        Some(tokens)
    }
}

/// The macro of this name, if there is just one and a module has it. One in a function may name
/// that function's variables.
fn only_macro(code: &[Token], graph: &CallGraph, name: Name) -> Option<Macro> {
    let mut definitions = graph.definitions().iter().filter(|it| it.0 == name);
    let (_, rules) = definitions.next()?;
    (definitions.next().is_none() && is_in_module(code, name))
        .then(|| Macro::anchored(rules, "crate"))
}

fn is_in_module(module: &[Token], name: Name) -> bool {
    items(module).any(|item| match item.kind {
        ItemKind::Module => is_in_module(item.body(), name),
        kind => kind == ItemKind::MacroDefinition && item.name() == name,
    })
}
