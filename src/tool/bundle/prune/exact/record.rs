//! What the last full run for a binary kept, so that the runs after it are quick.
//!
//! After an edit the same items are kept, and proved again, since new code may mean one that was
//! dropped. The original is slow to compile, so its *outline* takes its place: every declaration,
//! but only the bodies that were kept. A call means the same in both, as bodies have no say in that.

use std::collections::HashSet;
use std::thread;

use super::assertions;
use super::bounds::waivable;
use super::dissolve::dissolved;
use super::probe::Probe;
use super::proof::{
    program, reached_by_all, reached_from_json, reached_to_json, Obstacle, Reached,
};
use super::pruner::Pruner;
use super::selection::Selection;
use super::tidy::tidied;
use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::parallel::side_by_side;
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{keep, Body, Origin, Tokens};
use crate::cli::json::Json;
use crate::project::cache::Key;
use crate::project::package::strings;

/// Code that is pruned exactly.
pub struct Exact {
    pub code: Body,
    /// `None` if some function could not be compared.
    pub reached: Option<Reached>,
}

/// Lists of keys, which stay the same when the items around them change.
pub struct Record(Json);

impl Record {
    pub fn read(compiler: &Compiler) -> Option<Record> {
        compiler.cache.read_json(place(compiler)).map(Record)
    }

    /// `kept` tells of each node whether it is live.
    pub fn write(
        selection: &Selection,
        kept: &[bool],
        faulty: &HashSet<Origin>,
        pruner: &Pruner,
    ) -> Record {
        let keys = item_keys(pruner.graph);
        let text = |key: Key| Json::from(key.to_string());
        let list = |ids: &HashSet<NodeId>| Json::from_iter(ids.iter().map(|&id| text(keys[id])));
        let kept = (0..keys.len()).filter(|&id| kept[id]).collect();
        let waived = selection.waived.iter().map(Key::of).map(text);
        let tidyings = selection.tidyings.iter().map(|&it| Json::from(it));
        let faulty = faulty.iter().flat_map(|it| [it.file, it.line]);
        let record = Json::object([
            ("instantiated", list(&selection.instantiated)),
            ("restored", list(&selection.restored)),
            ("kept", list(&kept)),
            ("waived", Json::Array(waived.collect())),
            ("tidyings", Json::Array(tidyings.collect())),
            ("dissolved", selection.dissolved.iter().copied().collect()),
            ("drops_assertions", selection.drops_assertions.into()),
            ("faulty", Json::Array(faulty.map(Json::from).collect())),
        ]);
        pruner.compiler.cache.write(place(pruner.compiler), &record);
        Record(record)
    }

    fn numbers(&self, list: &str) -> Vec<u32> {
        let numbers = self.0[list].items().iter().filter_map(Json::as_f64);
        numbers.map(|number| number as u32).collect()
    }

    /// Tells which keys a list has.
    fn keys(&self, list: &str) -> impl Fn(Key) -> bool {
        let known: HashSet<String> = HashSet::from_iter(strings(&self.0[list]));
        move |key| known.contains(&key.to_string())
    }

    /// The lines for which macro calls were left as they are.
    pub fn faulty(&self) -> HashSet<Origin> {
        let origin = |pair: &[u32]| Origin {
            file: pair[0],
            line: pair[1],
        };
        self.numbers("faulty").chunks_exact(2).map(origin).collect()
    }

    /// An outline as it must be to compare with the pruned code.
    pub fn matched(&self, outline: Body, compiler: &Compiler) -> Body {
        match self.0["drops_assertions"].as_bool() {
            Some(true) => assertions::silenced(&outline, compiler),
            _ => outline,
        }
    }

    fn selection(&self, graph: &Graph, keys: &[Key]) -> Selection {
        let nodes = |list: &str| {
            let is_listed = self.keys(list);
            HashSet::from_iter((0..keys.len()).filter(|&id| is_listed(keys[id])))
        };
        let (is_waived, bounds) = (self.keys("waived"), waivable(graph).into_keys());
        let tidyings = self.numbers("tidyings").into_iter();
        Selection {
            instantiated: nodes("instantiated"),
            restored: nodes("restored"),
            waived: bounds.filter(|it| is_waived(Key::of(it))).collect(),
            tidyings: tidyings.map(|it| it as usize).collect(),
            dissolved: strings(&self.0["dissolved"])
                .into_iter()
                .map(keep)
                .collect(),
            drops_assertions: self.0["drops_assertions"].as_bool() == Some(true),
        }
    }

