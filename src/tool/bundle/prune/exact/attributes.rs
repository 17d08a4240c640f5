//! Drops the code whose condition is false, and the attributes that mean nothing to the program.

use super::configuration::{agreed_value, Configuration};
use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::grammar::attributed_end;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::Item;
use crate::bundle::syntax::layout::Rebuilder;
use crate::bundle::syntax::token::{Token, Tokens};

const FOR_TOOLS: &str = "doc must_use deprecated rustfmt clippy diagnostic non_exhaustive";
const LINT_LEVELS: &str = "allow expect warn";

pub struct Trimmer {
    pub configurations: Vec<Configuration>,
}

impl Trimmer {
    /// The one for the inside of an item that only some of the configurations have.
    pub fn narrowed(&self, item: Item) -> Option<Trimmer> {
        let having = self.configurations.iter().filter(|it| !it.disables(item));
        let is_narrower = (1..self.configurations.len()).contains(&having.clone().count());
        is_narrower.then(|| Trimmer {
            configurations: having.cloned().collect(),
        })
    }

    /// Drops idle attributes at any depth, but not where a macro could see that.
    pub fn trim(&self, tokens: &mut [Token]) {
        for index in 0..tokens.len() {
            let is_for_macro =
                tokens.before(index) == "!" || index >= 3 && tokens.is_macro_definition(index - 3);
            if is_for_macro || !tokens.inner_at(index).mentions("#") {
                continue;
            }
            if let Some(body) = &mut tokens[index].body {
                body.tokens = self.without_idle_attributes(std::mem::take(&mut body.tokens));
                self.trim(&mut body.tokens);
            }
        }
    }

    /// Also leaves out the code that a false condition applies to.
    pub fn without_idle_attributes(&self, tokens: Vec<Token>) -> Vec<Token> {
        if tokens.find(0, "#") == tokens.len() {
            return tokens;
        }
        let (mut out, mut index) = (Rebuilder::default(), 0);
        while let Some(token) = tokens.get(index) {
            let after = attribute::skip_outer(&tokens, index);
            let end = self.is_switched_off(&tokens[index..after]);
            let end = end.then(|| attributed_end(&tokens, after, tokens.before(index) == ","));
            let brackets = index + 1 + usize::from(attribute::is_inner(&tokens, index));
            if let Some(end) = end.flatten() {
                out.remove(token.lead);
                index = end;
            } else if token.text == "#" && self.is_idle(tokens.inner_at(brackets)) {
                out.skip(token.lead);
                index = brackets + 1;
            } else {
                out.push(token.clone());
                index += 1;
            }
        }
        out.tokens
    }

    pub fn is_switched_off(&self, attributes: &[Token]) -> bool {
        let mut contents = attribute::contents(attributes);
        contents.any(|content| content.at(0) == "cfg" && self.value(content) == Some(false))
    }

    /// Whether an attribute means nothing to the program.
    fn is_idle(&self, content: &[Token]) -> bool {
        match content.at(0) {
            "cfg" => self.value(content) == Some(true),
            "cfg_attr" => {
                let mut applied = split_commas(content.inner_at(1)).skip(1);
                self.value(content) == Some(false) || applied.all(|it| self.is_idle(it))
            }
            // Within one crate the optimiser needs no such hint.
            "inline" => content.len() == 1,
            name => is_among(name, FOR_TOOLS) || is_among(name, LINT_LEVELS),
        }
    }

    fn value(&self, content: &[Token]) -> Option<bool> {
        let predicate = split_commas(content.inner_at(1)).next()?;
        agreed_value(predicate, &self.configurations)
    }
}
