//! Runs the compiler several times at once.

use std::{panic, thread};

/// Does the same for each input, on a thread of its own.
pub fn side_by_side<I: Sync, O: Send>(inputs: &[I], work: impl Fn(&I) -> O + Sync) -> Vec<O> {
    thread::scope(|scope| {
        let running = Vec::from_iter(inputs.iter().map(|input| scope.spawn(|| work(input))));
        let finished = running.into_iter().map(|thread| thread.join());
        finished
            .map(|it| it.unwrap_or_else(|panic| panic::resume_unwind(panic)))
            .collect()
    })
}
