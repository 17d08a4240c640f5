//! The process tree, from Linux's `/proc`. Elsewhere it appears empty.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

pub type Pid = i32;

pub fn children(parent: Pid) -> Vec<Pid> {
    static KERNEL_LISTS_CHILDREN: OnceLock<bool> = OnceLock::new();
    if !cfg!(target_os = "linux") {
        Vec::new()
    } else if *KERNEL_LISTS_CHILDREN
        .get_or_init(|| Path::new("/proc/thread-self/children").exists())
    {
        listed_children(parent)
    } else {
        scanned_children(parent)
    }
}

/// `roots` and all below them, parents first.
pub fn with_descendants(mut roots: Vec<Pid>) -> Vec<Pid> {
    let mut visited = 0;
    while let Some(&parent) = roots.get(visited) {
        let mut found = children(parent);
        // An orphan moves up the tree, and may be met in both places.
        found.retain(|child| !roots.contains(child));
        roots.extend(found);
        visited += 1;
    }
    roots
}

pub fn resident_bytes(pid: Pid) -> Option<u64> {
    status_number(pid, "VmRSS:").map(|kilobytes| kilobytes * 1024)
}

pub fn stack_bytes(pid: Pid) -> Option<u64> {
    status_number(pid, "VmStk:").map(|kilobytes| kilobytes * 1024)
}

/// Whether a thread of it runs, is ready to, or waits for the disk.
pub fn is_busy(pid: Pid) -> bool {
    numbered_entries(&format!("/proc/{pid}/task")).any(|thread| {
        status_word(thread, "State:").is_some_and(|state| state == "R" || state == "D")
    })
}

/// The longest that one of its threads has been ready to run and has had no processor.
pub fn queueing_time(pid: Pid) -> Option<Duration> {
    let of_thread = |thread| {
        let figures = fs::read_to_string(format!("/proc/{pid}/task/{thread}/schedstat")).ok()?;
        figures.split(' ').nth(1)?.parse().ok()
    };
    let threads = numbered_entries(&format!("/proc/{pid}/task"));
    threads
        .filter_map(of_thread)
        .max()
        .map(Duration::from_nanos)
}

fn listed_children(parent: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    for thread in numbered_entries(&format!("/proc/{parent}/task")) {
        let list = fs::read_to_string(format!("/proc/{parent}/task/{thread}/children"));
        children.extend(
            list.unwrap_or_default()
                .split(' ')
                .flat_map(str::parse::<Pid>),
        );
    }
    children
}

/// The slow way, for a kernel built without the lists.
fn scanned_children(parent: Pid) -> Vec<Pid> {
    let is_child = |&pid: &Pid| status_number(pid, "PPid:") == Some(parent as u64);
    numbered_entries("/proc").filter(is_child).collect()
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn status_number(pid: Pid, label: &str) -> Option<u64> {
    status_word(pid, label)?.parse().ok()
}

fn status_word(pid: Pid, label: &str) -> Option<String> {
    let status = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let value = status.lines().find_map(|line| line.strip_prefix(label))?;
    value.split_whitespace().next().map(str::to_owned)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::{self, Command, Stdio};

    use super::{children, scanned_children, Pid};

    #[test]
    fn a_child_is_found_with_and_without_the_kernels_lists() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let parent = process::id() as Pid;
        let found = [children(parent), scanned_children(parent)];
        child.wait().unwrap();
        assert!(found.iter().all(|pids| pids.contains(&(child.id() as Pid))));
    }
}