    /// The pruned code, if `code` needs no more of its libraries than the recorded program did.
    pub fn reuse(
        &self,
        code: &Body,
        pruner: &Pruner,
        fits: impl Fn(&Body) -> bool,
    ) -> Result<Option<Exact>, Obstacle> {
        let (graph, compiler, keys) = (pruner.graph, pruner.compiler, item_keys(pruner.graph));
        let selection = self.selection(graph, &keys);
        let cuts = selection.cuts(graph);
        let prune = || {
            let (pruned, live) = pruner.cut(&cuts, &selection);
            let pruned = tidied(pruned, &selection.tidyings, pruner.all);
            let pruned = dissolved(&pruned, &selection.dissolved, pruner.all);
            match selection.drops_assertions {
                true => (assertions::dropped(&pruned, pruner.all, compiler), live),
                false => (pruned, live),
            }
        };
        if let Some(proved) = compiler.cache.read_json(self.proof(code, compiler)) {
            let (code, reached) = (prune().0, &proved["reached"]);
            let reached = (!reached.is_null()).then(|| reached_from_json(reached));
            let is_same = proved["digest"].as_str() == Some(&digest(&code));
            return Ok(is_same.then_some(Exact { code, reached }));
        }
        let configurations = pruner.flat.telling(pruner.all, &cuts.emptied);
        let outline = self.matched(pruner.outline(&cuts.emptied), compiler);
        let outlines = Probe::each(&outline, &configurations);
        let compile = |probes: &[Probe]| side_by_side(probes, |it| program(it, compiler));
        thread::scope(|scope| {
            // The outlines take longest, so they go first.
            let outlines = scope.spawn(|| compile(&outlines));
            let ((pruned, live), was_kept) = (prune(), self.keys("kept"));
            // The expansion of an item that was not kept has never been compared with its call.
            let is_new = |id: NodeId| {
                let is_path = matches!(graph.kind(id), ItemKind::Use | ItemKind::Module);
                live[id] && !was_kept(keys[id]) && !is_path && graph.library(id).is_some()
            };
            if (0..keys.len()).any(is_new) || !fits(&pruned) {
                return Ok(None);
            }
            let bundles = compile(&Probe::each(&pruned, &configurations));
            let outlines = outlines.join().expect("it only runs the compiler");
            let (mut before, mut after) = (Vec::new(), Vec::new());
            for (outline, bundle) in outlines.into_iter().zip(bundles) {
                match (outline?, bundle?) {
                    (Ok(outline), Ok(bundle)) if outline.first_difference(&bundle).is_none() => {
                        before.push(outline);
                        after.push(bundle);
                    }
                    _ => return Ok(None),
                }
            }
            let reached = Some(reached_by_all(&before, &after));
            let exact = Exact {
                code: pruned,
                reached,
            };
            self.note_proof(code, &exact, compiler);
            Ok(Some(exact))
        })
    }

    /// Spares the next run all compiling, if nothing is edited.
    pub fn note_proof(&self, code: &Body, exact: &Exact, compiler: &Compiler) {
        let note = Json::object([
            ("digest", digest(&exact.code).into()),
            (
                "reached",
                exact.reached.as_ref().map(reached_to_json).into(),
            ),
        ]);
        compiler.cache.write(self.proof(code, compiler), &note);
    }

    fn proof(&self, code: &Body, compiler: &Compiler) -> Key {
        let judge = &compiler.judge;
        let limit = judge.size_limit.map(|it| it.to_string());
        let setting = (
            compiler.fingerprint(),
            judge.system.map(|it| it.triple()),
            limit,
        );
        Key::of((digest(code), setting, self.0.to_string()))
    }
}

fn digest(code: &Body) -> String {
    Key::of(code.tokens.spelled()).to_string()
}

/// A record is only a proposal, so each takes the place of the last.
fn place(compiler: &Compiler) -> Key {
    Key::of(("pruned", &compiler.binary.source, &compiler.judge.name))
}

/// A key stands for an item's code, and the headers of the items around it.
fn item_keys(graph: &Graph) -> Vec<Key> {
    let mut keys: Vec<Key> = Vec::new();
    for node in &graph.nodes {
        let code = match node.item.kind {
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait => node.item.header(),
            _ => node.item.tokens,
        };
        keys.push(Key::of((keys.get(node.parent), code.spelled())));
    }
    keys
}
