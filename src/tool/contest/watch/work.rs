//! The jobs of a session: starting each, and telling what came of it.

use std::collections::{HashSet, VecDeque};
use std::mem;
use std::path::{Path, PathBuf};

use super::job::Job;
use super::step::{self, Outcome};
use super::view::View;
use crate::cli::program::Failure;
use crate::cli::terminal::Color;
use crate::contest::clipboard;

/// What the job behind the report is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Idle,
    Judging,
    Stressing,
}

pub struct Work {
    manifest: PathBuf,
    /// Its output is the report. The next such job ends it.
    main: Option<(Phase, Job)>,
    /// These run to their end, whatever is saved meanwhile.
    submits: Vec<Submit>,
    preparation: Option<Job>,
    to_prepare: VecDeque<String>,
    prepared: HashSet<String>,
    /// A problem, and its submission from the last round.
    submission: Option<(String, String)>,
    /// Whether the user has asked for the submission of the round that is running.
    must_copy: bool,
}

struct Submit {
    job: Job,
    /// Its line that was last put on the page. Shown again, it would hide a later message.
    shown: String,
}

impl Work {
    pub fn new(manifest: &Path) -> Work {
        Work {
            manifest: manifest.to_owned(),
            main: None,
            submits: Vec::new(),
            preparation: None,
            to_prepare: VecDeque::new(),
            prepared: HashSet::new(),
            submission: None,
            must_copy: false,
        }
    }

    pub fn phase(&self) -> Phase {
        self.main.as_ref().map_or(Phase::Idle, |(phase, _)| *phase)
    }

    /// The phase, if its job has ended and only `conclude` is left to do.
    pub fn finished_phase(&mut self) -> Option<Phase> {
        let (phase, job) = self.main.as_mut()?;
        job.status().map(|_| *phase)
    }

    pub fn judge(&mut self, problem: &str, view: &mut View) -> Result<(), Failure> {
        self.submission = None;
        self.start_main(Phase::Judging, step::JUDGE, problem, view)?;
        view.mark(problem, "…", Color::Dim);
        view.page.status = format!("Judging {problem}…");
        Ok(())
    }

    pub fn stress(&mut self, problem: &str, view: &mut View) -> Result<(), Failure> {
        self.start_main(Phase::Stressing, &["stress"], problem, view)?;
        view.page.report.clear();
        view.page.status = format!("Stressing {problem}; a save stops it.");
        Ok(())
    }

    pub fn submit(&mut self, problem: &str, view: &mut View) -> Result<(), Failure> {
        // A key that bounces must not cost a second attempt.
        if self.submits.iter().all(|it| it.job.problem != problem) {
            let job = Job::start(&["submit"], problem, &self.manifest, true)?;
            let shown = String::new();
            self.submits.push(Submit { job, shown });
            view.page.status = format!("Testing {problem} before it is submitted…");
        }
        Ok(())
    }

    pub fn copy(&mut self, problem: &str, view: &mut View) -> Result<(), Failure> {
        if let Some((_, text)) = self.submission.as_ref().filter(|(own, _)| own == problem) {
            copy(problem, text, view);
            return Ok(());
        }
        if self.phase() != Phase::Judging {
            self.judge(problem, view)?;
        }
        self.must_copy = true;
        Ok(())
    }

    /// Has the problem built in the background, with the crates that it needs, unless it has been.
    pub fn prepare(&mut self, problem: &str) {
        if self.prepared.insert(problem.to_owned()) {
            self.to_prepare.push_back(problem.to_owned());
        }
    }

    /// Goes on to the next problem that waits. They take turns, to leave a core for the user.
    pub fn continue_preparing(&mut self) -> Result<(), Failure> {
        let running = self.preparation.as_mut();
        if !running.is_some_and(|job| job.is_running()) {
            let start = |problem: String| Job::start(step::PREPARE, &problem, &self.manifest, true);
            self.preparation = self.to_prepare.pop_front().map(start).transpose()?;
        }
        Ok(())
    }

    /// Tells what came of the job behind the report, which has ended.
    pub fn conclude(&mut self, view: &mut View) -> Result<(), Failure> {
        let Some((phase, mut job)) = self.main.take() else {
            return Ok(());
        };
        let problem = job.problem.clone();
        job.check_pipe()?;
        view.page.report = job.output();
        if phase == Phase::Stressing {
            if job.status().and_then(|status| status.code()) == Some(1) {
                view.mark(&problem, "stress", Color::Red);
            }
            view.page.status = "Press t to stress it again.".to_owned();
            return Ok(());
        }
        let Outcome {
            verdict,
            submission,
        } = Outcome::read(&job.result());
        view.mark(&problem, verdict.code(), verdict.color());
        // A compiler's first error matters most, and a report's last line.
        view.page.top = submission.is_none().then_some(0);
        match &submission {
            Some(text) if mem::take(&mut self.must_copy) || !verdict.is_failure() => {
                copy(&problem, text, view)
            }
            Some(_) if view.has_screen() => {
                view.tell("Nothing was copied. Press c to copy it anyway.")
            }
            _ => view.tell("Nothing was copied."),
        }
        self.submission = submission.map(|text| (problem, text));
        if !view.has_screen() {
            view.tell("Watching for a save; Ctrl-C stops.\n");
        }
        Ok(())
    }

    /// Brings the page up to date with the jobs that still run, and forgets those that have ended.
    pub fn show_progress(&mut self, view: &mut View) {
        // The last report stays until the next has something to say.
        let output = self.main.as_ref().map(|(_, job)| job.output());
        if let Some(output) = output.filter(|output| !output.is_empty()) {
            view.page.report = output;
        }
        self.submits.retain_mut(|Submit { job, shown }| {
            let (status, output) = (job.status(), job.output());
            // The line that counts is the last. Before it comes the report of a test.
            if let Some(line) = output.lines().last().filter(|line| line != shown) {
                line.clone_into(shown);
                view.page.status = line.to_owned();
            }
            let is_shown = view.page.current.as_ref() == Some(&job.problem) && self.main.is_none();
            if is_shown && status.is_some_and(|status| !status.success()) {
                let report = output.trim_end().rsplit_once('\n').unwrap_or_default().0;
                (view.page.report, view.page.top) = (report.to_owned(), None);
            }
            status.is_none()
        });
    }

    fn start_main(
        &mut self,
        phase: Phase,
        words: &[&str],
        problem: &str,
        view: &mut View,
    ) -> Result<(), Failure> {
        // A round that is cut short has no verdict.
        if let Some((Phase::Judging, job)) = self.main.take() {
            view.page.marks.remove(&job.problem);
        }
        let job = Job::start(words, problem, &self.manifest, view.has_screen())?;
        (self.main, self.must_copy, view.page.top) = (Some((phase, job)), false, None);
        Ok(())
    }
}

fn copy(problem: &str, submission: &str, view: &mut View) {
    match clipboard::copy(submission) {
        Ok(()) => view.tell(format_args!(
            "Copied the submission of {problem} to the clipboard."
        )),
        Err(cause) => view.tell_error(cause),
    }
}
