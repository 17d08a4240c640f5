//! Notices when a file that a verdict depends on is saved.
//!
//! It polls each file's times and size, which works on every system and with every way to save.
//! A change between rounds is a save. One during a round may also be the program's own writing,
//! which must not start rounds for ever. So a file of unknown kind gets one more round, and if that
//! changes it again, it counts as an output.

mod mentions;
mod scope;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

pub use self::scope::Scope;
use self::scope::Stamps;
use crate::cli::interrupt;
use crate::cli::program::{note, report_error, Answer, Failure};
use crate::cli::terminal::{Color, Palette};
use crate::judge::problem::Options;

const SHORTEST_POLL_INTERVAL: Duration = Duration::from_millis(50);
/// In a large crate, polling takes at most this part of a core.
const POLLING_SHARE: f64 = 0.1;
/// Some editors save in several steps.
const SETTLING_TIME: Duration = Duration::from_millis(30);

pub struct Watcher {
    scope: Scope,
    seen: Stamps,
    next_poll: Instant,
    /// The files of unknown kind that changed during the last round.
    suspects: HashSet<PathBuf>,
    outputs: HashSet<PathBuf>,
}

impl Watcher {
    pub fn new(scope: Scope) -> Watcher {
        Watcher {
            seen: scope.stamps(),
            scope,
            next_poll: Instant::now(),
            suspects: HashSet::new(),
            outputs: HashSet::new(),
        }
    }

    /// A save that is not yet reported still will be, if its file stays in the scope.
    pub fn set_scope(&mut self, scope: Scope) {
        let mut seen = scope.stamps();
        for (path, stamp) in &mut seen {
            *stamp = *self.seen.get(path).unwrap_or(stamp);
        }
        (self.scope, self.seen) = (scope, seen);
    }

    pub fn is_poll_due(&self) -> bool {
        Instant::now() >= self.next_poll
    }

    /// What has changed while no round ran, the latest last.
    pub fn saves(&mut self) -> Vec<PathBuf> {
        let saves = self.take_changes(|_| true);
        for path in &saves {
            self.outputs.remove(path);
        }
        saves
    }

    /// The changes that no program would make. The others wait for the end of the round.
    pub fn saves_during_round(&mut self) -> Vec<PathBuf> {
        self.take_changes(is_written_by_hand)
    }

    pub fn saves_after_round(&mut self) -> Vec<PathBuf> {
        let existed: HashSet<PathBuf> = self.seen.keys().cloned().collect();
        let earlier_suspects = std::mem::take(&mut self.suspects);
        let mut saves = self.take_changes(|_| true);
        saves.retain(|path| {
            if is_written_by_hand(path) {
                return true;
            }
            // A program may also give its output a new name in each round.
            let is_new_output =
                !existed.contains(path) && (is_log(path) || !earlier_suspects.is_empty());
            if is_new_output || earlier_suspects.contains(path) {
                self.outputs.insert(path.clone());
            }
            !self.outputs.contains(path) && self.suspects.insert(path.clone())
        });
        saves
    }

    fn take_changes(&mut self, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let started = Instant::now();
        let (mut now, mut changes) = self.poll(&is_wanted);
        let pause = started.elapsed().div_f64(POLLING_SHARE);
        self.next_poll = Instant::now() + pause.max(SHORTEST_POLL_INTERVAL);
        if !changes.is_empty() {
            thread::sleep(SETTLING_TIME);
            (now, changes) = self.poll(&is_wanted);
        }
        changes.sort_by_key(|path| now.get(path).map(|stamp| stamp.modified));
        changes.retain(|path| {
            let before = match now.get(path) {
                Some(&stamp) => self.seen.insert(path.clone(), stamp),
                None => self.seen.remove(path),
            };
            // The first build makes this file, and may be running in the background.
            before.is_some() || !path.ends_with("Cargo.lock")
        });
        changes
    }

