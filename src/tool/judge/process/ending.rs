//! The limits of a run, and how it ended.

use std::process::ExitStatus;
use std::time::Duration;

use super::event::Usage;
use super::system;
use crate::cli::units;

/// Memory, stack and output are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    /// Of the main thread.
    pub stack: u64,
    pub output: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    OverTime,
    OverMemory,
    OverStack,
    OverOutput,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stderr_end: Vec<u8>,
    /// The bytes on stdout and stderr together.
    pub written: u64,
    pub(super) limits: Limits,
}

impl Run {
    /// What went wrong, to follow the program's name. `None` if it exited with 0.
    pub fn fault(&self) -> Option<String> {
        let megabytes = |bytes| (units::megabytes(bytes) * 1000.0).round() / 1000.0;
        let Limits {
            time,
            memory,
            stack,
            output,
        } = self.limits;
        Some(match self.ending {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(_) if overflowed_thread(&self.stderr_end).is_some() => {
                "had a stack overflow in a thread, whose size is the program's choice".to_owned()
            }
            Ending::Exited(status) => system::describe(status),
            Ending::OverTime => format!("ran for more than {} s", time.as_secs_f64()),
            Ending::OverMemory => format!("used more than {} MB", megabytes(memory)),
            Ending::OverStack => {
                let stack = megabytes(system::granted_stack(stack));
                format!("had a stack overflow, with a stack of {stack} MB")
            }
            Ending::OverOutput => format!("printed more than {} MB", megabytes(output)),
        })
    }
}

/// The thread that Rust's runtime names in: `thread 'main' has overflowed its stack`.
pub fn overflowed_thread(stderr_end: &[u8]) -> Option<&str> {
    let mut last_lines = stderr_end.rsplit(|&byte| byte == b'\n').take(5);
    let line = last_lines.find(|line| line.ends_with(b" has overflowed its stack"))?;
    std::str::from_utf8(line).ok()?.split('\'').nth(1)
}
