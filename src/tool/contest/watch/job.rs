//! A command of this same program, run in the background.
//!
//! The judge forks and so wants one thread, while `watch` has threads for its server and its keys.
//! A child process also lets a new save end a round at once, whatever that round is doing.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::cli::program::{Failure, CLOSED_PIPE};
use crate::cli::terminal::RELAYED;
use crate::project::rustc::Scratch;

/// The variable that tells a step where to leave its result.
pub const RESULT_FILE: &str = "ONEFILE_RESULT";
/// Bytes: the end of a job's output, and far more than anyone scrolls through.
const OUTPUT_KEPT: u64 = 256 << 10;
/// For a job to end the program that it judges, and to remove its scratch files.
const TIME_TO_TIDY: Duration = Duration::from_secs(2);

/// Dropping it ends it.
pub struct Job {
    pub problem: String,
    child: Child,
    folder: Scratch,
}

impl Job {
    /// Runs `onefile WORDS… PROBLEM`. Unless it `is_captured`, it prints where we do.
    pub fn start(
        words: &[&str],
        problem: &str,
        manifest: &Path,
        is_captured: bool,
    ) -> Result<Job, Failure> {
        let folder = Scratch::new()?;
        let mut command = Command::new(env::current_exe()?);
        command.args(words).arg("--manifest-path").arg(manifest);
        command.args(["--", problem]).stdin(Stdio::null());
        command.env(RESULT_FILE, folder.path.join("result"));
        if is_captured {
            let output = File::options()
                .append(true)
                .create(true)
                .open(folder.path.join("output"))?;
            command.stdout(output.try_clone()?).stderr(output);
            command.env(RELAYED, "1");
        }
        // One signal then reaches its compilers too.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn();
        Ok(Job {
            problem: problem.to_owned(),
            child: child
                .map_err(|error| format!("cannot start `onefile {}`: {error}", words[0]))?,
            folder,
        })
    }

    /// `None` while it runs.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    pub fn is_running(&mut self) -> bool {
        self.status().is_none()
    }

    /// A job that prints where we do is the first to find that the reader has gone.
    pub fn check_pipe(&mut self) -> Result<(), Failure> {
        match self.status().and_then(|status| status.code()) {
            Some(code) if code == CLOSED_PIPE.into() => Err(Failure::ClosedPipe),
            _ => Ok(()),
        }
    }

    /// What it has printed so far, on stdout and stderr alike.
    pub fn output(&self) -> String {
        let mut bytes = Vec::new();
        if let Ok(mut file) = File::open(self.file("output")) {
            // This fails for a shorter file, which is then read whole.
            let _ = file.seek(SeekFrom::End(-(OUTPUT_KEPT as i64)));
            let _ = file.read_to_end(&mut bytes);
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn result(&self) -> String {
        fs::read_to_string(self.file("result")).unwrap_or_default()
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path.join(name)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if self.is_running() && ask_to_end(&self.child) {
            let started = Instant::now();
            while self.is_running() && started.elapsed() < TIME_TO_TIDY {
                thread::sleep(Duration::from_millis(2));
            }
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
fn ask_to_end(child: &Child) -> bool {
    const SIGTERM: i32 = 15;
    extern "C" {
        fn kill(pid: i32, signal: i32) -> i32;
    }
    // SAFETY: the call takes no pointer. The child is not yet reaped, so the group is still its own.
    unsafe { kill(-(child.id() as i32), SIGTERM) == 0 }
}

/// Windows has no such signal. The judged program dies with the job there.
#[cfg(not(unix))]
fn ask_to_end(_child: &Child) -> bool {
    false
}
