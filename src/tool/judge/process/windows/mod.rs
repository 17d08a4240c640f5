//! Starting, measuring and ending a program and its children on Windows.

mod events;
mod job;
mod shell;
mod stack;

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{mpsc, Arc};
use std::thread;
use std::time::{Duration, Instant};

pub use self::events::Events;
use self::job::Job;
pub use self::shell::{shell, SHELL_WORDS};
pub use self::stack::{file_with_stack, granted_stack, limit_stack};
use super::ending::Limits;
use super::event::Usage;
use crate::cli::program::Failure;

/// Processor time is counted in ticks of 16 ms, so a busy program may seem to pause for a few.
const IDLE_AFTER: Duration = Duration::from_millis(50);

/// A program and all that it starts. Dropping it ends them.
pub struct Family {
    job: Arc<Job>,
    /// Its processor time when we last saw that grow, and when that was.
    progress: Cell<(Duration, Instant)>,
}

impl Family {
    /// With no `stdin`, that is a pipe.
    pub fn start(
        mut command: Command,
        stdin: Option<File>,
        _limits: Limits,
    ) -> io::Result<(Family, Events)> {
        command.stdin(stdin.map_or_else(Stdio::piped, Stdio::from));
        let job = Arc::new(Job::new()?);
        let events = Events::follow(job.spawn(command)?, job.clone());
        let progress = Cell::new((Duration::ZERO, Instant::now()));
        Ok((Family { job, progress }, events))
    }

    /// Families never overlap here.
    pub fn leave_alone(&mut self, _other: &Family) {}

    pub fn kill(&self) {
        self.job.terminate();
    }

    /// The memory that the members hold together right now.
    pub fn resident_bytes(&self) -> Option<u64> {
        self.note_progress();
        self.job.resident_bytes()
    }

    /// Windows does not tell.
    pub fn stack_bytes(&self) -> Option<u64> {
        None
    }

    /// Windows does not tell how long a thread has waited for a processor.
    pub fn queueing_time(&self) -> Option<Duration> {
        None
    }

    /// Whether a member has computed just now.
    pub fn is_busy(&self) -> bool {
        self.note_progress();
        self.progress.get().1.elapsed() < IDLE_AFTER
    }

    fn note_progress(&self) {
        let time = self.job.processor_time();
        if time > self.progress.get().0 {
            self.progress.set((time, Instant::now()));
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

/// How a child has ended, with its processor time. `None` while it runs.
pub fn ending_of(child: &mut Child) -> io::Result<Option<(ExitStatus, Usage)>> {
    let status = child.try_wait()?;
    let (time, memory) = (job::processor_time(child), job::peak_resident_bytes(child));
    Ok(status.map(|status| (status, Usage { time, memory })))
}

/// Here our own size does not count towards a program's.
pub fn in_subprocess(work: impl FnOnce() -> String) -> io::Result<String> {
    Ok(work())
}

/// Calls `work` with each index below `count`, `jobs` at a time, and `done` as each one ends.
pub fn side_by_side(
    count: usize,
    jobs: usize,
    work: &(dyn Fn(usize, usize) -> String + Sync),
    done: &mut dyn FnMut(usize, String) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for (job, sender) in vec![sender; jobs.min(count)].into_iter().enumerate() {
            scope.spawn(move || loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= count || sender.send((index, work(job, index))).is_err() {
                    break;
                }
            });
        }
        receiver
            .into_iter()
            .try_for_each(|(index, text)| done(index, text))
    })
}

/// A crash exits with the code of its exception.
pub fn describe(status: ExitStatus) -> String {
    let code = status.code().unwrap_or_default();
    let crash = match code as u32 {
        0xc000_0005 => "a bad memory access",
        0xc000_001d => "an illegal instruction",
        0xc000_0094 => "a division by zero",
        0xc000_00fd => "a stack overflow",
        0xc000_0409 => "an abort",
        _ => return format!("exited with code {code}"),
    };
    format!("crashed with code {code:#x} ({crash})")
}

/// Windows keeps no sum of the CPU time of children that have ended.
pub fn children_time() -> Option<Duration> {
    None
}
