//! Token trees that remember their comments, their layout and where they came from.
//!
//! Source text lives as long as the program, so a token borrows it as `&'static str`.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// An identifier without its `r#`.
pub type Name = &'static str;

/// Gives `text` the lifetime of the source files.
pub fn keep(text: impl Into<String>) -> &'static str {
    Box::leak(text.into().into_boxed_str())
}

/// A line of one of the user's files. The default is for code that the bundler wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Origin {
    pub file: u32,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier, a keyword or `$crate`.
    Word,
    Lifetime,
    Literal,
    /// An operator, as long as it can be: `>>=` is one token.
    Punct,
    /// `(…)`, `[…]` or `{…}`. The token's text is the opening delimiter.
    Group,
    /// What a macro captured, still in one piece. The token's text is `$expr`, `$ty` and so on.
    Fragment,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: &'static str,
    /// The whitespace and comments before it, doc comments included.
    pub lead: &'static str,
    pub origin: Origin,
    /// The number of the expansion that wrote it, or 0. A variable belongs to its expansion.
    pub expansion: u32,
    /// That of the procedural macro that wrote it, or 0. Any other token has its file's edition.
    pub edition: u16,
    pub body: Option<SharedBody>,
}

/// The content of a group or a file.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// Opening comments that belong to the whole, not to the first token.
    pub head: &'static str,
    pub tokens: Vec<Token>,
    /// The whitespace and comments after the last token.
    pub tail: &'static str,
    /// Whether it was a file, whose lines need one more level of indentation now.
    pub indented: bool,
}

/// A group's content, which clones share until one of them changes it. Each stage keeps its own
/// version of the code, and most groups are the same in all.
#[derive(Clone, Debug)]
pub struct SharedBody(Arc<Body>);

impl Deref for SharedBody {
    type Target = Body;

    fn deref(&self) -> &Body {
        &self.0
    }
}

impl DerefMut for SharedBody {
    fn deref_mut(&mut self) -> &mut Body {
        Arc::make_mut(&mut self.0)
    }
}

impl Token {
    pub fn new(kind: Kind, text: &'static str, origin: Origin) -> Token {
        Token {
            kind,
            text,
            lead: "",
            origin,
            expansion: 0,
            edition: 0,
            body: None,
        }
    }

    pub fn group(opener: &'static str, body: Body, origin: Origin) -> Token {
        Token {
            body: Some(SharedBody(Arc::new(body))),
            ..Token::new(Kind::Group, opener, origin)
        }
    }

    pub fn with_lead(self, lead: &'static str) -> Token {
        Token { lead, ..self }
    }

    /// The same group with other content.
    pub fn with_body(&self, body: Body) -> Token {
        let body = Some(SharedBody(Arc::new(body)));
        Token { body, ..*self }
    }

    pub fn name(&self) -> Name {
        self.text.strip_prefix("r#").unwrap_or(self.text)
    }

    /// A group's tokens. Other tokens have none.
    pub fn inner(&self) -> &[Token] {
        self.body.as_ref().map_or(&[], |body| &body.tokens)
    }

    pub fn closer(&self) -> &'static str {
        match self.text {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            _ => "",
        }
    }

    /// Whether it is a word that can be a segment of a path.
    pub fn is_segment(&self) -> bool {
        self.kind == Kind::Word && !is_keyword(self.text)
    }

    pub fn inner_mut(&mut self) -> &mut [Token] {
        self.body.as_mut().map_or(&mut [], |body| &mut body.tokens)
    }

    /// How many angle brackets it opens, or, if negative, closes.
    pub fn angles(&self) -> i32 {
        match self.text {
            "<" | "<-" => 1,
            "<<" => 2,
            ">" | ">=" => -1,
            ">>" | ">>=" => -2,
            _ => 0,
        }
    }
}

impl Body {
    pub fn of(tokens: Vec<Token>) -> Body {
        Body {
            tokens,
            ..Body::default()
        }
    }
}

/// The keywords of every edition, but for those that start a path.
#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "as" | "break" | "const" | "continue" | "dyn" | "else" | "enum" | "extern" | "false"
            | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod" | "move"
            | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait" | "true" | "type"
            | "unsafe" | "use" | "where" | "while" | "_"
    )
}

pub fn visit_mut(tokens: &mut [Token], action: &mut impl FnMut(&mut Token)) {
    for token in tokens {
        action(token);
        visit_mut(token.inner_mut(), action);
    }
}

