//! Verifies one task: skips it if nothing has changed, or else judges its bundle.

use std::path::PathBuf;
use std::rc::Rc;

use super::checkout::{Checkout, ProblemFolder};
use super::outcome::Outcome;
use super::passes::{bundle_key, contents_key, LastPass, Stamp};
use super::task::Task;
use crate::cli::program::Failure;
use crate::cli::terminal::{short_path, Progress};
use crate::judge::problem::choice::Chosen;
use crate::judge::problem::package::visible_entries;
use crate::judge::problem::{Helper, Options, Problem, Role};
use crate::judge::referee::verdict::Verdict;
use crate::judge::report::indented;
use crate::judge::trial::{Plan, Trial};
use crate::project::cache::Key;
use crate::project::judges::GENERIC;
use crate::project::rustc::Scratch;
use crate::project::workspace::Workspace;
use crate::project::{Judge, ProblemKeys, Project};

pub struct Check<'a> {
    task: &'a Task<'a>,
    project: Rc<Project>,
    keys: ProblemKeys,
    judge: Judge,
    /// `None` for a problem of another site.
    library_checker: Option<ProblemFolder>,
    /// What the line of progress starts with.
    title: String,
}

impl<'a> Check<'a> {
    pub fn new(
        task: &'a Task,
        workspace: &Workspace,
        checkout: Option<&Checkout>,
        title: String,
    ) -> Result<Check<'a>, Failure> {
        let (mut project, name) = (workspace.project(task.package)?, &task.binary.name);
        // An example may have a binary's name, which would find the binary.
        let binaries = &mut project.package.binaries;
        binaries.retain(|it| it.name != *name || it.source == task.binary.source);
        let keys = project.problem(name).cloned();
        let keys = keys.unwrap_or_else(|| ProblemKeys::named(name, task.package));

