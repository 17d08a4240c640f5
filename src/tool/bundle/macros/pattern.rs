//! The two sides of a macro's rule.

use crate::bundle::syntax::token::{Body, Kind, Name, Token, Tokens};

pub enum Pattern {
    Token(Token),
    /// The group without its tokens, and what stands for them.
    Group(Token, Vec<Pattern>),
    /// `$name`, and in a matcher its specifier, such as `expr`.
    Variable(Token, &'static str),
    Repetition(Repetition),
}

/// `$(…)`, and what follows it.
pub struct Repetition {
    pub patterns: Vec<Pattern>,
    pub separator: Option<Token>,
    /// `*`, `+` or `?`.
    pub operator: &'static str,
    /// The names of the variables in it, at any depth, each once.
    pub variables: Vec<Name>,
}

/// The left side of each of a macro's rules, which are a matcher, `=>`, a transcriber and `;`.
pub fn matchers(rules: &[Token]) -> impl Iterator<Item = &[Token]> {
    rules.iter().step_by(4).map(Token::inner)
}

pub fn transcribers(rules: &[Token]) -> impl Iterator<Item = &[Token]> {
    rules.iter().skip(2).step_by(4).map(Token::inner)
}

pub fn parse(tokens: &[Token], is_matcher: bool) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let (pattern, length) = if token.text == "$" && tokens.is(index + 1, Kind::Word) {
            let name = tokens[index + 1].clone().with_lead(token.lead);
            let length = if is_matcher { 4 } else { 2 };
            (Pattern::Variable(name, tokens.at(index + 3)), length)
        } else if token.text == "$" && tokens.at(index + 1) == "(" {
            let patterns = parse(tokens.inner_at(index + 1), is_matcher);
            let separator = tokens
                .get(index + 2)
                .filter(|it| !matches!(it.text, "*" | "+" | "?"));
            let length = 3 + usize::from(separator.is_some());
            let repetition = Repetition {
                variables: variables(&patterns),
                patterns,
                separator: separator.cloned(),
                operator: tokens.at(index + length - 1),
            };
            (Pattern::Repetition(repetition), length)
        } else if let Some(body) = &token.body {
            let empty = Body {
                tail: body.tail,
                ..Body::default()
            };
            let shell = Token::group(token.text, empty, token.origin).with_lead(token.lead);
            let shell = Token {
                kind: token.kind,
                ..shell
            };
            (Pattern::Group(shell, parse(&body.tokens, is_matcher)), 1)
        } else {
            (Pattern::Token(token.clone()), 1)
        };
        patterns.push(pattern);
        index += length;
    }
    patterns
}

fn variables(patterns: &[Pattern]) -> Vec<Name> {
    let names = patterns.iter().flat_map(|pattern| match pattern {
        Pattern::Token(_) => Vec::new(),
        Pattern::Variable(token, _) => vec![token.name()],
        Pattern::Group(_, inner) => variables(inner),
        Pattern::Repetition(repetition) => repetition.variables.clone(),
    });
    let mut names: Vec<Name> = names.collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Whether a `>` can come right after a type, as in `<$t:ty>` or `<$($t:ty),*>`.
pub fn has_type_before_angle(patterns: &[Pattern]) -> bool {
    let is_type = |pattern: &Pattern| matches!(pattern, Pattern::Variable(_, "ty" | "path"));
    (0..patterns.len()).any(|index| {
        let is_closed = matches!(patterns.get(index + 1), Some(Pattern::Token(t)) if t.text == ">");
        match &patterns[index] {
            Pattern::Group(_, inner)
            | Pattern::Repetition(Repetition {
                patterns: inner, ..
            }) => has_type_before_angle(inner) || is_closed && inner.last().is_some_and(is_type),
            pattern => is_closed && is_type(pattern),
        }
    })
}
