//! Takes each result from the workers to the archive, and then to the report.
//!
//! ```text
//! workers -> this thread, which saves -> the report's thread, which prints
//! ```
//!
//! Printing can block, as under `| less`. On a thread of its own it delays neither a save nor
//! the answer to Ctrl-C.

use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::outcome::Status;
use super::pool::{Finished, Pool};
use super::report::{Report, TICK};
use crate::archive::Archive;
use crate::cli::interrupt;
use crate::cli::program::Failure;

/// How long an interrupted run waits for its report to be taken.
const GRACE: Duration = Duration::from_millis(500);

/// Returns when the workers have ended or the output fails. On a signal it saves and prints all
/// that is solved, and the program then dies of that signal.
pub fn run(
    pool: &Pool,
    results: &Receiver<Finished>,
    mut archive: Option<Archive>,
    report: &mut Report,
) -> Result<(), Failure> {
    let (sender, saved) = channel();
    thread::scope(|scope| {
        let print = move || report.print_all(&saved, pool);
        let printer = thread::Builder::new().spawn_scoped(scope, print)?;
        interrupt::deferred(|| {
            let is_wanted = || !printer.is_finished() && interrupt::check().is_ok();
            let passed = pass_on(pool, results, archive.as_mut(), sender, is_wanted);
            let (pause, mut waited) = (Duration::from_micros(100), Duration::ZERO);
            while !printer.is_finished() && (waited < GRACE || interrupt::check().is_ok()) {
                // A report that is not blocked ends within the first pauses.
                let pause = waited.clamp(pause, TICK);
                thread::sleep(pause);
                waited += pause;
            }
            passed.and(archive.map_or(Ok(()), Archive::close))
        })?;
        printer.join().expect("the report panicked")
    })
}

/// No result goes on before it is safe in the archive, unless the archive has failed.
fn pass_on(
    pool: &Pool,
    results: &Receiver<Finished>,
    mut archive: Option<&mut Archive>,
    report: Sender<Finished>,
    is_wanted: impl Fn() -> bool,
) -> Result<(), Failure> {
    let mut unsaved = Vec::new();
    loop {
        let first = results.recv_timeout(TICK);
        let is_last = matches!(first, Err(RecvTimeoutError::Disconnected)) || !is_wanted();
        let last = if is_last {
            pool.wind_up(results)
        } else {
            Vec::new()
        };
        for (index, attempt) in first.into_iter().chain(results.try_iter()).chain(last) {
            if let (Some(archive), Status::Solved(solution)) = (&mut archive, &attempt.status) {
                archive.add(index, &solution.route);
            }
            unsaved.push((index, attempt));
        }
        if let (true, Some(archive)) = (is_last, &mut archive) {
            for (index, route) in pool.solutions_not_reached() {
                archive.add(index, &route);
            }
        }
        let is_saved = match &mut archive {
            Some(archive) => archive.save_if_due(is_last),
            None => Ok(true),
        };
        if is_saved != Ok(false) {
            // A report that has ended has its own error to give.
            let _ = unsaved.drain(..).try_for_each(|result| report.send(result));
        }
        if is_last || is_saved.is_err() {
            return is_saved.map(drop);
        }
    }
}
