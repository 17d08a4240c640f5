//! Finds what the flattened code instantiates, cuts the rest, and proves the result.

use std::collections::{HashMap, HashSet};

use super::bounds::{has_bounds, waive};
use super::configuration::Configuration;
use super::derives;
use super::liveness::{prune_in_each, Liveness};
use super::probe::{touches, Errors, Probe};
use super::proof::{Objection, Obstacle, Proof};
use super::restore::{self, Restorer};
use super::selection::{can_be_emptied, Selection};
use crate::bundle::prune::mark::Cuts;
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Graph, NodeId, ROOT};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::ir::function_lines;
use crate::bundle::rustc::parallel::side_by_side;
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::path::generic_parameters;
use crate::bundle::syntax::token::{keep, Body, Token, Tokens};

/// The body of a function that must be declared and is never called.
pub const STUB: &str = "{ unreachable!() }";
/// The same in an outline. It differs, so that no proof holds in which either is reached.
const OUTLINE_STUB: &str = "{ loop {} }";
const NUMBER: &str = "// node ";

pub struct Pruner<'a> {
    pub compiler: &'a Compiler,
    pub all: &'a [Configuration],
    /// That of the flattened code.
    pub flat: &'a Liveness<'a>,
    pub graph: &'a Graph<'a>,
}

impl<'a> Pruner<'a> {
    pub fn new(flat: &'a Liveness, all: &'a [Configuration], compiler: &'a Compiler) -> Self {
        let graph = &flat.graph;
        Pruner {
            compiler,
            all,
            flat,
            graph,
        }
    }

    /// Compiles the code with each item's number on the line before it.
    pub fn instantiated(&self, proof: &Proof) -> Result<Result<Selection, Errors>, Obstacle> {
        let probes = Probe::each(
            &self.outline(&self.never_called(proof)),
            &proof.configurations,
        );
        let mut selection = Selection::default();
        let compiler = self.compiler;
        let compiled = side_by_side(&probes, |probe| probe.compile(compiler, true));
        for (probe, ir) in probes.iter().zip(compiled) {
            let mut owner = ROOT;
            let owners = Vec::from_iter(probe.listing.text.lines().map(|line| {
                let number = line.strip_prefix(NUMBER).and_then(|it| it.parse().ok());
                owner = number
                    .filter(|&id| id < self.graph.nodes.len())
                    .unwrap_or(owner);
                owner
            }));
            let lines = match ir? {
                Ok(ir) => function_lines(&ir),
                Err(errors) => return Ok(Err(errors)),
            };
            let owners = lines
                .iter()
                .filter_map(|line| owners.get(line.checked_sub(1)?));
            selection.instantiated.extend(owners);
        }
        selection
            .instantiated
            .extend(self.used_by_foreign_code(proof)?);
        Ok(Ok(selection))
    }

    /// The functions whose names are in no symbol of the program. Without their bodies, the rest
    /// compiles several times as fast.
    fn never_called(&self, proof: &Proof) -> HashSet<NodeId> {
        let (graph, mut known) = (self.graph, HashMap::new());
        let may_have = |name| proof.originals.iter().any(|it| it.may_have(name));
        let is_uncalled = |&id: &NodeId| {
            let item = graph.nodes[id].item;
            can_be_emptied(item)
                && graph.library(id).is_some()
                && !item.header().mentions("export_name")
                && !*known
                    .entry(item.name())
                    .or_insert_with(|| may_have(item.name()))
        };
        (0..graph.nodes.len()).filter(is_uncalled).collect()
    }

