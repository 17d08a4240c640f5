//! The outline of a type or a trait, to find the impl that an error of the compiler asks for.
//!
//! It is only a guide. If it matches too much, the bundle is a little larger, and if too little,
//! the compiler asks again.

use crate::bundle::resolve::{Found, Graph, NodeId};
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::path::{generic_parameters, path_at};
use crate::bundle::syntax::token::{Kind, Name, Token, Tokens};

/// The name of a shape that matches any other.
const ANY: Name = "_";
const OPERATORS: &str = "Add AddAssign BitAnd BitAndAssign BitOr BitOrAssign BitXor BitXorAssign \
    Div DivAssign Mul MulAssign PartialEq PartialOrd Rem RemAssign Shl ShlAssign Shr ShrAssign \
    Sub SubAssign";
/// How many aliases are followed, so that a cycle of them ends.
const MAX_ALIASES: usize = 8;

#[derive(Clone)]
pub struct Shape {
    /// The last segment of a path, or a sign such as `&` or `[`.
    pub name: Name,
    arguments: Vec<Shape>,
}

/// Where a type is written. The compiler's messages need none, since they use items' own names.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub graph: &'a Graph<'a>,
    /// The impl or the alias.
    pub item: NodeId,
    pub aliases: usize,
}

impl Shape {
    pub fn named(name: Name) -> Shape {
        let arguments = Vec::new();
        Shape { name, arguments }
    }

    /// That of the type that `tokens` start with.
    pub fn of(tokens: &[Token], scope: Option<Scope>) -> Shape {
        let shape = |name, arguments| Shape { name, arguments };
        let (path, end) = path_at(tokens, 0);
        match tokens.at(0) {
            "&" | "*" => shape(tokens.at(0), vec![Shape::of(&tokens[1..], scope)]),
            "(" | "[" => shape(tokens.at(0), arguments(tokens.inner_at(0), scope)),
            // The compiler leaves `<T as Trait>::Name` so only where no impl decides it.
            "<" if scope.is_none() => Shape::named("<"),
            // A literal whose type is still open has this one in the end.
            "{" if tokens.inner_at(0).at(0) == "integer" => Shape::named("i32"),
            "{" if tokens.inner_at(0).at(0) == "float" => Shape::named("f64"),
            "for" => Shape::of(&tokens[tokens.after_angles(1)..], scope),
            "mut" | "const" | "dyn" | "::" => Shape::of(&tokens[1..], scope),
            _ if tokens.is(0, Kind::Lifetime) => Shape::of(&tokens[1..], scope),
            _ if path.is_empty() || path[0] == "Self" || tokens.at(end) == "!" => Shape::named(ANY),
            _ => {
                let inside = (tokens.at(end) == "<").then(|| &tokens[end + 1..]);
                let arguments = arguments(inside.unwrap_or_default(), scope);
                let written = shape(path[path.len() - 1], arguments);
                scope.map_or(written.clone(), |scope| scope.resolve(&path, written))
            }
        }
    }

    /// `Trait<…>` and a type as one shape. An operator's other operand is `Self` by default.
    pub fn implemented(mut self, implementor: Shape) -> Shape {
        if self.arguments.is_empty() && is_among(self.name, OPERATORS) {
            self.arguments.push(implementor.clone());
        }
        self.arguments.insert(0, implementor);
        self
    }

    /// Arguments that only one of them has may be defaults.
    pub fn matches(&self, other: &Shape) -> bool {
        let mut pairs = self.arguments.iter().zip(&other.arguments);
        self.name == ANY
            || other.name == ANY
            || self.name == other.name && pairs.all(|(one, other)| one.matches(other))
    }

    /// The names in it, outermost first.
    pub fn names(&self) -> Vec<Name> {
        let own = Some(self.name).filter(|name| name.starts_with(char::is_alphabetic));
        own.into_iter().chain(self.argument_names()).collect()
    }

    pub fn argument_names(&self) -> Vec<Name> {
        self.arguments.iter().flat_map(Shape::names).collect()
    }
}

/// The types that `tokens` start with, up to the end of their list.
fn arguments(mut tokens: &[Token], scope: Option<Scope>) -> Vec<Shape> {
    let mut shapes = Vec::new();
    while !tokens.is_empty() {
        if !tokens.is(0, Kind::Lifetime) && tokens.at(1) != "=" {
            shapes.push(Shape::of(tokens, scope));
        }
        let end = Rule::Type.end(tokens, 0).unwrap_or(1);
        tokens = tokens
            .get(end + 1..)
            .filter(|_| tokens.at(end) == ",")
            .unwrap_or_default();
    }
    shapes
}

impl Scope<'_> {
    fn resolve(self, path: &[Name], mut shape: Shape) -> Shape {
        let (graph, node) = (self.graph, &self.graph.nodes[self.item]);
        let meanings = graph.resolve(node.module, path, &mut Vec::new());
        let mut found = meanings.iter().filter_map(Found::node);
        let found = found.find(|&id| {
            !matches!(
                graph.kind(id),
                ItemKind::Module | ItemKind::Function | ItemKind::MacroDefinition
            )
        });
        if generic_parameters(&node.item.tokens[node.item.keyword..]).any(|name| name == path[0]) {
            shape.name = ANY;
        } else if let Some(item) = found {
            let tokens = graph.nodes[item].item.tokens;
            if graph.kind(item) == ItemKind::Alias && self.aliases < MAX_ALIASES {
                let (value, aliases) = (tokens.find(0, "=") + 1, self.aliases + 1);
                let scope = Scope {
                    graph,
                    item,
                    aliases,
                };
                return Shape::of(tokens.get(value..).unwrap_or_default(), Some(scope));
            }
            shape.name = graph.nodes[item].item.name();
        }
        shape
    }
}
