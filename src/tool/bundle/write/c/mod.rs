//! Prepares the code for `c_output`, and tries smaller builds until one fits the judge.

mod features;
mod threads;

use self::threads::Threads;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::Body;
use crate::c_output::{self, Goal, Origin, Program, Translation};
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
    let mut best = build(code, Goal::Speed).map_err(|failure| match threads {
        Threads::Concurrent(spawn) if failure.to_string().contains(c_output::THREAD_START) => {
            compiler.sources.message(spawn, failure).into()
        }
        _ => failure,
    })?;

    let judge = &compiler.judge;
    let known = SizeLimit::Bytes(judge.largest_accepted.unwrap_or(USUAL_BYTES));
    let wanted = judge.size_limit.unwrap_or(known);
    let mut note = None;
    if !wanted.admits(&best.text) {
        let resorted = features::with_compact_sorts(code).filter(|_| best.has_lean_std);
        let faster = resorted
            .as_ref()
            .and_then(|code| build(code, Goal::Speed).ok());
        // The renamed calls fail to compile if they are not on slices, as in a provided trait.
        let code = resorted
            .as_ref()
            .filter(|_| faster.is_some())
            .unwrap_or(code);
        best = faster.unwrap_or(best);
        if !wanted.admits(&best.text) {
            best = smaller(best, build(code, Goal::Size)?);
            note = Some(format!(
                "the C is optimised for size, since it would be over {wanted}, and may be slower"
            ));
        }
    }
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
        None => Ok((best.text, Some(contents))),
    }
}

fn smaller(one: Translation, other: Translation) -> Translation {
    std::cmp::min_by_key(one, other, |translation| translation.text.len())
}
