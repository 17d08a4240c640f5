//! Prepares the code for `c_output`, and tries smaller builds until one fits the judge.

mod features;
mod threads;

use self::threads::Threads;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::Body;
use crate::c_output::{self, Goal, Origin, Program, Translation};
use crate::cli::program::Failure;
use crate::project::judges::SizeLimit;

/// The size to aim for if no judge gives one: the most that UVa is known to have taken.
const USUAL_BYTES: usize = 27_011;

/// The C file, and a note if its size needs one.
pub fn translate(
    code: &Body,
    compiler: &Compiler,
    origin: &Origin,
) -> Result<(String, Option<String>), Error> {
    let threads = Threads::of(&code.tokens);
    if let Some(place) = threads::name_of_current(&code.tokens) {
        let cause = "in C a thread has no name, so the program could behave otherwise";
        return Err(compiler.sources.error(place, cause));
    }
    let build = |code: &Body, goal| {
        let program = Program {
            rust: &plain(code, true).text,
            edition: compiler.edition,
            arguments: &compiler.arguments(),
            has_only_joined_threads: matches!(threads, Threads::JoinedAtOnce),
            unwinds: features::outlives_panic(&code.tokens),
            shows_debug: features::shows_debug(&code.tokens),
            goal,
        };
        c_output::translate(&program, origin)
    };
    // Only the linker knows whether a `spawn` is that of `std`, and is reached.
    let fastest = build(code, Goal::Speed).map_err(|failure| match threads {
        Threads::Concurrent(spawn) if failure.to_string().contains(c_output::THREAD_START) => {
            compiler.sources.message(spawn, failure).into()
        }
        _ => failure,
    })?;

    let judge = &compiler.judge;
    let known = SizeLimit::Bytes(judge.largest_accepted.unwrap_or(USUAL_BYTES));
    let wanted = judge.size_limit.unwrap_or(known);
    let (best, change) = shrink(fastest, code, wanted, build)?;
    let note = change.map(|change| format!("the C would be over {wanted}, so {change}"));
    if wanted.admits(&best.text) {
        return Ok((best.text, note));
    }
    let contents = best.contents();
    match judge.size_limit {
        Some(limit) => Err(Error::Rejected(format!(
            "as C, the bundle has {}, and {} takes {limit}\n{contents}",
            limit.measure(&best.text),
            judge.name
        ))),
        None => {
            let lines: Vec<String> = note.into_iter().chain([contents]).collect();
            Ok((best.text, Some(lines.join("; "))))
        }
    }
}

/// The fastest build that fits, or else the smallest, and what was given up for it.
fn shrink(
    mut best: Translation,
    code: &Body,
    wanted: SizeLimit,
    build: impl Fn(&Body, Goal) -> Result<Translation, Failure>,
) -> Result<(Translation, Option<&'static str>), Failure> {
    let mut change = None;
    let may_resort = best.has_lean_std && !wanted.admits(&best.text);
    let resorted = may_resort
        .then(|| features::with_compact_sorts(code))
        .flatten();
    let mut code = code;
    if let Some(resorted) = &resorted {
        // A module that does without the prelude cannot compile the renamed calls.
        if let Ok(translation) = build(resorted, Goal::Speed) {
            (best, code) = (translation, resorted);
            change = Some("it has compact sorts, which may be slower");
        }
    }
    for goal in [Goal::Size, Goal::LeastSize] {
        if wanted.admits(&best.text) {
            break;
        }
        let translation = build(code, goal)?;
        if translation.text.len() < best.text.len() {
            best = translation;
            change = Some("it is optimised for size, and may be slower");
        }
    }
    Ok((best, change))
}
