//! Carries what one side prints to the other, and keeps the record and the clocks.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::judge::process::watch::{keep_end, still_draining};

const TURNS_KEPT: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Program,
    Interactor,
}

/// What one side said before the other spoke again, or the end of that.
pub type Turn = (Speaker, Vec<u8>);

/// The arrays are indexed by `Speaker`.
pub struct Record {
    pub last_turns: VecDeque<Turn>,
    /// How many turns each side has had.
    pub turns: [u64; 2],
    pub printed: [u64; 2],
    pub spent: [Duration; 2],
    /// The time since then is on neither clock yet.
    pub charged: Instant,
    pub last_spoken: Instant,
}

impl Record {
    /// Puts the time since the last charge on this side's clock.
    pub fn charge(&mut self, speaker: Speaker) {
        let now = Instant::now();
        self.spent[speaker as usize] += now - self.charged;
        self.charged = now;
    }

    fn hear(&mut self, speaker: Speaker, bytes: &[u8]) {
        self.charge(speaker);
        self.last_spoken = self.charged;
        self.printed[speaker as usize] += bytes.len() as u64;
        match self.last_turns.back_mut() {
            Some((last, said)) if *last == speaker => keep_end(said, bytes),
            _ => {
                self.turns[speaker as usize] += 1;
                self.last_turns.push_back((speaker, bytes.to_vec()));
            }
        }
        if self.last_turns.len() > TURNS_KEPT {
            self.last_turns.pop_front();
        }
    }
}

#[derive(Clone)]
pub struct SharedRecord(Arc<Mutex<Record>>);

impl SharedRecord {
    /// Starts the clocks.
    pub fn new() -> Self {
        SharedRecord(Arc::new(Mutex::new(Record {
            last_turns: VecDeque::new(),
            turns: [0; 2],
            printed: [0; 2],
            spent: [Duration::ZERO; 2],
            charged: Instant::now(),
            last_spoken: Instant::now(),
        })))
    }

    pub fn lock(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One direction of the dialogue. The listener's stdin stays open until `hang_up`.
pub enum Relay {
    Open(JoinHandle<io::Result<ChildStdin>>),
    /// The speaker has closed its stdout, and all of that has been passed on.
    Silent {
        since: Instant,
        _held_open: ChildStdin,
    },
    HungUp,
}

impl Relay {
    /// `copy` gets all that the speaker prints.
    pub fn start(
        speaker: Speaker,
        (mut from, mut to): (ChildStdout, ChildStdin),
        mut copy: impl Write + Send + 'static,
        record: SharedRecord,
    ) -> io::Result<Relay> {
        let carry = move || {
            let mut buffer = [0; 1 << 16];
            while let length @ 1.. = from.read(&mut buffer)? {
                let bytes = &buffer[..length];
                record.lock().hear(speaker, bytes);
                // If the listener has gone we read on, so that nobody dies of a closed pipe.
                let _ = to.write_all(bytes);
                copy.write_all(bytes)?;
            }
            copy.flush().map(|()| to)
        };
        thread::Builder::new().spawn(carry).map(Relay::Open)
    }

    /// Notices the end of the speaker's output.
    pub fn update(&mut self) -> io::Result<()> {
        *self = match std::mem::replace(self, Relay::HungUp) {
            Relay::Open(thread) if thread.is_finished() => Relay::Silent {
                since: Instant::now(),
                _held_open: thread.join().expect("the relay does not panic")?,
            },
            unchanged => unchanged,
        };
        Ok(())
    }

    /// Ends the listener's input, if the speaker has been silent for so long.
    pub fn hang_up(&mut self, delay: Duration) {
        if matches!(self, Relay::Silent { since, .. } if since.elapsed() >= delay) {
            *self = Relay::HungUp;
        }
    }

    /// Waits for the last bytes of a speaker that is dead.
    pub fn drain(&mut self) -> io::Result<()> {
        let began = Instant::now();
        while matches!(self, Relay::Open(_)) {
            still_draining(began)?;
            thread::sleep(Duration::from_micros(100));
            self.update()?;
        }
        Ok(())
    }
}
