//! Traits that a newer edition has in scope, or that stand in for its rules.
//!
//! An older edition skips `IntoIterator` when it looks up `.into_iter()` for an array or a boxed
//! slice. It does not skip another trait with such a method, so importing one gives just those
//! calls their newer meaning.

use crate::bundle::edition::constructs::is_macro_input;
use crate::bundle::edition::migration::Migration;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{keep, Body, Origin, Token, Tokens};
use crate::project::package::Edition;

pub const CAPTURES: &str = "crate::edition_shims::Captures";

/// A trait's path, the edition that brings it, and the method that needs it in scope.
pub type Import = (&'static str, Edition, &'static str);

const PRELUDE: [Import; 5] = [
    ("std::convert::TryFrom", 2021, "try_from"),
    ("std::convert::TryInto", 2021, "try_into"),
    ("std::iter::FromIterator", 2021, "from_iter"),
    ("std::future::Future", 2024, "poll"),
    ("std::future::IntoFuture", 2024, "into_future"),
];

pub const ARRAY_BY_VALUE: Import = ("crate::edition_shims::ArrayByValue", 2021, "into_iter");
pub const BOX_BY_VALUE: Import = ("crate::edition_shims::BoxByValue", 2024, "into_iter");

const DEFINITIONS: [(&str, &str); 3] = [
    (
        "Captures",
        "pub trait Captures<'a> {}
impl<'a, T: ?Sized> Captures<'a> for T {}",
    ),
    (
        "ArrayByValue",
        "pub trait ArrayByValue: IntoIterator + Sized {
    fn into_iter(self) -> Self::IntoIter {
        IntoIterator::into_iter(self)
    }
}
impl<T, const N: usize> ArrayByValue for [T; N] {}",
    ),
    (
        "BoxByValue",
        "pub trait BoxByValue {
    type Item;
    fn into_iter(self) -> ::std::vec::IntoIter<Self::Item>;
}
impl<T> BoxByValue for Box<[T]> {
    type Item = T;
    fn into_iter(self) -> ::std::vec::IntoIter<T> {
        self.into_vec().into_iter()
    }
}",
    ),
];

struct Importer<'a> {
    imports: &'a [Import],
    migration: &'a Migration,
    /// The rules of all macros, any of which may be expanded in any module.
    rules: Vec<Token>,
}

pub fn import_prelude(code: &mut Body, migration: &Migration) {
    import(code, &PRELUDE, migration);
}

/// Imports each trait into the modules that may need it and lack it.
pub fn import(code: &mut Body, imports: &[Import], migration: &Migration) {
    let mut rules = Vec::new();
    code.tokens.visit(&mut |list, index| {
        rules.extend(
            list.is_macro_definition(index)
                .then(|| list[index + 3].clone()),
        );
    });
    let importer = Importer {
        imports,
        migration,
        rules,
    };
    importer.import_into(&mut code.tokens);
    importer.descend(&mut code.tokens);
}

/// Adds the traits that the code names.
pub fn define(code: &mut Body) {
    let module = module_for(&code.tokens);
    code.tokens.extend(snippet(module, Origin::default()));
}

/// The module with the traits that the code names, or nothing.
pub fn module_for(code: &[Token]) -> String {
    let mut used = Vec::new();
    code.visit(&mut |list, index| {
        used.extend((list.at(index) == "edition_shims").then(|| list.at(index + 2)));
    });
    let definitions = DEFINITIONS.iter().filter(|(name, _)| used.contains(name));
    let definitions: Vec<&str> = definitions.map(|(_, code)| *code).collect();
    if definitions.is_empty() {
        return String::new();
    }
    format!(
        "\n\n/// What the code expects of its own, newer edition.\n\
         #[allow(dead_code)]\nmod edition_shims {{\n    {}\n}}",
        definitions.join("\n").replace('\n', "\n    ")
    )
}

impl Importer<'_> {
    fn descend(&self, list: &mut [Token]) {
        for index in 0..list.len() {
            let is_module = list.at(index) == "{" && list.at(index.wrapping_sub(2)) == "mod";
            if let (false, Some(body)) = (is_macro_input(list, index), &mut list[index].body) {
                if is_module {
                    self.import_into(&mut body.tokens);
                }
                self.descend(&mut body.tokens);
            }
        }
    }

    fn import_into(&self, module: &mut Vec<Token>) {
        let mut code = String::new();
        for &(path, edition, method) in self.imports {
            let name = path.rsplit("::").next().unwrap_or(path);
            let is_needed = |word| self.may_use(module, edition, word);
            if binds(module, name) {
                continue;
            } else if is_needed(name) {
                code += &format!("\n#[allow(unused_imports)]\nuse {path};");
            } else if is_needed(method) {
                code += &format!("\n#[allow(unused_imports)]\nuse {path} as _;");
            }
        }
        let start = attribute::skip_inner(module);
        if let (false, Some(next)) = (code.is_empty(), module.get_mut(start)) {
            next.lead = keep(format!("\n{}", next.lead.trim_start_matches('\n')));
            let imports = snippet(code, next.origin);
            module.splice(start..start, imports);
        }
    }

    /// Whether code that was written for `edition` may have this word in the module.
    fn may_use(&self, module: &[Token], edition: Edition, word: &str) -> bool {
        let is_moved = |token: &Token| self.migration.loses(edition, token);
        let mut own = items(module).filter(|item| item.kind != ItemKind::Module);
        own.any(|item| {
            any_token(item.tokens, &|token| token.text == word && is_moved(token))
                || any_token(item.tokens, &|token| token.text == "!" && is_moved(token))
                    && self.rules.mentions(word)
        })
    }
}

/// Whether the module declares or imports the name itself.
pub fn binds(module: &[Token], name: &str) -> bool {
    items(module).any(|item| match item.kind {
        ItemKind::Use => (item.leaves().iter())
            .any(|leaf| leaf.name == Some(name) || leaf.path.ends_with(&["edition_shims", name])),
        ItemKind::Impl | ItemKind::MacroCall => false,
        _ => item.name() == name,
    })
}

fn any_token(tokens: &[Token], test: &dyn Fn(&Token) -> bool) -> bool {
    (tokens.iter()).any(|token| test(token) || any_token(token.inner(), test))
}
