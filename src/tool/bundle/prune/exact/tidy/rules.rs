//! Drops the rules of the libraries' macros that no call ever takes.

use std::collections::{HashMap, HashSet};

use crate::bundle::macros::{CallGraph, Macro, MAX_DEPTH, TOKEN_BUDGET};
use crate::bundle::prune::exact::configuration::Configuration;
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Graph, NodeId, ROOT};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{Body, Name, Token, Tokens};

/// Follows each call to its end. It goes by names, so it tries every macro of one name.
struct Follower {
    macros: HashMap<Name, Vec<Macro>>,
    /// The macro that each other name is imported for.
    aliases: HashMap<Name, Name>,
    /// Each name, and the number of a rule that a call of it takes.
    taken: HashSet<(Name, usize)>,
    budget: usize,
}

pub fn without_unused(code: &Body, _: &[Configuration]) -> Body {
    let mut follower = Follower {
        macros: HashMap::new(),
        aliases: HashMap::new(),
        taken: HashSet::new(),
        budget: TOKEN_BUDGET,
    };
    for &(name, rules) in CallGraph::new([&code.tokens[..]]).definitions() {
        let namesakes = follower.macros.entry(name).or_default();
        namesakes.push(Macro::new(rules));
    }
    code.tokens.visit(&mut |list, index| {
        if list.at(index + 1) == "as" && follower.macros.contains_key(list.at(index)) {
            (follower.aliases).insert(list.at(index + 2), list.at(index));
        }
    });
    follower.follow(&code.tokens, 0);
    let graph = &Graph::of_bundle(&code.tokens);
    let edit = |id: NodeId, tokens: &mut Vec<Token>| {
        let item = graph.nodes[id].item;
        if item.kind == ItemKind::MacroDefinition && graph.library(id).is_some() {
            let is_taken = |number| follower.taken.contains(&(item.name(), number));
            retain(&mut tokens[item.keyword + 3], is_taken);
        }
    };
    rebuild(code, ROOT, graph, &vec![true; graph.nodes.len()], &edit)
}

impl Follower {
    fn follow(&mut self, tokens: &[Token], depth: usize) {
        for (index, token) in tokens.iter().enumerate() {
            let called =
                (index >= 2 && tokens.is_call(index - 2)).then(|| tokens[index - 2].name());
            let called = called.map(|name| *self.aliases.get(name).unwrap_or(&name));
            match called.filter(|name| self.macros.contains_key(name) && depth < MAX_DEPTH) {
                Some(name) => self.call(name, token.inner(), depth),
                None if index >= 3 && tokens.is_macro_definition(index - 3) => {}
                None => self.follow(token.inner(), depth),
            }
        }
    }

    fn call(&mut self, name: Name, arguments: &[Token], depth: usize) {
        let mut expansions = Vec::new();
        for each in &self.macros[name] {
            (self.taken).extend(each.rule_for(arguments).map(|number| (name, number)));
            expansions.extend(each.expand(arguments, &mut self.budget));
        }
        expansions.iter().for_each(|it| self.follow(it, depth + 1));
    }
}

fn retain(rules: &mut Token, is_taken: impl Fn(usize) -> bool) {
    let mut out = Rebuilder::default();
    let each = rules.inner().split_inclusive(|token| token.text == ";");
    for (number, rule) in each.enumerate() {
        match is_taken(number) {
            true => out.extend(rule.to_vec()),
            false => out.remove(rule[0].lead),
        }
    }
    // One that seems to have no call is called in a way that was not followed.
    if let Some(body) = rules.body.as_mut().filter(|_| !out.tokens.is_empty()) {
        out.finish(body);
    }
}
