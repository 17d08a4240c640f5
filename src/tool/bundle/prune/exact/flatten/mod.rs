//! Writes the libraries as plain items, so that each can be kept or dropped on its own.
//!
//! Macro calls among items are replaced by their expansions. Code whose condition is false goes,
//! and so do the attributes that only tools read. None of this is trusted: the proof compares the
//! result with the code as it was.

pub mod margins;

use std::collections::{HashMap, HashSet};
use std::mem;
use std::rc::Rc;

use super::attributes::Trimmer;
use super::configuration::{settle, Configuration};
use super::probe::touches;
use crate::bundle::macros::{self, Macro, TextualScope, MAX_DEPTH, TOKEN_BUDGET};
use crate::bundle::prune::roots::is_unnamed;
use crate::bundle::resolve::{Graph, NodeId, ROOT};
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::item::{items, statement_items, Item, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Body, Origin, Token, Tokens};
use crate::bundle::syntax::{is_among, is_standard_macro};
use crate::project::cache::Key;
use margins::{indent, margin, start_lines};

struct Flattener<'a> {
    graph: &'a Graph<'a>,
    /// It has the configurations in which the module at hand exists.
    trimmer: Trimmer,
    faulty: &'a HashSet<Origin>,
    /// `None` for a macro that is defined under a condition.
    in_scope: TextualScope<Option<Rc<Macro>>>,
    /// The macros that have been called by a path.
    by_path: HashMap<NodeId, Rc<Macro>>,
    /// How many calls are being expanded.
    depth: usize,
    /// How many have been, in all.
    expansions: u32,
    budget: usize,
    /// Whether they are inside a `const _`, where statements may stand among the items.
    is_in_block: bool,
}

/// A call stays if its expansion would have one of the `faulty` lines.
pub fn flatten(code: &Body, configurations: &[Configuration], faulty: &HashSet<Origin>) -> Body {
    let mut flattener = Flattener {
        graph: &Graph::of_bundle(&code.tokens),
        trimmer: Trimmer {
            configurations: configurations.to_vec(),
        },
        in_scope: TextualScope::default(),
        by_path: HashMap::new(),
        faulty,
        depth: 0,
        expansions: 0,
        budget: 0,
        is_in_block: false,
    };
    let mut out = Rebuilder::default();
    for item in items(&code.tokens) {
        let mut tokens = item.tokens.to_vec();
        if item.is_library() {
            settle(tokens[item.header().len()].inner_mut(), configurations);
            flattener.descend(&mut tokens, &[ROOT]);
            macros::rename_variables(&mut tokens, &[]);
            // Even the user's own library has no use for warnings about what is done to it here.
            let levels = tokens
                .iter_mut()
                .filter(|it| it.text == "[" && it.inner().at(0) == "allow");
            levels.for_each(|it| *it = snippet("[allow(warnings)]", it.origin).remove(0));
        }
        out.extend(tokens);
    }
    out.into_body(code)
}

