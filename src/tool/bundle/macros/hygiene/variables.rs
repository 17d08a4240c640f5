//! Which variable each name in an item means, and which variables text could not tell apart.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::words::{format_string, is_alone, looks_like_variable, may_be_variable};
use crate::bundle::syntax::grammar::{parts, signature, Content, Part};
use crate::bundle::syntax::item::{Item, ItemKind};
use crate::bundle::syntax::literal::format_names;
use crate::bundle::syntax::token::{Name, Origin, Token, Tokens};
use crate::bundle::syntax::{is_among, is_prelude_macro};

/// A variable or a label.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable {
    pub name: Name,
    expansion: u32,
    /// How many local macros are defined before it. Those cannot see it, though they may see an
    /// older one of its name. Apart from that, namesakes can be renamed together.
    macros_before: usize,
}

pub struct Mention {
    pub variable: Variable,
    /// Whether the word also names a field, as in `Point { x }`.
    pub is_field: bool,
}

#[derive(Default)]
pub struct Variables {
    /// The names in capitals that a pattern takes for constants.
    constants: Rc<HashSet<Name>>,
    /// Uses of a variable that a macro sees from its definition, after the variable was passed to
    /// another macro. That may have declared a new one of its name.
    pub doubtful: Vec<Token>,
    /// The positions in `scope` that were passed so.
    passed: HashSet<usize>,
    /// By the address of the word, or of the format string.
    pub mentions: HashMap<*const Token, Vec<Mention>>,
    /// Those that need another name, some more than once.
    pub clashing: Vec<Variable>,
    /// Each variable in scope, and the index in its list at which that ends.
    scope: Vec<(Variable, usize)>,
    /// The position in `scope` of what each word in a local macro's rules means. It means the same
    /// in the macro's expansions.
    in_rules: HashMap<(Origin, Name), usize>,
    is_in_rules: bool,
    macros: usize,
}

impl Variables {
    pub fn of(item: &[Token], constants: Rc<HashSet<Name>>) -> Variables {
        let mut variables = Variables {
            constants,
            ..Variables::default()
        };
        variables.item(Item::first(item));
        variables
    }

    fn item(&mut self, item: Item) {
        let (tokens, outer) = (item.tokens, self.scope.len());
        match item.kind {
            ItemKind::MacroDefinition => {
                self.is_in_rules = true;
                self.unparsed(item.rules(), false);
                (self.is_in_rules, self.macros) = (false, self.macros + 1);
            }
            ItemKind::Function | ItemKind::Module | ItemKind::Impl | ItemKind::Trait => {
                if let Some(signature) = signature(tokens, item.keyword) {
                    self.list(tokens.inner_at(signature.parameters), Content::Parameters);
                }
                self.list(item.body(), Content::Statements);
            }
            ItemKind::Constant => {
                let value = tokens.get(tokens.find(0, "=") + 1..).unwrap_or_default();
                self.list(value, Content::Expressions);
            }
            ItemKind::MacroCall => self.list(&tokens[item.keyword..], Content::Statements),
            _ => {}
        }
        self.scope.truncate(outer);
    }

    /// What the list binds stays in scope, for the caller to end.
    fn list(&mut self, tokens: &[Token], content: Content) {
        let Some(parts) = parts(tokens, content) else {
            return self.unparsed(tokens, true);
        };
        let outer = self.scope.len();
        for part in parts {
            let at = match &part {
                Part::Group(index, _) | Part::Name(index) => *index,
                Part::Binding { scope, .. } => scope.start - 1,
                Part::Item(range) => range.start,
            };
            let own = self.scope.split_off(outer);
            self.scope.extend(own.into_iter().filter(|it| at < it.1));
            match part {
                Part::Group(_, Content::MacroInput) => self.macro_input(tokens, at),
                Part::Group(_, content) => {
                    let mark = self.scope.len();
                    self.list(tokens.inner_at(at), content);
                    self.scope.truncate(mark);
                }
                Part::Name(_) => {
                    let is_field = content == Content::Fields && is_alone(tokens, at);
                    self.mention(&tokens[at], tokens[at].name(), is_field);
                }
                Part::Binding {
                    pattern,
                    scope,
                    is_refutable,
                } => self.pattern(&tokens[pattern], false, is_refutable, scope.end),
                Part::Item(range) => self.item(Item::first(&tokens[range])),
            }
        }
    }