    /// The stamps as they are now, and the wanted files that have changed, come or gone.
    fn poll(&self, is_wanted: impl Fn(&Path) -> bool) -> (Stamps, Vec<PathBuf>) {
        let now = self.scope.stamps();
        let gone = self.seen.keys().filter(|path| !now.contains_key(*path));
        let changed = now
            .keys()
            .filter(|path| now.get(*path) != self.seen.get(*path));
        let changes = gone.chain(changed).filter(|path| is_wanted(path));
        let changes = changes.cloned().collect();
        (now, changes)
    }
}

/// `test --watch`: does `round` again after each save, until Ctrl-C. A first mistake in the
/// arguments or the manifest ends it too, but a later one is an edit in progress.
pub fn repeat(
    options: &Options,
    names: &[String],
    round: impl Fn() -> Result<Answer, Failure>,
) -> Result<Answer, Failure> {
    let mut watcher = Watcher::new(Scope::of_test(options, names)?);
    loop {
        match round() {
            Err(Failure::ClosedPipe) => return Err(Failure::ClosedPipe),
            Err(failure) => interrupt::check().map(|()| report_error(failure))?,
            Ok(_) => {}
        }
        let mut saves = watcher.saves_after_round();
        note(Palette::stderr().paint(Color::Dim, "Watching for a save; Ctrl-C stops.\n"));
        while saves.is_empty() {
            thread::sleep(SHORTEST_POLL_INTERVAL);
            interrupt::check()?;
            if watcher.is_poll_due() {
                saves = watcher.saves();
            }
        }
        if let Ok(scope) = Scope::of_test(options, names) {
            watcher.set_scope(scope);
        }
    }
}

/// Source code, or a file of a case.
fn is_written_by_hand(path: &Path) -> bool {
    let is_answer = || has_extension(path, &["out", "ans"]) && path.with_extension("in").exists();
    mentions::is_source(path) || has_extension(path, &["in"]) || is_answer()
}

fn is_log(path: &Path) -> bool {
    path.extension().is_none() || has_extension(path, &["log"])
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| own.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{Options, Scope, Watcher};
    use crate::project::rustc::Scratch;

    #[test]
    fn programs_own_files_start_one_more_round_at_most_and_a_source_always_does() {
        let folder = Scratch::new().unwrap();
        let mut scope = Scope::default();
        scope.add_cases(&folder.path);
        let (mut watcher, mut text) = (Watcher::new(scope), String::new());
        let mut saves_after_writing = |names: &[&str]| {
            text += "longer";
            for name in names {
                fs::write(folder.path.join(name), &text).unwrap();
            }
            watcher.saves_after_round().len()
        };
        assert_eq!(saves_after_writing(&["log", "trace-1.txt", "table.txt"]), 2);
        assert_eq!(saves_after_writing(&["log", "trace-2.txt", "table.txt"]), 0);
        assert_eq!(saves_after_writing(&["log", "table.txt", "a.rs"]), 1);
        assert_eq!(saves_after_writing(&["log", "table.txt", "a.rs"]), 1);
    }

    #[test]
    fn another_problem_is_watched_only_if_it_is_mentioned() {
        let folder = Scratch::new().unwrap();
        let problems =
            ["a", "b", "c"].map(|name| format!("metadata.onefile.problems.{name} = {{}}\n"));
        let manifest = folder.path.join("Cargo.toml");
        let package = "[workspace]\n[package]\nname = 'x'\nversion = '0.1.0'\n";
        fs::write(&manifest, package.to_owned() + &problems.concat()).unwrap();
        fs::create_dir_all(folder.path.join("src/bin")).unwrap();
        for name in ["a", "b", "c"] {
            fs::write(folder.path.join(format!("src/bin/{name}.rs")), "mod b;").unwrap();
        }
        let options = Options {
            manifest: Some(manifest),
            ..Options::default()
        };
        let watched = Scope::of_test(&options, &["a".to_owned()])
            .unwrap()
            .stamps();
        let is_watched = |file| watched.keys().any(|path| path.ends_with(file));
        assert_eq!(
            ["a.rs", "b.rs", "c.rs"].map(is_watched),
            [true, true, false]
        );
    }
}
