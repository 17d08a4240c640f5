//! Tasks side by side, each in a copy of this process.
//!
//! Threads would share one set of children, and could not tell whose orphan a process is.

use std::collections::BTreeMap;
use std::os::fd::AsRawFd;
use std::time::Duration;

use super::events::readable;
use super::subprocess::Worker;
use crate::cli::interrupt;
use crate::cli::program::Failure;

/// How soon we notice a signal that came just before we began to wait.
const PATIENCE: Duration = Duration::from_millis(100);

/// Calls `work` with each index below `count`, `jobs` at a time, and `done` as each one ends.
pub fn side_by_side(
    count: usize,
    jobs: usize,
    work: &(dyn Fn(usize) -> String + Sync),
    done: &mut dyn FnMut(usize, String) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (mut waiting, mut running) = (0..count, BTreeMap::new());
    loop {
        for index in waiting.by_ref().take(jobs - running.len()) {
            running.insert(index, Worker::start(|| work(index))?);
        }
        if running.is_empty() {
            return Ok(());
        }
        let replies = running
            .values()
            .map(|worker| Some(worker.reply.as_raw_fd()));
        let ready = readable(replies, PATIENCE)?;
        interrupt::check()?;
        let index = ready.and_then(|place| running.keys().nth(place).copied());
        if let Some((index, worker)) = index.and_then(|index| running.remove_entry(&index)) {
            done(index, worker.finish()?)?;
        }
    }
}