    fn pattern(&mut self, tokens: &[Token], has_fields: bool, is_refutable: bool, end: usize) {
        for (index, token) in tokens.iter().enumerate() {
            self.pattern(token.inner(), token.text == "{", is_refutable, end);
            // A name such as `None` may come from anywhere, but no variable can hide a constant.
            let is_constant = is_refutable
                && token.text.starts_with(char::is_uppercase)
                && (token.text.contains(char::is_lowercase) || self.constants.contains(token.text))
                && !self.scope.iter().any(|it| it.0.name == token.text);
            if may_be_variable(tokens, index)
                && !is_constant
                && !is_among(tokens.at(index + 1), "( { :")
            {
                let start = tokens[..index]
                    .iter()
                    .rfind(|it| !is_among(it.text, "ref mut"));
                let is_field = has_fields && start.map_or(true, |it| it.text == ",");
                self.bind(token, is_field, end);
            }
        }
    }

    fn macro_input(&mut self, tokens: &[Token], index: usize) {
        let (name, input) = (tokens.at(index - 2), tokens.inner_at(index));
        if name == "stringify" {
            return;
        }
        // The same name after the format string, as in `x = 1`, makes it an argument's.
        let is_argument = |at| input.before(at) == "," && input.at(at + 1) == "=";
        let mut arguments: Vec<&Token> = Vec::new();
        if let Some(start) = format_string(name, input) {
            arguments.extend(
                (start..input.len())
                    .filter(|&at| is_argument(at))
                    .map(|at| &input[at]),
            );
            for range in format_names(input.at(start)) {
                let name = &input.at(start)[range];
                if !arguments.iter().any(|argument| argument.name() == name) {
                    self.mention(&input[start], name, false);
                }
            }
        }
        let mark = self.scope.len();
        if is_prelude_macro(name) {
            self.list(input, Content::Expressions);
            self.scope.truncate(mark);
        } else {
            self.unparsed(input, true);
        }
        for argument in arguments {
            self.mentions.remove(&(argument as *const Token));
        }
    }

    /// Code of unknown shape, in which any word may be a variable. With `may_bind`, an unknown
    /// word of an expansion's own may also declare one, as in `input!(n: usize)`.
    fn unparsed(&mut self, tokens: &[Token], may_bind: bool) {
        for (index, token) in tokens.iter().enumerate() {
            if index >= 2 && tokens.is_call(index - 2) && is_prelude_macro(tokens.at(index - 2)) {
                self.macro_input(tokens, index);
            } else if token.body.is_some() {
                self.unparsed(token.inner(), may_bind);
            } else if may_be_variable(tokens, index) {
                let meaning = self.meaning(token, token.name());
                let is_new = token.expansion != 0 && meaning.is_none();
                let is_seen = |at: &usize| self.in_rules.values().any(|seen| seen == at);
                self.passed.extend(
                    meaning.filter(|at| !self.is_in_rules && token.expansion == 0 && is_seen(at)),
                );
                match may_bind && is_new && looks_like_variable(tokens, index) {
                    true => self.bind(token, false, usize::MAX),
                    false => self.mention(token, token.name(), false),
                }
            }
        }
    }

    fn bind(&mut self, token: &Token, is_field: bool, end: usize) {
        let (name, expansion) = (token.name(), token.expansion);
        let macros_before = self.macros;
        self.scope.push((
            Variable {
                name,
                expansion,
                macros_before,
            },
            end,
        ));
        self.mention(token, name, is_field);
    }

    /// The position in `scope` of the variable that `name` means in this token.
    fn meaning(&self, token: &Token, name: Name) -> Option<usize> {
        let is_own = |it: &Variable| it.name == name && it.expansion == token.expansion;
        let own = self.scope.iter().rposition(|it| is_own(&it.0));
        let at_definition = self.in_rules.get(&(token.origin, name)).copied();
        own.or(at_definition.filter(|&at| token.expansion != 0 && at < self.scope.len()))
    }

    fn mention(&mut self, token: &Token, name: Name, is_field: bool) {
        let position = self.meaning(token, name);
        let later = self.scope[position.map_or(0, |it| it + 1)..].iter();
        let hiding: Vec<Variable> = later.map(|it| it.0).filter(|it| it.name == name).collect();
        let Some(position) = position else {
            return self.clashing.extend(hiding);
        };
        let variable = self.scope[position].0;
        if variable.expansion != token.expansion && self.passed.contains(&position) {
            self.doubtful.push(token.clone());
        }
        for other in hiding {
            // The user's own variables keep their names where they can.
            self.clashing.push(if other.expansion == 0 {
                variable
            } else {
                other
            });
        }
        if self.is_in_rules {
            self.in_rules.insert((token.origin, name), position);
        }
        let mentions = self.mentions.entry(token).or_default();
        mentions.push(Mention { variable, is_field });
    }
}
