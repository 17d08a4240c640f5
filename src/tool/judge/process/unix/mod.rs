//! Starting, measuring and ending a program and its children on Unix.

mod child;
mod descendants;
mod events;
mod limits;
mod shell;
mod spawn;
mod subprocess;
#[cfg(target_os = "linux")]
mod vfork;
mod workers;

use std::fs::File;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use self::child::{adopt_orphans, may_have_children, reap, send_kill, try_kill, BLOCK, WNOHANG};
pub use self::child::{children_time, describe};
use self::descendants::Pid;
pub use self::events::Events;
pub use self::limits::{file_with_stack, granted_stack, limit_stack};
pub use self::shell::{shell, SHELL_WORDS};
pub use self::subprocess::in_subprocess;
pub use self::workers::side_by_side;
use super::ending::Limits;
use super::event::Usage;

extern "C" {
    fn getpgid(pid: Pid) -> Pid;
}

/// A program and all that it starts. Dropping it ends them.
///
/// The program leads a process group, which one signal ends. A process can leave its group,
/// so on Linux we also adopt the orphans, and end those one by one.
pub struct Family {
    leader: Pid,
    /// Children that we had before, such as the `tee` of `onefile test > >(tee log)`.
    bystanders: Vec<Pid>,
}

impl Family {
    /// With no `stdin`, that is a pipe.
    pub fn start(
        command: Command,
        stdin: Option<File>,
        limits: Limits,
    ) -> io::Result<(Family, Events)> {
        let bystanders = own_children();
        adopt_orphans(true);
        let events = Events::follow(|| spawn::spawn(command, stdin, limits))?;
        let leader = events.pid;
        Ok((Family { leader, bystanders }, events))
    }

    /// Excludes a family that was started later, as that one excludes this.
    pub fn leave_alone(&mut self, other: &Family) {
        self.bystanders.push(other.leader);
    }

    pub fn kill(&self) {
        send_kill(-self.leader);
        self.members().into_iter().for_each(send_kill);
    }

    /// The memory that the members hold together right now.
    pub fn resident_bytes(&self) -> Option<u64> {
        let each = self
            .members()
            .into_iter()
            .filter_map(descendants::resident_bytes);
        each.reduce(|sum, bytes| sum + bytes)
    }

    /// The largest stack of a member's main thread.
    pub fn stack_bytes(&self) -> Option<u64> {
        let members = self.members().into_iter();
        members.filter_map(descendants::stack_bytes).max()
    }

    /// The longest that a member has had to wait for a processor.
    pub fn queueing_time(&self) -> Option<Duration> {
        let members = self.members().into_iter();
        members.filter_map(descendants::queueing_time).max()
    }

    /// Whether a member computes, or would if it had a processor.
    pub fn is_busy(&self) -> bool {
        self.members().into_iter().any(descendants::is_busy)
    }

    /// Parents come before their children.
    fn members(&self) -> Vec<Pid> {
        let mut own = own_children();
        // SAFETY: the call takes no pointer.
        let group = |pid| unsafe { getpgid(pid) };
        // The orphans of another family are still in its group.
        own.retain(|&pid| {
            ![pid, group(pid)]
                .iter()
                .any(|id| self.bystanders.contains(id))
        });
        descendants::with_descendants(own)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        send_kill(-self.leader);
        // A member may fork as it is killed, so go on until a round finds none to kill.
        loop {
            let mut killed = self.members();
            killed.retain(|&pid| try_kill(pid));
            // Reaping a parent makes its children ours in time for their turn.
            if killed
                .into_iter()
                .filter(|&pid| reap(pid, BLOCK).is_ok())
                .count()
                == 0
            {
                break;
            }
        }
        adopt_orphans(false);
    }
}

/// How a child has ended, with its processor time. `None` while it runs.
pub fn ending_of(child: &mut Child) -> io::Result<Option<(ExitStatus, Usage)>> {
    reap(child.id() as Pid, WNOHANG)
}

/// Reading `/proc` is slow, and between runs there is usually no child to find.
fn own_children() -> Vec<Pid> {
    match may_have_children() {
        true => descendants::children(std::process::id() as Pid),
        false => Vec::new(),
    }
}
