//! Which macro a path means, while its crate is still being read.
//!
//! The resolver needs a whole crate, and a crate is whole only once its macros are known. But most
//! names are in textual scope or belong to just one macro, and need no resolving. So a reading
//! assumes that, and notes what it assumed. If the finished crate shows a name to be shared,
//! renamed or defined later, the resolver answers, and the crate is read again.

use std::rc::Rc;

use super::crates::{anchor, anchored_package, Crate};
use super::known_macros::{Definition, Meaning, Query};
use super::walk::Walker;
use crate::bundle::resolve::{Found, Graph, NodeId, Unit};
use crate::bundle::rustc::procedural::{Form, ProcMacro};
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Kind, Name, Token};
use crate::bundle::syntax::{is_among, is_prelude_macro, is_standard_crate};
use crate::project::dependencies::PackageId;

/// The derives and attributes of the prelude that a procedural macro may share its name with.
const BUILT_IN: &str = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd \
    allow cfg cold deprecated doc inline path repr test";

impl Walker<'_, '_> {
    /// What the macro of a call, such as `a::b!(…)`, is.
    pub(super) fn callee(&self, call: &[Token]) -> Meaning {
        self.meaning(&call[..call.len() - 2], Form::Function)
    }

    /// Whether a call can be of a macro whose name passes the test. Asking that first spares the
    /// crate a second reading for the sake of an answer that does not matter.
    pub(super) fn may_be(&self, call: &[Token], test: impl Fn(Name) -> bool) -> bool {
        let name = call[call.len() - 3].name();
        test(name) || self.loader.aliases.contains(name)
    }

    pub(super) fn meaning(&self, written: &[Token], form: Form) -> Meaning {
        let words = written.iter().filter(|token| token.kind == Kind::Word);
        let written: Vec<Name> = words.map(Token::name).collect();
        let in_scope =
            (self.macros.textual).candidates(&written, |it| it.is_implied_by(&self.conditions));
        let in_scope = self.possible(in_scope);
        let Some((&first, rest)) = written.split_first() else {
            return Meaning::Unknown;
        };
        if form == Form::Function && !in_scope.is_empty() {
            return Meaning::Rules(in_scope);
        }
        let import = self.macros.imports.all(first).last();
        let mut path = import.map_or(written.clone(), |it| [&it.path, rest].concat());
        path.retain(|&segment| segment != "::");
        let name = path.last().copied().unwrap_or(first);
        if path.len() > 1
            && is_standard_crate(path[0])
            && (rest.len() == 1 || is_prelude_macro(name))
        {
            return Meaning::Standard(name);
        }
        let is_built_in = rest.is_empty() && (is_prelude_macro(first) || is_among(first, BUILT_IN));
        let assumed = || match is_built_in && import.is_none() {
            true => Meaning::Unknown,
            false => self.only_macro(&path, form),
        };
        // The resolver is asked about modules, which know nothing of the imports in their blocks.
        let is_local = import.is_some_and(|it| it.is_in_block);
        let query = Query {
            modules: self.modules.clone(),
            path: if is_local { path.clone() } else { written },
            form,
        };
        let meaning = self
            .macros
            .resolved
            .get(&query)
            .cloned()
            .unwrap_or_else(|| {
                let meaning = assumed();
                let mut assumptions = self.macros.assumed.borrow_mut();
                assumptions.entry(query).or_insert(meaning.clone());
                meaning
            });
        let otherwise = match is_built_in {
            true => Meaning::Standard(first),
            false => Meaning::Unknown,
        };
        match meaning {
            Meaning::Rules(all) => Some(self.possible(&all))
                .filter(|it| !it.is_empty())
                .map_or(otherwise, Meaning::Rules),
            Meaning::Unknown => otherwise,
            meaning => meaning,
        }
    }

    /// Those that the conditions around the code at hand do not rule out.
    fn possible(&self, definitions: &[Rc<Definition>]) -> Vec<Rc<Definition>> {
        let is_absent =
            |it: &Definition| !it.conditions.is_empty() && self.conditions.contains(&it.absence());
        definitions
            .iter()
            .filter(|it| !is_absent(it))
            .cloned()
            .collect()
    }

