//! Expands the macro calls among items, to see what they declare.

use super::collect::{Collector, Site};
use super::graph::{NodeId, Role};
use crate::bundle::macros::{Macro, MAX_DEPTH, TOKEN_BUDGET};
use crate::bundle::syntax::item::{items, statement_items, ItemKind};
use crate::bundle::syntax::token::{Kind, Token, Tokens};

impl Collector<'_> {
    pub fn call(&mut self, id: NodeId, site: Site) {
        let (path, arguments) = self.graph.nodes[id].item.call();
        let is_certain = |&definition: &NodeId| {
            let mut around = self.graph.ancestors(definition);
            !around.any(|id| self.graph.is_conditional(id))
        };
        let definitions = self.in_scope.candidates(&path, is_certain).to_vec();
        if !definitions.is_empty() {
            self.expand(id, &definitions, site);
        } else if path.last() == Some(&"thread_local") {
            for (index, token) in arguments.iter().enumerate() {
                if token.kind == Kind::Word && arguments.before(index) == "static" {
                    self.bind(site.module, token.name(), id);
                }
            }
        } else {
            self.postponed.push((id, site));
        }
    }

    /// Adds what the call declares by each of `definitions`, unless one of them does not fit it.
    pub fn expand(&mut self, call: NodeId, definitions: &[NodeId], mut site: Site) {
        if site.depth == 0 {
            self.budget = TOKEN_BUDGET;
        } else if site.depth == MAX_DEPTH {
            return;
        }
        for &id in definitions {
            let node = &self.graph.nodes[id];
            let anchor = self.graph.units.get(&node.crate_root).map(|it| it.anchor);
            let compile = || Macro::anchored(node.item.rules(), anchor.unwrap_or("$crate"));
            self.macros.entry(id).or_insert_with(compile);
        }
        let item = self.graph.nodes[call].item;
        let arguments = item.call().1;
        let rounds = match definitions {
            [only] if site.depth == 0 => self.macros[only].independent_rounds(arguments),
            _ => None,
        };
        let parts = rounds.clone().unwrap_or(vec![arguments]);
        let calls = definitions
            .iter()
            .flat_map(|id| parts.iter().map(move |&part| (id, part)));
        let expand = |(id, part)| Some((part, self.macros[id].expand(part, &mut self.budget)?));
        let Some(expansions) = calls.map(expand).collect::<Option<Vec<_>>>() else {
            return;
        };
        self.graph.nodes[call].expanded = definitions.to_vec();
        (site.parent, site.depth) = (call, site.depth + 1);
        for (part, tokens) in expansions {
            let parent = match rounds {
                Some(_) => self.add(item, Role::Round(part), site),
                None => call,
            };
            let only = definitions.first().filter(|_| definitions.len() == 1);
            self.expansion(tokens, call, only.copied(), Site { parent, ..site });
        }
    }

    /// Adds the items of an expansion, which the graph keeps for good. A macro that ends by calling
    /// itself is followed in a loop, since keeping the arguments of each step is quadratic.
    fn expansion(
        &mut self,
        mut tokens: Vec<Token>,
        call: NodeId,
        only: Option<NodeId>,
        mut site: Site,
    ) {
        let path = self.graph.nodes[call].item.call().0;
        loop {
            let last = items(&tokens).last().filter(|last| {
                let is_bare_call = last.kind == ItemKind::MacroCall && last.keyword == 0;
                is_bare_call && last.call().0 == path && !tokens.mentions("macro_rules")
            });
            let next = last.zip(only).filter(|_| site.depth < MAX_DEPTH);
            let next = next.and_then(|(last, id)| {
                let next = self.macros[&id].expand(last.call().1, &mut self.budget)?;
                Some((tokens.len() - last.tokens.len(), next))
            });
            tokens.truncate(next.as_ref().map_or(usize::MAX, |next| next.0));
            if !self.graph.units.is_empty() {
                // Only the pruner looks into impls, and most of what macros write is those.
                let declaring = items(&tokens).filter(|item| item.kind != ItemKind::Impl);
                tokens = declaring.flat_map(|item| item.tokens).cloned().collect();
            }
            if !self.graph.is_block(site.module) || statement_items(&tokens).next().is_some() {
                tokens.shrink_to_fit();
                self.items(tokens.leak(), site);
            }
            let Some((_, next)) = next else { return };
            (tokens, site.depth) = (next, site.depth + 1);
        }
    }
}
