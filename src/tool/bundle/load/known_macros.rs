//! The macros that have been met so far, and the imports that may lead to them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::rc::Rc;

use crate::bundle::macros::{Macro, TextualScope};
use crate::bundle::rustc::procedural::{Form, ProcMacro};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{visit_lists, Name, Token, Tokens};
use crate::bundle::syntax::{attribute, is_among};
use crate::project::dependencies::PackageId;

/// A `macro_rules!`.
pub(super) struct Definition {
    /// `None` for the binary.
    pub library: Option<PackageId>,
    pub rules: Vec<Token>,
    pub is_exported: bool,
    /// What the judge must find true for it to exist, as code.
    pub conditions: Vec<String>,
    /// Whether it asks for a feature, a variable or a file that its caller names.
    pub has_open_question: bool,
}

/// What the path of a call, an attribute or a derive stands for.
#[derive(Clone)]
pub(super) enum Meaning {
    Standard(Name),
    /// Of several, the last that the judge leaves in counts.
    Rules(Vec<Rc<Definition>>),
    Procedural(Rc<ProcMacro>),
    /// The judge provides it, or it has not been met yet.
    Unknown,
}

/// A macro's path that textual scope does not explain.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Query {
    /// The modules around it, from the root of its crate.
    pub modules: Vec<Name>,
    pub path: Vec<Name>,
    pub form: Form,
}

pub(super) struct Import {
    pub path: Vec<Name>,
    pub is_in_block: bool,
}

/// One crate's view of the macros.
#[derive(Default)]
pub(super) struct KnownMacros {
    pub textual: TextualScope<Rc<Definition>>,
    /// Those of the module at hand and of its blocks, by the names that they bind.
    pub imports: TextualScope<Import>,
    /// All of the crate's own, since an import may reach one that is out of scope.
    pub own: HashMap<Name, Vec<Rc<Definition>>>,
    /// Each macro with this crate's conditions applied. The entry keeps its key's address in use.
    pub compiled: HashMap<*const Definition, (Rc<Definition>, Rc<Macro>)>,
    /// What each query was taken to mean in this reading of the crate.
    pub assumed: RefCell<BTreeMap<Query, Meaning>>,
    /// What the resolver has said after earlier readings.
    pub resolved: BTreeMap<Query, Meaning>,
}

impl Definition {
    pub fn new(
        library: Option<PackageId>,
        attributes: &[Token],
        rules: &[Token],
        conditions: Vec<String>,
    ) -> Rc<Definition> {
        let export = attribute::find(attributes, "macro_export");
        let mut rules = rules.to_vec();
        if export.is_some_and(|it| it.mentions("local_inner_macros")) {
            visit_lists(&mut rules, &mut call_through_crate);
        }
        let mut has_open_question = false;
        rules.visit(&mut |list, index| {
            let asks = "env option_env include include_str include_bytes";
            let is_open_call =
                is_among(list.at(index), asks) && list.inner_at(index + 2).mentions("$");
            // A test among a repetition, as in `all(feature = "a", $($b),*)`, waits for the call too.
            let is_test = list.at(index) == "feature" && list.at(index + 1) == "=";
            has_open_question |= is_open_call || is_test && list.find(0, "$") < list.len();
        });
        Rc::new(Definition {
            library,
            rules,
            is_exported: export.is_some(),
            conditions,
            has_open_question,
        })
    }

    /// Whether either could stand for the other.
    pub fn is_like(&self, other: &Definition) -> bool {
        (self.library, &self.conditions) == (other.library, &other.conditions)
            && self.rules.spelled() == other.rules.spelled()
    }
}

impl Meaning {
    pub fn is_like(&self, other: &Meaning) -> bool {
        match (self, other) {
            (Meaning::Rules(own), Meaning::Rules(others)) => {
                own.len() == others.len() && own.iter().zip(others).all(|(a, b)| a.is_like(b))
            }
            (Meaning::Procedural(own), Meaning::Procedural(other)) => Rc::ptr_eq(own, other),
            _ => matches!((self, other), (Meaning::Unknown, Meaning::Unknown)),
        }
    }
}

/// What `local_inner_macros` means: each bare `name!` is `$crate::name!`.
fn call_through_crate(list: &mut Vec<Token>) {
    for index in (0..list.len()).rev() {
        if list.is_call(index) && !matches!(list.before(index), "::" | "$") {
            let mut path = snippet("$crate::", list[index].origin);
            path[0].lead = mem::take(&mut list[index].lead);
            list.splice(index..index, path);
        }
    }
}
