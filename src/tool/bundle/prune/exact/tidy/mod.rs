//! Shortens pruned libraries in ways that take more than dropping items.
//!
//! Each step is a guess that is nearly always right, and is used only if the proof still holds.

mod calls;
mod imports;
mod markers;
mod rules;
mod spelling;
mod stubs;

use super::configuration::Configuration;
use super::liveness::prune_in_each;
use super::proof::{Obstacle, Proof};
use super::pruner::drop_inline;
use crate::bundle::prune::rebuild::rebuild;
use crate::bundle::resolve::{Graph, NodeId, ROOT};
use crate::bundle::syntax::grammar::Rule;
use crate::bundle::syntax::item::ItemKind;
use crate::bundle::syntax::token::{visit_lists, Body, Token, Tokens};

/// The most tokens in a body that needs no hint. ChaCha's vector code, which is the hard case for
/// the optimiser, was no slower with 60.
const INLINED_TOKENS: usize = 40;

type Step = fn(&Body, &[Configuration]) -> Body;

const STEPS: [Step; 9] = [
    rules::without_unused,
    calls::written_out,
    markers::without_empty_bounds,
    markers::with_blanket_impls,
    stubs::as_defaults,
    without_hints,
    imports::merged,
    spelling::with_self,
    spelling::without_last_commas,
];

/// The code after all the steps that keep the program, and their numbers.
pub fn as_far_as_proved(
    code: &Body,
    all: &[Configuration],
    proof: &Proof,
) -> Result<(Body, Vec<usize>), Obstacle> {
    let (mut best, numbers) = ((code.clone(), Vec::new()), Vec::from_iter(0..STEPS.len()));
    // All at once, or else one by one.
    for more in [&numbers[..]].into_iter().chain(numbers.chunks(1)) {
        if best.1 == numbers {
            break;
        }
        let steps = [&best.1, more].concat();
        let shorter = tidied(code.clone(), &steps, all);
        if shorter.tokens.spelled() == best.0.tokens.spelled() || proof.compare(&shorter)?.is_ok() {
            best = (shorter, steps);
        }
    }
    Ok(best)
}

/// The code after the steps with these numbers, without what they leave unused.
pub fn tidied(code: Body, steps: &[usize], all: &[Configuration]) -> Body {
    if steps.is_empty() {
        return code;
    }
    let steps = steps.iter().map(|&number| STEPS[number]);
    prune_in_each(&steps.fold(code, |code, step| step(&code, all)), all)
}

pub fn with_imports_merged(code: &Body, all: &[Configuration]) -> Body {
    prune_in_each(&imports::merged(code, all), all)
}

/// The code, after `edit` has had each item of its libraries: all of it, or only its header if it
/// holds other items. Macros and their calls are left as they are.
fn edited(code: &Body, graph: &Graph, edit: impl Fn(NodeId, &mut Vec<Token>)) -> Body {
    use ItemKind::{ExternBlock, Impl, MacroCall, MacroDefinition, Module, Trait};

    let edit = |id: NodeId, tokens: &mut Vec<Token>| match graph.kind(id) {
        _ if graph.library(id).is_none() => {}
        MacroCall | MacroDefinition => {}
        Module | Impl | Trait | ExternBlock => {
            let body = tokens.pop();
            edit(id, tokens);
            tokens.extend(body);
        }
        _ => edit(id, tokens),
    };
    rebuild(code, ROOT, graph, &vec![true; graph.nodes.len()], &edit)
}

/// Writes `pub` for `pub(in crate::library)` and the like, and drops `#[inline(always)]` from the
/// functions that the optimiser inlines in any case.
fn without_hints(code: &Body, _: &[Configuration]) -> Body {
    edited(code, &Graph::of_bundle(&code.tokens), |_, tokens| {
        let (mut size, body) = (0, tokens.inner_at(tokens.len() - 1));
        body.visit(&mut |_, _| size += 1);
        if size <= INLINED_TOKENS && tokens.inner_at(1).mentions("always") {
            drop_inline(tokens);
        }
        visit_lists(tokens, &mut |list| {
            for index in (1..list.len()).rev() {
                let is_restricted = list.before(index) == "pub"
                    && Rule::Visibility.end(list, index - 1) == Some(index + 1);
                // An import cannot be more public than its item.
                if is_restricted && list.at(index + 1) != "use" {
                    list.remove(index);
                }
            }
        })
    })
}
