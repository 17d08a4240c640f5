//! The macros that have been met so far, and the imports that may lead to them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::rc::Rc;

use super::cfg::Config;
use crate::bundle::macros::{Macro, TextualScope};
use crate::bundle::rustc::procedural::{Form, ProcMacro};
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::token::{visit_lists, Name, Token, Tokens};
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
        config: &Config,
    ) -> Rc<Definition> {
        let export = attribute::find(attributes, "macro_export");
        let mut rules = rules.to_vec();
        if export.is_some_and(|it| it.mentions("local_inner_macros")) {
            visit_lists(&mut rules, &mut call_through_crate);
        }
        let (mut settled, mut has_open_question) = (rules.clone(), false);
        config.settle(&mut settled, false);
        settled
            .visit(&mut |list, index| has_open_question |= is_open_question(list, index, config));
        Rc::new(Definition {
            library,
            rules,
            is_exported: export.is_some(),
            conditions,
            has_open_question,
        })
    }

    /// Whether it exists wherever all these conditions hold.
    pub fn is_implied_by(&self, conditions: &[String]) -> bool {
        self.conditions.iter().all(|own| conditions.contains(own))
    }

    /// The condition under which it does not exist.
    pub fn absence(&self) -> String {
        format!("not(all({}))", self.conditions.join(", "))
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

/// Whether the word at `index`, in a macro's rules or arguments, may become part of a question to
/// Cargo. Complete tests of features have been answered before.
pub(super) fn is_open_question(tokens: &[Token], index: usize, config: &Config) -> bool {
    let word = tokens.at(index);
    // The name of such a macro can be passed to another.
    let is_incomplete = || match tokens.is_call(index) {
        true => tokens.inner_at(index + 2).mentions("$"),
        false => tokens.before(index) != "::" && tokens.at(index + 1) != "::",
    };
    matches!(
        word,
        "env" | "option_env" | "include" | "include_str" | "include_bytes"
    ) && is_incomplete()
        || word == "feature"
        || config.is_cargos(tokens, index)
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
