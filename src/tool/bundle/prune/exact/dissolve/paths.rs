//! Respells the paths that go through a module that is dissolved, or start in one.

use crate::bundle::resolve::{Found, Graph, NodeId, ROOT};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::path::path_at;
use crate::bundle::syntax::token::{Name, Token, Tokens};

pub struct Paths<'a> {
    pub graph: &'a Graph<'a>,
    /// For each node, whether it is a module that is dissolved.
    pub goes: Vec<bool>,
}

impl Paths<'_> {
    /// The module that gets the items of this one.
    pub fn home(&self, module: NodeId) -> NodeId {
        let mut around = self.graph.ancestors(module);
        around.find(|&id| !self.goes[id]).unwrap_or(ROOT)
    }

    /// The new form of a path of `module`, of which all segments may name modules. It is empty for
    /// the module's own home.
    pub fn respelled(&self, module: NodeId, path: &[Name]) -> Vec<Name> {
        let moved = (1..=path.len()).rev().find_map(|length| {
            let meanings = self.graph.resolve(module, &path[..length], &mut Vec::new());
            let modules = meanings.iter().filter_map(Found::node);
            let mut modules = modules.filter(|&id| self.graph.kind(id) == ItemKind::Module);
            let is_relative = matches!(path[length - 1], "self" | "super");
            let changes = |&id: &NodeId| self.goes[id] || is_relative || id == self.home(module);
            Some((length, modules.find(changes)?))
        });
        let Some((length, target)) = moved else {
            return path.to_vec();
        };
        let (from, to) = (self.home(module), self.home(target));
        let parent = |id: NodeId| self.home(self.graph.nodes[id].module);
        let name = |id: NodeId| self.graph.nodes[id].item.name();
        let root = if path[0] == "$crate" {
            path[0]
        } else {
            "crate"
        };
        // A macro's rules are expanded elsewhere.
        let start = match root {
            "crate" if to == from => Vec::new(),
            "crate" if to == parent(from) => vec!["super"],
            "crate" if from == parent(to) => vec![name(to)],
            _ => {
                let kept = self
                    .graph
                    .ancestors(to)
                    .filter(|&id| id != ROOT && !self.goes[id]);
                let inwards = Vec::from_iter(kept.map(name)).into_iter().rev();
                [root].into_iter().chain(inwards).collect()
            }
        };
        [&start, &path[length..]].concat()
    }

    /// Respells each path in the code of an item, at any depth.
    pub fn respell_all(&self, module: NodeId, tokens: &mut Vec<Token>) {
        for index in (0..tokens.len()).rev() {
            if let Some(body) = &mut tokens[index].body {
                self.respell_all(module, &mut body.tokens);
            }
            if tokens.at(index + 1) != "::" || matches!(tokens.before(index), "::" | "$" | ".") {
                continue;
            }
            let (mut path, end) = path_at(tokens, index);
            // The last segment is the item, unless the braces or the star of an import follow.
            if tokens.at(end) != "::" || tokens.at(end + 1) == "<" {
                path.pop();
            }
            let mut new = self.respelled(module, &path);
            if new != path {
                new.extend((new.is_empty() && tokens.before(index) == "use").then_some("self"));
                let code = String::from_iter(new.iter().flat_map(|&it| [it, "::"]));
                let Token { lead, origin, .. } = tokens[index];
                tokens.splice(index..index + 2 * path.len(), snippet(code, origin));
                tokens[index].lead = lead;
            }
        }
    }
}
