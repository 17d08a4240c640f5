//! Attributes and derives: the procedural macros that are given an item.

use std::mem;
use std::rc::Rc;

use super::run::{attribute_path, Replacement};
use crate::bundle::load::splice::Placement;
use crate::bundle::load::walk::{Position, Walker};
use crate::bundle::rustc::procedural::{Form, ProcMacro};
use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::Item;
use crate::bundle::syntax::layout::{comments, is_outer_doc};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::predicates::predicates;
use crate::bundle::syntax::token::{keep, visit_lists, Body, Kind, Origin, Token, Tokens};

/// An item, and what is between the brackets of each of its attributes.
struct Annotated {
    attributes: Vec<Vec<Token>>,
    item: Vec<Token>,
}

impl Walker<'_, '_> {
    /// Expands the item that `ahead` starts with, if it has a procedural attribute.
    pub(super) fn annotated(
        &mut self,
        ahead: &[Token],
        placement: Placement,
    ) -> Result<Option<Replacement>, Error> {
        let written = &ahead[..attribute::skip_outer(ahead, 0)];
        let contents = attribute::contents(written).flat_map(|it| self.config.apply(it));
        let (conditions, attributes): (Vec<_>, Vec<_>) = contents.partition(|it| it.at(0) == "cfg");
        if !attributes.iter().any(|it| self.is_procedural(it)) || self.config.disables(written) {
            return Ok(None);
        }
        let (first, whole) = (&ahead[0], Item::first(ahead).tokens);
        let item = whole[written.len()..].to_vec();
        let tokens = self.expand_item(Annotated { attributes, item }, first)?;
        let mut call = spell(
            &conditions,
            &snippet("attribute!{}", first.origin),
            first.origin,
        );
        // The macro was given the documentation, and decides what becomes of it.
        let is_documented = comments(first.lead).any(|(_, comment)| is_outer_doc(comment));
        call[0].lead = if is_documented { "\n\n" } else { first.lead };
        Ok(Some(Replacement {
            length: whole.len(),
            conditions: call.drain(..2 * conditions.len()).collect(),
            call,
            placement,
            tokens,
        }))
    }

    /// Applies the first attribute that is procedural. `first` is the item's first token.
    fn expand_item(
        &mut self,
        mut annotated: Annotated,
        first: &Token,
    ) -> Result<Vec<Token>, Error> {
        let index = annotated
            .attributes
            .iter()
            .position(|it| self.is_procedural(it));
        let index = index.expect("the caller saw one");
        let content = annotated.attributes[index].clone();
        match content.at(0) {
            "derive" => {
                // A derive sees only the fields and variants that conditions leave.
                let item = mem::take(&mut annotated.item).into_iter();
                let item = item.map(|it| self.descend(it, Position::Code));
                annotated.item = item.collect::<Result<_, _>>()?;
                match open_condition(&annotated.item) {
                    Some(condition) => Ok(annotated.both_ways(&condition, first)),
                    None => self.derive(annotated, first),
                }
            }
            // The judge decides, so the bundle needs the item both ways.
            "cfg_attr" => {
                let mut parts = split_commas(content.inner_at(1)).map(<[Token]>::to_vec);
                let condition = parts.next().unwrap_or_default().spelled();
                let cfg = |code| snippet(code, first.origin);
                annotated.attributes[index] = cfg(format!("cfg(not({condition}))"));
                let without = annotated.tokens(first);
                let with = [cfg(format!("cfg({condition})"))].into_iter().chain(parts);
                annotated.attributes.splice(index..=index, with);
                Ok([annotated.tokens(first), without].concat())
            }
            _ => {
                let (path, arguments) = content.split_at(attribute_path(&content).len());
                let found = self
                    .procedural_macro(path, Form::Attribute)
                    .expect("it was found");
                annotated.attributes.remove(index);
                let input = annotated.tokens(first);
                self.run(&found, arguments.inner_at(0), &input, &content[0])
            }
        }
    }

