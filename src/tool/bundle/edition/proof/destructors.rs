//! Whether it can matter when a value is dropped, or whether that only frees memory.
//!
//! A type is plain if all that it owns is. It is known by its name alone, so every definition of
//! that name must be plain. Whatever is unknown is not: a type parameter, a trait object, a type of
//! the judge's crates.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use crate::bundle::rustc::mir::{Function, Printed};
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::item::Item;
use crate::bundle::syntax::lexer::lex;
use crate::bundle::syntax::token::{keep, Kind, Name, Token, Tokens};
use crate::bundle::syntax::{is_among, is_standard_crate};

/// The types of `std` that are plain if their parameters are. So are the adapters in `std::iter`.
/// `Rc` is not, since its count can be read.
const PLAIN: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    Box Vec VecDeque BinaryHeap LinkedList HashMap HashSet BTreeMap BTreeSet String PathBuf \
    OsString CString Cow Option Result ControlFlow Infallible Error Cell RefCell Reverse Wrapping \
    Range RangeInclusive PhantomData NonNull IntoIter IntoKeys IntoValues Iter IterMut Chars Split \
    SplitWhitespace SplitAsciiWhitespace Lines BufReader Stdin Stdout ParseIntError ParseFloatError";

#[derive(Default)]
pub struct Destructors<'a> {
    /// Each `struct`, `enum` and `type`.
    definitions: HashMap<Name, Vec<&'a [Token]>>,
    /// The types with a `Drop`, and the names that an import may give to one that is not plain.
    doubtful: HashSet<&'a str>,
    functions: &'a [Printed<'a>],
    known: RefCell<HashMap<String, bool>>,
}

impl<'a> Destructors<'a> {
    /// `implemented` names the types with a `Drop`, and `functions` has the crate's closures.
    pub fn new(code: &'a [Token], implemented: &'a str, functions: &'a [Printed]) -> Self {
        let mut found = Destructors {
            doubtful: implemented.split_whitespace().collect(),
            functions,
            ..Destructors::default()
        };
        let mut define = |name, tokens| found.definitions.entry(name).or_default().push(tokens);
        code.visit(&mut |list, index| match list.at(index) {
            "struct" | "enum" | "type" => {
                define(list.at(index + 1), Item::first(&list[index..]).tokens)
            }
            "use" => {
                for leaf in Item::first(&list[index..]).leaves() {
                    let is_standard = leaf.path.iter().take(2).any(|it| is_standard_crate(it));
                    let is_renamed = leaf.path.last().copied() != leaf.name;
                    let is_doubtful =
                        |name: &Name| is_renamed || is_standard && !is_among(name, PLAIN);
                    found.doubtful.extend(leaf.name.filter(is_doubtful));
                }
            }
            _ => {}
        });
        found
    }

    /// For a type as MIR prints it.
    pub fn is_plain(&self, type_name: &str) -> bool {
        if let Some(&known) = self.known.borrow().get(type_name) {
            return known;
        }
        let read = lex(keep(type_name), 0);
        let is_plain = read.is_ok_and(|it| self.are_plain(&it.tokens, &[], &mut HashSet::new()));
        self.known
            .borrow_mut()
            .insert(type_name.to_owned(), is_plain);
        is_plain
    }

    /// `parameters` are passed over, since each use of a definition names its arguments. So are
    /// the definitions that have been `seen`.
    fn are_plain(&self, list: &[Token], parameters: &[Name], seen: &mut HashSet<Name>) -> bool {
        let mut index = 0;
        while index < list.len() && list.at(index) != ";" {
            let (start, token) = (index, &list[index]);
            index += 1;
            match token.text {
                "&" | "&&" | "*" | "fn" => {
                    // The grammar does not know a closure's name.
                    index = (Rule::Type.end(list, start)).unwrap_or(list.find(index, ","))
                }
                "pub" => index = Rule::Visibility.end(list, start).unwrap_or(index),
                "#" => index += 1,
                "$" => return false,
                "{" if !self.is_plain_closure(token) => return false,
                "(" | "[" if !self.are_plain(token.inner(), parameters, seen) => return false,
                _ if token.kind != Kind::Word || list.at(index) == ":" => {}
                name if parameters.contains(&name) && list.at(index) != "::" => {}
                _ => {
                    while list.at(index) == "::" && list.is(index + 1, Kind::Word) {
                        index += 2;
                    }
                    if parameters.contains(&token.text)
                        || !self.is_plain_path(&list[start..index], seen)
                    {
                        return false;
                    }
                }
            }
        }
        true
    }

    fn is_plain_path(&self, path: &[Token], seen: &mut HashSet<Name>) -> bool {
        let name = path.before(path.len());
        match self.definitions.get(name) {
            _ if is_standard_crate(path.at(0)) => is_among(name, PLAIN) || path.at(2) == "iter",
            _ if self.doubtful.contains(name) => false,
            Some(all) => !seen.insert(name) || all.iter().all(|it| self.is_plain_item(it, seen)),
            None => path.len() == 1 && is_among(name, PLAIN),
        }
    }

    fn is_plain_item(&self, item: &[Token], seen: &mut HashSet<Name>) -> bool {
        let header = if item.at(2) == "<" {
            item.after_angles(2)
        } else {
            2
        };
        let parameters = (2..header).filter(|&at| is_among(item.before(at), "< , const"));
        let parameters: Vec<Name> = parameters.map(|at| item.at(at)).collect();
        let rest = item.get(header..).unwrap_or_default();
        let groups = match item.at(0) {
            // An associated type that is only declared could be anything.
            "type" => return rest.at(0) == "=" && self.are_plain(rest, &parameters, seen),
            "enum" => item.inner_at(item.len() - 1),
            _ => rest,
        };
        let mut fields = groups.iter().filter(|token| is_among(token.text, "( {"));
        fields.all(|group| self.are_plain(group.inner(), &parameters, seen))
    }

    /// Its name is like `{closure@main.rs:4:9: 4:11}`. One of another crate is unknown.
    fn is_plain_closure(&self, name: &Token) -> bool {
        let span = name.inner().get(2..).unwrap_or_default().spelled();
        let closures = self
            .functions
            .iter()
            .filter(|it| it.closure() == Some(&span));
        let mut closures = closures.map(|it| Function::parse(it).captures).peekable();
        closures.peek().is_some() && closures.flatten().all(|it| self.is_plain(it.type_name))
    }
}