    /// The macro that the path ends in, if only one of that name is within its reach.
    fn only_macro(&self, path: &[Name], form: Form) -> Meaning {
        let (Some(&first), Some(&name)) = (path.first(), path.last()) else {
            return Meaning::Unknown;
        };
        let named = self.externs.get(first).copied().filter(|_| path.len() > 1);
        let library = anchored_package(first).or(named);
        if library.is_some_and(|id| self.loader.dependencies.nodes[id].is_provided) {
            return Meaning::Unknown;
        }
        let (rules, procedural) = self.namesakes(name, form, library);
        match (&rules[..], &procedural[..]) {
            ([_], []) => Meaning::Rules(rules),
            ([], [only]) => Meaning::Procedural(only.clone()),
            _ => Meaning::Unknown,
        }
    }

    /// The macros of this name that a path into `library`, or else any path, can lead to.
    pub(super) fn namesakes(
        &self,
        name: Name,
        form: Form,
        library: Option<PackageId>,
    ) -> (Vec<Rc<Definition>>, Vec<Rc<ProcMacro>>) {
        let exported = self.loader.exported_macros.get(name).into_iter().flatten();
        let own = self.macros.own.get(name).filter(|_| library.is_none());
        let rules = own.into_iter().flatten().chain(exported);
        let mut rules: Vec<_> = rules.filter(|_| form == Form::Function).cloned().collect();
        let mut procedural = self.loader.procedural.named(name).to_vec();
        if !rules.is_empty() || !procedural.is_empty() {
            let reach = self
                .loader
                .dependencies
                .closure(library.unwrap_or(self.package));
            rules.retain(|it| it.library.map_or(true, |id| reach.contains(&id)));
            procedural.retain(|it| it.form == form && reach.contains(&it.package()));
        }
        (rules, procedural)
    }

    /// Resolves the paths about which this reading of the crate may have assumed too much. Returns
    /// whether it did, so that the crate must be read again.
    pub(super) fn corrects_assumptions(&mut self, read: &Crate) -> bool {
        let mut doubtful = self.macros.assumed.take();
        doubtful.retain(|query, assumed| {
            let name = query.path.last().copied().unwrap_or_default();
            let (rules, procedural) = self.namesakes(name, query.form, None);
            let expected = usize::from(!matches!(assumed, Meaning::Unknown));
            self.loader.aliases.contains(name) || rules.len() + procedural.len() != expected
        });
        if doubtful.is_empty() {
            return false;
        }
        let reach = self.loader.dependencies.closure(self.package);
        let libraries = self.loader.libraries.iter();
        let libraries = libraries.filter(|library| reach.contains(&library.package));
        let stubs = self.loader.procedural.stubs();
        let stubs = stubs.iter().map(|(id, tokens)| Unit {
            tokens,
            anchor: anchor(*id),
            ..Unit::default()
        });
        let units = libraries.chain([read]).map(Crate::unit).chain(stubs);
        let graph = Graph::of_crates(units.collect());
        let mut was_wrong = false;
        for (query, assumed) in doubtful {
            let meaning = self.resolve(&graph, graph.anchors[read.unit().anchor], &query);
            was_wrong |= !meaning.is_like(&assumed);
            self.macros.resolved.insert(query, meaning);
        }
        was_wrong
    }

    fn resolve(&self, graph: &Graph, root: NodeId, query: &Query) -> Meaning {
        let module = query.modules.iter().fold(root, |module, &name| {
            let mut bound = graph.bindings.get(&(module, name)).into_iter().flatten();
            *bound
                .find(|&&id| graph.kind(id) == ItemKind::Module)
                .unwrap_or(&module)
        });
        let mut definitions = Vec::new();
        for id in graph.macros_at(module, &query.path) {
            let (node, item) = (&graph.nodes[id], graph.nodes[id].item);
            let library = anchored_package(graph.units[&node.crate_root].anchor);
            let mut procedural = self.loader.procedural.named(item.name()).iter();
            match procedural.find(|it| Some(it.package()) == library) {
                Some(found) if found.form == query.form => {
                    return Meaning::Procedural(found.clone())
                }
                None if query.form == Form::Function => {
                    let around = graph.ancestors(id).map(Found::item);
                    let conditions = around.flat_map(|it| graph.conditions(&it)).collect();
                    definitions.push(Definition::new(
                        library,
                        item.tokens,
                        item.rules(),
                        conditions,
                        &self.config,
                    ));
                }
                _ => {}
            }
        }
        match definitions.is_empty() {
            true => Meaning::Unknown,
            false => Meaning::Rules(definitions),
        }
    }
}
