//! The limits that hold where no option sets them.

use std::time::Duration;

use crate::cli::units::{bytes, MEGABYTE};
use crate::project::judges::Stack;
use crate::project::{Judge, Problem};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
pub const DEFAULT_MEMORY_LIMIT: u64 = 1024 * MEGABYTE;

/// The stack where no option sets it. `memory` is the limit, if that is not just the problem's.
pub fn usual_stack(problem: Option<&Problem>, judge: Option<&Judge>, memory: Option<u64>) -> u64 {
    let own = problem.and_then(|problem| problem.stack_limit.map(bytes));
    let memory = memory.or(problem.and_then(|problem| problem.memory_limit.map(bytes)));
    own.unwrap_or(match judge.and_then(|judge| judge.stack) {
        Some(Stack::Bytes(bytes)) => bytes,
        Some(Stack::Unlimited) | None => memory.unwrap_or(DEFAULT_MEMORY_LIMIT),
    })
}