/// Calls `action` with `tokens`, and then with the tokens of each group at any depth.
pub fn visit_lists(tokens: &mut Vec<Token>, action: &mut impl FnMut(&mut Vec<Token>)) {
    action(tokens);
    for body in tokens.iter_mut().filter_map(|token| token.body.as_mut()) {
        visit_lists(&mut body.tokens, action);
    }
}

/// Looking around in a list of tokens, without a check for its ends.
pub trait Tokens {
    /// The text at `index`, or "" past the end.
    fn at(&self, index: usize) -> &'static str;
    /// The text just before `index`, or "" at the start.
    fn before(&self, index: usize) -> &'static str;
    fn is(&self, index: usize, kind: Kind) -> bool;
    fn inner_at(&self, index: usize) -> &[Token];
    /// Whether `name!(…)` starts at `index`.
    fn is_call(&self, index: usize) -> bool;
    /// The index of the arguments, if a call such as `a::name!(…)` starts at `index`.
    fn call_arguments(&self, index: usize) -> Option<usize>;
    /// Whether `macro_rules! name {…}` starts at `index`.
    fn is_macro_definition(&self, index: usize) -> bool;
    /// The index of the first such token from `start` on, or the length.
    fn find(&self, start: usize, text: &str) -> usize;
    /// The index after the `>` that closes the `<` at `index`, or the length.
    fn after_angles(&self, index: usize) -> usize;
    /// Calls `action` with the list and the index of every token, at any depth.
    fn visit<'a>(&'a self, action: &mut impl FnMut(&'a [Token], usize));
    /// Whether a token at any depth has this text.
    fn mentions(&self, text: &str) -> bool;
    /// The tokens as code on one line, without comments.
    fn spelled(&self) -> String;
}

impl Tokens for [Token] {
    fn at(&self, index: usize) -> &'static str {
        self.get(index).map_or("", |token| token.text)
    }

    fn before(&self, index: usize) -> &'static str {
        self.at(index.wrapping_sub(1))
    }

    fn is(&self, index: usize, kind: Kind) -> bool {
        self.get(index).is_some_and(|token| token.kind == kind)
    }

    fn inner_at(&self, index: usize) -> &[Token] {
        self.get(index).map_or(&[], Token::inner)
    }

    fn is_call(&self, index: usize) -> bool {
        self.at(index + 1) == "!"
            && self.is(index + 2, Kind::Group)
            && self.get(index).is_some_and(Token::is_segment)
    }

    fn call_arguments(&self, index: usize) -> Option<usize> {
        let mut last = index + usize::from(self.at(index) == "::");
        while self.at(last + 1) == "::" && self.get(last)?.is_segment() {
            last += 2;
        }
        self.is_call(last).then_some(last + 2)
    }

    fn is_macro_definition(&self, index: usize) -> bool {
        self.at(index) == "macro_rules"
            && self.at(index + 1) == "!"
            && self.is(index + 2, Kind::Word)
            && self.is(index + 3, Kind::Group)
    }

    fn find(&self, start: usize, text: &str) -> usize {
        let found = (start..self.len()).find(|&index| self[index].text == text);
        found.unwrap_or(self.len())
    }

    fn after_angles(&self, index: usize) -> usize {
        let mut depth = 0;
        let closing = (index..self.len()).find(|&next| {
            depth += self[next].angles();
            depth <= 0
        });
        closing.map_or(self.len(), |closing| closing + 1)
    }

    fn visit<'a>(&'a self, action: &mut impl FnMut(&'a [Token], usize)) {
        for (index, token) in self.iter().enumerate() {
            action(self, index);
            token.inner().visit(action);
        }
    }

    fn mentions(&self, text: &str) -> bool {
        (self.iter()).any(|token| token.text == text || token.inner().mentions(text))
    }

    fn spelled(&self) -> String {
        let mut code = String::new();
        for (index, token) in self.iter().enumerate() {
            let joins = token.kind == Kind::Word && self.is(index.wrapping_sub(1), Kind::Word);
            if index > 0 && (joins || !token.lead.is_empty()) {
                code.push(' ');
            }
            if token.kind != Kind::Fragment {
                code += token.text;
            }
            code += &token.inner().spelled();
            code += token.closer();
        }
        code
    }
}
