//! Conditions. What Cargo decides is decided here, and the rest is left to the judge.

use std::rc::Rc;

use super::platform::Platforms;
use crate::bundle::rustc::package::CrateSettings;
use crate::bundle::syntax::attribute::{self, split_commas};
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::literal::string_value;
use crate::bundle::syntax::predicates::{self, is_feature_test};
use crate::bundle::syntax::token::{Kind, Token, Tokens};

/// Set only by tools that a judge does not run.
const NEVER_SET: &str = "test doc doctest docsrs miri clippy rustfmt false";

/// What decides one crate's conditions.
#[derive(Clone)]
pub struct Config {
    pub settings: CrateSettings,
    pub platforms: Rc<Platforms>,
    /// Whether it comes from a registry.
    pub is_published: bool,
}

#[derive(PartialEq, Eq)]
pub enum Truth {
    Known(bool),
    /// What is left of the predicate, as code.
    Open(String),
}

impl Truth {
    pub fn code(&self) -> &str {
        match self {
            Truth::Known(true) => "all()",
            Truth::Known(false) => "any()",
            Truth::Open(code) => code,
        }
    }
}

impl Config {
    pub fn evaluate(&self, predicate: &[Token]) -> Truth {
        let predicate = match predicate {
            [predicate @ .., comma] if comma.text == "," => predicate,
            _ => predicate,
        };
        let open = || Truth::Open(predicate.spelled());
        match (predicate.at(0), predicate.len()) {
            ("all" | "any" | "not", 2) if has_repetition(predicate.inner_at(1)) => open(),
            ("all", 2) => self.combine("all", predicate.inner_at(1), false),
            ("any", 2) => self.combine("any", predicate.inner_at(1), true),
            ("not", 2) => match self.evaluate(predicate.inner_at(1)) {
                Truth::Known(value) => Truth::Known(!value),
                Truth::Open(code) => Truth::Open(format!("not({code})")),
            },
            _ => self.option(predicate).map_or_else(open, Truth::Known),
        }
    }

    /// Whether `key` or `key = "value"` is set, if that is known.
    fn option(&self, option: &[Token]) -> Option<bool> {
        let key = option.first().filter(|key| key.kind == Kind::Word)?.name();
        let cfg = match option {
            [_] if key == "true" || is_among(key, NEVER_SET) => return Some(key == "true"),
            [_] => key.to_owned(),
            [_, equals, value] if equals.text == "=" => match string_value(value.text)? {
                value if key == "feature" => return Some(self.settings.features.contains(&value)),
                value => format!("{key}=\"{value}\""),
            },
            _ => return None,
        };
        match self.settings.cfgs.contains(&cfg) {
            true => Some(true),
            false => self.platforms.decide(key, &cfg, self.is_published),
        }
    }

    /// Whether the word at `index` is a key that Cargo sets, and the judge would not.
    pub fn is_cargos(&self, tokens: &[Token], index: usize) -> bool {
        let is_key = |cfg: &String| cfg.split('=').next() == Some(tokens.at(index));
        is_feature_test(tokens, index) && tokens.at(index + 2) != "$"
            || self.settings.cfgs.iter().any(is_key)
    }

    /// One operand that is `decisive` settles the whole.
    fn combine(&self, operator: &str, operands: &[Token], decisive: bool) -> Truth {
        let mut open = Vec::new();
        for operand in split_commas(operands) {
            match self.evaluate(operand) {
                Truth::Known(value) if value == decisive => return Truth::Known(decisive),
                Truth::Known(_) => {}
                Truth::Open(code) => open.push(code),
            }
        }
        match open.len() {
            0 => Truth::Known(!decisive),
            1 => Truth::Open(open.remove(0)),
            _ => Truth::Open(format!("{operator}({})", open.join(", "))),
        }
    }

    /// Whether the attributes that `tokens` open with switch their subject off.
    pub fn disables(&self, tokens: &[Token]) -> bool {
        let mut contents = attribute::contents(tokens).flat_map(|content| self.apply(content));
        contents.any(|content| match content.at(0) {
            "cfg" => self.evaluate(content.inner_at(1)) == Truth::Known(false),
            name => is_among(name, "test bench"),
        })
    }

    /// The contents of the attributes that take the place of one with this content.
    pub fn apply(&self, content: &[Token]) -> Vec<Vec<Token>> {
        match (content.at(0), self.condition(content)) {
            ("cfg", Some(Truth::Known(true))) | ("cfg_attr", Some(Truth::Known(false))) => vec![],
            ("cfg_attr", Some(Truth::Known(true))) => {
                let attributes = split_commas(content.inner_at(1)).skip(1);
                attributes.flat_map(|inner| self.apply(inner)).collect()
            }
            // Documentation from a file would cost its whole size.
            ("doc", _) if content.mentions("include_str") => vec![],
            _ => {
                let mut content = content.to_vec();
                self.settle(&mut content, true);
                vec![content]
            }
        }
    }

    /// Simplifies every predicate in the code.
    pub fn settle(&self, tokens: &mut [Token], is_attribute: bool) {
        predicates::replace(
            tokens,
            is_attribute,
            &|old| match self.evaluate(old).code() {
                new if new == old.spelled() => old.to_vec(),
                new => snippet(new, old[0].origin),
            },
        );
    }

    fn condition(&self, content: &[Token]) -> Option<Truth> {
        let arguments = content.inner_at(1);
        let is_conditional = matches!(content.at(0), "cfg" | "cfg_attr") && content.len() == 2;
        is_conditional.then(|| self.evaluate(&arguments[..arguments.find(0, ",")]))
    }
}

/// In a macro's rule, `$(…),*` stands for any number of operands.
fn has_repetition(operands: &[Token]) -> bool {
    (0..operands.len()).any(|index| operands.at(index) == "$" && operands.at(index + 1) == "(")
}
