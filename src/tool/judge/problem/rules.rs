//! The limits, and who decides on an output.

use std::path::Path;

use super::defaults::{usual_stack, DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT};
use super::{Role, Setup};
use crate::cli::program::{note, Failure};
use crate::cli::terminal::short_path;
use crate::cli::units::{bytes, duration};
use crate::judge::compare::Wishes;
use crate::judge::package::Suite;
use crate::judge::problem::choice::Chosen;
use crate::judge::referee::{Arbiter, Comparison, Protocol, Rules};
use crate::project::judges;
use crate::project::{Judge, Project};

impl Setup<'_> {
    pub fn rules(&self, suite: &Suite) -> Result<Rules, Failure> {
        let (args, problem) = (self.args, self.problem());
        let stated = &suite.stated;
        let seconds = (problem.and_then(|problem| problem.time_limit)).or(stated.seconds);
        let time = seconds.map(duration);
        let judge = self.judge()?;
        let memory = problem.and_then(|problem| problem.memory_limit.map(bytes));
        let memory = args.megabytes("--memory-limit")?.or(memory);
        let memory = memory.or(stated.memory_megabytes.map(bytes));
        let memory_limit = memory.unwrap_or(DEFAULT_MEMORY_LIMIT);
        let stack = usual_stack(problem, judge.as_ref(), memory);
        let comparison = self.comparison(judge.as_ref(), suite)?;
        let interactor = self.interactor(suite)?;
        let is_validator = |arbiter: &Arbiter| arbiter.protocol == Protocol::Kattis;
        if interactor.as_ref().is_some_and(is_validator) && comparison.is_chosen() {
            return Err(Failure::new(
                "the package's interactive validator alone decides, and leaves no output to \
                 compare; drop `checker`, `tokens`, `tolerance`, `exact` and `ignore-case`",
            ));
        }
        Ok(Rules {
            time_limit: args
                .seconds("--time-limit")?
                .or(time)
                .unwrap_or(DEFAULT_TIME_LIMIT),
            memory_limit,
            stack_limit: args.megabytes("--stack-limit")?.unwrap_or(stack),
            output_limit: (args.megabytes("--output-limit")?)
                .or(stated.output_megabytes.map(bytes)),
            comparison,
            interactor,
            quotes_stderr: true,
        })
    }

    fn judge(&self) -> Result<Option<Judge>, Failure> {
        let judge = match (&self.chosen, self.args.value("--judge")) {
            (Some(Chosen { project, .. }), Some(name)) => project.judge(name)?.clone(),
            (Some(Chosen { project, problem }), None) => {
                return Ok(project.judge_of(&problem.name).cloned())
            }
            (None, Some(name)) => {
                let manifest = self.args.value("--manifest-path").map(Path::new);
                judges::find(&Project::judges_near(manifest)?, name)?.clone()
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(judge))
    }

    /// An option that says how to compare replaces the problem's checker, and its package's.
    fn comparison(&self, judge: Option<&Judge>, suite: &Suite) -> Result<Comparison, Failure> {
        let given = Wishes::given(self.args)?;
        let declared = self.problem().map(Wishes::declared).transpose()?;
        let declared = declared.unwrap_or_default();
        let with_checker = self.problem().filter(|problem| problem.checker.is_some());
        match (self.args.has("--checker"), given.is_empty(), with_checker) {
            (true, false, _) => Err(self.args.misuse(
                "--checker alone decides; drop --tokens, --tolerance, --exact and --ignore-case",
            )),
            (false, true, Some(problem)) if !declared.is_empty() => Err(Failure::new(format!(
                "the checker of `{}` alone decides; drop its `tokens`, `tolerance`, `exact` and \
                 `ignore-case`",
                problem.name
            ))),
            (true, true, _) | (false, true, Some(_)) => {
                Ok(Comparison::Checker(self.arbiter(Role::Checker)?))
            }
            (false, ..) => self.without_checker(given.over(declared), judge, suite),
        }
    }

    fn without_checker(
        &self,
        wishes: Wishes,
        judge: Option<&Judge>,
        suite: &Suite,
    ) -> Result<Comparison, Failure> {
        let stated = &suite.stated;
        if wishes.is_empty() && !stated.interactive {
            if let Some(validator) = &stated.validator {
                return validator.build(&self.store()).map(Comparison::Checker);
            }
            if let Some(source) = stated.checker.as_deref().map(short_path) {
                note(format_args!(
                    "warning: {source} is not used; build it, and give --checker"
                ));
            }
        }
        wishes.warn_of_slip();
        let habit = judge.and_then(|judge| judge.matching).unwrap_or_default();
        Ok(Comparison::Text { wishes, habit })
    }

    fn interactor(&self, suite: &Suite) -> Result<Option<Arbiter>, Failure> {
        let (problem, stated) = (self.problem(), &suite.stated);
        if self.args.has("--interactor") || problem.is_some_and(|own| own.interactor.is_some()) {
            return self.arbiter(Role::Interactor).map(Some);
        }
        match &stated.validator {
            Some(validator) if stated.interactive => validator.build(&self.store()).map(Some),
            _ if stated.interactive || problem.is_some_and(|own| own.interactive) => {
                let advice = self.lacking(Role::Interactor);
                Err(format!(
                    "the problem is interactive, so its cases alone cannot judge it: {advice}"
                )
                .into())
            }
            _ => Ok(None),
        }
    }

    fn arbiter(&self, role: Role) -> Result<Arbiter, Failure> {
        Ok(Arbiter {
            program: self.required(role)?,
            protocol: Protocol::Testlib,
            title: role.key(),
        })
    }
}
