//! What the system tells of a program that runs.

use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Wall time less the wait for a processor, or CPU time where threads make that the greater.
    pub time: Duration,
    /// Peak resident bytes, where the system tells.
    pub memory: Option<u64>,
}

impl Usage {
    /// The greater time, and the greater memory.
    pub fn worst(self, other: Usage) -> Usage {
        Usage {
            time: self.time.max(other.time),
            memory: self.memory.max(other.memory),
        }
    }
}

/// A pipe's last event has no bytes.
pub enum Event {
    Printed(Vec<u8>),
    Complained(Vec<u8>),
    Exited(ExitStatus, Usage),
}