    /// The item with only its built-in derives, and then what the others write.
    fn derive(&mut self, mut annotated: Annotated, first: &Token) -> Result<Vec<Token>, Error> {
        let mut derives: Vec<(Rc<ProcMacro>, Token)> = Vec::new();
        annotated.attributes.retain_mut(|content| {
            if content.at(0) != "derive" {
                return true;
            }
            let mut kept = Vec::new();
            for path in split_commas(content.inner_at(1)) {
                match self.procedural_macro(path, Form::Derive) {
                    Some(found) => derives.push((found, path[0].clone())),
                    None => kept.push(path.spelled()),
                }
            }
            *content = snippet(format!("derive({})", kept.join(", ")), content[0].origin);
            !kept.is_empty()
        });
        let mut tokens = annotated.tokens(first);
        let mut written = Vec::new();
        for (found, site) in &derives {
            let mut output = self.run(found, &[], &tokens, site)?;
            output
                .first_mut()
                .into_iter()
                .for_each(|token| token.lead = "\n\n");
            written.extend(output);
        }
        let is_helper = |name| {
            derives
                .iter()
                .any(|(found, _)| found.helpers.contains(&name))
        };
        visit_lists(&mut tokens, &mut |list| {
            for index in (0..list.len()).rev() {
                if list.at(index) == "#" && is_helper(list.inner_at(index + 1).at(0)) {
                    list[index + 2].lead = list[index].lead;
                    list.drain(index..index + 2);
                }
            }
        });
        Ok([tokens, written].concat())
    }
}

/// The first condition in the code that is left for the judge to decide.
fn open_condition(tokens: &[Token]) -> Option<String> {
    let mut found = None;
    tokens.visit(&mut |list, index| {
        let content = list.inner_at(index);
        let range = predicates(content, 1, true)
            .pop()
            .filter(|_| attribute::opens(list, index));
        let code = range.map(|range| content.inner_at(1)[range].spelled());
        found = found
            .take()
            .or(code.filter(|code| !is_among(code, "all() any()")));
    });
    found
}

impl Annotated {
    /// The item where a condition in it holds, and the item where it does not.
    fn both_ways(&self, condition: &str, first: &Token) -> Vec<Token> {
        let ways = [
            (condition.to_owned(), "all()"),
            (format!("not({condition})"), "any()"),
        ];
        let items = ways.into_iter().flat_map(|(guard, truth)| {
            let (mut attributes, mut item) = (self.attributes.clone(), self.item.clone());
            attributes.insert(0, snippet(format!("cfg({guard})"), first.origin));
            visit_lists(&mut item, &mut |content| {
                let range = predicates(content, 1, true).pop();
                let range =
                    range.filter(|it| content.inner_at(1)[it.clone()].spelled() == condition);
                if let Some((range, body)) =
                    range.zip(content.get_mut(1).and_then(|it| it.body.as_mut()))
                {
                    body.tokens.splice(range, snippet(truth, first.origin));
                }
            });
            Annotated { attributes, item }.tokens(first)
        });
        items.collect()
    }

    /// With the documentation that comes before `first`.
    fn tokens(&self, first: &Token) -> Vec<Token> {
        let mut tokens = spell(&self.attributes, &self.item, first.origin);
        let docs = comments(first.lead).filter(|(_, comment)| is_outer_doc(comment));
        let docs: String = docs.flat_map(|(_, comment)| ["\n", comment]).collect();
        tokens[0].lead = keep(docs + "\n" + tokens[0].lead.trim_start());
        tokens
    }
}

/// `item`, after an attribute for each of the `contents`.
fn spell(contents: &[Vec<Token>], item: &[Token], origin: Origin) -> Vec<Token> {
    let attributes = contents.iter().flat_map(|content| {
        let hash = Token::new(Kind::Punct, "#", origin).with_lead("\n");
        [hash, Token::group("[", Body::of(content.clone()), origin)]
    });
    attributes.chain(item.iter().cloned()).collect()
}
