//! Whether a name means a crate at some place, or a module, type or import has taken it.
//!
//! In most programs nothing shares a crate's name. The tokens show that at a glance, and then
//! the graph of names is never built.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::bundle::load::{anchored_package, Crate, Crates};
use crate::bundle::resolve::{Found, Graph, NodeId, Target};
use crate::bundle::syntax::token::{Kind, Name, Token, Tokens};
use crate::bundle::syntax::{is_among, is_standard_crate};
use crate::project::dependencies::PackageId;

/// What `use std::*` brings in.
const STANDARD_MODULES: &str = "alloc any arch array ascii backtrace borrow boxed cell char clone \
    cmp collections convert default env error ffi fmt fs future hash hint io iter marker mem net \
    num ops option os panic path pin prelude process ptr rc result slice str string sync task \
    thread time vec";

/// The content of each group around a piece of code, from its crate's root inwards.
pub type Surroundings<'a> = [&'a [Token]];

/// For each item that has taken a name, the conditions that it stands under.
pub type Rivals = Vec<Vec<String>>;

pub struct Scopes<'a> {
    crates: &'a Crates,
    /// The words that stand somewhere as a declaration's name might.
    declarable: HashSet<Name>,
    graph: OnceCell<Graph<'a>>,
}

impl<'a> Scopes<'a> {
    /// `names` are all that will be asked about.
    pub fn new(crates: &'a Crates, names: &HashSet<Name>) -> Self {
        let standard = STANDARD_MODULES.split_ascii_whitespace();
        let mut declarable: HashSet<Name> = standard.filter(|&name| name != "alloc").collect();
        for each in crates.all() {
            each.body.tokens.visit(&mut |list, index| {
                let is_use = matches!(list.before(index), "." | "crate" | "let" | "fn" | "$")
                    || matches!(list.at(index + 1), "!" | ".")
                    || list.at(index + 1) == "::" && !list.inner_at(index + 2).mentions("self");
                if list.is(index, Kind::Word) && !is_use && names.contains(list[index].name()) {
                    declarable.insert(list[index].name());
                }
            });
        }
        let graph = OnceCell::new();
        Scopes {
            crates,
            declarable,
            graph,
        }
    }

    fn graph(&self) -> &Graph<'a> {
        let units = || self.crates.all().map(Crate::unit).collect();
        self.graph.get_or_init(|| Graph::of_crates(units()))
    }

    /// The graph and the innermost scope, if anything at all may have this name.
    fn scope(&self, around: &Surroundings, name: Name) -> Option<(&Graph<'a>, NodeId)> {
        let graph = self.declarable.contains(name).then(|| self.graph())?;
        Some((graph, innermost(graph, around)?))
    }

    /// What hides the crate of this name. `is_imported` is for the start of a path that imports
    /// the same name, as in `use dsu::dsu`, since an import does not see itself.
    pub fn of_crate(&self, around: &Surroundings, name: Name, is_imported: bool) -> Rivals {
        let Some((graph, scope)) = self.scope(around, name) else {
            return Vec::new();
        };
        let mut rivals = crate_rivals(graph, scope, name);
        rivals.retain(|found| !(is_imported && imports_namesake(graph, found, name)));
        rivals.iter().map(|found| graph.conditions(found)).collect()
    }

    /// Whether an import hides the macro of this name that `#[macro_use]` would offer.
    pub fn imports_macro(&self, around: &Surroundings, name: Name) -> bool {
        let scope = self.scope(around, name);
        scope.is_some_and(|(graph, scope)| graph.imports_macro(scope, name))
    }

    /// The library whose `#[macro_use] extern crate` gives the code this macro.
    pub fn library_offering(&self, around: &Surroundings, name: Name) -> Option<PackageId> {
        let graph = self.graph();
        let root = graph.library_offering(innermost(graph, around)?, name)?;
        anchored_package(graph.units[&root].anchor)
    }

    /// Whether the module or function around the code already imports a crate under its own name.
    pub fn imports_crate(&self, around: &Surroundings, name: Name) -> bool {
        self.scope(around, name).is_some_and(|(graph, scope)| {
            let the_crate = graph.crates_called(graph.nodes[scope].crate_root, name);
            let scopes = graph.lexical_scopes(scope);
            let bindings = scopes.filter_map(|scope| graph.bindings.get(&(scope, name)));
            let mut meanings = bindings.flatten().flat_map(|&id| graph.meanings(id));
            meanings.any(|found| the_crate.iter().any(|it| it.target == found.target))
        })
    }

    /// Whether a block around the code binds the name.
    pub fn is_in_block(&self, around: &Surroundings, name: Name) -> bool {
        let graph = self.graph();
        let scopes = innermost(graph, around).into_iter();
        let scopes = scopes.flat_map(|scope| graph.lexical_scopes(scope));
        let blocks = scopes.filter(|&scope| graph.is_block(scope));
        let mut meanings = blocks.flat_map(|block| graph.lookup(block, name, block));
        meanings.any(|found| graph.can_qualify(&found) && !imports_namesake(graph, &found, name))
    }

    /// Whether the name means something else than a crate anywhere in `each`.
    pub fn is_taken_in(&self, each: &Crate, name: Name) -> bool {
        self.scope(&[&each.body.tokens], name)
            .is_some_and(|(graph, root)| {
                let scopes = graph.scopes.values().copied();
                let mut own = scopes.filter(|&scope| graph.nodes[scope].crate_root == root);
                own.any(|scope| !crate_rivals(graph, scope, name).is_empty())
            })
    }
}

fn innermost(graph: &Graph, around: &Surroundings) -> Option<NodeId> {
    let lists = around.iter().rev().filter(|tokens| !tokens.is_empty());
    lists
        .filter_map(|tokens| graph.scopes.get(&tokens.as_ptr()))
        .copied()
        .next()
}

fn crate_rivals(graph: &Graph, scope: NodeId, name: Name) -> Vec<Found> {
    let the_crate = graph.crates_called(graph.nodes[scope].crate_root, name);
    let is_rival = |found: &Found| match found.target {
        // `use name::name` from outside is nearly always a function or a macro.
        Target::Outside(_) => !imports_namesake(graph, found, name),
        Target::Item(_) => graph.can_qualify(found),
    };
    let mut rivals = Vec::new();
    for scope in graph.lexical_scopes(scope) {
        rivals.extend(
            graph
                .lookup(scope, name, scope)
                .into_iter()
                .filter(is_rival),
        );
        if is_among(name, STANDARD_MODULES) && !is_standard_crate(name) {
            graph.through_globs(scope, scope, &|_| false, &mut |way| {
                let path = &graph.nodes[way.globs[way.globs.len() - 1]]
                    .leaf()
                    .map(|it| &it.path);
                let is_whole = path
                    .and_then(|path| path.last())
                    .is_some_and(|it| is_standard_crate(it));
                rivals.extend(is_whole.then(|| way.source.clone()));
            });
        }
        // What an inner scope binds hides the outer ones, even if it is the crate.
        if rivals
            .iter()
            .any(|found| graph.conditions(found).is_empty())
        {
            break;
        }
    }
    rivals.retain(|found| the_crate.iter().all(|it| it.target != found.target));
    rivals
}

/// Whether it is reached by an import such as `use name::name` or `use name`.
fn imports_namesake(graph: &Graph, found: &Found, name: Name) -> bool {
    let leaf = found.via.first().and_then(|&id| graph.nodes[id].leaf());
    leaf.is_some_and(|leaf| leaf.name == Some(name) && leaf.path.first() == Some(&name))
}
