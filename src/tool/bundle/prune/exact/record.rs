//! What the last full run for a binary kept, so that the runs after it are quick.
//!
//! After an edit the same items are kept, and proved again, since new code may mean one that was
//! dropped. The original is slow to compile, so its *outline* takes its place: every declaration,
//! but only the bodies that were kept. A call means the same in both, as bodies have no say in
//! that. The outline has other stubs than the bundle, so the proof fails if one of them is reached.

use std::collections::HashSet;

use super::bounds::waivable;
use super::probe;
use super::pruner::{program, Obstacle, Pruner, STUB};
use super::selection::Selection;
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

    pub fn write(code: &Body, selection: &Selection, faulty: &HashSet<Origin>, pruner: &Pruner) {
        let keys = item_keys(&pruner.graph);
        let (_, live) = pruner.cut(&selection.cuts(&pruner.graph), &selection.waived, STUB);
        let list = |has: &dyn Fn(&NodeId) -> bool| {
            Json::Array(
                (0..keys.len())
                    .filter(has)
                    .map(|id| keys[id].as_str().into())
                    .collect(),
            )
        };
        let faulty = faulty
            .iter()
            .flat_map(|it| [it.file, it.line])
            .map(Json::from);
        let record = Json::object([
            (
                "program",
                program_key(code, pruner.compiler)
                    .to_string()
                    .as_str()
                    .into(),
            ),
            (
                "instantiated",
                list(&|id| selection.instantiated.contains(id)),
            ),
            ("restored", list(&|id| selection.restored.contains(id))),
            ("kept", list(&|&id| live[id])),
            (
                "waived",
                Json::Array(
                    selection
                        .waived
                        .iter()
                        .map(|it| Key::of(it).to_string().as_str().into())
                        .collect(),
                ),
            ),
            ("faulty", Json::Array(faulty.collect())),
        ]);
        pruner.compiler.cache.write(place(pruner.compiler), &record);
    }

    /// The lines for which macro calls were left as they are.
    pub fn faulty(&self) -> HashSet<Origin> {
        let number = |json: &Json| json.as_f64().unwrap_or_default() as u32;
        let pairs = self.0["faulty"].items().chunks_exact(2);
        pairs
            .map(|pair| Origin {
                file: number(&pair[0]),
                line: number(&pair[1]),
            })
            .collect()
    }

    /// The pruned code, if `code` needs no more of its libraries than the recorded program did.
    pub fn reuse(
        &self,
        code: &Body,
        pruner: &Pruner,
        fits: impl Fn(&Body) -> bool,
    ) -> Result<Option<Body>, Obstacle> {
        let (graph, compiler) = (&pruner.graph, pruner.compiler);
        let keys = item_keys(graph);
        let nodes = |list: &str| -> HashSet<NodeId> {
            let known: HashSet<String> = HashSet::from_iter(strings(&self.0[list]));
            (0..keys.len())
                .filter(|&id| known.contains(&keys[id]))
                .collect()
        };
        let (instantiated, restored, kept) =
            (nodes("instantiated"), nodes("restored"), nodes("kept"));
        let (known, mut waived) = (
            strings(&self.0["waived"]),
            HashSet::from_iter(waivable(graph).into_keys()),
        );
        waived.retain(|bound| known.contains(&Key::of(bound).to_string()));
        let selection = Selection {
            instantiated,
            restored,
            waived,
        };
        let mut cuts = selection.cuts(graph);
        let (pruned, live) = pruner.cut(&cuts, &selection.waived, STUB);
        // The expansion of an item that was not kept has never been compared with its call.
        let is_new = |id: NodeId| {
            let is_path = matches!(graph.kind(id), ItemKind::Use | ItemKind::Module);
            live[id] && !kept.contains(&id) && !is_path && graph.library(id).is_some()
        };
        let key = program_key(code, compiler);
        let is_same = self.0["program"].as_str() == Some(&key.to_string());
        if (0..keys.len()).any(is_new) || !is_same && !fits(&pruned) {
            return Ok(None);
        }
        let proof = Key::of((key, pruned.tokens.spelled()));
        if compiler.cache.read(proof).is_none() {
            cuts.dropped.clear();
            let mut probes = pruner.probes(&pruner.cut(&cuts, &HashSet::new(), "{ loop {} }").0);
            probes.extend(pruner.probes(&pruned));
            let compiled = probe::compile(&probes, compiler, false)?;
            let (outlines, bundles) = compiled.split_at(compiled.len() / 2);
            for pair in outlines.iter().zip(bundles) {
                let (Ok(outline), Ok(bundle)) = pair else {
                    return Ok(None);
                };
                if program(outline)?
                    .first_difference(&program(bundle)?)
                    .is_some()
                {
                    return Ok(None);
                }
            }
            note_proof(code, &pruned, compiler);
        }
        Ok(Some(pruned))
    }
}

/// Spares the next run all compiling, if nothing is edited.
pub fn note_proof(code: &Body, pruned: &Body, compiler: &Compiler) {
    let proof = Key::of((program_key(code, compiler), pruned.tokens.spelled()));
    compiler.cache.write(proof, &"proved");
}

/// A record is only a proposal, so each takes the place of the last.
fn place(compiler: &Compiler) -> Key {
    Key::of(("pruned", &compiler.binary.source, &compiler.judge.name))
}

fn program_key(code: &Body, compiler: &Compiler) -> Key {
    let system = compiler.judge.system.map(|system| system.triple());
    Key::of((code.tokens.spelled(), compiler.fingerprint(), system))
}

/// A key stands for an item's code, and the headers of the items around it.
fn item_keys(graph: &Graph) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for node in &graph.nodes {
        let code = match node.item.kind {
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait => node.item.header(),
            _ => node.item.tokens,
        };
        keys.push(Key::of((keys.get(node.parent), code.spelled())).to_string());
    }
    keys
}
