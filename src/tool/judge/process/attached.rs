//! Runs a program on our own terminal, under no limit, and measures it.

use std::process::{Command, ExitStatus};
use std::thread;

use super::event::Usage;
use super::system;
use super::watch::SAMPLE_INTERVAL;
use crate::cli::interrupt;
use crate::cli::program::Failure;

pub fn run_attached(mut command: Command) -> Result<(ExitStatus, Usage), Failure> {
    let child = command.spawn();
    let mut child =
        child.map_err(|error| Failure::file("run", command.get_program().as_ref(), error))?;
    loop {
        if let Some(ending) = system::ending_of(&mut child)? {
            return Ok(ending);
        }
        // Ctrl-C reaches the program too, but a signal that is sent to us alone does not.
        if interrupt::check().is_err() {
            let _ = child.kill();
        }
        thread::sleep(SAMPLE_INTERVAL);
    }
}
