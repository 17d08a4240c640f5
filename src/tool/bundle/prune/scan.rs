//! Reads live code for the names that it uses.
//!
//! A macro's rules are read in the scope of each caller, since that is where their paths resolve.
//! Its arguments can become anything, so there every word counts in every way.

use std::rc::Rc;

use super::facts::Fact;
use super::marker::{Context, Marker};
use super::paths::WrittenPath;
use crate::bundle::macros::{called_macros, transcribers};
use crate::bundle::resolve::{Found, NodeId, ROOT};
use crate::bundle::syntax::is_standard_macro;
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::lexer::is_word_character;
use crate::bundle::syntax::literal::string_value;
use crate::bundle::syntax::token::{keep, Kind, Name, Token, Tokens};
use crate::bundle::syntax::use_tree::leaves_at;

impl Marker<'_> {
    pub fn scan_node(&mut self, id: NodeId, is_emptied: bool) {
        let graph = self.graph;
        let node = &graph.nodes[id];
        let item = node.item;
        let tokens = if is_emptied {
            item.header()
        } else {
            item.tokens
        };
        let (attributes, code) = tokens.split_at(item.keyword);
        let code = match item.kind {
            ItemKind::Use if node.children.is_empty() => code,
            ItemKind::Module
            | ItemKind::Use
            | ItemKind::ExternBlock
            | ItemKind::MacroDefinition
            | ItemKind::InnerAttribute => return,
            ItemKind::MacroCall if node.round().is_some() => return,
            ItemKind::MacroCall if !node.expanded.is_empty() && graph.is_understood(id) => {
                let mut passed = Vec::new();
                let mut meanings = graph.resolve(node.module, &item.call().0, &mut passed);
                meanings.retain(|found| found.node().is_some_and(|id| node.expanded.contains(&id)));
                self.facts.mark_all(passed);
                return self.facts.mark_found(&meanings);
            }
            ItemKind::Trait | ItemKind::Impl => item.after_keyword(),
            ItemKind::Function | ItemKind::Constant => code.get(2..).unwrap_or_default(),
            _ => code,
        };
        let context = self.context(id, code);
        self.scan(attributes, &context, false);
        self.scan(code, &context, false);
    }

    pub fn scan_rules(&mut self, definition: NodeId, caller: &Context) {
        let item = self.graph.nodes[definition].item;
        let transcribers: Vec<&[Token]> = transcribers(item.rules()).collect();
        let context = self.context_in_rules(&transcribers, caller);
        // With this option, a bare `name!` means the macro at the root.
        if item.tokens[..item.keyword].mentions("local_inner_macros") {
            called_macros(item.rules(), &mut |name| {
                let meanings = self.graph.lookup(ROOT, name, caller.module);
                self.facts.mark_found(&meanings);
                self.call_macros(&meanings, &context);
            });
        }
        transcribers
            .iter()
            .for_each(|code| self.scan(code, &context, false));
    }

    fn scan(&mut self, tokens: &[Token], context: &Rc<Context>, is_loose: bool) {
        // Where the members of `Type::<…>::member` are, which were taken with their paths.
        let mut taken = Vec::new();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let mut next = index + 1;
            match token.kind {
                Kind::Literal => self.scan_format_string(token.text, context),
                Kind::Group | Kind::Fragment => {
                    let is_arguments = index >= 2 && tokens.is_call(index - 2);
                    let is_opaque =
                        is_arguments && !self.is_standard(tokens[index - 2].name(), context);
                    self.scan(token.inner(), context, is_loose || is_opaque);
                }
                // The context has the imports already.
                _ if !is_loose && leaves_at(tokens, index).is_some() => {
                    next = tokens.find(index, ";")
                }
                _ if !token.is_segment()
                    || tokens.before(index) == "$"
                    || taken.contains(&index) => {}
                _ if is_loose || self.scan_word(tokens, index, context) => {
                    let path = WrittenPath::at(tokens, index, is_loose);
                    self.mark_path(&path, context);
                    taken.extend(path.member);
                    next = path.end;
                }
                _ => {}
            }
            index = next;
        }
    }

    /// Notes a method's call or definition, and returns whether the word may start a path.
    fn scan_word(&mut self, tokens: &[Token], index: usize, context: &Context) -> bool {
        let (name, before, after) = (
            tokens[index].name(),
            tokens.before(index),
            tokens.at(index + 1),
        );
        match (before, after) {
            (".", "(" | "::" | "$") => self.member(Fact::Called(name), name, context),
            // It may be in an impl that a block or a macro declares.
            ("fn" | "type", _) | ("const", ":") => self.facts.learn(Fact::Mentioned(name)),
            // As in `Iterator<Item = u8>`.
            ("<" | ",", "=" | ":" | "<") if name.starts_with(char::is_uppercase) => {
                self.facts.learn(Fact::Mentioned(name))
            }
            _ => {}
        }
        let is_field = after == ":" && before != "::" && !name.starts_with(char::is_uppercase);
        !is_field && !matches!(before, "." | "fn")
    }

    fn is_standard(&self, name: Name, context: &Context) -> bool {
        let is_macro = |id| self.graph.kind(id) == ItemKind::MacroDefinition;
        let is_redefined = || {
            let meanings = self.first_segment(name, context);
            meanings.iter().filter_map(Found::node).any(is_macro)
        };
        is_standard_macro(name) && !is_redefined()
    }

    /// `{NAME}` and `{:WIDTH$}` name constants.
    fn scan_format_string(&mut self, literal: &str, context: &Context) {
        let text = string_value(literal).unwrap_or_default();
        let openings = text.split('{').skip(1);
        let fields = openings.filter_map(|rest| Some(rest.split_once('}')?.0));
        for word in fields.flat_map(|field| field.split(|c| !is_word_character(c))) {
            let name = keep(word.trim_start_matches(|c: char| c.is_ascii_digit()));
            let mut meanings = self.first_segment(name, context);
            meanings.retain(|found| !self.graph.is(found, ItemKind::Module));
            self.facts.mark_found(&meanings);
            if context.has_modules {
                self.mark_everything_called(name);
            }
        }
    }
}
