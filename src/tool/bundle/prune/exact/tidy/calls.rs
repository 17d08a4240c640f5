//! Writes out the macro calls in bodies and types, where that is shorter than keeping the macro.
//!
//! One call of one rule keeps all the rules of its macro, and all that they name.

use std::cell::Cell;
use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use super::edited;
use crate::bundle::macros::{self, Macro, MAX_DEPTH, TOKEN_BUDGET};
use crate::bundle::prune::exact::attributes::Trimmer;
use crate::bundle::prune::exact::configuration::{settle, Configuration};
use crate::bundle::prune::exact::flatten::margins::{indent, margin};
use crate::bundle::prune::exact::liveness::prune_in_each;
use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::syntax::item::{statement_items, ItemKind};
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::path::path_at;
use crate::bundle::syntax::token::{Body, Name, Token, Tokens};

struct Expander<'a> {
    graph: &'a Graph<'a>,
    trimmer: Trimmer,
    /// How often the code calls a macro of each name.
    calls: HashMap<Name, usize>,
    expansions: Cell<u32>,
    budget: Cell<usize>,
}

/// Where a list of tokens stands.
#[derive(Clone, Copy, Default)]
struct Site<'a> {
    module: NodeId,
    margin: &'a str,
    is_in_braces: bool,
    /// How many calls it is inside.
    depth: usize,
}

pub fn written_out(code: &Body, all: &[Configuration]) -> Body {
    let mut expander = Expander {
        graph: &Graph::of_bundle(&code.tokens),
        trimmer: Trimmer {
            configurations: all.to_vec(),
        },
        calls: HashMap::new(),
        expansions: Cell::new(0),
        budget: Cell::new(TOKEN_BUDGET),
    };
    count_calls(&code.tokens, &mut expander.calls);
    let mut expanded = edited(code, expander.graph, |id, tokens| {
        let site = Site {
            module: expander.graph.nodes[id].module,
            ..Site::default()
        };
        let before = expander.expansions.get();
        let expanded = expander.list(tokens.clone(), site);
        if expander.expansions.get() > before {
            *tokens = macros::unwrap_fragments(expanded, false);
        }
    });
    if expander.expansions.get() == 0 {
        return expanded;
    }
    macros::rename_variables(&mut expanded.tokens, &[]);
    // The small steps of a macro that calls itself may add up to more than it saves.
    let both = [code.clone(), prune_in_each(&expanded, all)];
    let shortest = both.into_iter().min_by_key(|it| it.tokens.spelled().len());
    shortest.unwrap_or(expanded)
}

/// Those in macros' rules are left out, since most of those rules are unused.
fn count_calls(tokens: &[Token], calls: &mut HashMap<Name, usize>) {
    for (index, token) in tokens.iter().enumerate() {
        if tokens.is_call(index) {
            *calls.entry(token.name()).or_default() += 1;
        } else if index < 3 || !tokens.is_macro_definition(index - 3) {
            count_calls(token.inner(), calls);
        }
    }
}

impl Expander<'_> {
    fn list(&self, tokens: Vec<Token>, mut site: Site) -> Vec<Token> {
        let tokens = self.trimmer.without_idle_attributes(tokens);
        let (mut out, mut start) = (Rebuilder::default(), 0);
        while let Some(token) = tokens.get(start) {
            site.margin = margin(token.lead).unwrap_or(site.margin);
            let mut end = start + 1;
            if tokens.is_macro_definition(start) {
                end = start + 4;
                out.extend(tokens[start..end].to_vec());
            } else if let Some(arguments) = tokens.call_arguments(start) {
                end = self.call(&tokens, start..arguments + 1, site, &mut out);
            } else {
                let (mut token, mut inside) = (token.clone(), site);
                inside.is_in_braces = token.text == "{";
                if let Some(body) = &mut token.body {
                    body.tokens = self.list(mem::take(&mut body.tokens), inside);
                }
                out.push(token);
            }
            start = end;
        }
        match site.is_in_braces {
            true => self.without_unused_macros(out.tokens),
            false => out.tokens,
        }
    }

    /// Writes the call or its expansion, and returns the index of what follows.
    fn call(&self, tokens: &[Token], call: Range<usize>, site: Site, out: &mut Rebuilder) -> usize {
        let (before, after) = (tokens.before(call.start), tokens.at(call.end));
        let is_braced = tokens.before(call.end) == "{" && !matches!(after, "." | "?" | "=>");
        let is_statement = site.is_in_braces
            && matches!(before, "" | ";" | "{")
            && (is_braced || matches!(after, "" | ";"));
        let inside = Site {
            is_in_braces: is_statement,
            depth: site.depth + 1,
            ..site
        };
        let (end, call) = (call.end, &tokens[call]);
        // An attribute would apply to only the start of an expansion.
        let Some(expansion) = self.expansion(call, site).filter(|_| before != "[") else {
            out.extend(call.to_vec());
            return end;
        };
        let mut expansion = self.list(expansion, inside);
        if let (false, [first, _, ..]) = (is_statement, &mut expansion[..]) {
            first.lead = "";
            expansion = vec![Token::group("(", Body::of(expansion), call[0].origin)];
        }
        let is_closed = matches!(expansion.before(expansion.len()), "" | ";");
        out.replace(call[0].lead, expansion);
        end + usize::from(is_statement && is_closed && after == ";")
    }

    /// One step of it, if all the calls of its macro would grow by less than the macro's size.
    fn expansion(&self, call: &[Token], site: Site) -> Option<Vec<Token>> {
        let (path, _) = path_at(call, 0);
        let [definition] = self.graph.macros_at(site.module, &path)[..] else {
            return None;
        };
        let (rules, number) = (
            self.graph.nodes[definition].item.rules(),
            self.expansions.get() + 1,
        );
        let (arguments, mut budget) = (call.inner_at(call.len() - 1), self.budget.get());
        let tokens = Macro::anchored(rules, "crate").expand_as(number, arguments, &mut budget);
        self.expansions.set(number);
        self.budget.set(budget);
        let mut tokens = tokens.filter(|_| site.depth < MAX_DEPTH)?;
        settle(&mut tokens, &self.trimmer.configurations);
        indent(&mut tokens, site.margin);
        let growth = tokens.spelled().len().saturating_sub(call.spelled().len());
        let calls = self.calls.get(path.last()?).unwrap_or(&1);
        (growth * calls <= rules.spelled().len()).then_some(tokens)
    }

    /// A block's import of a macro would keep that macro after its last call has gone.
    fn without_unused_macros(&self, mut block: Vec<Token>) -> Vec<Token> {
        let imports = statement_items(&block).filter(|it| it.1.kind == ItemKind::Use);
        let ranges = imports.filter_map(|(start, item)| {
            let end = start + item.tokens.len();
            let is_used = |name| block[..start].mentions(name) || block[end..].mentions(name);
            let mut names = item.leaves().into_iter().map(|leaf| leaf.name);
            let is_unused =
                names.all(|it| it.is_some_and(|it| self.calls.contains_key(it) && !is_used(it)));
            is_unused.then_some(start..end)
        });
        for range in Vec::from_iter(ranges).into_iter().rev() {
            block.drain(range);
        }
        block
    }
}
