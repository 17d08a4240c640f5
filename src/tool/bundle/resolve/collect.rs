//! Adds items to the graph.

use std::collections::HashMap;
use std::mem;

use super::graph::{Graph, Node, NodeId, Role, ROOT};
use crate::bundle::macros::{Macro, TextualScope};
use crate::bundle::syntax::item::{items, statement_items, Item, ItemKind};
use crate::bundle::syntax::token::{Name, Token};

#[derive(Clone, Copy, Default)]
pub struct Site {
    pub crate_root: NodeId,
    pub module: NodeId,
    pub parent: NodeId,
    /// The outermost module that a macro defined here reaches.
    pub macro_extent: NodeId,
    /// How many macro calls it is inside.
    pub depth: usize,
    /// In a macro's rules, a call is only a template.
    pub is_in_rules: bool,
}

#[derive(Default)]
pub struct Collector<'a> {
    pub graph: Graph<'a>,
    pub in_scope: TextualScope<NodeId>,
    /// Calls of macros that are not in textual scope, which wait for the imports.
    pub postponed: Vec<(NodeId, Site)>,
    pub macros: HashMap<NodeId, Macro>,
    pub budget: usize,
}

impl Site {
    pub fn inside(self, scope: NodeId) -> Site {
        Site {
            module: scope,
            parent: scope,
            macro_extent: scope,
            ..self
        }
    }
}

impl<'a> Collector<'a> {
    pub fn add(&mut self, item: Item<'a>, role: Role<'a>, site: Site) -> NodeId {
        let id = self.graph.nodes.len();
        let reach = match id {
            ROOT => ROOT,
            _ => self.graph.reach_of(item, site.module, site.crate_root),
        };
        self.graph.nodes.push(Node {
            item,
            module: site.module,
            parent: site.parent,
            crate_root: site.crate_root,
            reach,
            children: Vec::new(),
            role,
            is_generated: site.depth > 0,
            expanded: Vec::new(),
        });
        self.graph.nodes[site.parent].children.push(id);
        id
    }

    /// Adds a root or a block.
    pub fn nameless(&mut self, role: Role<'a>, site: Site) -> NodeId {
        let item = Item {
            kind: ItemKind::Module,
            ..Item::first(&[])
        };
        self.add(item, role, site)
    }

    pub fn bind(&mut self, module: NodeId, name: Name, id: NodeId) {
        let graph = &mut self.graph;
        graph.bindings.entry((module, name)).or_default().push(id);
        graph.by_name.entry(name).or_default().push(id);
    }

    pub fn items(&mut self, tokens: &'a [Token], site: Site) {
        for item in items(tokens) {
            self.item(item, site);
        }
    }

    fn item(&mut self, item: Item<'a>, site: Site) {
        let id = self.add(item, Role::Item, site);
        let inside = Site { parent: id, ..site };
        match item.kind {
            ItemKind::Module => return self.module(id, site),
            ItemKind::Use => return self.leaves(item, inside),
            ItemKind::ExternBlock => return self.items(item.body(), inside),
            ItemKind::MacroDefinition => self.definition(id, site),
            ItemKind::MacroCall if site.is_in_rules => {}
            ItemKind::MacroCall => self.call(id, site),
            ItemKind::Impl | ItemKind::InnerAttribute | ItemKind::Unknown => {}
            _ => self.bind(site.module, item.name(), id),
        }
        if matches!(item.kind, ItemKind::Trait | ItemKind::Impl) {
            for member in items(item.body()) {
                self.add(member, Role::Member, inside);
            }
        }
        let graph = &mut self.graph;
        match item.kind {
            ItemKind::Trait => graph
                .possible_traits
                .entry(site.module)
                .or_default()
                .push(id),
            ItemKind::Enum => graph.variants.extend(item.body().iter().map(Token::name)),
            _ => {}
        }
        if !graph.units.is_empty() && site.depth == 0 {
            let is_in_rules = site.is_in_rules || item.kind == ItemKind::MacroDefinition;
            self.blocks(
                item.tokens,
                Site {
                    is_in_rules,
                    ..site
                },
            );
        }
    }

    fn module(&mut self, id: NodeId, site: Site) {
        let item = self.graph.nodes[id].item;
        self.bind(site.module, item.name(), id);
        self.graph.scopes.insert(item.body().as_ptr(), id);
        let (mark, mut inside) = (self.in_scope.enter(), site.inside(id));
        if item.shares_macros() {
            inside.macro_extent = site.macro_extent;
        }
        self.items(item.body(), inside);
        if !item.shares_macros() {
            self.in_scope.leave(mark);
        }
    }

    /// Finds the blocks among `tokens`. A macro's rules and arguments count as blocks too.
    fn blocks(&mut self, tokens: &'a [Token], outer: Site) {
        for content in tokens.iter().map(Token::inner).filter(|it| !it.is_empty()) {
            let (mut site, mark, mut done) = (outer, self.in_scope.enter(), 0);
            let mut statements = statement_items(content).peekable();
            if statements.peek().is_some() {
                site = outer.inside(self.nameless(Role::Block, outer));
                self.graph.scopes.insert(content.as_ptr(), site.module);
            }
            for (start, item) in statements {
                self.blocks(
                    &content[mem::replace(&mut done, start + item.tokens.len())..start],
                    site,
                );
                self.item(item, site);
            }
            self.blocks(&content[done..], site);
            self.in_scope.leave(mark);
        }
    }

    fn leaves(&mut self, item: Item<'a>, site: Site) {
        for leaf in item.leaves() {
            let name = leaf.name;
            let id = self.add(item, Role::Leaf(leaf), site);
            let list = match name {
                Some(name) => {
                    self.bind(site.module, name, id);
                    &mut self.graph.possible_traits
                }
                None => &mut self.graph.globs,
            };
            list.entry(site.module).or_default().push(id);
        }
    }

    fn definition(&mut self, id: NodeId, site: Site) {
        let item = self.graph.nodes[id].item;
        let (name, graph) = (item.name(), &mut self.graph);
        self.in_scope.define(name, id);
        let textual = graph.textual.entry((site.macro_extent, name));
        textual.or_default().push(id);
        match item.has_attribute("macro_export") {
            true => self.bind(site.crate_root, name, id),
            false => graph.by_name.entry(name).or_default().push(id),
        }
    }
}
