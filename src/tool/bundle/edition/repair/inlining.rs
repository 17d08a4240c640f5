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

struct Inliner<'a> {
    /// The rules of each macro that the function can call and whose name is not in doubt.
    rules: HashMap<Name, &'a [Token]>,
    /// The macros whose calls are to go.
    wanted: HashSet<Name>,
    expansions: u32,
}

/// Each macro in whose rules or input this offset lies, and whether it is the rules.
pub fn macros_at(unlinked: &Unlinked, offset: usize) -> Vec<(Name, bool)> {
    let path = unlinked.path_to(offset).unwrap_or_default();
    let groups = (1..path.len()).map(|length| unlinked.around(&path[..length]));
    let inputs = groups.filter(|&(list, index)| is_macro_input(list, index));
    let called = inputs.map(|(list, index)| (list[index - 2].name(), false));
    let defined = unlinked.macro_around(&path).map(|(name, _)| (name, true));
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

    let (before, function) = (unlinked.code.tokens.clone(), unlinked.list(body).to_vec());
    let graph = CallGraph::new([&before[..]]);
    let mut rules = unambiguous(&graph);
    let global = module_macros(&before);
    rules.retain(|name, _| global.contains(name));
    let local = unambiguous(&CallGraph::new([&function[..]]));
    rules.extend(local.into_iter().filter(|it| !global.contains(it.0)));
    let mut inliner = Inliner {
        rules,
        wanted: graph.leading_to(names),
        expansions: 0,
    };
    inliner.expand_in(unlinked.list_mut(body), true);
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

impl Inliner<'_> {
    /// A macro may read its input as tokens, so a call in there waits until the outer one has gone.
    fn expand_in(&mut self, list: &mut Vec<Token>, is_block: bool) {
        let mut start = 0;
        while start < list.len() {
            let index = list.call_arguments(start).unwrap_or(start);
            let mut end = index + 1;
            if is_macro_input(list, index) {
                let is_statement = is_block && matches!(list.before(start), "" | ";" | "{");
                if let Some(tokens) = self.expansion(list, index, is_statement) {
                    end = start + tokens.len();
                    replace(list, start..index + 1, tokens);
                }
            } else if index < 3 || !list.is_macro_definition(index - 3) {
                let is_block = list.at(index) == "{";
                if let Some(body) = &mut list[index].body {
                    self.expand_in(&mut body.tokens, is_block);
                }
            }
            start = end;
        }
    }

    /// What takes the place of the call whose input is at `index`. `is_first` says that the call
    /// starts a statement.
    fn expansion(&mut self, list: &[Token], index: usize, is_first: bool) -> Option<Vec<Token>> {
        let (name, input) = (list[index - 2].name(), list.inner_at(index));
        let is_wanted =
            self.wanted.contains(name) || self.wanted.iter().any(|it| input.mentions(it));
        let definition = Macro::anchored(self.rules.get(name).filter(|_| is_wanted)?, "crate");
        let tokens = definition.expand_as(self.expansions + 1, input, &mut { TOKEN_BUDGET })?;
        let tokens = unwrap_fragments(tokens, false);
        let is_whole = |rule: Rule| rule.end(&tokens, 0) == Some(tokens.len());
        let is_statement = is_first && matches!(list.at(index + 1), "" | ";");
        // A call in braces may be a statement with no `;`.
        let code = match is_first && list.at(index) == "{" && is_whole(Rule::BlockLike) {
            false if is_whole(Rule::Expression) => "(_0)",
            false if !is_statement => return None,
            _ => "_0",
        };
        self.expansions += 1;
        Some(fill(code, list[index].origin, &[&tokens]))
    }
}

/// The rules of each macro that has no namesake.
fn unambiguous<'a>(graph: &CallGraph<'a>) -> HashMap<Name, &'a [Token]> {
    let mut all: HashMap<Name, Vec<&[Token]>> = HashMap::new();
    for &(name, rules) in graph.definitions() {
        all.entry(name).or_default().push(rules);
    }
    let single = all.into_iter().filter(|(_, each)| each.len() == 1);
    single.map(|(name, each)| (name, each[0])).collect()
}

/// Those that no function holds.
fn module_macros(module: &[Token]) -> HashSet<Name> {
    let names = items(module).flat_map(|item| match item.kind {
        ItemKind::Module => module_macros(item.body()),
        ItemKind::MacroDefinition => HashSet::from([item.name()]),
        _ => HashSet::new(),
    });
    names.collect()
}
