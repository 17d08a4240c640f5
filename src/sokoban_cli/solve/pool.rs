//! Threads that take levels in turn and share one memory limit.
//!
//! Each worker has an equal part of the memory. A level that outgrows its part is searched again
//! with all of it, once the others have paused, so `--jobs` never turns a solution into `memory`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{channel, Receiver, Sender};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use onefile::sokoban::budget::Progress;
use onefile::sokoban::level::Level;
use onefile::sokoban::route::Move;

use super::attempt::{search, search_thread, Means};
use super::memory::Allowance;
use super::outcome::{Attempt, Goal, Status};
use crate::cli::args::Args;
use crate::cli::program::Failure;
use crate::collection::Entry;

/// With less, a thread would cost about as much memory as it is given.
const MIN_BYTES_PER_THREAD: usize = 4 << 20;
const MAX_THREADS: usize = 256;
/// How often a search looks at the memory of the whole process.
const WATCH_INTERVAL_MILLISECONDS: u128 = 2;

pub struct Limits {
    /// For each level. Time spent waiting for memory does not count.
    pub time: Option<Duration>,
    memory_bytes: Option<u64>,
    threads: usize,
}

impl Limits {
    pub fn from_args(args: &Args) -> Result<Limits, Failure> {
        Ok(Limits {
            time: args.seconds("--time-limit")?,
            memory_bytes: args.megabytes("--memory-limit")?,
            threads: args.positive("--jobs")?.unwrap_or(1),
        })
    }
}

/// A level's place among the chosen ones, and how it went.
pub type Finished = (usize, Attempt);

/// What a worker is doing.
#[derive(Clone, Copy)]
pub struct Activity {
    pub index: usize,
    pub time: Duration,
    pub progress: Progress,
}

pub struct Pool<'a> {
    entries: &'a [Entry],
    goal: Goal<'a>,
    limits: Limits,
    allowance: Allowance,
    next_index: AtomicUsize,
    is_cancelled: AtomicBool,
    /// Read by a search that uses its part of the memory; written by one that uses all.
    memory: RwLock<()>,
    /// One for each worker.
    activities: Vec<Mutex<Option<Activity>>>,
}

impl<'a> Pool<'a> {
    pub fn new(entries: &'a [Entry], goal: Goal<'a>, mut limits: Limits) -> Self {
        let allowance = Allowance::within(limits.memory_bytes);
        let affordable = (allowance.for_searches / MIN_BYTES_PER_THREAD).clamp(1, MAX_THREADS);
        limits.threads = limits.threads.min(affordable);
        let workers = limits.threads.min(entries.len());
        Pool {
            entries,
            goal,
            limits,
            allowance,
            next_index: AtomicUsize::new(0),
            is_cancelled: AtomicBool::new(false),
            memory: RwLock::new(()),
            activities: (0..workers).map(|_| Mutex::new(None)).collect(),
        }
    }

