//! What `watch` does at a click, a save and a key.

use std::collections::HashSet;
use std::path::PathBuf;

use super::contest;
use super::screen::Key;
use super::view::View;
use super::work::{Phase, Work};
use crate::cli::program::Failure;
use crate::contest::browser::Task;
use crate::contest::launch;
use crate::contest::listen::{self, Clicked};
use crate::contest::watcher::Watcher;
use crate::project::{naming, Project};

/// Rows for each press of an arrow.
const SCROLL_STEP: isize = 3;

pub struct Session {
    /// It comes first, so that its jobs have ended when the view gives the terminal back.
    work: Work,
    pub view: View,
    project: Project,
    editor: Vec<String>,
    watcher: Watcher,
    current: Option<String>,
    /// The problems that were clicked or judged. They stay listed, whatever their contest.
    visited: HashSet<String>,
    /// Of the last click, which may have brought several problems.
    batch: Option<String>,
}

impl Session {
    /// It takes up the problem that was saved last.
    pub fn start(
        project: Project,
        editor: Vec<String>,
        greeting: &str,
    ) -> Result<Session, Failure> {
        let mut session = Session {
            work: Work::new(&project.package.manifest),
            view: View::open()?,
            watcher: Watcher::new(contest::scope(&project, None)),
            project,
            editor,
            current: None,
            visited: HashSet::new(),
            batch: None,
        };
        session.view.tell(format_args!("{greeting}."));
        if let Some(name) = naming::saved_last(&session.project).map(str::to_owned) {
            session.judge(&name)?;
            session.work.prepare(&name);
        }
        Ok(session)
    }

    /// Handles all that has happened but clicks. Returns whether the session goes on.
    pub fn advance(&mut self) -> Result<bool, Failure> {
        let key = self.view.next_key();
        // A key is about the problem that was saved last, even if that was a moment ago.
        if key.is_some() || self.watcher.is_poll_due() {
            let saves = self.saves();
            self.judge_saved(&saves)?;
        }
        if !key.map_or(Ok(true), |key| self.press(key))? {
            return Ok(false);
        }
        if let Some(phase) = self.work.finished_phase() {
            let saves = match phase {
                Phase::Stressing => self.saves(),
                _ => self.watcher.saves_after_round(),
            };
            // The verdict on code that has changed meanwhile is neither shown nor copied.
            match saves.is_empty() {
                true => self.work.conclude(&mut self.view)?,
                false => self.judge_saved(&saves)?,
            }
        }
        self.work.continue_preparing()?;
        self.work.show_progress(&mut self.view);
        self.view.draw().map(|()| true)
    }

    pub fn click(&mut self, task: Task) -> Result<(), Failure> {
        let is_first = task.batch.is_none() || task.batch != self.batch;
        self.batch.clone_from(&task.batch);
        match listen::add_task(task, &self.project.package.manifest) {
            Ok(clicked) => self.take_in(&clicked, is_first),
            Err(cause) => {
                self.view.tell_error(cause);
                Ok(())
            }
        }
    }

    fn take_in(&mut self, clicked: &Clicked, is_first: bool) -> Result<(), Failure> {
        let name = &clicked.name;
        self.visited.insert(name.clone());
        self.view.page.marks.remove(name);
        self.reload();
        // What the click itself wrote is no save.
        let mut saves = self.saves();
        saves.retain(|file| {
            let owner = contest::owner(&self.project, file, Some(name));
            *file != self.project.package.manifest && owner.as_ref() != Some(name)
        });
        let comes_forward =
            (is_first || self.current.is_none()) && self.work.phase() == Phase::Idle;
        if comes_forward {
            self.select(name);
        }
        self.view.report(&clicked.report)?;
        self.work.prepare(name);
        if !clicked.is_new && self.current.as_ref() == Some(name) {
            self.judge(name)?;
        }
        self.view.page.status = match clicked.is_new {
            true => "Save a solution to have it judged.".to_owned(),
            false => clicked.report.lines().skip(2).collect::<Vec<_>>().join(" "),
        };
        if let Err(cause) = launch::open_in_editor(&self.editor, &clicked.source) {
            self.view.tell_error(cause);
        }
        self.judge_saved(&saves)
    }

    /// Returns whether the session goes on.
    fn press(&mut self, key: Key) -> Result<bool, Failure> {
        let Some(current) = &self.current else {
            return Ok(key != Key::Quit);
        };
        match key {
            Key::Submit => self.work.submit(current, &mut self.view)?,
            Key::Stress => self.work.stress(current, &mut self.view)?,
            Key::Copy => self.work.copy(current, &mut self.view)?,
            Key::Up => self.view.page.scroll(-SCROLL_STEP),
            Key::Down => self.view.page.scroll(SCROLL_STEP),
            Key::Left => self.move_by(-1)?,
            Key::Right => self.move_by(1)?,
            Key::Quit => return Ok(false),
        }
        Ok(true)
    }

    fn move_by(&mut self, places: isize) -> Result<(), Failure> {
        let neighbour = self.view.page.neighbour(places);
        neighbour.map_or(Ok(()), |name| self.judge(&name))
    }

    fn saves(&mut self) -> Vec<PathBuf> {
        match self.work.phase() {
            Phase::Idle => self.watcher.saves(),
            Phase::Judging => self.watcher.saves_during_round(),
            // `stress` writes helpers and cases, and its report should outlast them.
            Phase::Stressing => {
                let mut saves = self.watcher.saves();
                let is_case = |file: &&PathBuf| file.with_extension("in").exists();
                let owner = |file: &PathBuf| contest::owner(&self.project, file, None);
                for outdated in saves.iter().filter(is_case).filter_map(owner) {
                    self.view.page.marks.remove(&outdated);
                }
                saves.retain(|file| contest::is_solution_code(&self.project, file));
                saves
            }
        }
    }

    fn judge_saved(&mut self, saves: &[PathBuf]) -> Result<(), Failure> {
        if saves.is_empty() {
            return Ok(());
        }
        self.reload();
        let current = self.current.as_deref();
        let owner = |file: &PathBuf| contest::owner(&self.project, file, current);
        let mut owners: Vec<String> = saves.iter().filter_map(owner).collect();
        for outdated in &owners {
            self.view.page.marks.remove(outdated);
        }
        // A save of a library concerns the problem that is being worked on.
        match owners.pop().or(self.current.clone()) {
            Some(name) => self.judge(&name),
            None => Ok(()),
        }
    }

    fn judge(&mut self, name: &str) -> Result<(), Failure> {
        self.select(name);
        self.work.judge(name, &mut self.view)
    }

    fn select(&mut self, name: &str) {
        if self.current.as_deref() != Some(name) {
            self.view.page.report.clear();
        }
        self.current = Some(name.to_owned());
        self.visited.insert(name.to_owned());
        self.watcher
            .set_scope(contest::scope(&self.project, Some(name)));
        self.list_problems();
    }

    /// A manifest that cannot be read is an edit in progress, and the next round will say so.
    fn reload(&mut self) {
        if let Ok(project) = Project::load(Some(&self.project.package.manifest)) {
            self.project = project;
        }
        self.list_problems();
    }

    fn list_problems(&mut self) {
        let Some(current) = &self.current else {
            return;
        };
        let page = &mut self.view.page;
        page.problems = contest::listed(&self.project, current, &self.visited);
        let title = self
            .project
            .problem(current)
            .and_then(|it| it.title.clone());
        page.title = title.unwrap_or_else(|| current.clone());
        page.current = Some(current.clone());
    }
}