    /// The compiler cannot see into a function that only the judge can compile, so all that it
    /// names stays whole. Its types are all among those, unless it is generic.
    fn used_by_foreign_code(&self, proof: &Proof) -> Result<Vec<NodeId>, Obstacle> {
        let (graph, mut starts) = (self.graph, Vec::new());
        let is_generic = |id: NodeId| {
            let item = graph.nodes[id].item;
            let code = &item.header()[item.keyword.min(item.header().len())..];
            let mut parameters = generic_parameters(code);
            item.kind == ItemKind::Trait
                || parameters.any(|name| !name.starts_with('\''))
                || item.kind == ItemKind::Function && code.mentions("impl")
        };
        for (id, node) in graph.nodes.iter().enumerate() {
            let mut lines = proof.configurations.iter().map(|it| &it.foreign);
            if node.item.kind == ItemKind::Function && lines.any(|it| touches(node.item.tokens, it))
            {
                if is_generic(id) || is_generic(node.parent) {
                    let why = format!(
                        "the generic function `{}` cannot be compiled here for the judge's system",
                        node.item.name()
                    );
                    return Err(Obstacle::Unproved(why));
                }
                starts.push(id);
            }
        }
        if starts.is_empty() {
            return Ok(starts);
        }
        let live = self.flat.rules.live_nodes(graph, &Cuts::default(), &starts);
        Ok((0..live.len()).filter(|&id| live[id]).collect())
    }

    /// Restores items until the code is the original program.
    pub fn complete(
        &self,
        selection: &mut Selection,
        proof: &Proof,
    ) -> Result<(Body, Vec<bool>), Obstacle> {
        let mut restorer = Restorer::new(self.graph);
        let named = self.named(&selection.cuts(self.graph).emptied);
        loop {
            let cuts = selection.cuts(self.graph);
            let (code, live) = self.cut(&cuts, selection);
            let mut dropped = restore::candidates(&cuts, &live, &named, self.graph);
            let types = (0..live.len()).filter(|&id| live[id]);
            dropped.extend(types.filter(|&id| selection.drops_derives(self.graph, id)));
            match proof.compare(&code)? {
                Ok(_) => return Ok((code, live)),
                Err(Objection::Errors(errors)) => {
                    if !restorer.answer(&errors, &dropped, &live, selection) {
                        return Err(errors.into());
                    }
                }
                Err(Objection::Difference(symbol)) => {
                    if !restorer.widen(&dropped, selection) {
                        let why = format!("the code of `{symbol}` would change");
                        return Err(Obstacle::Unproved(why));
                    }
                }
            }
        }
    }

    /// What is live after the cuts, as code and for each node.
    pub fn cut(&self, cuts: &Cuts, selection: &Selection) -> (Body, Vec<bool>) {
        let graph = self.graph;
        let live = self.flat.after(cuts);
        let edit = |id: NodeId, tokens: &mut Vec<Token>| {
            if cuts.emptied.contains(&id) {
                empty(tokens, STUB);
            } else if selection.drops_derives(graph, id) {
                derives::drop_optional(tokens);
            } else if has_bounds(graph, id) {
                waive(tokens, &selection.waived);
            }
        };
        let code = rebuild(self.flat.code, ROOT, graph, &live, &edit);
        (prune_in_each(&code, self.all), live)
    }

    /// Every declaration that the program may mean, with its number and without these bodies.
    pub fn outline(&self, emptied: &HashSet<NodeId>) -> Body {
        let edit = |id: NodeId, tokens: &mut Vec<Token>| {
            if emptied.contains(&id) {
                empty(tokens, OUTLINE_STUB);
            }
            tokens[0].lead = keep(format!("\n{NUMBER}{id}\n"));
        };
        rebuild(
            self.flat.code,
            ROOT,
            self.graph,
            &self.named(emptied),
            &edit,
        )
    }

    /// Whether pruning by name keeps each node, without these bodies.
    fn named(&self, emptied: &HashSet<NodeId>) -> Vec<bool> {
        self.flat.after(&Cuts {
            emptied: emptied.clone(),
            ..Cuts::default()
        })
    }
}

pub fn is_stub(function: Item) -> bool {
    STUB == format!("{{ {} }}", function.body().spelled())
}

/// Gives a function this body, which is not worth inlining.
pub fn empty(tokens: &mut Vec<Token>, stub: &str) {
    let (origin, last) = (tokens[0].origin, tokens.len() - 1);
    tokens[last] = snippet(stub, origin).remove(0).with_lead(" ");
    drop_inline(tokens);
}

pub fn drop_inline(function: &mut Vec<Token>) {
    if function.at(0) == "#" && function.inner_at(1).at(0) == "inline" {
        function[2].lead = function[0].lead;
        function.drain(..2);
    }
}
