//! One problem's program, built and ready to be judged on its cases.
//!
//! ```text
//! let problem = Problem::new(&options, chosen)?;
//! let trial = Trial::prepare(&problem, &Plan::default())?;
//! trial.judge(&[], |case, judgement| …)?;            // prints no verdicts
//! trial.report(&mut report, &[], |_, _| None)?;      // as `onefile test` does
//! ```

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;

use super::build::{self, Built, Profile};
use super::cases::{self, Case};
use super::diff::quoted_lines;
use super::grade::{self, Grade, Results};
use super::multitest;
use super::problem::Problem;
use super::process::{self, Program};
use super::referee::batch::Batch;
use super::referee::verdict::{labelled, Judgement, Verdict};
use super::referee::{stderr, Referee, Rules};
use super::report::explain::Explainer;
use super::report::Report;
use crate::cli::interrupt;
use crate::cli::program::{note, Failure};
use crate::cli::terminal::short_path;
use crate::project::files;
use crate::project::rustc::Scratch;

/// How to go about it. The default judges the bundle on every case, one at a time.
#[derive(Clone, Default)]
pub struct Plan {
    pub profile: Profile,
    /// Names of cases, and ranges of names.
    pub cases: Vec<String>,
    pub jobs: usize,
    /// A folder in which to keep the outputs.
    pub outputs: Option<PathBuf>,
    pub shows_stderr: bool,
}

pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub plan: Plan,
    pub cases: Vec<Case>,
    /// Those of the judge's build.
    pub rules: Rules,
    pub built: Built,
    /// Why there is no program, if the code is not to blame.
    trouble: Option<Failure>,
    /// The rules with a time limit that has been derived, once a case has needed that.
    derived: OnceCell<Option<Rules>>,
    batch: Batch,
    scratch: Scratch,
}