        let named = checkout.zip(task.library_checker_name());
        let library_checker = named.map(|(it, name)| it.problem(name)).transpose()?;
        let of_site = (project.settings.judges.iter()).find(|judge| judge.serves(&task.url));
        let of_site = of_site.filter(|_| library_checker.is_some() && keys.judge.is_none());
        let judge = of_site.or(project.judge_of(name));
        Ok(Check {
            task,
            judge: judge.map_or_else(|| project.judge(GENERIC), Ok)?.clone(),
            project: Rc::new(project),
            keys,
            library_checker,
            title,
        })
    }

    pub fn run(&self) -> Result<Outcome, Failure> {
        if self.library_checker.is_none() {
            if let Some(reason) = self.lack_of_cases()? {
                return Ok(Outcome::not_verified(reason));
            }
        }
        let mut progress = Progress::stderr();
        progress.show(&self.title);
        let (last_pass, mut stamp) = (LastPass::of(self.task, &self.project), self.stamp()?);
        if let Some(outcome) = stamp.as_ref().and_then(|it| last_pass.if_unchanged(it)) {
            return Ok(outcome);
        }
        if let Some(folder) = &self.library_checker {
            folder.make_missing_cases()?;
            if let Some(stamp) = &mut stamp {
                stamp.cases = Some(contents_key(&folder.cases(), &self.project));
            }
        }
        let outcome = self.judge(&mut progress)?;
        // After an edit meanwhile, there is no telling which version has passed.
        if outcome.verdict == Some(Verdict::Accepted) && self.stamp()? == stamp {
            stamp.map_or(Ok(()), |stamp| last_pass.record(stamp, &outcome))?;
        }
        Ok(outcome)
    }

    fn problem(&self) -> Result<Problem, Failure> {
        let mut options = Options {
            judge: Some(self.judge.name.clone()),
            dir: self.library_checker.as_ref().map(|it| it.folder.clone()),
            ..Options::default()
        };
        let chosen = || Chosen {
            project: Rc::clone(&self.project),
            keys: self.keys.clone(),
        };
        let problem = Problem::new(&options, Some(chosen()))?;
        // The comment's tolerance would overrule a checker, which knows better.
        if self.task.tolerance.is_none() || problem.helper(Role::Checker).is_some() {
            return Ok(problem);
        }
        options.stated.wishes.tolerance = self.task.tolerance;
        Problem::new(&options, Some(chosen()))
    }

    fn lack_of_cases(&self) -> Result<Option<String>, Failure> {
        let problem = self.problem()?;
        let Err(cause) = problem.cases(&Scratch::new()?.path) else {
            return Ok(None);
        };
        Ok(Some(match problem.folder.exists() {
            true => cause.to_string().lines().take(1).collect(),
            false => format!("it has no cases in {}", short_path(&problem.folder)),
        }))
    }

    /// `None` if we cannot know all that the verdict depends on.
    fn stamp(&self) -> Result<Option<Stamp>, Failure> {
        let scratch = Scratch::new()?;
        let (definition, cases) = match &self.library_checker {
            Some(_) if self.keys.checker.is_some() => return Ok(None),
            Some(folder) => (folder.definition(), folder.cases()),
            None => match local_files(&self.problem()?, &scratch) {
                Some(files) => (Vec::new(), files),
                None => return Ok(None),
            },
        };
        let Some(bundle) = bundle_key(self.task, &self.project, &self.judge) else {
            return Ok(None);
        };
        let rules = format!("{:?}", (&self.keys, &self.judge, self.task.tolerance));
        let definition = contents_key(&definition, &self.project);
        Ok(Some(Stamp {
            program: Key::of((env!("CARGO_PKG_VERSION"), bundle, rules, definition)).to_string(),
            cases: (!cases.is_empty()).then(|| contents_key(&cases, &self.project)),
        }))
    }

    /// Stops at the first failure, since a slow program would take the time limit on every case.
    fn judge(&self, progress: &mut Progress) -> Result<Outcome, Failure> {
        let problem = self.problem()?;
        let trial = Trial::prepare(&problem, &Plan::default())?;
        if let Err(errors) = &trial.built.program {
            let message = format!("the judge could not build this submission\n{errors}");
            return Ok(Outcome::failed(Verdict::CompileError, &message));
        }
        let mut outcome = Outcome::not_verified("its cases have no expected output");
        let judged = trial.judge(&[], |case, judgement| {
            outcome.cases += 1;
            outcome.seconds = outcome.seconds.max(judgement.usage.time.as_secs_f64());
            progress.show(&self.title);
            if judgement.verdict == Verdict::NotCompared {
                return Ok(());
            }
            outcome.verdict = Some(judgement.verdict);
            if !judgement.verdict.is_failure() {
                outcome.reason.clear();
                return Ok(());
            }
            outcome.failed_case = Some(case.name.clone());
            outcome.details = indented(&judgement.evidence);
            outcome.details += &format!("     The input is {}", short_path(&case.input));
            outcome.reason = judgement.reason;
            Err(Failure::new("a case has failed"))
        });
        match judged {
            Err(failure) if !outcome.is_failure() => Err(failure),
            _ => Ok(outcome),
        }
    }
}

/// The cases, and whatever lies beside them or judges them. `None` if a helper is a command or a
/// Cargo target, which may depend on any file.
fn local_files(problem: &Problem, scratch: &Scratch) -> Option<Vec<PathBuf>> {
    let mut files = visible_entries(&problem.folder);
    files.push(problem.folder.clone());
    for role in [Role::Checker, Role::Interactor, Role::Tester] {
        match problem.helper(role) {
            Some(Helper::Source(file)) if file.is_file() => files.push(file.clone()),
            Some(_) => return None,
            None => {}
        }
    }
    for case in problem.cases(&scratch.path).ok()? {
        files.extend([case.input].into_iter().chain(case.expected));
    }
    files.retain(|file| file.is_file());
    Some(files)
}
