//! Whether it can matter when a value is dropped, or whether that only frees memory.
//!
//! A type is plain if all that it owns is. It is known by its name alone, so every definition of
//! that name must be plain, and whatever is unknown counts as a destructor that shows.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use crate::bundle::rustc::mir::{Function, Printed};
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::item::Item;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{Kind, Name, Origin, Token, Tokens};
use crate::bundle::syntax::{is_among, is_standard_crate};

/// The types of `std` that are plain if their parameters are. So are the adapters in `std::iter`.
/// `Rc` is not, since its count can be read.
const PLAIN: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    Box Vec VecDeque BinaryHeap LinkedList HashMap HashSet BTreeMap BTreeSet String PathBuf \
    OsString CString Cow Option Result ControlFlow Infallible Error Cell RefCell Reverse Wrapping \
    Range RangeInclusive PhantomData NonNull IntoIter IntoKeys IntoValues Chars Split \
    SplitWhitespace SplitAsciiWhitespace Lines BufReader Stdin Stdout ParseIntError ParseFloatError";

/// What a drop may do, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Plain,
    /// It depends on a type parameter or a trait object.
    Generic,
    Shows,
}

pub struct Destructors<'a> {
    /// What follows each name in a `struct`, `enum` or `type`, and what it renames in an import.
    definitions: HashMap<Name, Vec<Item<'a>>>,
    renamed: HashMap<Name, Vec<&'a [Token]>>,
    /// Every word of an import from `std`.
    standard: HashSet<Name>,
    implemented: &'a [String],
    functions: &'a [Printed<'a>],
    known: RefCell<HashMap<String, Effect>>,
}

impl<'a> Destructors<'a> {
    /// `implemented` names the types with a `Drop`, and `functions` has the crate's closures.
    pub fn new(code: &'a [Token], implemented: &'a [String], functions: &'a [Printed]) -> Self {
        let mut found = Destructors {
            definitions: HashMap::new(),
            renamed: HashMap::new(),
            standard: HashSet::new(),
            implemented,
            functions,
            known: RefCell::default(),
        };
        code.visit(&mut |list, index| match list.at(index) {
            "struct" | "enum" | "type" => {
                let definitions = found.definitions.entry(list.at(index + 1)).or_default();
                definitions.push(Item::first(&list[index..]));
            }
            "use" => {
                let import = &list[index..list.find(index, ";")];
                let is_standard = import.iter().any(|token| is_standard_crate(token.text));
                import.visit(&mut |list, index| {
                    found.standard.extend(is_standard.then(|| list.at(index)));
                    if list.at(index + 1) == "as" {
                        let renamed = found.renamed.entry(list.at(index + 2)).or_default();
                        renamed.push(&list[index..=index]);
                    }
                });
            }
            _ => {}
        });
        found
    }

    /// Of a type as MIR prints it.
    pub fn effect(&self, type_name: &str) -> Effect {
        self.once(type_name, || {
            self.of_types(&snippet(type_name, Origin::default()), &[])
        })
    }

    /// A type that holds itself adds nothing by that.
    fn once(&self, name: &str, work: impl FnOnce() -> Effect) -> Effect {
        if let Some(&known) = self.known.borrow().get(name) {
            return known;
        }
        self.known
            .borrow_mut()
            .insert(name.to_owned(), Effect::Plain);
        let effect = work();
        // What was found meanwhile may have taken this type for plain.
        self.known.borrow_mut().retain(|_, known| *known >= effect);
        self.known.borrow_mut().insert(name.to_owned(), effect);
        effect
    }

    /// `parameters` are left out, since each use of a definition names its arguments.
    fn of_types(&self, list: &[Token], parameters: &[Name]) -> Effect {
        let (mut effect, mut index) = (Effect::Plain, 0);
        while index < list.len() && list.at(index) != ";" {
            let (start, token) = (index, &list[index]);
            index += 1;
            effect = effect.max(match token.text {
                "&" | "&&" | "*" | "fn" => {
                    index = Rule::Type.end(list, start).unwrap_or(index);
                    continue;
                }
                "#" | "pub" => {
                    index = Rule::Visibility
                        .end(list, start)
                        .unwrap_or(0)
                        .max(start + 1)
                        + usize::from(token.text == "#");
                    continue;
                }
                "dyn" | "impl" | "as" | "$" => Effect::Generic,
                "{" if token.inner().at(1) == "@" => self.of_closure(token),
                _ if token.kind == Kind::Group => self.of_types(token.inner(), parameters),
                _ if token.kind != Kind::Word || list.at(index) == ":" => continue,
                name if parameters.contains(&name) && list.at(index) != "::" => continue,
                _ => {
                    while list.at(index) == "::" && list.is(index + 1, Kind::Word) {
                        index += 2;
                    }
                    self.of_path(&list[start..index], parameters)
                }
            });
        }
        effect
    }

    fn of_path(&self, path: &[Token], parameters: &[Name]) -> Effect {
        let name = path.before(path.len());
        let is_plain = is_among(name, PLAIN);
        if is_standard_crate(path.at(0)) {
            return if is_plain || path.at(2) == "iter" {
                Effect::Plain
            } else {
                Effect::Shows
            };
        }
        let definitions = self
            .definitions
            .get(name)
            .filter(|_| !parameters.contains(&path.at(0)));
        let renamed = self.renamed.get(name).into_iter().flatten();
        if self.implemented.iter().any(|it| it == name) || self.standard.contains(name) && !is_plain
        {
            Effect::Shows
        } else if definitions.is_none() && !is_plain {
            // MIR gives a whole path to all but a parameter, and the types of the binary's root.
            if path.len() == 1 || parameters.contains(&path.at(0)) {
                Effect::Generic
            } else {
                Effect::Shows
            }
        } else {
            self.once(&format!("{name} as defined"), || {
                let defined = definitions
                    .into_iter()
                    .flatten()
                    .map(|it| self.of_definition(it.tokens));
                let effects = defined.chain(renamed.map(|original| self.of_types(original, &[])));
                effects.max().unwrap_or(Effect::Plain)
            })
        }
    }

    fn of_definition(&self, item: &[Token]) -> Effect {
        let header = if item.at(2) == "<" {
            item.after_angles(2)
        } else {
            2
        };
        let parameters = (2..header).filter(|&at| is_among(item.before(at), "< , const"));
        let parameters: Vec<Name> = parameters.map(|at| item.at(at)).collect();
        let is_fields = |token: &&Token| is_among(token.text, "( {");
        let fields: Vec<&[Token]> = match item.at(0) {
            "type" => vec![item.get(header + 1..).unwrap_or_default()],
            "enum" => item
                .inner_at(item.len() - 1)
                .iter()
                .filter(is_fields)
                .map(Token::inner)
                .collect(),
            _ => item
                .iter()
                .skip(header)
                .filter(is_fields)
                .map(Token::inner)
                .collect(),
        };
        let effects = fields
            .into_iter()
            .map(|list| self.of_types(list, &parameters));
        effects.max().unwrap_or(Effect::Plain)
    }

    fn of_closure(&self, name: &Token) -> Effect {
        let span = name.inner()[2..].spelled();
        let closure = self
            .functions
            .iter()
            .filter(|it| it.closure() == Some(&span));
        let captures = closure.map(|printed| {
            let captures = Function::parse(printed).captures;
            let effects = captures
                .iter()
                .map(|capture| self.effect(capture.type_name));
            effects.max().unwrap_or(Effect::Plain)
        });
        captures.max().unwrap_or(Effect::Generic)
    }
}