impl<'a> Trial<'a> {
    pub fn prepare(problem: &'a Problem, plan: &Plan) -> Result<Trial<'a>, Failure> {
        let (batch, scratch) = (
            Batch::new(plan.jobs, plan.outputs.clone())?,
            Scratch::new()?,
        );
        let rules = build::provisional_rules(problem)?;
        let cases = cases::selected(problem.cases(&scratch.path)?, &plan.cases)?;
        let built = build::program(problem, plan.profile);
        interrupt::check()?;
        Ok(Trial {
            problem,
            plan: plan.clone(),
            cases,
            rules,
            trouble: built.as_ref().err().cloned(),
            built: built.unwrap_or_else(|failure| Built::of(Err(failure.to_string()))),
            derived: OnceCell::new(),
            batch,
            scratch,
        })
    }

    /// Calls `each` for every case, in their order. `variables` are for the program alone. Returns
    /// the grades, if the package has groups with scores and all its cases were run.
    pub fn judge(
        &self,
        variables: &[(String, String)],
        mut each: impl FnMut(&Case, Judgement) -> Result<(), Failure>,
    ) -> Result<Option<Vec<Grade>>, Failure> {
        let program = self.built.program.as_ref().map_err(Failure::new)?;
        let (rules, mut results) = (self.adapted(&self.rules, variables), Results::new());
        let referee = self.referee(program, &rules);
        self.batch
            .judge(referee, &self.cases, |case, mut judgement| {
                if judgement.verdict == Verdict::TimeLimit {
                    judgement = self.with_final_limit(program, variables, case, judgement)?;
                }
                results.insert(case.input.clone(), (judgement.verdict, judgement.score));
                each(case, judgement)
            })?;
        let grader = |flags: &[String], input: &str| self.run_grader(flags, input);
        let grading = self.problem.package.grading.as_ref();
        grading.map_or(Ok(None), |it| grade::grades(&it.root, &results, &grader))
    }

    /// Judges and prints. `label` gives what a case's row says of its score. Returns the total of
    /// the grades, if there are any.
    pub fn report(
        &self,
        report: &mut Report,
        variables: &[(String, String)],
        mut label: impl FnMut(&Case, &Judgement) -> Option<String>,
    ) -> Result<Option<Grade>, Failure> {
        let Some(program) = self.open(report)? else {
            return Ok(None);
        };
        let rules = self.adapted(&self.rules, variables);
        let is_bundle = self.plan.profile == Profile::Judges && self.problem.command.is_none();
        let mut explainer =
            is_bundle.then(|| Explainer::new(self.problem, self.referee(program, &rules)));
        let mut has_verdict = false;
        let grades = self.judge(variables, |case, mut judgement| {
            if judgement.verdict.is_failure() && report.wants_evidence() {
                multitest::narrow(self.referee(program, &rules), case, &mut judgement)?;
            }
            has_verdict |= judgement.verdict != Verdict::NotCompared;
            report.add(case, &judgement, label(case, &judgement))?;
            if self.plan.shows_stderr {
                let lines = quoted_lines(&stderr::readable(program, &judgement.stderr));
                report.remark(case, &labelled("stderr", lines).collect::<Vec<_>>())?;
            }
            match &mut explainer {
                Some(explainer) => report.remark(case, &explainer.explain(case, &judgement)?),
                None => Ok(()),
            }
        })?;
        if let Some(case) = self.cases.first().filter(|_| !has_verdict) {
            report.add_trouble(format!(
                "nothing was compared: {} has no expected output, and there is no checker\n\
                 Paste the statement's sample into a pair of files such as sample.in and sample.out.",
                short_path(&case.input)
            ));
        }
        let mut grades = grades.unwrap_or_default();
        report.add_grades(&grades)?;
        Ok(grades.pop())
    }

    /// Starts the problem's part of the report. With no program, that is also all of it.
    pub fn open(&self, report: &mut Report) -> Result<Option<&Program>, Failure> {
        self.built.warn();
        report.open(self.problem.name(), self.built.file.as_deref(), &self.cases)?;
        match (&self.built.program, &self.trouble) {
            (Ok(program), _) => Ok(Some(program)),
            (_, Some(failure)) => {
                (report.add_unbuilt(Verdict::Fail, &self.cases)).and(Err(failure.clone()))
            }
            (Err(errors), None) => {
                note(errors);
                report.add_unbuilt(Verdict::CompileError, &self.cases)?;
                Ok(None)
            }
        }
    }

    fn adapted(&self, rules: &Rules, variables: &[(String, String)]) -> Rules {
        let mut rules = match self.plan.profile {
            Profile::Judges => rules.clone(),
            Profile::Debug => rules.relaxed(),
        };
        rules.quotes_stderr = !self.plan.shows_stderr;
        rules.variables.extend_from_slice(variables);
        rules
    }

    fn referee<'b>(&'b self, program: &'b Program, rules: &'b Rules) -> Referee<'b> {
        Referee {
            program,
            rules,
            scratch: &self.scratch.path,
        }
    }

    /// Deriving a time limit takes long, so it waits until a case has broken the provisional one.
    fn with_final_limit(
        &self,
        program: &Program,
        variables: &[(String, String)],
        case: &Case,
        first: Judgement,
    ) -> Result<Judgement, Failure> {
        if self.derived.get().is_none() {
            let rules = build::with_derived_time_limit(self.problem, &self.rules)?;
            self.derived.get_or_init(|| rules);
        }
        let Some(Some(rules)) = self.derived.get() else {
            return Ok(first);
        };
        let rules = self.adapted(rules, variables);
        self.batch.judge_one(self.referee(program, &rules), case)
    }

    fn run_grader(&self, flags: &[String], input: &str) -> Result<String, Failure> {
        let grader = (self.problem.package.grading.as_ref()).and_then(|it| it.grader.as_ref());
        let grader =
            grader.ok_or("the package has `grading: custom`, and no program in graders/")?;
        let grader = build::helper(self.problem, grader)?;
        let [results, reply] = ["results", "grade"].map(|name| self.scratch.path.join(name));
        files::write(&results, input)?;
        let flags: Vec<&OsStr> = flags.iter().map(OsStr::new).collect();
        let run = process::run(
            &grader,
            &flags,
            Some(&results),
            &reply,
            self.rules.helper_limits(),
        )?;
        match run.fault() {
            Some(fault) => Err(format!("the package's grader {fault}").into()),
            None => Ok(fs::read_to_string(reply)?),
        }
    }
}
