//! What the last full run for a binary kept, so that the runs after it are quick.
//!
//! After an edit the same items are kept, and proved again, since new code may mean one that was
//! dropped. The original is slow to compile, so its *outline* takes its place: every declaration,
//! but only the bodies that were kept. A call means the same in both, as bodies have no say in that.

use std::collections::HashSet;
use std::thread;

use super::bounds::waivable;
use super::parallel::side_by_side;
use super::probe::Probe;
use super::proof::{program, Obstacle};
use super::pruner::Pruner;
use super::selection::Selection;
use super::tidy::tidied;
use crate::bundle::resolve::{Graph, NodeId};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{Body, Origin, Tokens};
use crate::cli::json::Json;
use crate::project::cache::Key;
use crate::project::package::strings;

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
        let list =
            |ids: &HashSet<NodeId>| Json::Array(ids.iter().map(|&id| text(keys[id])).collect());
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
        }
    }

    /// The pruned code, if `code` needs no more of its libraries than the recorded program did.
    pub fn reuse(
        &self,
        code: &Body,
        pruner: &Pruner,
        fits: impl Fn(&Body) -> bool,
    ) -> Result<Option<Body>, Obstacle> {
        let (graph, compiler, keys) = (pruner.graph, pruner.compiler, item_keys(pruner.graph));
        let selection = self.selection(graph, &keys);
        let cuts = selection.cuts(graph);
        let prune = || {
            let (pruned, live) = pruner.cut(&cuts, &selection);
            (tidied(pruned, &selection.tidyings, pruner.all), live)
        };
        if let Some(proved) = compiler.cache.read(self.proof(code, compiler)) {
            return Ok(Some(prune().0).filter(|it| digest(it) == proved));
        }
        let configurations = pruner.flat.telling(pruner.all, &cuts.emptied);
        let outlines = Probe::each(&pruner.outline(&cuts.emptied), &configurations);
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
            for (outline, bundle) in outlines.into_iter().zip(bundles) {
                match (outline?, bundle?) {
                    (Ok(outline), Ok(bundle)) if outline.first_difference(&bundle).is_none() => {}
                    _ => return Ok(None),
                }
            }
            self.note_proof(code, &pruned, compiler);
            Ok(Some(pruned))
        })
    }

    /// Spares the next run all compiling, if nothing is edited.
    pub fn note_proof(&self, code: &Body, pruned: &Body, compiler: &Compiler) {
        let proof = self.proof(code, compiler);
        compiler.cache.write(proof, &digest(pruned));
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
