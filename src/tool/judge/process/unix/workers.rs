//! Tasks side by side. Each job is a copy of this process, which takes one task after another.
//!
//! Threads would share one set of children, and could not tell whose orphan a process is.

use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use super::events::readable;
use super::spawn;
use super::subprocess::Worker;
use crate::cli::interrupt;
use crate::cli::program::Failure;

/// How soon we notice a signal that came just before we began to wait.
const PATIENCE: Duration = Duration::from_millis(100);

struct Job {
    worker: Worker,
    /// The index that it is working on.
    task: usize,
}

/// Calls `work` with a job's number and each index below `count`, `jobs` at a time, and `done` as
/// each one ends.
pub fn side_by_side(
    count: usize,
    jobs: usize,
    work: &(dyn Fn(usize, usize) -> String + Sync),
    done: &mut dyn FnMut(usize, String) -> Result<(), Failure>,
) -> Result<(), Failure> {
    spawn::release_free_memory();
    let (mut waiting, mut running) = (0..count, Vec::new());
    for task in waiting.by_ref().take(jobs) {
        let worker = Worker::start(|line| serve(line, task, |index| work(task, index)))?;
        running.push(Job { worker, task });
    }
    while !running.is_empty() {
        let lines = running.iter().map(|job| Some(job.worker.line.as_raw_fd()));
        let ready = readable(lines, PATIENCE)?;
        interrupt::check()?;
        let Some(place) = ready else {
            continue;
        };
        // It goes to the end of the queue, so that a quick job does not hold up the others.
        let Job { worker, task } = running.remove(place);
        let reply = match receive_text(&worker.line) {
            Ok(reply) => reply,
            // How it has ended says more.
            Err(error) => return Err(worker.finish().err().unwrap_or(error).into()),
        };
        match waiting.next() {
            Some(task) => {
                // If it has died, the next read tells.
                let _ = (&worker.line).write_all(&task.to_ne_bytes());
                running.push(Job { worker, task });
            }
            None => drop(worker.finish()?),
        }
        done(task, reply)?;
    }
    Ok(())
}

/// A job's whole life: it answers each index with a text, until the line is closed.
fn serve(mut line: &UnixStream, first: usize, work: impl Fn(usize) -> String) -> io::Result<()> {
    spawn::allow_lending_memory();
    let mut task = Some(first);
    while let Some(index) = task {
        let reply = work(index);
        line.write_all(&[&reply.len().to_ne_bytes(), reply.as_bytes()].concat())?;
        task = receive_number(line).ok();
    }
    Ok(())
}

fn receive_number(mut line: &UnixStream) -> io::Result<usize> {
    let mut bytes = 0_usize.to_ne_bytes();
    line.read_exact(&mut bytes)?;
    Ok(usize::from_ne_bytes(bytes))
}

fn receive_text(mut line: &UnixStream) -> io::Result<String> {
    let mut bytes = vec![0; receive_number(line)?];
    line.read_exact(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
