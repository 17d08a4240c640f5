//! Finds what the flattened code instantiates, cuts the rest, and proves the result.

use std::collections::HashSet;

use super::bounds::{has_bounds, waive, Bound};
use super::configuration::{prune_in_each, Configuration};
use super::probe::{self, touches, Errors, Probe};
use super::restore::{self, Restorer};
use super::selection::Selection;
use crate::bundle::prune::mark::{live_nodes, main_function, Cuts};
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Graph, NodeId, ROOT};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::ir::{function_lines, Program};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::path::generic_parameters;
use crate::bundle::syntax::token::{keep, Body, Token, Tokens};
use crate::cli::program::Failure;
use crate::project::package::string;

/// The body of a function that must be declared and is never called.
pub const STUB: &str = "{ unreachable!() }";
const NUMBER: &str = "// node ";

/// Why there is no pruned code.
pub enum Obstacle {
    Unproved(String),
    Failure(Failure),
}

impl From<Failure> for Obstacle {
    fn from(failure: Failure) -> Obstacle {
        Obstacle::Failure(failure)
    }
}

impl From<Errors> for Obstacle {
    fn from(errors: Errors) -> Obstacle {
        let first = errors.diagnostics.first().map(|it| string(&it["message"]));
        Obstacle::Unproved(format!("the compiler says: {}", first.unwrap_or_default()))
    }
}

pub fn program(ir: &str) -> Result<Program, Obstacle> {
    Program::read(ir).ok_or_else(|| Obstacle::Unproved("it has no `main`".to_owned()))
}

pub struct Pruner<'a> {
    pub compiler: &'a Compiler,
    all: &'a [Configuration],
    /// One of each set of them in which the program is the same.
    configurations: Vec<Configuration>,
    flat: &'a Body,
    pub graph: Graph<'a>,
}

impl<'a> Pruner<'a> {
    pub fn new(
        flat: &'a Body,
        all: &'a [Configuration],
        configurations: Vec<Configuration>,
        compiler: &'a Compiler,
    ) -> Self {
        let graph = Graph::of_bundle(&flat.tokens);
        Pruner {
            compiler,
            all,
            configurations,
            flat,
            graph,
        }
    }

    /// Compiles the code with each item's number on the line before it.
    pub fn instantiated(&self) -> Result<Result<Selection, Errors>, Obstacle> {
        let number = |id: NodeId, tokens: &mut Vec<Token>| {
            tokens[0].lead = keep(format!("\n{NUMBER}{id}\n"))
        };
        let all = vec![true; self.graph.nodes.len()];
        let probes = self.probes(&rebuild(self.flat, ROOT, &self.graph, &all, &number));
        let mut selection = Selection::default();
        for (probe, ir) in probes
            .iter()
            .zip(probe::compile(&probes, self.compiler, true)?)
        {
            let mut owner = ROOT;
            let owners = Vec::from_iter(probe.listing.text.lines().map(|line| {
                let number = line.strip_prefix(NUMBER).and_then(|it| it.parse().ok());
                owner = number.filter(|&id| id < all.len()).unwrap_or(owner);
                owner
            }));
            let lines = match ir {
                Ok(ir) => function_lines(&ir),
                Err(errors) => return Ok(Err(errors)),
            };
            let owners = lines
                .iter()
                .filter_map(|line| owners.get(line.checked_sub(1)?));
            selection.instantiated.extend(owners);
        }
        selection.instantiated.extend(self.used_by_foreign_code()?);
        Ok(Ok(selection))
    }

    /// The compiler cannot see into a function that only the judge can compile, so all that it
    /// names stays whole. Its types are all among those, unless it is generic.
    fn used_by_foreign_code(&self) -> Result<Vec<NodeId>, Obstacle> {
        let (graph, mut starts) = (&self.graph, Vec::new());
        let is_generic = |id: NodeId| {
            let item = graph.nodes[id].item;
            let code = &item.header()[item.keyword.min(item.header().len())..];
            let mut parameters = generic_parameters(code);
            item.kind == ItemKind::Trait
                || parameters.any(|name| !name.starts_with('\''))
                || item.kind == ItemKind::Function && code.mentions("impl")
        };
        for (id, node) in graph.nodes.iter().enumerate() {
            let mut lines = self.configurations.iter().map(|it| &it.foreign);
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
        let live = live_nodes(graph, &[], &Cuts::default(), &starts);
        Ok((0..live.len()).filter(|&id| live[id]).collect())
    }

    /// Restores items until the code compiles to `originals`.
    pub fn complete(
        &self,
        selection: &mut Selection,
        originals: &[Program],
    ) -> Result<Body, Obstacle> {
        let mut restorer = Restorer::new(&self.graph);
        'rounds: loop {
            let cuts = selection.cuts(&self.graph);
            let (code, live) = self.cut(&cuts, &selection.waived, STUB);
            let dropped = restore::candidates(&cuts, &live, &self.graph);
            for (configuration, original) in self.configurations.iter().zip(originals) {
                let ir = match Probe::new(&code, configuration).compile(self.compiler, false)? {
                    Ok(ir) => ir,
                    Err(errors) if restorer.answer(&errors, &dropped, &live, selection) => {
                        continue 'rounds
                    }
                    Err(errors) => return Err(errors.into()),
                };
                match original.first_difference(&program(&ir)?) {
                    None => {}
                    Some(_) if restorer.widen(&dropped, selection) => continue 'rounds,
                    Some(symbol) => {
                        return Err(Obstacle::Unproved(format!(
                            "the code of `{symbol}` would change"
                        )))
                    }
                }
            }
            return Ok(code);
        }
    }

    /// What is live after the cuts, as code and for each node.
    pub fn cut(&self, cuts: &Cuts, waived: &HashSet<Bound>, stub: &str) -> (Body, Vec<bool>) {
        let graph = &self.graph;
        let live = live_nodes(graph, &[], cuts, &main_function(graph));
        let edit = |id: NodeId, tokens: &mut Vec<Token>| {
            if cuts.emptied.contains(&id) {
                empty(tokens, stub);
            } else if !waived.is_empty() && has_bounds(graph, id) {
                waive(tokens, waived);
            }
        };
        let code = rebuild(self.flat, ROOT, graph, &live, &edit);
        (prune_in_each(&code, self.all), live)
    }

    pub fn probes(&self, code: &Body) -> Vec<Probe> {
        let each = self.configurations.iter();
        each.map(|configuration| Probe::new(code, configuration))
            .collect()
    }
}

/// Gives a function this body, which is not worth inlining.
fn empty(tokens: &mut Vec<Token>, stub: &str) {
    let (Token { lead, origin, .. }, last) = (&tokens[0], tokens.len() - 1);
    let lead = *lead;
    tokens[last] = snippet(stub, *origin).remove(0).with_lead(" ");
    if tokens.inner_at(1).at(0) == "inline" {
        tokens.drain(..2);
        tokens[0].lead = lead;
    }
}