    /// Runs the workers while `collect` takes their results. When it returns, they stop.
    pub fn run(
        &self,
        collect: impl FnOnce(&Receiver<Finished>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (sender, receiver) = channel();
        thread::scope(|scope| {
            let started = (0..self.activities.len()).try_for_each(move |worker| {
                let sender = sender.clone();
                let thread =
                    search_thread().spawn_scoped(scope, move || self.work(worker, &sender));
                thread
                    .map(drop)
                    .map_err(|cause| format!("cannot start a thread: {cause}").into())
            });
            let collected = started.and_then(|()| collect(&receiver));
            self.is_cancelled.store(true, Ordering::Relaxed);
            collected
        })
    }

    /// Ends the run early. A search that shortens has a solution at any time, so those are awaited.
    pub fn wind_up(&self, results: &Receiver<Finished>) -> Vec<Finished> {
        let mut last: Vec<Finished> = results.try_iter().collect();
        if matches!(self.goal, Goal::Short | Goal::Shorter(..)) {
            self.is_cancelled.store(true, Ordering::Relaxed);
            // A search that is cancelled looks as if its time were up.
            let is_cancelled = |attempt: &Attempt| matches!(attempt.status, Status::Timeout);
            last.extend(results.iter().filter(|(_, attempt)| !is_cancelled(attempt)));
        }
        last
    }

    /// After `wind_up`: the given solutions of the levels that no worker came to shorten.
    pub fn solutions_not_reached(&self) -> Vec<(usize, Vec<Move>)> {
        let Goal::Shorter(first, inputs) = self.goal else {
            return Vec::new();
        };
        let solution = |(index, entry): (usize, &Entry)| {
            let best = inputs.best_of(entry, &entry.level().ok()?, first).ok()??;
            best.solves().then_some((index, best.route))
        };
        let reached = self.next_index.load(Ordering::Relaxed);
        let rest = self.entries.iter().enumerate().skip(reached);
        rest.filter_map(solution).collect()
    }

    /// The search on the earliest level, which is the one that the report waits for.
    pub fn oldest_activity(&self) -> Option<Activity> {
        let activities = self.activities.iter().filter_map(|slot| *slot.lock().ok()?);
        activities.min_by_key(|activity| activity.index)
    }

    fn work(&self, worker: usize, results: &Sender<Finished>) {
        while !self.is_cancelled.load(Ordering::Relaxed) {
            let index = self.next_index.fetch_add(1, Ordering::Relaxed);
            let Some(entry) = self.entries.get(index) else {
                break;
            };
            let attempt = match entry.level() {
                Ok(level) => self.attempt(worker, index, &level),
                Err(error) => Attempt {
                    status: Status::Invalid(error),
                    time: Duration::ZERO,
                    progress: Progress::default(),
                },
            };
            // The receiver outlives the workers.
            let _ = results.send((index, attempt));
        }
    }

    fn attempt(&self, worker: usize, index: usize, level: &Level) -> Attempt {
        let workers = self.activities.len();
        // Threads that no level needs go to the levels that there are.
        let threads = (self.limits.threads + worker) / workers;
        let all_bytes = self.allowance.for_searches;
        let search_with = |threads, memory_bytes, spent| {
            let activity = Activity {
                index,
                time: spent,
                progress: Progress::default(),
            };
            self.watched_search(worker, activity, level, threads, memory_bytes)
        };

        let part = self.memory.read();
        let first = search_with(threads, all_bytes / workers, Duration::ZERO);
        drop(part);
        let had_all =
            workers == 1 && (threads == 1 || !matches!(self.goal, Goal::Any | Goal::Short));
        if had_all || !matches!(first.status, Status::Memory) {
            return first;
        }
        let _all = self.memory.write();
        search_with(1, all_bytes, first.time)
    }

    /// Searches on from the time in `start`, publishing progress and enforcing the limits.
    fn watched_search(
        &self,
        worker: usize,
        start: Activity,
        level: &Level,
        threads: usize,
        memory_bytes: usize,
    ) -> Attempt {
        let started = Instant::now();
        let is_too_large = AtomicBool::new(false);
        let keep_going = |progress| {
            let time = start.time + started.elapsed();
            let before = self.set_activity(
                worker,
                Some(Activity {
                    time,
                    progress,
                    ..start
                }),
            );
            let interval = |time: Duration| time.as_millis() / WATCH_INTERVAL_MILLISECONDS;
            if interval(before.unwrap_or(start).time) < interval(time)
                && self.allowance.is_exceeded()
            {
                is_too_large.store(true, Ordering::Relaxed);
            }
            let is_late = self.limits.time.is_some_and(|limit| time >= limit);
            !(is_late
                || is_too_large.load(Ordering::Relaxed)
                || self.is_cancelled.load(Ordering::Relaxed))
        };
        let means = Means {
            threads,
            memory_bytes,
            keep_going: &keep_going,
        };
        let status = match search(&self.entries[start.index], level, self.goal, means) {
            Status::Timeout if is_too_large.into_inner() => Status::Memory,
            status => status,
        };
        Attempt {
            status,
            time: start.time + started.elapsed(),
            progress: self.set_activity(worker, None).unwrap_or(start).progress,
        }
    }

    /// Returns the activity before.
    fn set_activity(&self, worker: usize, activity: Option<Activity>) -> Option<Activity> {
        let slot = self.activities[worker].lock();
        std::mem::replace(&mut slot.unwrap_or_else(PoisonError::into_inner), activity)
    }
}