impl Flattener<'_> {
    /// `modules` are the nodes that the module of these items may be.
    fn items(&mut self, tokens: Vec<Token>, modules: &[NodeId], out: &mut Rebuilder) {
        for item in items(&self.trimmer.without_idle_attributes(tokens)) {
            let lead = item.tokens[0].lead;
            let mut tokens = item.tokens.to_vec();
            if let Some(mut expansion) = self.expansion(item, modules) {
                start_lines(&mut expansion);
                if self.depth == 0 {
                    indent(&mut expansion, margin(lead).unwrap_or_default());
                }
                // The comments before a call are about all that it declares.
                out.remove(lead);
                out.extend(expansion);
                continue;
            }
            match item.kind {
                ItemKind::Module | ItemKind::Impl | ItemKind::Trait | ItemKind::ExternBlock => {
                    self.descend(&mut tokens, modules)
                }
                ItemKind::MacroDefinition => {
                    let rules = (!item.has_attribute("cfg")).then(|| compile(item.rules()));
                    self.in_scope.define(item.name(), rules);
                }
                _ => self.trimmer.trim(&mut tokens),
            }
            out.extend(macros::unwrap_fragments(tokens, false));
        }
    }

    /// Flattens the items between the braces that `tokens` end with.
    fn descend(&mut self, tokens: &mut [Token], modules: &[NodeId]) {
        let item = Item::first(tokens);
        let inner = modules
            .iter()
            .flat_map(|&it| self.graph.lookup(it, item.name(), it));
        let modules = match item.kind {
            ItemKind::Module => inner
                .filter(|it| self.graph.is(it, item.kind))
                .filter_map(|it| it.node())
                .collect(),
            _ => modules.to_vec(),
        };
        let narrowed = self.trimmer.narrowed(item);
        let (shares_macros, mark) = (item.shares_macros(), self.in_scope.enter());
        if let Some(body) = tokens.last_mut().and_then(|last| last.body.as_mut()) {
            let inner = attribute::skip_inner(&body.tokens);
            if self.trimmer.is_switched_off(&body.tokens[..inner]) {
                body.tokens.truncate(inner);
            }
            let (mut out, rest) = (Rebuilder::default(), body.tokens.split_off(inner));
            // The module's own conditions hold inside it, but must stay.
            self.items(mem::take(&mut body.tokens), &modules, &mut out);
            let outer = narrowed.map(|it| mem::replace(&mut self.trimmer, it));
            self.items(rest, &modules, &mut out);
            if let Some(outer) = outer {
                self.trimmer = outer;
            }
            out.finish(body);
        }
        if !shares_macros {
            self.in_scope.leave(mark);
        }
    }

    /// The items that a macro call declares, or that a `const _` holds.
    fn expansion(&mut self, item: Item, modules: &[NodeId]) -> Option<Vec<Token>> {
        if self.depth == 0 {
            self.budget = TOKEN_BUDGET;
        }
        let mut tokens = match item.kind {
            _ if self.depth == MAX_DEPTH => return None,
            ItemKind::MacroCall => self.expand(item, modules)?,
            _ if is_unnamed(item) => match item.header() {
                [.., before, block] if is_among(before.text, "= unsafe") => block.inner().to_vec(),
                _ => return None,
            },
            _ => return None,
        };
        let was_in_block = self.is_in_block;
        self.is_in_block |= item.kind != ItemKind::MacroCall;
        if self.is_in_block {
            tokens = declarations(&tokens);
        }
        settle(&mut tokens, &self.trimmer.configurations);
        let attributes = item.tokens[..attribute::skip_outer(item.tokens, 0)].chunks(2);
        let conditions = attributes.filter(|pair| pair.inner_at(1).at(0) == "cfg");
        let each = items(&tokens).flat_map(|it| conditions.clone().flatten().chain(it.tokens));
        let (mut out, mark) = (Rebuilder::default(), self.in_scope.enter());
        self.depth += 1;
        self.items(each.cloned().collect(), modules, &mut out);
        (self.depth, self.is_in_block) = (self.depth - 1, was_in_block);
        if item.kind == ItemKind::MacroCall {
            return (!touches(&out.tokens, self.faulty)).then_some(out.tokens);
        }
        self.in_scope.leave(mark);
        as_items(out.tokens, item.tokens[item.keyword].origin)
    }

    fn expand(&mut self, call: Item, modules: &[NodeId]) -> Option<Vec<Token>> {
        let (path, arguments) = call.call();
        let definition = match self.in_scope.candidates(&path, |_| true).last() {
            Some(textual) => textual.clone()?,
            None => {
                let found = modules
                    .iter()
                    .flat_map(|&it| self.graph.macros_at(it, &path));
                let found = HashSet::<NodeId>::from_iter(found);
                let only = found.iter().next().filter(|_| found.len() == 1)?;
                let rules = self.graph.nodes[*only].item.rules();
                self.by_path
                    .entry(*only)
                    .or_insert_with(|| compile(rules))
                    .clone()
            }
        };
        self.expansions += 1;
        definition.expand_as(self.expansions, arguments, &mut self.budget)
    }
}

/// The items of a `const _`, with each inner block as another. Its statements run only in the
/// compiler, and leave nothing behind.
fn declarations(block: &[Token]) -> Vec<Token> {
    let (mut out, mut done) = (Vec::new(), 0);
    let end = (block.len(), Item::first(&[]));
    for (start, item) in statement_items(block).chain([end]) {
        for inner in block[done..start].iter().filter(|token| token.text == "{") {
            let mut constant = snippet("\nconst _: () = ;", inner.origin);
            constant.insert(constant.len() - 1, inner.clone());
            out.append(&mut constant);
        }
        let is_assertion = item.kind == ItemKind::MacroCall
            && item
                .call()
                .0
                .last()
                .is_some_and(|it| it.contains("assert") && is_standard_macro(it));
        out.extend_from_slice(if is_assertion { &[] } else { item.tokens });
        done = start + item.tokens.len();
    }
    out
}

/// What stands for a block of these items. Their names stay hidden in a module, if they have any.
fn as_items(block: Vec<Token>, origin: Origin) -> Option<Vec<Token>> {
    if items(&block).all(|item| item.kind == ItemKind::Impl || is_unnamed(item)) {
        return Some(block);
    }
    let mut is_relative = false;
    block.visit(&mut |list, index| {
        let is_ours = list.at(index + 2) == "*";
        is_relative |=
            is_among(list.at(index), "self super") && list.at(index + 1) == "::" && !is_ours
    });
    let is_code = |item: Item| matches!(item.kind, ItemKind::Unknown | ItemKind::MacroCall);
    if is_relative || items(&block).any(is_code) {
        return None;
    }
    let name = &Key::of(block.spelled()).to_string()[..8];
    let mut module = snippet(format!("mod block_{name} {{\nuse super::*;\n}}"), origin);
    module[2].body.as_mut()?.tokens.extend(block);
    Some(module)
}

fn compile(rules: &[Token]) -> Rc<Macro> {
    Rc::new(Macro::anchored(rules, "crate"))
}
